"""The history has a row for all that an entry did, with the right players and amounts."""

from picoteller.families import family_of
from picoteller.families.last_one_left import bankruptcy
from picoteller.ledger.state_fields import POT, THE_BANK
from picoteller.rules import cards_joining_and_undo as players
from picoteller.rules import deeds, endings, menu_changes, payments
from picoteller.rules.describe_effects import side_effects, story_in_one, whole_story
from picoteller.rules.describe_entry import describe
from picoteller.rules.house_rules import PARKING_POT
from picoteller.text import ids
from picoteller.text.names import player_name, player_names
from picoteller.text.words import money
from support.bare_game import BareGame
from support.portable_editions import CASH, SMALL, TOWN

P1, P2, P3 = map(player_name, (1, 2, 3))


def further_rows(game, rule, *arguments):
    entry = game.do(rule, *arguments)
    first, *rest = whole_story(entry, game, family_of(game.edition))
    assert first == describe(entry, game.edition)
    return rest


def payment(sentence, payer, payee, amount):
    return (sentence, player_name(payer), player_name(payee), "", money(amount))


def test_only_the_debt_that_was_paid_is_told():
    game = BareGame(CASH)
    assert further_rows(game, payments.pay, 1, 2, 31) == []
    game.do(payments.pay, 3, 2, 99)
    assert further_rows(game, payments.receive, 1, 1) == [payment(ids.DEBT_PAID, 1, 2, 31)]
    assert further_rows(game, payments.pay_each, 1, 4) == [
        payment(ids.TOLD_OWE, 1, payee, 4) for payee in (2, 3)
    ]


def test_a_debt_that_lapses_is_not_told_as_paid():
    game = BareGame(CASH, 4)
    for payer, payee in ((1, 2), (2, 4), (3, 2), (4, 1), (3, POT)):
        game.do(payments.pay, payer, payee, 99)
    assert further_rows(game, bankruptcy.cancel_debt, game.debts()[3]) == []
    assert further_rows(game, menu_changes.remove_player, 2) == []
    game.do(payments.fill_pot, 7)
    rows = further_rows(game, menu_changes.set_house_rule, PARKING_POT, 0)
    assert rows[0] == (ids.POT_EMPTIED, money(7)) and ids.DEBT_PAID not in [r[0] for r in rows]
    assert further_rows(game, players.start_game, CASH["key"]) == []


def test_a_trade_tells_its_cash_its_deeds_and_its_fees():
    game = BareGame(TOWN, p1=[1, 3, 5], p2=[11])
    for deed in (1, 5):
        game.do(deeds.mortgage, 1, deed)
    assert further_rows(game, deeds.trade, 1, 2, [1, 3, 5, 11], 9) == [
        payment(ids.TOLD_PAY, 2, 1, 9),
        *((ids.DEED_PASSED, name, P2) for name in ("Ash", "Cedar", "North Halt")),
        (ids.DEED_PASSED, "Yew", P1),
        (ids.MORTGAGE_FEE, P2, money(5 + 10)),
    ]
    reversal = game.ledger.reversal(game.entries[-1:])
    assert (
        whole_story(reversal, game, family_of(game.edition))[1:]
        == side_effects(reversal, game, family_of(game.edition))
        == []
    )
    assert further_rows(game, deeds.trade, 2, 1, [3], 0) == [(ids.DEED_PASSED, "Cedar", P1)]


def test_a_bankruptcy_tells_what_the_creditor_got_and_who_won():
    game = BareGame(TOWN, p1=[1], p3=[2])
    assert further_rows(game, bankruptcy.go_bankrupt, 3) == [
        (ids.DEED_PASSED, "Birch", ids.THE_BANK),
        (ids.CASH_PASSED, ids.THE_BANK, money(999)),
    ]
    game.do(payments.pay, 1, 2, 5000)
    rows = further_rows(game, bankruptcy.go_bankrupt, 1)
    winner = (ids.WINNER_IS, player_names([2]))
    assert rows == [(ids.DEED_PASSED, "Ash", P2), (ids.CASH_PASSED, P2, money(999)), winner]
    entry = game.entries[-1]
    rest = (ids.AND_THEN, rows[0], (ids.AND_THEN, rows[1], winner))
    assert story_in_one(entry, game, family_of(game.edition)) == (
        ids.AND_THEN,
        describe(entry, game.edition),
        rest,
    )


def test_a_last_collection_tells_who_paid_and_everyone_who_could_not():
    game = BareGame(SMALL, 4)
    for player in (1, 3):
        game.do(payments.pay, player, THE_BANK, 18)
    could_not, *rest = further_rows(game, payments.collect_each, 4, 1)
    assert could_not[:3] == (ids.COULD_NOT_PAY, P1, money(1))
    assert rest == [
        payment(ids.TOLD_PAY, 2, 4, 1),
        (ids.IS_BANKRUPT_TOO, P3),
        (ids.WINNER_IS, player_names([4])),
    ]


def test_nobody_is_named_the_winner_until_a_tie_is_settled():
    game = BareGame(SMALL, 2)
    assert further_rows(game, endings.end_game) == further_rows(game, endings.declare, 1, 3) == []
    assert further_rows(game, endings.declare, 2, 3) == [(ids.WINNERS_ARE, player_names([1, 2]))]


def test_a_deed_that_stays_with_its_owner_and_a_pot_that_is_won_need_no_more_rows():
    game = BareGame(TOWN, 8, p1=[1])
    game.do(payments.fill_pot, 7)
    assert further_rows(game, payments.take_pot, 1) == []
    assert further_rows(game, deeds.mortgage, 1, 1) == []
    assert further_rows(game, deeds.trade, 1, 8, [1], 0)[1:] == [
        (ids.MORTGAGE_FEE, player_name(8), money(5))
    ]

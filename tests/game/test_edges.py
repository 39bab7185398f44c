"""What random actions do not show: the questions that rules ask, their limits, cards and undo."""

from picoteller.families.last_one_left import bankruptcy
from picoteller.ledger import entry as kinds
from picoteller.ledger.draft import Draft
from picoteller.ledger.state_fields import (
    CARD_OF,
    MAX_DEBTS,
    MUTED,
    POT,
    SIDE,
    THE_BANK,
    TRANSFERRED,
    TRANSIT,
    tag_number,
)
from picoteller.rules import buildings, deeds, endings, fees, menu_changes, payments
from picoteller.rules import cards_joining_and_undo as players
from picoteller.rules.draft_and_family import LAST_BUILDING, ROLL, WHICH_SIDE, GameDraft
from picoteller.rules.edition import BUILDING_COST, MAX_AMOUNT, MORTGAGE, PRICE, RENT, STREET
from picoteller.rules.house_rules import PARKING_POT
from picoteller.rules.worth import is_hopeless, worth
from picoteller.text import ids
from picoteller.text.names import player_name
from support.bare_game import BareGame
from support.portable_editions import BLANKS, CASH, TOWN

SUN, MOON = 1, 2
ON_THE_SUNS_SIDE = {(0, WHICH_SIDE): SUN}


def test_only_the_last_building_is_offered_for_auction():
    game = BareGame(TOWN | {"houses": 2}, p1=[1, 2])
    game.do(buildings.build, 1, 1)
    assert game.question(buildings.build, 1, 2) == (2, LAST_BUILDING)
    game.do(payments.pay, 1, THE_BANK, 970)
    assert game.do(buildings.build_for_bid, 1, 2, 0, 8).story == (kinds.BUILD, 1, 1, 2, 8)
    assert game.refusal(buildings.build, 1, 1) == (ids.NOT_ENOUGH_MONEY,)


def test_a_refusal_says_how_many_buildings_are_left():
    game = BareGame(TOWN | {"houses": 3}, p1=[1, 2])
    game.do(buildings.build_on_set, 1, 1)
    assert game.refusal(buildings.build_on_set, 1, 1) == (ids.ONLY_SOME_LEFT, "1")
    game.do(buildings.build_for_bid, 1, 1, 0, 1)
    assert game.refusal(buildings.build, 1, 2)[0] == ids.NONE_LEFT


def test_an_auctioned_building_stays_on_its_side():
    game = BareGame(BLANKS, p1=[1, 2], p2=[3, 4])
    assert buildings.building_sites(game, 1, MOON, False) == [1, 2]
    assert buildings.building_sites(game, 1, MOON, True) == []
    refusal = game.refusal(buildings.build_for_bid, 1, 1, MOON, 2, answers=ON_THE_SUNS_SIDE)
    assert refusal == (ids.OTHER_SIDE,)
    game.do(buildings.build_for_bid, 1, 1, SUN, 2, answers=ON_THE_SUNS_SIDE)
    assert (game.get(SIDE + 1), game.side_name(1), game.side_name(2)) == (SUN, "Sun", "")
    assert buildings.building_sites(game, 1, SUN, False) == [2]
    assert buildings.building_sites(game, 1, MOON, False) == []
    game.do(buildings.build_for_bid, 2, 3, MOON, 2, answers={(0, WHICH_SIDE): MOON})
    assert game.side_name(2) == "Moon"


def test_what_is_refused_is_refused_before_any_question():
    game = BareGame(BLANKS, p1=[3, 4])
    game.do(payments.pay, 1, THE_BANK, 27)
    assert game.refusal(buildings.build_on_set, 1, 3) == (ids.NOT_ENOUGH_MONEY,)
    assert game.question(buildings.build, 1, 3) == (0, WHICH_SIDE)
    assert game.question(deeds.buy, 1, 1) == (1, PRICE)
    game.do(payments.pay, 1, THE_BANK, 1)
    assert game.refusal(deeds.buy, 1, 1) == (ids.NOT_ENOUGH_MONEY,)


def test_a_roll_is_asked_for_and_must_be_possible():
    game = BareGame(TOWN, p1=[7])
    assert game.question(deeds.pay_rent, 2, 7) == (7, ROLL)
    refusal = game.refusal(deeds.pay_rent, 2, 7, answers={(7, ROLL): 13})
    assert refusal == (ids.NO_SUCH_ROLL, "2", "12")
    assert [game.do(deeds.pay_rent, 2, 7, answers={(7, ROLL): n}).amount for n in (2, 12)] == [
        8,
        48,
    ]


def test_a_debt_is_hopeless_only_past_all_that_could_be_raised():
    def owing(amount):
        game = BareGame(TOWN, p1=[1, 2, 5, 7])
        for _ in range(2):
            game.do(buildings.build_on_set, 1, 1)
        game.do(deeds.mortgage, 1, 7)
        game.do(payments.pay, 1, 2, game.get(1) + amount)
        return game

    raised = 4 * 10 + 45 + 45 + 100
    assert not is_hopeless(owing(raised), 1) and is_hopeless(owing(raised + 1), 1)
    game = BareGame(BLANKS, p1=[1])
    for player in (1, 2):
        game.do(payments.pay, player, 3, 999)
        assert not is_hopeless(game, player)  # a blank figure, and no deed


def test_blank_figures_are_left_out_of_a_worth_until_they_are_keyed():
    game = BareGame(BLANKS, p1=[1], p2=[3])
    assert worth(game, 1) == 29
    assert menu_changes.keyable_figures(game, 1) == [PRICE]
    assert menu_changes.keyable_figures(game, 4) == []
    assert game.question(menu_changes.learn_worth, 1) == (1, PRICE)
    entry = game.do(menu_changes.learn_worth, 1, answers={(1, PRICE): 7})
    assert (entry.story, worth(game, 1)) == ((kinds.CORRECT_FIGURE, 0, PRICE, 1, 7), 36)
    entry = game.do(menu_changes.learn_figures, {(4, RENT): 3, (4, MORTGAGE): 2})
    assert entry.story == (kinds.CORRECT_FIGURE, 0, RENT, 4, 3)
    assert menu_changes.keyable_figures(game, 4) == [MORTGAGE, RENT]
    assert (game.figure(4, MORTGAGE), game.figure(1, BUILDING_COST)) == (2, 5)


def test_the_debts_have_a_limit_in_number_and_in_sum():
    game = BareGame(CASH)
    game.do(payments.pay, 2, 3, MAX_AMOUNT)
    assert game.refusal(payments.pay, 2, 1, 1)[0] == ids.TOO_MUCH
    for _ in range(MAX_DEBTS - 1):
        game.do(payments.pay, 1, 3, 31)
    assert game.refusal(payments.pay, 1, 3, 31) == (ids.TOO_MANY_DEBTS,)


def test_a_paid_debt_frees_an_older_one_of_another_player():
    game = BareGame(CASH)
    game.do(payments.pay, 2, 3, 60)
    game.do(payments.pay, 1, 2, 31)
    game.do(payments.receive, 1, 1)
    assert ([game.get(player) for player in (1, 2, 3)], game.debts()) == ([0, 1, 90], [])


def test_a_bankrupts_deeds_are_auctioned_from_the_lowest():
    game = BareGame(TOWN, p1=[5, 3])
    assert game.next_forced_sale() == 0
    game.do(bankruptcy.go_bankrupt, 1)
    assert game.next_forced_sale() == 3
    assert game.do(deeds.skip_forced_sale, 3).deed == 3 and game.next_forced_sale() == 5


def test_the_last_figure_for_property_names_the_winner():
    game = BareGame(CASH, 2)
    game.do(endings.end_game)
    assert game.do(endings.declare, 1, 0).deed == 0
    assert game.do(endings.declare, 2, 1).deed == 1 << 2
    assert [endings.total(game, player) for player in (1, 2)] == [30, 31]


def test_cards_take_the_lowest_number_that_is_free_of_card_and_account():
    game = BareGame(CASH, 1)
    for number in range(2, 9):
        assert players.free_number(game) == number
        game.do(players.admit, number, 100 + number)
    assert [players.holder_of(game, tag) for tag in (102, 108, 109)] == [2, 8, 0]
    assert game.refusal(players.free_number) == (ids.NO_FREE_NUMBER,)
    game.do(players.change_setting, CARD_OF + 1, 101)
    game.do(menu_changes.forget_cards)
    assert list(game.fields.values()) == [CASH["key"]]
    assert tag_number(b"\0\1") == 0x010001


def test_a_newcomer_joins_between_a_payment_and_its_collection():
    game = BareGame(CASH, 1)
    game.do(payments.send, 1, 5)
    game.do(players.admit, 2, 102)
    told = [kinds.SEND, kinds.SETTING, kinds.JOIN_MIDWAY, kinds.COLLECT]
    assert [entry.kind for entry in game.entries[1:]] == told
    assert (game.get(1), game.get(2)) == (25, 35)


def test_a_lost_card_is_replaced_by_no_card_in_use_and_by_no_sticker():
    game = BareGame(TOWN, 2)
    for number in (1, 2, 3):
        game.do(players.change_setting, CARD_OF + number, 100 + number)
    game.do(menu_changes.enrol_sticker, 4, 200)
    assert game.refusal(menu_changes.replace_card, 1, 102) == (ids.CARD_IN_USE, player_name(2))
    assert game.refusal(menu_changes.replace_card, 1, 200) == (ids.IS_A_STICKER,)
    assert game.do(menu_changes.replace_card, 1, 104).story[:3] == (kinds.REPLACE_CARD, 1, 0)
    assert game.do(menu_changes.replace_card, 1, 103).story[:3] == (kinds.TAKE_OVER_CARD, 1, 3)
    assert [game.get(CARD_OF + number) for number in (1, 2, 3)] == [103, 102, 0]


def test_a_sticker_opens_one_deed_and_is_no_bank_card():
    game = BareGame(BLANKS, 1)
    game.do(players.change_setting, CARD_OF + 1, 101)
    game.do(menu_changes.correct_figure, 1, PRICE, 300)
    players.check_not_a_sticker(game, 300)
    assert game.refusal(menu_changes.enrol_sticker, 1, 101) == (ids.IS_A_BANK_CARD,)
    game.do(menu_changes.enrol_sticker, 1, 200)
    entry = game.do(menu_changes.enrol_sticker, 4, 200)
    assert [(old, new) for _, old, new in entry.changes] == [(200, 0), (0, 200)]
    assert [players.deed_of_sticker(game, tag) for tag in (200, 201)] == [4, 0]


def test_undo_reverses_every_entry_of_an_action_and_passes_over_settings():
    game = BareGame(TOWN, p1=[3])
    ledger, before = game.ledger, game.ledger.copy()
    sent = game.do(payments.send, 1, 5)
    collected = game.do(payments.collect, 2)
    game.do(players.change_setting, MUTED, 1)
    reversal = ledger.reversal([collected, sent])
    assert reversal.story == (kinds.REVERSAL + kinds.COLLECT, 1, 2, 0, 5)
    assert reversal.legs == ((1, 5), (2, -5))
    ledger.apply(reversal)
    assert (ledger.fields, ledger.head) == (before.fields | {MUTED: 1}, before.head)
    ruin = game.do(bankruptcy.go_bankrupt, 1)
    ledger.apply(reversal := ledger.reversal([game.do(deeds.buy, 2, 3, 9), ruin]))
    assert reversal.kind == kinds.REVERSAL + kinds.GO_BANKRUPT
    assert (ledger.fields, ledger.head) == (before.fields | {MUTED: 1}, before.head)


def test_a_known_card_keeps_its_number_and_joins_in_one_entry():
    game = BareGame(CASH, 0)
    assert players.free_number(game) == 1
    game.do(players.change_setting, CARD_OF + 1, 101)
    assert players.free_number(game) == 2
    game.do(players.admit, 1, 101)
    assert [entry.kind for entry in game.entries] == [kinds.SETTING, kinds.JOIN]


def test_a_sticker_of_the_edition_with_the_lowest_key_is_known_too():
    game = BareGame(BLANKS | {"key": 1}, 1)
    game.do(menu_changes.enrol_sticker, 1, 200)
    assert game.refusal(players.check_not_a_sticker, 200) == (ids.IS_A_STICKER,)


def with_a_hotel(**settings):
    """One hotel, on deed 1, and two houses on deed 2. Player 2 has deeds 3 and 4."""
    town = TOWN | {"max_buildings": 3, "houses": 5, "hotels": 1, "sides": ["Sun", "Moon"]}
    game = BareGame(town | settings, p1=[1, 2], p2=[3, 4])
    for _ in range(2):
        game.do(buildings.build_on_set, 1, 1, answers=ON_THE_SUNS_SIDE)
    assert buildings.building_sites(game, 1, SUN, True) == [1, 2]
    game.do(buildings.build, 1, 1, answers={(1, LAST_BUILDING): 1})
    return game


def test_hotels_have_their_own_stock_and_need_their_houses_back():
    game = with_a_hotel()
    assert game.refusal(buildings.build, 1, 2)[0] == ids.NONE_LEFT
    game.do(buildings.build_on_set, 2, 3, answers=ON_THE_SUNS_SIDE)
    assert game.refusal(buildings.sell_building, 1, 1) == (ids.TOO_FEW_HOUSES,)
    assert game.do(buildings.sell_building, 2, 3).story == (kinds.SELL_BUILDING, 2, 1, 3, 10)
    game.do(buildings.sell_building, 1, 1)
    assert (game.buildings(1), buildings.in_stock(game, SUN, False)) == (2, 0)


def test_repairs_count_houses_and_hotels_apart():
    assert fees.fee_due(with_a_hotel(fees=[["Repairs", 0, 7, 100, 0]]), 1, 1) == 114
    game = BareGame(BLANKS | {"fees": [["Repairs", 0, 7, 100, 0]]}, p1=[1, 2])
    game.do(buildings.build, 1, 1, answers=ON_THE_SUNS_SIDE)
    assert fees.fee_due(game, 1, 1) == 7


def test_a_percentage_is_of_the_whole_worth_and_rounds_half_up():
    def due(cash):
        game = BareGame(CASH | {"start": 99, "fees": [["Tax", 0, 0, 0, 51]]})
        game.do(payments.pay, 1, THE_BANK, 99 - cash)
        return fees.fee_due(game, 1, 1)

    assert [due(cash) for cash in (0, 50, 99)] == [0, 26, 50]
    game = BareGame(BLANKS | {"fees": [["Tax", 0, 0, 0, 10]]}, p1=[3])
    assert game.question(fees.pay_fee, 1, 1) == (3, PRICE)


def test_a_transfer_fee_rounds_up_and_can_cover_the_whole_lifting():
    rows = [["Ash", 1, STREET, [1, 2000, 150] + [0] * 7]]
    game = BareGame(TOWN | {"deeds": rows}, p1=[1])
    game.do(deeds.mortgage, 1, 1)
    assert game.do(deeds.trade, 1, 2, [1], 1).story[1:3] == (2, 1)
    assert (game.get(2), deeds.lifting_cost(game, 1)) == (1000 - 1 - 200, 0)
    assert deeds.card_factor(game, 1) == 0


def test_a_setting_is_no_action_and_leaves_the_chance_to_lift():
    game = BareGame(TOWN, p1=[1])
    game.do(deeds.mortgage, 1, 1)
    trade = game.do(deeds.trade, 1, 2, [1], 0)
    draft = Draft(game.ledger)
    for field in (MUTED, CARD_OF + 1):
        draft.put(field, 1)
        draft.end_entry()
    assert [(e.story, e.previous) for e in draft.entries] == [
        ((kinds.SETTING, 0, 0, 0, 0), trade.seq)
    ] * 2
    game.do(GameDraft.tell, kinds.SETTING, 1)
    game.do(menu_changes.replace_card, 1, 104)
    assert deeds.lifting_cost(game, 1) == 45
    assert game.do(payments.pay_salary, 1).legs == ((THE_BANK, -200), (1, 200))
    assert deeds.lifting_cost(game, 1) == 50 and TRANSFERRED not in game.fields
    assert game.do(payments.send, 1, 5).legs == ((1, -5), (TRANSIT, 5))


def test_debts_to_the_pot_go_to_the_bank_when_it_is_switched_off():
    game = BareGame(CASH)
    for payee in (POT, 2):
        game.do(payments.pay, 1, payee, 99)
    game.do(menu_changes.set_house_rule, PARKING_POT, 0)
    assert [debt.creditor for debt in game.debts()] == [THE_BANK, 2]


def test_the_end_asks_for_a_blank_price_which_the_standings_leave_out():
    game = BareGame(BLANKS, p1=[3])
    assert endings.total(game, 1) == 29
    assert game.question(endings.end_game) == (3, PRICE)

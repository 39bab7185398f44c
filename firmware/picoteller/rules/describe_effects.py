"""Describes the side effects of a ledger entry (one saved change), for the game's history."""

from picoteller.ledger import entry as kinds
from picoteller.ledger import state_fields
from picoteller.ledger.entry import GAME_CHANGES, Entry
from picoteller.rules.deed_figure_labels import figure_name
from picoteller.rules.deeds import transfer_fee
from picoteller.rules.draft_and_family import Family
from picoteller.rules.edition import BUILDING_COST, MORTGAGE
from picoteller.rules.game_queries import Debt, Game, debt_in, players_in
from picoteller.text import ids
from picoteller.text.names import deed_name, player_name, player_names
from picoteller.text.words import Text, money


def debts_changed(entry: Entry, in_kind: int) -> "tuple[list[Debt], list[Debt]]":
    """Returns the debts that the entry paid in cash, and the new debts that it made.

    `in_kind` is how much of `entry.player`'s oldest debt was settled by means other than cash.
    """
    slots = [
        each
        for each in entry.changes
        if 0 <= each[0] - state_fields.FIRST_DEBT < state_fields.MAX_DEBTS
    ]
    gone = [debt_in(old) for _, old, _ in slots if old]
    kind = entry.kind
    if in_kind:
        at = [debt.debtor for debt in gone].index(entry.player)
        rest = gone[at].amount - in_kind
        gone[at : at + 1] = [Debt(entry.player, entry.other, rest)] if rest else []
    added = []
    for _, _, new in slots:
        if debt_in(new) in gone:
            gone.remove(debt_in(new))  # The same debt has only moved up the list of debts.
        elif new:
            added.append(debt_in(new))
    if kind == kinds.CANCEL_DEBT:
        gone.remove(Debt(entry.player, entry.other, entry.amount))
    elif kind in (kinds.GO_BANKRUPT, kinds.REMOVE_PLAYER):
        gone = [debt for debt in gone if entry.player not in (debt.debtor, debt.creditor)]
    elif kind == kinds.HOUSE_RULE:
        gone = []  # Nothing was paid: debts to the Free Parking pot became debts to the bank.
    return gone, added


def _payment(sentence: int, debt: Debt) -> "Text":
    return (sentence, player_name(debt.debtor), player_name(debt.creditor), "", money(debt.amount))


def _deeds_passed(entry: Entry, game: Game) -> "list[tuple[int, int, int]]":
    """Each deed that left its owner, with the old and the new value of its ledger field."""
    return [
        (field - state_fields.DEED, old, new)
        for field, old, new in entry.changes
        if field - state_fields.DEED in game.edition.deeds
        and old & state_fields.OWNER_MASK not in (0, new & state_fields.OWNER_MASK)
    ]


def _is_undo_or_game_switch(entry: Entry) -> bool:
    return entry.kind >= kinds.REVERSAL or entry.kind in GAME_CHANGES


def _bankruptcy_rows(entry: Entry, game: Game) -> "list[Text]":
    player, sold, mortgaged, returned = player_name(entry.player), 0, 0, False
    for deed, old, new in _deeds_passed(entry, game):
        count = (old & state_fields.BUILDINGS_MASK) // state_fields.ONE_BUILDING
        if not new & state_fields.OWNER_MASK:
            returned = returned or count > 0
            continue
        if game.edition.hotels and count == game.edition.max_buildings:
            count = game.houses_before_hotel() + 1
        sold += count * (game.figure(deed, BUILDING_COST) * game.edition.sell_percent // 100)
        mortgaged += game.figure(deed, MORTGAGE) if new & ~old & state_fields.MORTGAGED else 0
    rows: list[Text] = [(ids.BUILDINGS_RETURNED, player)] if returned else []
    if sold:
        rows.append((ids.BUILDINGS_SOLD, player, money(sold)))
    if mortgaged:
        rows.append((ids.DEEDS_MORTGAGED, player, money(mortgaged)))
    if entry.amount:
        rows.append((ids.CASH_PASSED, player_name(entry.other), money(entry.amount)))
    return rows


def side_effects(entry: Entry, game: Game, family: "Family") -> "list[Text]":
    if _is_undo_or_game_switch(entry):
        return []
    kind = entry.kind
    rows: list[Text] = []
    if kind == kinds.GO_BANKRUPT and entry.new_value(state_fields.STATUS + entry.player):
        rows = _bankruptcy_rows(entry, game)
    if kind == kinds.HOUSE_RULE and entry.moved(state_fields.POT):
        rows.append((ids.POT_EMPTIED, money(-entry.moved(state_fields.POT))))
    fees = [0] * (state_fields.MAX_PLAYERS + 1)
    for deed, _, new in _deeds_passed(entry, game):
        if new & state_fields.MORTGAGED:
            fees[new & state_fields.OWNER_MASK] += transfer_fee(game, deed)
    rows += [(ids.MORTGAGE_FEE, player_name(p), money(fee)) for p, fee in enumerate(fees) if fee]
    paid, added = debts_changed(entry, family.paid_in_kind(entry))
    rows += [_payment(ids.DEBT_PAID, debt) for debt in paid]
    if kind not in (kinds.OWE, kinds.OWE_FEE, kinds.COLLECT_DEBT):
        rows += [_payment(ids.TOLD_OWE, debt) for debt in added]
    return rows


def _terms(entry: Entry, game: Game) -> "list[Text]":
    rows: list[Text] = []
    if entry.kind == kinds.TRADE and entry.amount:
        rows.append(_payment(ids.TOLD_PAY, Debt(entry.player, entry.other, entry.amount)))
    for deed, _, new in _deeds_passed(entry, game):
        receiver = player_name(new & state_fields.OWNER_MASK)
        rows.append((ids.DEED_PASSED, deed_name(game.edition, deed), receiver))
    return rows


def _figures_keyed(entry: Entry, game: Game, family: "Family") -> "list[Text]":
    edition = game.edition
    rows: list[Text] = []
    for field, _, new in entry.changes:
        deed, figure = edition.figure_in(field)
        if deed:
            name = figure_name(edition, family, deed, figure)
            rows.append((ids.FIGURE_IS, deed_name(edition, deed), name, money(new)))
    return rows


def _ending(entry: Entry, game: Game) -> "list[Text]":
    rows: list[Text] = []
    losers = players_in(entry.new_value(state_fields.LOSERS))
    if losers and entry.kind == kinds.GO_BANKRUPT:
        sentence = ids.COULD_NOT_PAY_RENT if entry.deed else ids.COULD_NOT_PAY
        deed = deed_name(game.edition, entry.deed)
        rows.append((sentence, player_name(entry.player), money(entry.amount), deed))
        # When one player collected from everyone, list the payments of those who could pay.
        payees = [account for account, amount in entry.legs if amount > 0]
        paid = [Debt(payer, payees[0], -amount) for payer, amount in entry.legs if amount < 0]
        rows += [_payment(ids.TOLD_PAY, debt) for debt in paid]
        rows += [(ids.IS_BANKRUPT_TOO, player_name(p)) for p in losers if p != entry.player]
    winners = players_in(entry.winners() if entry.kind == kinds.DECLARE else 0)
    if not (winners or entry.new_value(state_fields.DECLARING)):
        winners = players_in(entry.new_value(state_fields.WINNERS))
    if winners:
        rows.append((ids.WINNERS_ARE if winners[1:] else ids.WINNER_IS, player_names(winners)))
    return rows


def story_in_one(entry: Entry, game: Game, family: "Family") -> "Text":
    rows = whole_story(entry, game, family)
    text = rows.pop()
    while rows:
        text = (ids.AND_THEN, rows.pop(), text)
    return text


def whole_story(entry: Entry, game: Game, family: "Family") -> "list[Text]":
    """Returns the entry's rows in the history: its own sentence first, then its effects."""
    rows = [family.describe(entry, game.edition)]
    if _is_undo_or_game_switch(entry):
        return rows
    if entry.kind == kinds.CORRECT_FIGURE:
        return _figures_keyed(entry, game, family) or rows
    if not entry.changes:  # Most entries only move money, which is in `legs`, not `changes`.
        return rows + _terms(entry, game) + family.effects(entry, game)
    rows += _terms(entry, game) + side_effects(entry, game, family)
    return rows + family.effects(entry, game) + _ending(entry, game)

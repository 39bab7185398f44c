"""Describes a saved change (an entry) for the history and receipts, in games with rent levels."""

from picoteller.families.rent_levels.constants import (
    GIVE_UP,
    LOW_RENTS_LEFT,
    ONE_LEVEL,
    PLAY_EVENT,
    RAISE_RENT,
    SETS_SOLD,
)
from picoteller.families.rent_levels.rules import level_of
from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import DEED, LOSERS, POT, THE_BANK
from picoteller.rules.describe_effects import debts_changed
from picoteller.rules.describe_entry import describe
from picoteller.rules.edition import MAX_DEEDS, PRICE, Edition
from picoteller.rules.game_queries import Game, players_in
from picoteller.text import ids
from picoteller.text.names import deed_name, player_name
from picoteller.text.words import Text, lines, money, term

_SENTENCES = {
    RAISE_RENT: ids.TOLD_RAISE_RENT,
    GIVE_UP: ids.TOLD_GIVE_UP,
    PLAY_EVENT: ids.TOLD_EVENT,
}


def own_sentence(entry: Entry, edition: Edition) -> "Text":
    kind = entry.kind % kinds.REVERSAL
    cards = edition.events[entry.event() - 1 : entry.event()] if kind == PLAY_EVENT else []
    return describe(entry, edition, _SENTENCES.get(kind, 0), term(cards[0].name) if cards else "")


def _changed(entry: Entry) -> dict[int, int]:
    return {field: new for field, _, new in entry.changes}


def _new_levels(entry: Entry) -> "list[tuple[int, int]]":
    """Each deed whose level changed, and its new level. Omits a deed just bought at level 1."""
    return [
        (field - DEED, new // ONE_LEVEL)
        for field, old, new in entry.changes
        if 0 < field - DEED <= MAX_DEEDS and new // ONE_LEVEL not in (0, old // ONE_LEVEL or 1)
    ]


def _made_up(entry: Entry) -> "list[Text]":
    """A row that says how much the bank added to a payment that a player could not cover, or []."""
    paid = debts_changed(entry, entry.amount if entry.kind == GIVE_UP else 0)[0]
    repaid = sum(debt.amount for debt in paid if debt.creditor == THE_BANK)
    amount = repaid - entry.moved(THE_BANK)
    return [(ids.BANK_MADE_UP, money(amount))] if amount > 0 else []


def _ruin(entry: Entry) -> "list[Text]":
    losers = players_in(entry.new_value(LOSERS))
    rows: list[Text] = [(ids.CANNOT_COVER, player_name(loser)) for loser in losers]
    return rows + _made_up(entry) if losers else []


def _event(entry: Entry) -> "list[Text]":
    changed, player, amount = _changed(entry), player_name(entry.player), money(entry.amount)
    if LOW_RENTS_LEFT in changed:
        return [(ids.LOW_RENTS_BEGIN, str(changed[LOW_RENTS_LEFT]))]
    if not entry.amount:
        return []
    if entry.other:
        return [(ids.TOLD_RECEIVE, p, "", "", amount) for p in (player, player_name(entry.other))]
    # The event is a tax. It gets a row here if the player paid it, or lost the game over it.
    # If the player is left with a debt to settle, rules/describe_effects.py writes the row.
    told = ids.TOLD_OWE if LOSERS in changed else ids.TOLD_PAY
    return [(told, player, ids.THE_BANK, "", amount)] if entry.legs or LOSERS in changed else []


def _given_up(entry: Entry, game: Game) -> "list[Text]":
    changed = _changed(entry)
    change = game.figure(entry.deed, PRICE) - entry.amount
    rows: list[Text] = []
    if entry.other == POT:
        rows.append((ids.TOLD_FILL_POT, "", "", "", money(entry.amount)))
    if change > 0:
        sentence = ids.PAID_CHANGE if changed[DEED + entry.deed] else ids.GOT_CHANGE
        rows.append((sentence, player_name(entry.player), money(change), player_name(entry.other)))
    return rows + _made_up(entry) if changed[DEED + entry.deed] and LOSERS not in changed else rows


def history_rows(entry: Entry, game: Game) -> "list[Text]":
    rows: list[Text] = []
    if entry.kind == PLAY_EVENT:
        rows = _event(entry)
    elif entry.kind == GIVE_UP and entry.deed in game.edition.deeds:
        rows = _given_up(entry, game)
    elif LOW_RENTS_LEFT in _changed(entry):
        rows = [ids.WAS_LOW_RENT]
    for deed, level in _new_levels(entry):
        rows.append((ids.DEED_IS_AT, deed_name(game.edition, deed), str(level)))
    return rows + _ruin(entry)


def headline(entry: Entry, game: Game) -> "Text":
    changed = _changed(entry)
    text: Text = ""
    if LOSERS in changed:
        for row in _ruin(entry):
            text = lines(text, row)
    elif SETS_SOLD in changed:
        owners = set(map(game.owner, game.edition.set_of(entry.deed)))
        text = ids.SET_IS_SOLD if len(owners) > 1 else ids.SET_IS_WHOLE
    elif entry.kind in (kinds.PAY_RENT, kinds.OWE) and entry.deed:
        text = ids.WAS_LOW_RENT if LOW_RENTS_LEFT in changed else ""
        if _new_levels(entry):
            text = lines(text, (ids.NOW_AT_LEVEL, str(level_of(game, entry.deed))))
    return text

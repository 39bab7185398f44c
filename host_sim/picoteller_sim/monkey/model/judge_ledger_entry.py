"""Checks a saved change (a ledger entry) against the model, an independent copy of the rules."""

from typing import NamedTuple

from picoteller.ledger.entry import Entry
from picoteller_sim.monkey.model import model_of
from picoteller_sim.monkey.model.edition_figures import EditionFigures
from picoteller_sim.monkey.model.game_state import Position
from picoteller_sim.monkey.model.ledger_entry_to_action import Action, Forbidden


class Finding(NamedTuple):
    kind: str  # the fault's name, which is the same each time that it is reproduced
    detail: str = ""
    expected: Position | None = None  # the right state of the game, if the model knows it
    # Part of a message that the unit failed to show, as (OLED text, 7-segment text).
    unsaid: tuple[str, ...] = ()


def compare(what: str, actual: Position, expected: Position) -> Finding | None:
    if not (differences := actual.differences(expected)):
        return None
    kind = "money was made or lost" if actual.cash != expected.cash else "the game went wrong"
    return Finding(kind, "\n".join([f"After {what}:", *differences]), expected)


def judge(
    entry: Entry, action: Action, fields: dict[int, int], after: Position, terms: EditionFigures
) -> Finding | None:
    """Replays `action` on `fields`, the state before `entry`."""
    model, what = model_of(fields, terms), f"entry {entry.story}"
    try:
        amount = model.carry_out(action)
    except Forbidden as reason:
        return Finding("a forbidden action was carried out", f"{what}: {reason}", Position(fields))
    finding = compare(what, after, model)
    if not finding and amount != entry.amount and not after.losers:
        return Finding("the history has a wrong amount", f"{what} should tell of {amount}")
    return finding

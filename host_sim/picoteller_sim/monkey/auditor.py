"""Checks the firmware against a separate model of the game's rules, and records the first fault."""

from picoteller.app.unit import Unit
from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import EDITION
from picoteller.rules.kept_games import kept_games
from picoteller_sim.cuts.expected_states import entries_since
from picoteller_sim.monkey.lost_input_check import UnconfirmedWatcher
from picoteller_sim.monkey.model.edition_figures import EditionFigures
from picoteller_sim.monkey.model.game_state import Position
from picoteller_sim.monkey.model.judge_ledger_entry import Finding, compare, judge
from picoteller_sim.monkey.model.kept_games import Waiting
from picoteller_sim.monkey.model.ledger_entry_to_action import readings
from picoteller_sim.targets.simulated import SimTarget

_NEED_A_HOLD = {
    kinds.START_GAME: "wiped the game",
    kinds.END_GAME: "ended the game",
    kinds.REMOVE_PLAYER: "removed a player",
    kinds.FORGET_CARDS: "forgot the cards",
}


class Auditor:
    """Checks each change that the firmware saves (a ledger entry). Create it before power-on."""

    def __init__(self, target: SimTarget, terms: dict[int, EditionFigures]) -> None:
        self.finding: Finding | None = None
        self.entries: list[Entry] = []
        self.unit: Unit | None = None
        self.fields: dict[int, int] = {}  # the numbered values that make up the game's state
        self.allows_holds = True  # If False, any action that needs a held key is a fault.
        # The caller sets this to the menu item last chosen, as an entry may not show its cause.
        # For example, a purchase must be at the listed price after "Buy", but not after an auction.
        self.chosen = ""
        # Rules and prices, by edition number. 0 is the edition that the unit was built with.
        self._terms = terms
        self._waiting = Waiting()
        # What each undo should restore: `fields` and `_waiting`. The bool marks resuming a game
        # with a payment still to collect. Undoing the collection must leave that game resumed.
        self._undo: list[tuple[dict[int, int], Waiting, bool]] = []
        self._seq = 0
        self._unconfirmed = UnconfirmedWatcher()
        target.step_listeners.append(self._on_step)

    @property
    def terms(self) -> EditionFigures:
        return self._terms.get(self.fields.get(EDITION, 0), self._terms[0])

    def _on_step(self, unit: Unit) -> None:
        books = unit.books
        self._find(self._unconfirmed.look(unit))
        if books.ledger.seq == self._seq and unit is self.unit:
            return
        self.unit = unit
        if books.damaged:
            self._find(Finding("damage is reported where there is none"))
        entries = entries_since(books, self._seq)
        start = entries[0][1] if entries else books.all_fields()
        if books.ledger.seq < self._seq or start != self.fields:
            self._find(Finding("the game changed without an entry", "", Position(self.fields)))
        for entry, _, fields in entries:
            after = Position(fields)
            if not self.allows_holds and (harm := _needs_a_hold(entry, after)):
                self._find(Finding(f"short presses {harm}", "", Position(self.fields)))
            self._find(self._audit(entry, after))
            self._find(self._audit_kept_games(fields))
            self.entries.append(entry)
            self.fields = fields
        self._seq = books.ledger.seq

    def _audit(self, entry: Entry, after: Position) -> Finding | None:
        if entry.kind >= kinds.REVERSAL:
            fields, self._waiting, _ = self._undo.pop() if self._undo else ({}, Waiting(), False)
            return compare("an undo", after, Position(fields))
        if entry.kind < kinds.FIRST_FOLLOW_UP:
            self._undo.append((self.fields, self._waiting, entry.resumes_a_payment()))
        elif entry.kind < kinds.SEND_BACK and self._undo and self._undo[-1][2]:
            self._undo.append((self.fields, self._waiting, False))
        waiting, self._waiting = self._waiting, self._waiting.after(entry, self.fields, after)
        if entry.kind == kinds.RESUME_GAME:
            expected = waiting.resumed(entry, Position(self.fields))
            if expected is None:
                return Finding("a game was resumed that was not kept")
            return compare("a resume", after, expected)
        actions = readings(entry, Position(self.fields), after, self.terms, self.chosen)
        findings = [judge(entry, action, self.fields, after, self.terms) for action in actions]
        return findings[0] if all(findings) else None

    def _audit_kept_games(self, fields: dict[int, int]) -> Finding | None:
        listed = [(kept.edition_id, kept.players) for kept in kept_games(fields)]
        if listed == self._waiting.listed():
            return None
        return Finding("the wrong games are kept", f"{listed} instead of {self._waiting.listed()}")

    def _find(self, finding: Finding | None) -> None:
        self.finding = self.finding or finding


def _needs_a_hold(entry: Entry, after: Position) -> str | None:
    if entry.kind >= kinds.REVERSAL:
        return "undid an action"
    if entry.kind == kinds.GO_BANKRUPT and entry.player in after.out:
        return "made a player bankrupt"
    return _NEED_A_HOLD.get(entry.kind)

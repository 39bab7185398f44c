"""Takes snapshots of a game for the power-cut tests, and predicts the state after an undo.

A game's state is a set of numbered values ("fields"). Its ledger lists the changes ("entries").
Undo is predicted from a stack of earlier values, independently of the storage code under test.
"""

from typing import NamedTuple, Optional

from picoteller.ledger.entry import FIRST_FOLLOW_UP, FIRST_SETTING, REVERSAL, SEND_BACK, Entry
from picoteller.ledger.ledger import roll_back
from picoteller.ledger.state_fields import OPEN_DEAL, THE_BANK
from picoteller.store.books import Books


class Undo(NamedTuple):
    earlier: dict[int, int]  # the value that each field had before the action
    below: Optional["Undo"]  # what the next undo would do
    # True if the action resumed a game in which a payment was sent but not yet collected.
    # If the payee then collects it, an undo reverses only the collection.
    resumed_mid_payment: bool = False


class State(NamedTuple):
    seq: int
    fields: dict[int, int]
    undo: Undo | None

    def is_in(self, books: Books) -> bool:
        return (books.ledger.seq, books.all_fields()) == (self.seq, self.fields)

    def changed(self, values: dict[int, int]) -> "State":
        fields = {field: value for field, value in (self.fields | values).items() if value}
        return State(self.seq + 1, fields, self.undo)

    def undone(self) -> "State":
        """Returns the state after an undo. An open auction or trade is closed first."""
        assert self.undo is not None
        closed = self.changed({OPEN_DEAL: 0}) if OPEN_DEAL in self.fields else self
        return closed.changed(self.undo.earlier)._replace(undo=self.undo.below)


def entries_since(books: Books, seq: int) -> list[tuple[Entry, dict[int, int], dict[int, int]]]:
    """Returns each entry after `seq`, oldest first, with the fields before and after it."""
    found = []
    after = books.all_fields()
    for entry in books.backwards(books.ledger.seq) if books.ledger.seq > seq else ():
        before = after.copy()
        roll_back(before, entry)
        found.append((entry, before, after))
        after = before
        if entry.seq <= seq + 1:
            break
    return found[::-1]


def state_of(books: Books, last: State | None = None) -> State:
    """Takes a snapshot of the saved game. Given an earlier one, `last`, reads only new entries."""
    undo = last.undo if last else None
    for entry, before, _ in entries_since(books, last.seq if last else 0):
        touched = [change[0] for change in (*entry.legs, *entry.changes) if change[0] != THE_BANK]
        earlier = {field: before.get(field, 0) for field in touched}
        if entry.kind < FIRST_FOLLOW_UP:
            undo = Undo(earlier, undo, entry.resumes_a_payment())
        elif undo and undo.resumed_mid_payment and entry.kind < SEND_BACK:
            undo = Undo(earlier, undo)
        elif undo and entry.kind < FIRST_SETTING:
            undo = Undo(earlier | undo.earlier, undo.below)
        elif undo and entry.kind >= REVERSAL:
            undo = undo.below
    return State(books.ledger.seq, books.all_fields(), undo)

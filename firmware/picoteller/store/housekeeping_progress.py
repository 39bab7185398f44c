"""Remembers what housekeeping_and_repair.py has yet to do.

That module cannot remember for itself, because it is unloaded from the heap between its steps.
"""

from picoteller.ledger.ledger import Ledger
from picoteller.ledger.state_fields import FIRST_KEPT_GAME
from picoteller.store.ledger_pages import PAGE_BITS, shelf_of

SNAPSHOT_EVERY = 32  # The whole state is saved every this many entries, to keep start-up short.


class Progress:
    def __init__(self) -> None:
        self._snapshot_seq = 0
        # The numbers of the pages to rewrite. A page is a file of saved values (ledger_pages.py).
        self.pages_due: list[int] = []
        self.archived_seq = -1  # the number of the newest archived entry, or -1 if not yet known
        self.must_prune = False  # whether the archive has too many files
        self.gave_up_history = False  # whether old entries were deleted for space since boot

    def note_snapshot(self, ledger: Ledger) -> None:
        """Changed pages become due only after a snapshot, so one write covers many changes."""
        self._snapshot_seq = ledger.seq
        self.pages_due = list({field >> PAGE_BITS for field in shelf_of(ledger).recent})

    def note_archive(self, last_seq: int, too_long: bool) -> None:
        self.archived_seq, self.must_prune = last_seq, too_long

    def note_history_given_up(self) -> None:
        self.gave_up_history = True

    def is_snapshot_due(self, ledger: Ledger) -> bool:
        return self._snapshot_seq < max(self.archived_seq, ledger.seq + 1 - SNAPSHOT_EVERY)


def kept_game_page(ledger: Ledger) -> int:
    """Returns the number of an unwritten page that holds a game kept for later, or 0 if none."""
    field = max(shelf_of(ledger).recent or (0,))
    return field >> PAGE_BITS if field >= FIRST_KEPT_GAME else 0

"""Reads the snapshot (the ledger's whole state) at the end of a file, in any storage format."""

from picoteller.ledger.ledger import Ledger
from picoteller.store.ledger_pages import Pages, Shelf
from picoteller.store.records import SEAL, kind_of, last_snapshot, seq_of


def later_snapshot(pages: Pages, path: str, ledger: Ledger) -> Ledger | None:
    """Returns the newer of `ledger` and the file's snapshot, or None if the file has none."""
    records = pages.damage.read(path) or []
    # An old-format snapshot may be too large for the heap. `read` then returns a SEAL record in its
    # place, which says where in the file the snapshot is.
    if records and kind_of(records[-1]) == SEAL:
        if seq_of(records[-1]) <= ledger.seq:
            return ledger
        from picoteller.store.old_large_snapshots import read_large_snapshot

        pages.old.clear()
        try:
            return read_large_snapshot(path, records[-1], Shelf(pages, {}))
        except OSError:
            pages.old.clear()
            pages.damage.note(path)
            return None
    found = last_snapshot(records, Shelf(pages, {}))
    if found and found.seq <= ledger.seq:
        return ledger
    if found:
        # `pages.old` reads data from an earlier, old-format snapshot. That data is now out of date.
        pages.old.clear()
    return found

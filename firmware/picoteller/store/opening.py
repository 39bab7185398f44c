"""Reads the last good state of the ledger (the game) from flash, at start-up."""

from picoteller.ledger.ledger import Ledger
from picoteller.paths import DATA_ROOT, HAS_PLAYED_FILE
from picoteller.store.housekeeping_progress import Progress
from picoteller.store.journal import Journal
from picoteller.store.ledger_pages import Pages, Shelf
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.read_snapshot import later_snapshot
from picoteller.store.records import replay

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


def open_ledger(root: str, damage: Damage, journal: Journal, progress: Progress) -> Ledger:
    pages = Pages(root, damage)
    ledger = Ledger({}, 0, 0, Shelf(pages, {}))
    ledger = later_snapshot(pages, root + "/snapshot", ledger) or ledger
    progress.note_snapshot(ledger)
    entries = journal.open()
    replay(ledger, entries)
    if ledger.seq != journal.last or not (ledger.seq or _is_unused(root, damage)):
        damage.note(journal.path)
    if not damage.paths:
        return ledger
    from picoteller.store.recovery import rebuild

    return rebuild(root, pages, ledger, entries)


def _is_unused(root: str, damage: Damage) -> bool:
    from picoteller.store.ledger_archive import Archive

    marked = root == DATA_ROOT and damage.read_bytes(HAS_PLAYED_FILE) is not None
    return not (marked or Archive(damage.files, root, damage).segments())

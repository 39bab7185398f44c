"""Does the upkeep of the saved game's files, one short step at a time, and repairs damage.

Each change to the game is first saved as an entry in the journal. The steps here then update the
snapshot (the whole state), the archive (old entries) and the shelf (values too bulky for RAM, in
files called pages). This module is unloaded after each step, so Progress remembers what is due.
"""

from picoteller.ledger.ledger import Ledger
from picoteller.paths import BUILT_IN_EDITIONS, DATA_ROOT, HAS_PLAYED_FILE
from picoteller.store.disk import ENOSPC, list_names, read_file, replace_file, write_once
from picoteller.store.housekeeping_progress import Progress, kept_game_page
from picoteller.store.journal import Journal
from picoteller.store.ledger_archive import MAX_SEGMENTS, MIN_SEGMENTS, Archive
from picoteller.store.ledger_pages import shelf_of
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import FILE_HEADER, snapshot_record
from picoteller.typing_shim import Callable

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


class Housekeeper:
    def __init__(self, root: str, damage: Damage, journal: Journal, progress: Progress) -> None:
        self._root, self._damage, self._journal, self._progress = root, damage, journal, progress
        self._archive = Archive(damage.files, root, damage, progress.archived_seq)

    def step(self, ledger: Ledger, meanwhile: "Callable[[], None]") -> None:
        """Does the most urgent job. If you add a job, test for it in books.py's `needs_tidying`."""
        archive, journal, progress = self._archive, self._journal, self._progress
        # The archive is checked here, after the first save, because the check may write to flash.
        # Loading the game must not write.
        if archive.last_seq < 0:
            self._mark_used_and_check_archive(ledger)
            meanwhile()
        old_pages = shelf_of(ledger).pages.old
        if self._damage.paths:
            self.mend(ledger)
        elif old_pages:
            # These pages exist only inside an old-format snapshot. Write them before replacing it.
            self._write_page(ledger, min(old_pages))
        elif kept_game_page(ledger) and not journal.is_full():
            self._write_page(ledger, kept_game_page(ledger))
        elif progress.is_snapshot_due(ledger):
            self._write_snapshot(ledger)
        elif journal.renew(archive.last_seq, True):
            pass
        elif progress.must_prune:
            archive.prune(MAX_SEGMENTS)
            self._note_archive()
        elif journal.is_full():
            entries = journal.pieces_after(archive.last_seq)
            meanwhile()
            if not self._damage.paths:
                archive.add(entries, ledger)
                self._note_archive()
        elif progress.pages_due:
            self._write_page(ledger, progress.pages_due[-1])
            progress.pages_due.pop()

    def make_room(self, error: OSError) -> bool:
        try:
            pruned = error.errno == ENOSPC and self._archive.prune(MIN_SEGMENTS)
        except OSError:
            return False
        if pruned:
            self._progress.note_history_given_up()
        return pruned

    def mend(self, good: Ledger) -> None:
        """Backs up the damaged files, then writes new ones from `good`, the last good state."""
        from picoteller.store.recovery import Mender

        # Migrate old-format pages first. They exist only in the snapshot that is replaced below.
        for number in list(shelf_of(good).pages.old):
            self._write_page(good, number)
        entries = self._journal.after(0)
        mender = Mender(self._root, self._archive, self._damage)
        mender.set_aside()
        while not self._write_shelf(good):
            mender.set_aside()
        # Write the snapshot before changing the archive, which may hold this state's only copy.
        self._write_snapshot(good)
        mender.archive_up_to(good, entries)
        self._note_archive()
        self._journal.restart(good.seq)
        self._damage.mended()

    def _mark_used_and_check_archive(self, ledger: Ledger) -> None:
        archive, files = self._archive, self._damage.files
        unmarked = self._root == DATA_ROOT and read_file(files, HAS_PLAYED_FILE) is None
        if unmarked and list_names(files, BUILT_IN_EDITIONS):
            write_once(files, HAS_PLAYED_FILE, "wb", b"")
        archive.inspect()
        self._note_archive()
        # The archive is damaged if entries are missing between its end and the journal's start.
        # It is also damaged if it reaches the entry just saved, which cannot be archived yet.
        if not self._journal.base <= archive.last_seq < ledger.seq:
            segments = archive.segments()
            self._damage.note(archive.path(segments[-1] if segments else 1))

    def _note_archive(self) -> None:
        archive = self._archive
        self._progress.note_archive(archive.last_seq, len(archive.segments()) > MAX_SEGMENTS)

    def _write_snapshot(self, ledger: Ledger) -> None:
        path = self._root + "/snapshot"
        replace_file(self._damage.files, path, FILE_HEADER, snapshot_record(ledger))
        self._progress.note_snapshot(ledger)

    def _write_page(self, ledger: Ledger, number: int) -> None:
        from picoteller.store.write_ledger_pages import write_page

        write_page(shelf_of(ledger), number, ledger.seq)

    def _write_shelf(self, ledger: Ledger) -> bool:
        from picoteller.store.write_ledger_pages import write_all

        return write_all(shelf_of(ledger), ledger.seq)

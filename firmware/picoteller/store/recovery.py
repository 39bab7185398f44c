"""Finds the last good state when a saved file is damaged, and repairs the files."""

from picoteller.ledger.ledger import Ledger
from picoteller.store.disk import list_names, read_file, remove_file, replace_file
from picoteller.store.ledger_archive import Archive
from picoteller.store.ledger_pages import Pages
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.read_snapshot import later_snapshot
from picoteller.store.records import FILE_HEADER, SEAL, kind_of, replay, seq_of

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

MAX_KEPT = 64  # the most copies of damaged files that are kept


def rebuild(root: str, pages: Pages, ledger: Ledger, journal: list[bytes]) -> Ledger:
    """Brings `ledger` as far up to date as the archive (old entries) and the journal allow."""
    archive = Archive(pages.damage.files, root, pages.damage)
    segments = archive.segments()
    first = len(segments)
    while first:
        first -= 1
        if later := later_snapshot(pages, archive.path(segments[first]), ledger):
            ledger = later
            break
    reached_seq = -1
    # Repeat while there is progress, since each source may have entries that the other has lost.
    while ledger.seq > reached_seq:
        reached_seq = ledger.seq
        for segment in segments[first:]:
            replay(ledger, archive.records(segment))
        replay(ledger, journal)
    return ledger


class Mender:
    def __init__(self, root: str, archive: Archive, damage: Damage) -> None:
        self._files = damage.files
        self._folder = root + "/damaged"
        self._archive = archive
        self._damage = damage

    def set_aside(self) -> None:
        """Keeps a copy of every damaged file, and removes damaged records from the archive."""
        archive = self._archive
        archive.inspect()
        for path in self._damage.paths:
            self._keep(path)
            if path.startswith(archive.folder):
                self._rewrite(path, self._damage.read(path) or [])

    def archive_up_to(self, good: Ledger, journal: list[bytes]) -> None:
        archive = self._archive
        while archive.last_seq > good.seq:
            # Drop the entries that follow a lost one, since new entries will reuse their numbers.
            newest = archive.segments()[-1]
            self._keep(archive.path(newest))
            records = [record for record in archive.records(newest) if seq_of(record) <= good.seq]
            self._rewrite(archive.path(newest), records)
        archive.add([r for r in journal if archive.last_seq < seq_of(r) <= good.seq], good)

    def _rewrite(self, path: str, records: list[bytes]) -> None:
        records = [record for record in records if kind_of(record) != SEAL]
        if records:
            replace_file(self._files, path, FILE_HEADER + b"".join(records))
        else:
            remove_file(self._files, path)
        self._archive.inspect()

    def _keep(self, path: str) -> None:
        """Copies a file into the folder `damaged`, where `picoteller backup` will find it."""
        files = self._files
        try:
            data = read_file(files, path)
        except OSError:
            return
        if data is None:
            return
        kept = sorted(name for name in list_names(files, self._folder) if name[:5].isdigit())
        number = int(kept[-1][:5]) + 1 if kept else 1
        name = path[path.rfind("/") + 1 :]
        for other in kept:
            # A repair restarts after a power cut or a full flash, so the copy may exist already.
            if other[6:] == name and read_file(files, f"{self._folder}/{other}") == data:
                return
        replace_file(files, f"{self._folder}/{number:05}-{name}", data)
        if len(kept) >= MAX_KEPT:
            files.remove(f"{self._folder}/{kept[0]}")

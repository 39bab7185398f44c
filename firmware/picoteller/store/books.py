"""The ledger and its files. An entry that `save` returns from survives any power cut.

Saving rewrites only the journal, which is small enough to live inside littlefs's metadata.
`tidy` then moves its entries to the archive and the snapshot, one file at a time.
"""

from picoteller.game.entry import FIRST_SEQUEL, Entry
from picoteller.game.ledger import Ledger
from picoteller.store.archive import MAX_SEGMENTS, MIN_SEGMENTS, Archive
from picoteller.store.damage import Damage
from picoteller.store.disk import ENOSPC, replace_file, write_once
from picoteller.store.records import (
    FILE_HEADER,
    SEAL,
    entry_record,
    is_entry,
    kind_of,
    read_entry,
    seal_record,
    seq_of,
    snapshot_record,
)
from picoteller.store.recovery import last_snapshot, rebuild, replay, set_aside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picoteller.ports import Files

INLINE_BYTES = 512  # littlefs keeps this much inline; each write to a larger file costs an erase
# This leaves room for the entries saved while tidying goes on.
JOURNAL_FULL_BYTES = 440
JOURNAL_OVERDUE_BYTES = 1500


class Books:
    def __init__(self, files: "Files", root: str = "/data") -> None:
        """Opens the last good state. Writes nothing, whatever it finds."""
        self._files = files
        self._journal_path = root + "/hot/journal"
        self._snapshot_path = root + "/snapshot"
        self.damage = Damage(files, root)
        self._archive = Archive(files, root, self.damage)
        self._staged: list[bytes] = []
        self._saved: Ledger | None = None  # to fall back on, while entries are staged

        snapshot = self.damage.read(self._snapshot_path)
        journal = self.damage.read(self._journal_path)
        ledger = last_snapshot(snapshot or []) or Ledger({}, 0, 0)
        self._snapshot_seq = ledger.seq
        self._in_place = journal is not None  # the journal may be written over, not replaced
        blank = journal is None and snapshot is None and not self._archive.segments()
        records = journal or []
        replay(ledger, records)
        sealed = records and kind_of(records[-1]) == SEAL
        if not (blank or (sealed and seq_of(records[-1]) == ledger.seq)):
            lost_snapshot = sealed and not self._snapshot_seq
            self.damage.note(self._snapshot_path if lost_snapshot else self._journal_path)
        if self.damage.paths:
            ledger = rebuild(self._archive, ledger)
            replay(ledger, records)
            records = [record for record in records if seq_of(record) <= ledger.seq]
        self.ledger = ledger
        self._journal = [record for record in records if is_entry(record)]
        self._tidy_due = False

    @property
    def damaged(self) -> bool:
        return self.damage.count > 0

    def stage(self, entry: Entry) -> None:
        """Applies an entry in memory. `save` or `discard` must follow before anything is shown."""
        if self._saved is None:
            self._saved = self.ledger.copy()
        self.ledger.apply(entry)
        self._staged.append(entry_record(entry))

    def discard(self) -> None:
        if self._saved:
            self.ledger = self._saved
        self._saved = None
        self._staged = []

    def save(self) -> None:
        """Writes what is staged, all or nothing. After an OSError it has been discarded."""
        while self._saved:
            try:
                if self.damage.paths:
                    self._mend(self._saved)
                self._write_journal(self._journal + self._staged, self.ledger.seq)
            except OSError as error:
                if not self._make_room(error):
                    self.discard()
                    raise
            else:
                self._saved = None
                self._staged = []
                self._tidy_due = True

    def is_behind(self) -> bool:
        """Every save is slow from here on, until the journal has been tidied."""
        return self._journal_bytes() > INLINE_BYTES

    def tidy(self) -> None:
        """After a save, does one step of the housekeeping, which writes one file at most.

        Only when it has fallen far behind, as restarts can make it, does it catch up at once.
        """
        if not self._tidy_due:
            return
        self._tidy_due = False
        try:
            self._tidy_step()
            if self._journal_bytes() >= JOURNAL_OVERDUE_BYTES:
                while self._journal_bytes() >= JOURNAL_FULL_BYTES and not self.damage.paths:
                    self._tidy_step()
                self._archive.prune(MAX_SEGMENTS)
                self._write_journal(self._journal, self.ledger.seq)
        except OSError as error:
            # Nothing is lost: the journal keeps growing, and the next save tries again.
            self._make_room(error)

    def _tidy_step(self) -> None:
        archive, journal = self._archive, self._journal
        if self.damage.paths:
            return
        if archive.last_seq < 0:
            archive.inspect()
            if archive.last_seq < seq_of(journal[0]) - 1:
                segments = archive.segments()
                self.damage.note(archive.path(segments[-1] if segments else 1))
        elif seq_of(journal[0]) <= archive.last_seq:
            if self._snapshot_seq < archive.last_seq:
                self._write_snapshot(self.ledger)
            self._journal = self._unarchived()
            self._in_place = False  # the next save replaces it with a shorter one
        elif self._journal_bytes() >= JOURNAL_FULL_BYTES:
            archive.add(journal, self.ledger)
        elif not self._snapshot_seq:
            # Without a second file, losing the journal would look like a blank unit.
            self._write_snapshot(self.ledger)
        else:
            archive.prune(MAX_SEGMENTS)

    def _journal_bytes(self) -> int:
        return sum(map(len, self._journal))

    def backwards(self, from_seq: int) -> "Iterator[Entry]":
        """The entries that are still kept, from this one to the oldest."""
        for records in (reversed(self._journal + self._staged), self._archive.backwards(from_seq)):
            for record in records:
                if seq_of(record) <= from_seq:
                    try:
                        entry = read_entry(record)
                    except ValueError:
                        continue
                    from_seq = entry.seq - 1
                    yield entry

    def entries(self) -> list[Entry]:
        """Every entry that is still kept, oldest first. Too many for the unit's own memory."""
        return list(reversed(list(self.backwards(self.ledger.seq))))

    def last_action(self) -> list[Entry]:
        """The entries that undo would reverse, newest first; none if any of them is gone."""
        action = []
        wanted = self.ledger.head
        for entry in self.backwards(wanted):
            if entry.seq < wanted:
                break
            if entry.seq == wanted:
                action.append(entry)
                if entry.kind < FIRST_SEQUEL:
                    return action
                wanted = entry.previous
        return []

    def undo(self) -> Entry | None:
        """Reverses the last action and saves that. Returns the reversal, if there was any."""
        action = self.last_action()
        if not action:
            return None
        entry = self.ledger.reversal(action)
        self.stage(entry)
        self.save()
        return entry

    def _unarchived(self) -> list[bytes]:
        return [record for record in self._journal if seq_of(record) > self._archive.last_seq]

    def _write_journal(self, records: list[bytes], seq: int) -> None:
        data = FILE_HEADER + b"".join(records) + seal_record(seq)
        if self._in_place:
            write_once(self._files, self._journal_path, "r+b", data)
        else:
            replace_file(self._files, self._journal_path, data)
        self._journal = records
        self._in_place = True

    def _write_snapshot(self, ledger: Ledger) -> None:
        replace_file(self._files, self._snapshot_path, FILE_HEADER + snapshot_record(ledger))
        self._snapshot_seq = ledger.seq

    def _make_room(self, error: OSError) -> bool:
        """Gives up the oldest history, if that can help."""
        try:
            return error.errno == ENOSPC and self._archive.prune(MIN_SEGMENTS)
        except OSError:
            return False

    def _mend(self, good: Ledger) -> None:
        """Sets the damaged files aside, and writes sound ones that hold the `good` state."""
        archive = self._archive
        set_aside(self._files, archive, self.damage)
        while archive.last_seq > good.seq:
            # Entries beyond a gap could not be applied, and their numbers are about to be reused.
            path = archive.path(archive.segments()[-1])
            self.damage.keep(path)
            self._files.remove(path)
            archive.inspect()
        archive.add(self._unarchived(), good, True)
        self._write_snapshot(good)
        self._in_place = False
        self._write_journal([], good.seq)
        self.damage.paths = []

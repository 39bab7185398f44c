"""The archive: old ledger entries (saved changes to the game), in files called segments.

New entries go to the journal. Each time the journal fills up, its entries move to a new segment. A
segment is named for the number of the first entry that it can hold. It ends with a snapshot of the
whole state. That snapshot is a backup for the file named "snapshot", which start-up normally reads.
If that file is damaged, the state can be rebuilt from a segment, even after older ones are removed.
"""

from picoteller.ledger.ledger import Ledger
from picoteller.ports import Files
from picoteller.store.disk import list_names, replace_file
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.record_windows import LARGEST_BYTES, TO_THE_END, Windows
from picoteller.store.records import FILE_HEADER, OLD_FILE_HEADER, is_entry, seq_of, snapshot_record
from picoteller.typing_shim import Iterator

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

MAX_SEGMENTS = 48  # about 8,000 entries
MIN_SEGMENTS = 2  # This many are kept even when the flash is full, so that undo still works.


class Archive:
    def __init__(self, files: "Files", root: str, damage: Damage, last_seq: int = -1) -> None:
        self._files = files
        self.folder = root + "/log"
        self._damage = damage
        self._segments: list[int] | None = None
        self.last_seq = last_seq  # the newest archived entry's number, or -1 until `inspect` runs

    def segments(self) -> list[int]:
        if self._segments is None:
            names = list_names(self._files, self.folder)
            self._segments = sorted(int(name) for name in names if name.isdigit())
        return self._segments

    def path(self, segment: int) -> str:
        return f"{self.folder}/{segment}"

    def records(self, segment: int) -> list[bytes]:
        return self._damage.read(self.path(segment)) or []

    def inspect(self) -> None:
        """Checks the newest segment for damage, and sets `last_seq` from its last record."""
        self._segments = None
        self.last_seq = -1  # If listing the folder fails, this must stay -1 (unknown), not 0.
        if not self.segments():
            self.last_seq = 0
        else:
            newest = self.segments()[-1]
            try:
                windows = self._windows(newest)
                for at, span in enumerate(windows.spans):
                    _, size, first_entry = span
                    # Reading a piece of the file checks its CRCs. A huge piece with no entry is a
                    # snapshot in the old storage format 2. Skip it, as it may not fit in the heap.
                    if not at or size <= LARGEST_BYTES or first_entry:
                        records = windows.records(span)
            except (OSError, ValueError):
                records = self.records(newest)
            self.last_seq = seq_of(records[-1]) if records else newest - 1

    def add(self, records: list[bytes], ledger: Ledger) -> None:
        segments, segment = self.segments(), self.last_seq + 1
        pieces = [FILE_HEADER] + records + [snapshot_record(ledger)]
        replace_file(self._files, self.path(segment), *pieces)
        if segment not in segments:
            segments.append(segment)
        self.last_seq = ledger.seq

    def prune(self, keep: int) -> bool:
        segments = self.segments()
        if len(segments) <= keep:
            return False
        self._files.remove(self.path(segments[0]))
        segments.pop(0)
        return True

    def backwards(self, from_seq: int) -> "Iterator[bytes]":
        """Yields entries, newest first. The caller must skip repeats and any above `from_seq`."""
        for segment in reversed(self.segments()):
            if segment <= from_seq:
                try:
                    yield from self._windows(segment).backwards(from_seq)
                except (OSError, ValueError):
                    yield from filter(is_entry, reversed(self.records(segment)))

    def _windows(self, segment: int) -> Windows:
        return Windows(self._files, self.path(segment), (FILE_HEADER, OLD_FILE_HEADER), TO_THE_END)

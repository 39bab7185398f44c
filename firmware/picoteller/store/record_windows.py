"""Reads a file of records in pieces, called windows, since the heap may not have 4 KB in one piece.

This is the fast path, for an undamaged file. At any damage it raises ValueError or OSError, and the
caller falls back on read_and_note_damage.py, which recovers what it can.

Most records are entries. An entry is one change to the game, and has a number. A snapshot is a
record of the whole game's state. records.py describes every kind.
"""

from picoteller.ports import Files
from picoteller.store.records import (
    FRAME_BYTES,
    SEAL,
    SNAPSHOT,
    is_entry,
    later_than,
    record_at,
    seq_of,
)
from picoteller.typing_shim import Iterator

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

_WINDOW_BYTES = 512  # A window holds the records that start within this many bytes.
LARGEST_BYTES = 4096  # A larger window raises ValueError, since it might not fit in the heap.
_START_BYTES = 16  # A record's first 16 bytes hold its length, kind and entry number.
TO_THE_END = 1 << 20


class Windows:
    def __init__(self, files: Files, path: str, headers: "tuple[bytes, ...]", end: int) -> None:
        """Splits the file into windows up to offset `end`. Pass TO_THE_END for the whole file."""
        self._files, self._path = files, path
        # Each window's offset, its size, and its first entry's number (0 if it has no entry).
        self.spans: list[tuple[int, int, int]] = []
        with files.open(path, "rb") as file:
            at = len(headers[0])
            if file.read(at) not in headers:
                raise ValueError
            while at < end:
                piece = file.read(_WINDOW_BYTES + _START_BYTES)
                size, first = _measure(piece, min(_WINDOW_BYTES, end - at, len(piece) - 2))
                if not size:
                    break
                self.spans.append((at, size, first))
                at += size
                file.seek(at)
            file.seek(at - 1)
            ends_here = len(file.read(2)) == 1
        if not (self.spans and (ends_here if end == TO_THE_END else at == end)):
            raise ValueError

    def records(self, span: "tuple[int, int, int]") -> list[bytes]:
        """Reopens the file for each window, since a long time may pass between calls."""
        if span[1] > LARGEST_BYTES:
            raise ValueError
        with self._files.open(self._path, "rb") as file:
            file.seek(span[0])
            data = file.read(span[1])
        records, at = [], 0
        while at < span[1]:
            record = record_at(data, at)
            if not record:
                raise ValueError
            records.append(record)
            at += len(record)
        return records

    def pieces_after(self, seq: int, count: int) -> list[bytes]:
        """The `count` entries after `seq`, with those of each window joined into one piece."""
        pieces = []
        for span in self.spans:
            entries = later_than(list(filter(is_entry, self.records(span))), seq)
            pieces.append(b"".join(entries))
            count -= len(entries)
        if count:
            raise ValueError
        return pieces

    def backwards(self, from_seq: int) -> "Iterator[bytes]":
        """Yields entries from `from_seq` back to the oldest. A few newer ones may come first."""
        skipped = False
        for span in reversed(self.spans):
            if span[2] > from_seq:
                skipped = True
            # Read the window, unless it is large and has no entry: such a window holds a snapshot.
            elif span[2] or span[1] <= 2 * _WINDOW_BYTES:
                entries = list(filter(is_entry, self.records(span)))
                if skipped and not (entries and seq_of(entries[-1]) >= from_seq):
                    raise ValueError  # A damaged entry number made us skip a needed window.
                skipped = False
                while entries:
                    yield entries.pop()
        if skipped:
            raise ValueError


def _measure(piece: bytes, limit: int) -> "tuple[int, int]":
    """Returns a window's size and its first entry's number. A snapshot starts a new window."""
    size = first = 0
    while size < limit and not (size and piece[size + 2] == SNAPSHOT):
        if not first and piece[size + 2] not in (SNAPSHOT, SEAL):
            first = seq_of(piece[size : size + _START_BYTES])
        size += FRAME_BYTES + (piece[size] | piece[size + 1] << 8)
    return size, first

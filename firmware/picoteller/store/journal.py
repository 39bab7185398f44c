"""The entries that are not yet in the archive, in two files that littlefs keeps inline.

Every write of an inline file programs the whole of it, in pages of 256 bytes, and sixteen pages
cost an erase. So the file that each save rewrites is held to one page, and its entries spill into
a second file that is written far less often.
"""

from picoteller.store.damage import Damage
from picoteller.store.disk import remove_file, replace_file, write_once
from picoteller.store.records import (
    FILE_HEADER,
    SEAL,
    each_record,
    is_entry,
    kind_of,
    seal_record,
    seq_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.ports import Files

PAGE_FILE_BYTES = 220  # a page, less littlefs's tags and the time of writing
SPILL_BYTES = 180  # with header and seal, one more payment might not fit in that
FULL_BYTES = 509  # with its header, more would not be inline


def _later(records: list[bytes], seq: int) -> bytes:
    return b"".join(record for record in records if is_entry(record) and seq_of(record) > seq)


class Journal:
    """Holds each file's entries as one object, since many small lasting ones fragment the heap."""

    def __init__(self, files: "Files", root: str, damage: Damage) -> None:
        self._files = files
        self.paths = (root + "/recent", root + "/hot/journal")
        spilt = damage.read(self.paths[0]) or []
        hot = damage.read(self.paths[1]) or []
        # The last entry that was saved, or -1 if the seal that says so is lost.
        self.sealed_seq = seq_of(hot[-1]) if hot and kind_of(hot[-1]) == SEAL else -1
        self._spilt = b"".join(spilt)
        self._hot = _later(hot, seq_of(spilt[-1]) if spilt else 0)
        self._file_bytes = len(FILE_HEADER) + sum(map(len, hot)) if hot else 0

    def records(self) -> list[bytes]:
        return each_record(self._spilt + self._hot)

    def latest(self) -> list[bytes]:
        """The records after any gap. Spilt ones linger in flash once they are archived."""
        spilt, hot = each_record(self._spilt), each_record(self._hot)
        follows = seq_of(hot[0]) - 1 if hot else self.sealed_seq
        return spilt + hot if spilt and seq_of(spilt[-1]) == follows else hot

    def hot_bytes(self) -> int:
        return len(self._hot)

    def total_bytes(self) -> int:
        return len(self._spilt) + len(self._hot)

    def write(self, new: bytes, seq: int) -> None:
        """Adds entries, of which the last is number `seq`, all or nothing."""
        data = FILE_HEADER + self._hot + new
        # Padding keeps the size the same, because only a replacement can shorten a file safely.
        data += seal_record(seq, PAGE_FILE_BYTES - len(data))
        if 0 < self._file_bytes <= len(data):
            write_once(self._files, self.paths[1], "r+b", data)
        else:
            replace_file(self._files, self.paths[1], data)
        self._hot += new
        self.sealed_seq = seq
        self._file_bytes = len(data)

    def spill(self) -> None:
        if self._spilt:
            write_once(self._files, self.paths[0], "ab", self._hot)
        else:
            replace_file(self._files, self.paths[0], FILE_HEADER + self._hot)
        self._spilt += self._hot
        self._hot = b""

    def forget(self, seq: int) -> None:
        """The archive and the snapshot hold the entries up to `seq`, so their room is free."""
        spilt = each_record(self._spilt)
        if spilt and seq_of(spilt[-1]) <= seq:
            self._spilt = b""
        self._hot = _later(each_record(self._hot), seq)

    def restart(self, seq: int) -> None:
        """Replaces both files, whatever is in them."""
        remove_file(self._files, self.paths[0])
        self._spilt = self._hot = b""
        self._file_bytes = 0
        self.write(b"", seq)

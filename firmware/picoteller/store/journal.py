"""The journal: the newest ledger entries (changes to the game), kept in flash in two copies.

A save goes to the main copy and then to the spare, and no save begins until the two agree. So a
power cut can only leave one copy with a half-written save, or the spare one save behind. Any other
difference counts as damage. The copies are in different folders, because one flipped bit in the
metadata of littlefs (the filesystem) can roll a whole folder back to an older state.
"""

from picoteller.ports import Blocks, Files
from picoteller.store.disk import remove_file
from picoteller.store.journal_file import JournalFile
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import each_record, later_than, seal_record
from picoteller.typing_shim import Iterator

# When the journal reaches this size, its entries move to a new archive file. The size is well under
# a 4 KB flash block, because the journal may take a few more saves before the move, and the archive
# file also holds a snapshot of the whole state.
FULL_BYTES = 3400
# littlefs keeps a file of up to 512 bytes in its folder's metadata. Each write to a larger file
# erases a flash block, unless `renew` has padded the file to a whole block. So a journal that is
# nearing 512 bytes needs padding soon.
_NEEDS_PADDING_BYTES = 400
TAIL_BYTES = 500  # Up to this many bytes of the newest entries are cached, for undo and history.


class Journal:
    def __init__(self, files: "Files", root: str, damage: Damage, blocks: "Blocks | None") -> None:
        self._files = files
        self._damage = damage
        self._recent_path = root + "/recent"  # Only the old storage format 1 has this file.
        self.path = root + "/hot/journal"
        self._main = JournalFile(files, blocks, self.path, b"M")
        self._spare = JournalFile(files, blocks, root + "/spare", b"S")
        self.base = 0  # Entry numbers: the journal holds entries base + 1 to last.
        self.last = 0
        # The newest entries, joined: many small, long-lived objects would fragment the heap.
        self._tail = b""

    def open(self) -> list[bytes]:
        """Returns the entries. It must be called before any other method."""
        entries, self.last = self._read()
        tail = later_than(entries[-16:], self.base)
        while sum(map(len, tail)) > TAIL_BYTES:
            tail.pop(0)
        self._tail = b"".join(tail)
        return entries

    def _read(self) -> "tuple[list[bytes], int]":
        from picoteller.store.journal_reading import read_copies

        entries, self.base, last = read_copies(
            self._damage, self._main, self._spare, self._recent_path
        )
        return entries, last

    def after(self, seq: int) -> list[bytes]:
        """Returns the entries after `seq`. If it has to read the flash, it notes any damage."""
        entries = each_record(self._tail)
        if self.last - len(entries) > max(seq, self.base) or self._damage.paths:
            entries, last = self._read()
            if last != self.last:
                self._damage.note(self.path)
        return later_than(entries, seq)

    def backwards(self, from_seq: int) -> "Iterator[bytes]":
        """Yields the journal's entries from number `from_seq` back to the oldest.

        The caller must skip two kinds of extras: entries newer than `from_seq`, and repeats. There
        are repeats when damage or a failed read makes this method start again from the newest.
        """
        base = 0 if self._damage.paths else self.base
        if from_seq > base:
            tail = each_record(self._tail)
            yield from reversed(tail)
            try:
                if self._damage.paths:
                    raise ValueError
                if self.last - len(tail) > base:
                    from picoteller.store.record_windows import Windows

                    windows = Windows(self._files, self.path, (self._main.header,), self._main.end)
                    yield from windows.backwards(min(from_seq, self.last - len(tail)))
            except (OSError, ValueError):
                yield from reversed(self.after(base))

    def pieces_after(self, seq: int) -> list[bytes]:
        """Like `after`, but joins the entries into a few pieces, which takes less heap."""
        if self.last - seq > len(each_record(self._tail)) and not self._damage.paths:
            from picoteller.store.record_windows import Windows

            try:
                windows = Windows(self._files, self.path, (self._main.header,), self._main.end)
                return windows.pieces_after(seq, self.last - seq)
            except (OSError, ValueError):
                pass
        return self.after(seq)

    def is_ready(self) -> bool:
        return self._main.end > 0 and self._spare.end > 0

    def is_full(self) -> bool:
        return self._main.end >= FULL_BYTES

    def is_slow(self) -> bool:
        """Whether an unpadded copy is at or near the size at which each save needs an erase."""
        return self._main.end >= _NEEDS_PADDING_BYTES and (
            self._main.is_unpadded() or self._spare.is_unpadded()
        )

    def append(self, entries: list[bytes]) -> None:
        """Saves all the entries or none. `is_ready` must be true."""
        last = self.last + len(entries)
        save = b"".join([seal_record([last])] + entries) if len(entries) > 1 else entries[0]
        self._main.append(save)
        self.last = last
        # A save that is larger than the cache, such as one holding a whole game, empties the cache.
        self._tail = self._tail + b"".join(entries) if len(save) <= TAIL_BYTES else b""
        if len(self._tail) > TAIL_BYTES:
            tail = each_record(self._tail)
            self._tail = b"".join(tail[(len(tail) + 1) // 2 :])
        try:
            self._spare.append(save)
        except OSError:
            pass  # The main copy has the entries. The next save must first rewrite the spare.

    def renew(self, seq: int, pad: bool) -> bool:
        """Rewrites one copy with only the entries after `seq`. Returns False if neither needs it.

        With `pad`, the copy is padded to a whole block, so that later saves need no erase.
        """
        copy = self.stale_copy(seq, pad)
        if copy:
            base = max(seq, self.base)
            entries = self.pieces_after(base)
            if not self._damage.paths:
                self._rewrite(copy, base, entries, pad)
        return copy is not None

    def stale_copy(self, seq: int, pad: bool) -> JournalFile | None:
        """The copy that `renew` would rewrite, or None."""
        for copy in (self._spare, self._main):
            if not copy.end or (pad and (copy.base < seq or copy.is_unpadded())):
                return copy
        return None

    def restart(self, seq: int) -> None:
        """Replaces both copies with empty journals that continue after entry `seq`."""
        self.base = self.last = seq
        self._tail = b""
        for copy in (self._spare, self._main):
            self._rewrite(copy, seq, [], False)

    def _rewrite(self, copy: JournalFile, base: int, entries: list[bytes], pad: bool) -> None:
        copy.rewrite(base, entries, pad)
        if copy is self._main:
            self.base = base
            if not pad:
                remove_file(self._files, self._recent_path)

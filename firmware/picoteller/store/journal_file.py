"""Writes one of the journal's two copies. Each holds the newest ledger entries: docs/storage.md."""

from picoteller.ports import Blocks, Files
from picoteller.store.append_in_place import (
    BLOCK_BYTES,
    ERASED,
    NOWHERE,
    PAGE_BYTES,
    find_block,
    program,
)
from picoteller.store.disk import EIO, replace_file, write_once
from picoteller.store.records import seal_record

JOURNAL_HEADER = b"PT\x02"
BODY_AT = 4  # The records start after the header and a letter that tells the two copies apart.


class JournalFile:
    def __init__(self, files: "Files", blocks: "Blocks | None", path: str, letter: bytes) -> None:
        self._files = files
        self._blocks = blocks
        self.path = path
        self.header = JOURNAL_HEADER + letter
        self.base = 0  # the number of the entry just before this file's first
        self.end = 0  # where the next save goes, or 0 if the file must be written afresh first
        self.padded = False
        self._block = NOWHERE

    def resume(self, base: int, padded: bool, end: int) -> None:
        self.base, self.padded, self.end = base, padded, end

    def is_unpadded(self) -> bool:
        """Whether the file still lacks the padding that lets append_in_place.py avoid an erase."""
        return self._blocks is not None and not self.padded

    def rewrite(self, base: int, entries: list[bytes], pad: bool) -> None:
        least_bytes = BLOCK_BYTES if pad and self._blocks is not None else 0
        pieces = [self.header + seal_record([base, least_bytes])] + entries
        size = sum(map(len, pieces))
        whole_pages, rest = divmod(max(0, least_bytes - size), PAGE_BYTES)
        pieces += [ERASED * rest] + [ERASED * PAGE_BYTES] * whole_pages
        self.end, self._block = 0, NOWHERE
        replace_file(self._files, self.path, *pieces)
        self.base, self.end, self.padded = base, size, least_bytes > 0

    def append(self, save: bytes) -> None:
        """Appends straight to the file's flash block if it can, or else via the slower littlefs."""
        blocks, at, self.end = self._blocks, self.end, 0
        if blocks is not None and self.padded and self._block == NOWHERE:
            self._block = find_block(blocks, self._pages(at))
        if blocks is None or self._block == NOWHERE or not program(blocks, self._block, at, save):
            self._block = NOWHERE
            write_once(self._files, self.path, "r+b", save, at)
        self.end = at + len(save)

    def _pages(self, least_bytes: int) -> list[bytes]:
        """Reads the file in small pieces, since the heap may have no 4 KB free in one piece."""
        pages = []
        with self._files.open(self.path, "rb") as file:
            while page := file.read(PAGE_BYTES):
                pages.append(page)
        if sum(map(len, pages)) < least_bytes:
            raise OSError(EIO, self.path)
        return pages

"""Finds damage in a littlefs image that littlefs itself would hide.

If a metadata commit has a bad checksum, littlefs assumes a power cut and silently goes back to the
commit before, which may predate the whole game. littlefs-python cannot report that, so this module
checks the CRCs itself. A block starts with its revision count, and a commit ends with its CRC and
then padding to fill the flash page (see littlefs's SPEC.md).

The image must be the simulator's, which saves only whole pages, even if it is killed. So a bad
commit that has its padding was not cut short: it was damaged afterwards.
"""

from binascii import crc32

from picoteller_host.flash.chip import BLOCK_BYTES, PAGE_BYTES, Flash
from picoteller_host.flash.filesystem import READ_BYTES, LittleFiles

_PADDING = b"\xff" * 8
_CRC_BYTES = 4
_CRC_OF_GOOD_COMMIT = 0xFFFFFFFF
_LEAST_COMMIT_BYTES = 8  # the smallest commit is a tag and a checksum


class _WatchedFlash(Flash):
    def __init__(self, image: bytes) -> None:
        super().__init__(image)
        self.reach: dict[int, int] = {}  # how far each block has been read

    def read(self, block: int, offset: int, size: int) -> bytes:
        self.reach[block] = max(self.reach.get(block, 0), offset + size)
        return super().read(block, offset, size)


def has_stray_bytes(image: bytes, earlier: bytes) -> bool:
    """Whether the image differs from an earlier copy, but in too few bytes to be a real write."""
    if len(image) != len(earlier):
        return False
    changed = 0
    for at in range(0, len(image), BLOCK_BYTES):
        new, old = image[at : at + BLOCK_BYTES], earlier[at : at + BLOCK_BYTES]
        if new != old:
            changed += sum(a != b for a, b in zip(new, old, strict=True))
            if changed >= _LEAST_COMMIT_BYTES:
                return False
    return changed > 0


def has_damaged_metadata(flash: Flash) -> bool:
    """Whether a metadata block holds a commit that was finished and then damaged."""
    watched = _WatchedFlash(flash.image())
    LittleFiles(watched).unmount()
    # littlefs keeps metadata in pairs of blocks. Mounting reads the revision count at the start of
    # both blocks, but reads further only in the newer one.
    newer = [flash.blocks[number] for number, end in watched.reach.items() if end > READ_BYTES]
    older = [flash.blocks[number] for number, end in watched.reach.items() if end <= READ_BYTES]
    for block in newer:
        if any(page.endswith(_PADDING) for page in _unsound_pages(block)):
            return True
        # A damaged revision count can make the newer block look older. Test for that by giving
        # each older block this block's count plus 1, and seeing whether that repairs its checksum.
        revision = ((int.from_bytes(block[:4], "little") + 1) % 2**32).to_bytes(4, "little")
        if any(_commit_end(revision + other[4:], 0) > _commit_end(other, 0) for other in older):
            return True
    return False


def _commit_end(block: bytes, start: int) -> int:
    """Returns the end of the commit that begins at `start`, or 0 if its checksum is wrong."""
    for end in range(start + PAGE_BYTES, BLOCK_BYTES + 1, PAGE_BYTES):
        size = len(block[start:end].rstrip(b"\xff"))
        sizes = range(max(size, _LEAST_COMMIT_BYTES), min(size + _CRC_BYTES, end - start) + 1)
        if any(crc32(block[start : start + n]) == _CRC_OF_GOOD_COMMIT for n in sizes):
            return end
    return 0


def _unsound_pages(block: bytes) -> list[bytes]:
    """Returns the written pages that follow the block's last valid commit."""
    start = 0
    while end := _commit_end(block, start):
        start = end
    pages = (block[at : at + PAGE_BYTES] for at in range(start, BLOCK_BYTES, PAGE_BYTES))
    return [page for page in pages if page.strip(b"\xff")]

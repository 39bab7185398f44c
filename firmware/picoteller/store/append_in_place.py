"""Appends to a file by writing straight to its flash block, which avoids littlefs's slow erase.

The file must be padded with FF to one block. The littlefs filesystem stores it in a block of its
own, byte for byte, with no checksum, and never moves it. NOR flash can program any erased (FF)
byte, and programming FF leaves a byte unchanged (W25Q16 data sheet, Page Program).
"""

from picoteller.ports import Blocks

BLOCK_BYTES = 4096
PAGE_BYTES = 256
ERASED = b"\xff"
_ERASED_PAGE = ERASED * PAGE_BYTES  # built once, since building it at each save would take 0.5 ms
NOWHERE = -1

_BLOCK_COUNT = 4  # the ioctl request that returns the number of blocks
_GLANCE_BYTES = 16  # `find_block` reads a block in full only if this many first bytes match.


def _holds(blocks: "Blocks", block: int, at: int, data: bytes) -> bool:
    """Compares a page at a time, to spare the heap."""
    for start in range(0, len(data), PAGE_BYTES):
        page = data[start : start + PAGE_BYTES]
        found = bytearray(len(page))
        blocks.readblocks(block, found, at + start)
        if found != page:
            return False
    return True


def find_block(blocks: "Blocks", pages: list[bytes]) -> int:
    """Returns the number of the block that holds `pages`, or NOWHERE if none or several do."""
    if sum(map(len, pages)) != BLOCK_BYTES:
        return NOWHERE
    found = []
    start, glance, read = pages[0][:_GLANCE_BYTES], bytearray(_GLANCE_BYTES), blocks.readblocks
    for block in range(blocks.ioctl(_BLOCK_COUNT, 0)):
        read(block, glance, 0)
        if glance == start:
            at = 0
            for page in pages:
                if not _holds(blocks, block, at, page):
                    break
                at += len(page)
            else:
                found.append(block)
    return found[0] if len(found) == 1 else NOWHERE


def program(blocks: "Blocks", block: int, at: int, data: bytes) -> bool:
    """Writes `data` to an erased part of a block, and returns whether that worked."""
    if at + len(data) > BLOCK_BYTES or not _holds(blocks, block, at, ERASED * len(data)):
        return False
    before = at % PAGE_BYTES
    pages = _ERASED_PAGE[:before] + data + _ERASED_PAGE[: -(at + len(data)) % PAGE_BYTES]
    blocks.writeblocks(block, pages, at - before)  # With an offset, this call does not erase.
    return _holds(blocks, block, at, data)

"""Frees flash for an upgrade when old games' history has filled it, as can happen on a Pico W."""

from collections.abc import Iterable, Mapping

from picoteller.paths import DATA_ROOT
from picoteller.store.records import FILE_HEADER, is_entry, split_records
from picoteller_host.flash.chip import BLOCK_BYTES
from picoteller_host.usb.repl_files import Repl

_ARCHIVE = DATA_ROOT + "/log/"
_LINK_BYTES = 8  # littlefs uses this much of each block, on average, to link a file's blocks
# In littlefs, a file of up to 512 bytes needs no block of its own. To be safe, we count on half.
_INLINE_BYTES = 256
_FOLDER_BLOCKS = 16  # blocks reserved for the upgrade's temporary folders, and for folder growth
OLD_FOLDER_BLOCKS = 8  # blocks counted as freed by deleting the old firmware's folders


def blocks_of(sizes: Iterable[int]) -> int:
    return sum(-(-size // (BLOCK_BYTES - _LINK_BYTES)) for size in sizes if size > _INLINE_BYTES)


def blocks_lacking(repl: Repl, sizes: Iterable[int]) -> int:
    free: int = repl.value("os.statvfs('/')[3]")
    return blocks_of(sizes) + _FOLDER_BLOCKS - free


def slim_archive(repl: Repl, held: Mapping[str, bytes]) -> None:
    """Shrinks old history files by dropping their snapshots of the game and keeping the moves."""
    names = (path.removeprefix(_ARCHIVE) for path in held if path.startswith(_ARCHIVE))
    for number in sorted(map(int, filter(str.isdigit, names)))[:-2]:
        data = held[f"{_ARCHIVE}{number}"]
        records, sound = split_records(data)
        # A unit needs an old snapshot only if all later ones are damaged.
        entries = b"".join(record for record in records if is_entry(record))
        slim = data[: len(FILE_HEADER)] + entries
        if sound and entries and len(slim) <= BLOCK_BYTES < len(data):
            repl.write_all({_ARCHIVE + "new": slim})
            repl.move((_ARCHIVE + "new", f"{_ARCHIVE}{number}"))

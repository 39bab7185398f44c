"""Writes the shelf: ledger fields (numbered values) kept in flash, in files called pages."""

from binascii import crc32
from struct import pack

from picoteller.ledger.number_bytes import bytes_of
from picoteller.store.disk import read_file, replace_file
from picoteller.store.ledger_pages import PAGE_BITS, PAGE_HEAD, Page, Shelf, field_at, key_of
from picoteller.store.records import CRC_START, FILE_HEADER, PAGE

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


def changed_page(page: "Page", changes: dict[int, int]) -> "Page":
    """A field that changes to 0 keeps its place on the page, unless it was the only field."""
    keys, values = page
    if len(keys) == 2 and keys in map(key_of, changes):
        keys = values = b""
    old_width = 2 * len(values) // len(keys) if keys else 1
    width = max(old_width, len(bytes_of(max(changes.values()))))
    if width == old_width:
        table = bytearray(values)
    else:
        table = bytearray()
        for at in range(0, len(values), old_width):
            table += values[at : at + old_width] + bytes(width - old_width)
    for field in sorted(changes):
        key, data = key_of(field), changes[field].to_bytes(width, "little")
        at = keys.find(key) // 2 * width
        if at >= 0:
            table[at : at + width] = data
        elif changes[field]:
            keys += key
            table += data
    return keys, bytes(table)


def write_page(shelf: Shelf, number: int, seq: int) -> bool:
    """Writes both copies of a page. `seq` is the number of the newest ledger entry.

    Every change in `shelf` must already be saved in the journal (the log of ledger entries).
    """
    pages, known_damage = shelf.pages, shelf.pages.damage.count
    changes = {field: shelf.recent[field] for field in shelf.recent if field >> PAGE_BITS == number}
    before = pages.read(number, shelf.recent)
    if pages.damage.count != known_damage:  # Let the caller back up the damaged file first.
        return False
    page = changed_page(before, changes) if changes else before
    files = pages.damage.files
    paths = [f"{folder}/{number}" for folder in pages.folders]
    # The page may already have these changes, because a restart replays them from the journal.
    # Skip the write if both copies are up to date.
    is_done = page == before and not (number in pages.old or number in pages.unsound)
    if not (is_done and read_file(files, paths[0]) == read_file(files, paths[1])):
        head = pack(PAGE_HEAD, PAGE, seq, len(page[0]) // 2)
        head = (len(head) + len(page[0]) + len(page[1])).to_bytes(2, "little") + head
        crc = crc32(page[1], crc32(page[0], crc32(head, CRC_START))).to_bytes(4, "little")
        for path in paths:
            replace_file(files, path, FILE_HEADER + head, page[0], page[1], crc)
    if number in pages.held:
        pages.held[number] = page
    pages.old.pop(number, None)
    pages.unsound.discard(number)
    shelf.forget_recent(changes)
    return True


def write_all(shelf: Shelf, seq: int) -> bool:
    """Writes every page that needs it. Stops and returns False if it finds new damage."""
    numbers = {field >> PAGE_BITS for field in shelf.recent}
    for number in sorted(numbers | set(shelf.pages.old) | shelf.pages.unsound):
        if not write_page(shelf, number, seq):
            return False
    return True


def shelved_fields(shelf: Shelf) -> dict[int, int]:
    """Every non-zero field on the shelf. For use on a computer: the chip's heap is too small."""
    fields = {}
    for number in shelf.page_numbers():
        keys, values = shelf.pages.read(number, shelf.recent)
        for row in range(len(keys) // 2):
            width = 2 * len(values) // len(keys)
            value = int.from_bytes(values[row * width : row * width + width], "little")
            fields[field_at(number, keys, row)] = value
    fields.update(shelf.recent)
    return {field: value for field, value in fields.items() if value}

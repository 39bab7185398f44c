"""Reads the large snapshots of games saved in storage formats 1 and 2, a piece at a time.

A snapshot holds all the ledger's fields (numbered values), as pairs: the distance from the previous
field's number, then the value. A snapshot may not fit in the heap, since it includes the deeds of
every edition (boxed game) that the unit has played.
The current format keeps most fields in pages: files of up to 1,024 fields (see ledger_pages.py).
"""

from picoteller.ledger.ledger import Ledger
from picoteller.ledger.state_fields import FIRST_SHELVED
from picoteller.ports import File, Files
from picoteller.store.disk import list_names
from picoteller.store.ledger_pages import EMPTY_PAGE, PAGE_BITS, Page, Shelf
from picoteller.store.records import numbers_of
from picoteller.store.write_ledger_pages import changed_page
from picoteller.typing_shim import Callable, Iterator

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

_PIECE_BYTES = 1024
_FIELD_BITS = 28  # enough bits for any field's number
_BATCH_FIELDS = 64  # fields decoded at a time, since a whole page of them may not fit in the heap


def read_large_snapshot(path: str, seal: bytes, shelf: Shelf) -> Ledger:
    """Reads the snapshot in the file at `path`.

    `seal` is a short record, made by read_old_formats.py, that says where the snapshot starts.
    """
    files, start = shelf.pages.damage.files, numbers_of(seal)[2] + 2
    # Skip the pages already converted to the current format. Each page is written to two folders
    # in turn, so a page that is in the second folder is complete.
    known = {int(name) for name in list_names(files, shelf.pages.folders[1]) if name.isdigit()}
    with files.open(path, "rb") as file:
        file.seek(start - 2)
        end = start + int.from_bytes(file.read(2), "little")
        numbers = _each_number(file, start, end)
        next(numbers)  # skip the record's kind
        seq, (head, at) = next(numbers)[0], next(numbers)
        ledger, field = Ledger({}, seq, head, shelf), 0
        for distance, _ in numbers:
            if field + distance >= FIRST_SHELVED:
                break
            field += distance
            ledger.fields[field], at = next(numbers)
        # The remaining fields stay in flash. Each page of them gets a function to read it.
        numbers = _each_number(file, at, end, _FIELD_BITS)  # Only field numbers are needed.
        for distance, _ in numbers:
            number = (field + distance) >> PAGE_BITS
            if number not in known:
                known.add(number)
                shelf.pages.old[number] = _page_reader(files, path, at, end, field)
            field += distance
            at = next(numbers)[1]
    return ledger


def _page_reader(
    files: Files, path: str, start: int, end: int, field_before: int
) -> "Callable[[], Page]":
    def read() -> "Page":
        page, field, number = EMPTY_PAGE, field_before, 0
        batch: dict[int, int] = {}
        with files.open(path, "rb") as file:
            numbers = _each_number(file, start, end)
            for distance, _ in numbers:
                field += distance
                number = number or field >> PAGE_BITS
                if field >> PAGE_BITS != number:
                    break
                if len(batch) == _BATCH_FIELDS:
                    page, batch = changed_page(page, batch), {}
                batch[field] = next(numbers)[0]
        return changed_page(page, batch)

    return read


def _each_number(file: File, at: int, end: int, bits: int = 999) -> "Iterator[tuple[int, int]]":
    """Yields each LEB128 number and the offset after it. Only about `bits` low bits are decoded."""
    file.seek(at)
    number = shift = 0
    for piece_at in range(at, end, _PIECE_BYTES):
        for byte in file.read(min(_PIECE_BYTES, end - piece_at)):
            at += 1
            if shift < bits:
                number |= (byte & 127) << shift
            shift += 7
            if byte < 128:
                yield number, at
                number = shift = 0

"""Reads the shelf: the ledger's fields (numbered integers) that stay in flash to spare the heap.

These fields hold each edition's prices, rents, house rules and deed stickers (RFID tags). They also
hold the kept games: those set aside to resume later. A page is a group of 1,024 fields, in a file
that is stored twice. There are three kinds of page, and the heap holds at most one of each.

A changed field waits in `Shelf.recent` until write_ledger_pages.py writes it to its page. Until
then it survives a power cut in the log of ledger entries, or in the saved snapshot of the ledger.
"""

from binascii import crc32
from struct import unpack_from

from picoteller.ledger.ledger import Ledger
from picoteller.ledger.state_fields import FIGURE, FIRST_KEPT_GAME, STICKER, edition_field
from picoteller.store.disk import list_names, open_to_read
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import CRC_OF_GOOD_RECORD, CRC_START, FILE_HEADER
from picoteller.typing_shim import Callable, TypeAlias

# A page is two byte strings: the fields' 2-byte keys, and their values in the same order.
# All the values in one page have the same number of bytes.
Page: TypeAlias = "tuple[bytes, bytes]"

PAGE_BITS = 10
# The kinds of page. Kind 0, which has no name here, holds prices and rents.
STICKERS_PAGE = 1  # also holds house rules
KEPT_GAME_PAGE = 2  # holds one kept game
EMPTY_PAGE = (b"", b"")
PAGE_HEAD = "<BIH"  # struct format: record kind, newest entry's number, count of fields
_KEYS_AT = 12  # the offset in the file at which the keys start
_LARGEST_VALUES_BYTES = 4096  # A larger size must be damage, and could exhaust the heap.


def page_kind(number: int) -> int:
    return KEPT_GAME_PAGE if number >= FIRST_KEPT_GAME >> PAGE_BITS else number % 2


def key_of(field: int) -> bytes:
    # Only the first byte is over 127, so a search cannot match halves of two neighbouring keys.
    return bytes((128 | field >> 7 & 7, field & 127))


def field_at(number: int, keys: bytes, row: int) -> int:
    return number << PAGE_BITS | (keys[2 * row] & 7) << 7 | keys[2 * row + 1]


def _read_copy(damage: Damage, path: str) -> "tuple[int, Page]":
    """Returns the entry number at which this copy was saved (-1 if unusable), and the page."""
    head = b""
    try:
        file = open_to_read(damage.files, path)
        if file is None:
            return -1, EMPTY_PAGE
        with file:
            head = file.read(_KEYS_AT)
            if len(head) == _KEYS_AT and head.startswith(FILE_HEADER):
                record = head[len(FILE_HEADER) :]
                _, seq, rows = unpack_from(PAGE_HEAD, record, 2)
                size = int.from_bytes(record[:2], "little") + 2 - len(record) - 2 * rows
                if size >= 0 and rows <= 1 << PAGE_BITS and size <= _LARGEST_VALUES_BYTES:
                    # Use two reads, as slicing a single one would need heap for the page twice.
                    keys, values = file.read(2 * rows), file.read(size)
                    crc = crc32(values, crc32(keys, crc32(record, CRC_START)))
                    if crc32(file.read(5), crc) == CRC_OF_GOOD_RECORD:
                        return seq, (keys, values)
    except OSError:
        pass
    damage.note(path, head)
    return -1, EMPTY_PAGE


class Pages:
    """The shelf's files, and the few pages that are held in the heap."""

    def __init__(self, root: str, damage: Damage) -> None:
        # The folders have different parents, so one flipped metadata bit cannot lose both copies.
        self.folders = (root + "/shelf", root + "/hot/shelf")
        self.damage = damage
        self.held: dict[int, Page] = {}
        # Pages whose data is still in a file of an older format. Each function reads its page.
        self.old: dict[int, Callable[[], Page]] = {}
        self.unsound: set[int] = set()  # pages with a damaged copy, which must be rewritten

    def hold(self, number: int, recent: dict[int, int]) -> "Page":
        self.drop(page_kind(number))
        page = self.held[number] = self.read(number, recent)
        return page

    def drop(self, kind: int) -> None:
        for number in list(self.held):
            if page_kind(number) == kind:
                del self.held[number]

    def read(self, number: int, recent: dict[int, int]) -> "Page":
        """Returns the newer of the page's undamaged copies. Notes any damage."""
        if number in self.old:
            return self.old[number]()
        damage, worse = self.damage, ""
        paths = (f"{self.folders[0]}/{number}", f"{self.folders[1]}/{number}")
        first, second = _read_copy(damage, paths[0]), _read_copy(damage, paths[1])
        if first != second:
            worse = paths[1]
            if second[0] > first[0]:
                first, worse = second, paths[0]
        # `worse` is the copy to report as damaged. Report neither if the page has recent changes:
        # the copies may then differ only because power failed between writing one and the other.
        for field in recent if worse else ():
            if field >> PAGE_BITS == number:
                worse = ""
        if worse:
            damage.note(worse)
        if paths[0] in damage.paths or paths[1] in damage.paths:
            self.unsound.add(number)
        return first[1]


class Shelf:
    """A ledger's fields in flash. Copies of a ledger share `pages`, but not `recent`."""

    def __init__(self, pages: Pages, recent: dict[int, int]) -> None:
        self.pages = pages
        self.recent = recent  # changes that the pages may not have yet; 0 means a cleared field

    def copy(self) -> "Shelf":
        return Shelf(self.pages, self.recent.copy())

    def open_edition(self, edition_key: int) -> None:
        """Loads an edition's pages in advance: game rules have too little stack to read files."""
        for offset in (FIGURE, STICKER):
            number = edition_field(edition_key, offset) >> PAGE_BITS
            if number not in self.pages.held:
                self.pages.hold(number, self.recent)

    def get(self, field: int) -> int:
        if field in self.recent:
            return self.recent[field]
        number = field >> PAGE_BITS
        keys, values = self.pages.held.get(number) or self.pages.hold(number, self.recent)
        row = keys.find(key_of(field)) // 2 if keys else -1
        if row < 0:
            return 0
        width = 2 * len(values) // len(keys)
        return int.from_bytes(values[row * width : row * width + width], "little")

    def stickers_with(self, tag: int, edition_key: int) -> list[int]:
        """The sticker fields that hold this RFID tag. An `edition_key` of 0 means every edition."""
        pages, found = self.pages, []
        only = edition_field(edition_key, STICKER) >> PAGE_BITS
        for number in [only] if edition_key else self.page_numbers():
            if page_kind(number) == STICKERS_PAGE:
                page = pages.held.get(number) or pages.read(number, self.recent)
                found += self._fields_with(tag, number, page)
        return found

    def page_numbers(self) -> list[int]:
        numbers = {field >> PAGE_BITS for field in self.recent} | set(self.pages.old)
        for folder in self.pages.folders:
            try:
                names = list_names(self.pages.damage.files, folder)
            except OSError:
                names = []  # The other folder has the same pages.
            numbers.update([int(name) for name in names if name.isdigit()])
        return sorted(numbers)

    def forget_recent(self, written: dict[int, int]) -> None:
        """Builds a new dict, because MicroPython's dicts never shrink."""
        self.recent = {field: self.recent[field] for field in self.recent if field not in written}

    def _fields_with(self, value: int, number: int, page: "Page") -> list[int]:
        found = []
        for field, recent_value in self.recent.items():
            if recent_value == value and field >> PAGE_BITS == number:
                found.append(field)
        keys, values = page
        width = 2 * len(values) // len(keys) if keys else 0
        if value >> 8 * width:
            return found
        wanted = value.to_bytes(width, "little")
        at = values.find(wanted)
        while at >= 0:
            field = field_at(number, keys, at // width)
            if not at % width and field not in self.recent:
                found.append(field)
            at = values.find(wanted, at + 1)
        return found


def shelf_of(ledger: Ledger) -> Shelf:
    """The ledger's shelf. Every ledger that was read from files has one."""
    assert isinstance(ledger.shelf, Shelf)
    return ledger.shelf

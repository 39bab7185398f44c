"""Encodes ledger entries and snapshots as records, each with a length and a CRC.

An entry is one change to the game, and entries are numbered in sequence (`seq`). A snapshot holds
the state as fields (numbered values), except for the fields that are saved in PAGE records.
docs/storage.md describes the bytes.
"""

from binascii import crc32

from picoteller.ledger.entry import Entry
from picoteller.ledger.ledger import Ledger, Shelved
from picoteller.ledger.number_bytes import decode, encode
from picoteller.ledger.state_fields import FIRST_SHELVED, THE_BANK

CRC_START = 1
FILE_HEADER = b"PT\x02"
OLD_FILE_HEADER = b"PT\x01"  # storage formats 1 and 2, whose snapshots hold every ledger field
FRAME_BYTES = 6  # two for the length before a record's body, and four for the CRC after it
CRC_OF_GOOD_RECORD = 0x2144DF1C  # the CRC-32 of any bytes that end with their own CRC-32

# Kinds of record that are not entries.
SNAPSHOT = 0
# A group of fields that are read from flash only when needed (see ledger_pages.py). PAGE can have
# the same number as SNAPSHOT because no file holds both kinds.
PAGE = 0
# A marker. One starts each journal (the file of the newest entries). Another comes before several
# entries that are saved together, and gives the number of the last of them.
SEAL = 127


def framed(body: "bytes | bytearray") -> bytes:
    record = len(body).to_bytes(2, "little") + body
    crc: int = crc32(record, CRC_START)
    return record + crc.to_bytes(4, "little")


def numbers_of(record: bytes) -> list[int]:
    return decode(record[2:-4])


def kind_of(record: bytes) -> int:
    """Returns SNAPSHOT or SEAL. Any other value means that the record is an entry."""
    return record[2]


def seq_of(record: bytes) -> int:
    """The record's sequence number, or 0 if it has none. It comes after the 1- or 2-byte kind."""
    seq = shift = 0
    for at in range(4 if record[2] > 127 else 3, len(record) - 4):
        seq |= (record[at] & 127) << shift
        if record[at] < 128:
            return seq
        shift += 7
    return 0


def is_entry(record: bytes) -> bool:
    return record[2] not in (SNAPSHOT, SEAL)


def seal_record(numbers: list[int]) -> bytes:
    return framed(encode([SEAL] + numbers))


def entry_record(entry: Entry) -> bytes:
    parties, back = entry.player << 4 | entry.other, entry.seq - entry.previous
    numbers = [entry.kind, entry.seq, back, parties, entry.deed, entry.amount, 0]
    for account, amount in entry.legs:  # A leg is an account's gain or loss, stored zigzag-coded.
        if account != THE_BANK:  # The legs sum to zero, so the bank's leg need not be stored.
            numbers[6] += 1
            numbers.extend((account, amount * 2 if amount >= 0 else -amount * 2 - 1))
    for change in entry.changes:
        numbers.extend(change)
    return framed(encode(numbers))


def read_entry(record: bytes) -> Entry:
    """Raises ValueError if the record is malformed."""
    numbers = numbers_of(record)
    kind, seq, back, parties, deed, amount, leg_count = numbers[:7]
    end = 7 + 2 * leg_count
    if end > len(numbers) or (len(numbers) - end) % 3 or back < 1:
        raise ValueError("malformed entry")
    legs = []
    from_bank = 0
    for at in range(7, end, 2):
        coded = numbers[at + 1]
        moved = -(coded + 1 >> 1) if coded & 1 else coded >> 1
        legs.append((numbers[at], moved))
        from_bank += moved
    if from_bank:
        legs.insert(0, (THE_BANK, -from_bank))
    changes = [
        (numbers[at], numbers[at + 1], numbers[at + 2]) for at in range(end, len(numbers), 3)
    ]
    story = (kind, parties >> 4, parties & 15, deed, amount)
    return Entry(seq, seq - back, story, tuple(legs), tuple(changes))


def snapshot_record(ledger: Ledger) -> bytes:
    """Encodes `ledger.fields`, then the changed fields that are not yet in their PAGE records.

    A field that changed to 0 is stored too, or the old value in its page would come back.
    """
    body = bytearray()
    numbers = [SNAPSHOT, ledger.seq, ledger.head]
    field_before = 0
    for fields in (ledger.fields, ledger.shelf.recent if ledger.shelf else {}):
        for field in sorted(fields):
            numbers.append(field - field_before)
            numbers.append(fields[field])
            field_before = field
            if len(numbers) > 60:  # Encode in batches, as one list could need 4 KB of heap at once.
                body += encode(numbers)
                numbers = []
    body += encode(numbers)
    return framed(body)


def read_snapshot(record: bytes, shelf: "Shelved | None" = None) -> Ledger:
    """Raises ValueError if the record is malformed.

    `shelf`, if given, manages the fields that belong in PAGE records. Those go into `shelf.recent`.
    """
    numbers = numbers_of(record)
    if len(numbers) < 3 or numbers[0] != SNAPSHOT or not len(numbers) % 2:
        raise ValueError("malformed snapshot")
    fields: dict[int, int] = {}
    field = 0
    for at in range(3, len(numbers), 2):
        field += numbers[at]
        (shelf.recent if shelf and field >= FIRST_SHELVED else fields)[field] = numbers[at + 1]
    return Ledger(fields, numbers[1], numbers[2], shelf)


def record_at(data: bytes, at: int) -> bytes:
    """The record that starts at offset `at`, or b"" if it is incomplete or fails its CRC."""
    if at + FRAME_BYTES >= len(data):
        return b""
    end = at + FRAME_BYTES + (data[at] | data[at + 1] << 8)
    record = data[at:end] if at + FRAME_BYTES < end <= len(data) else b""
    return record if crc32(record, CRC_START) == CRC_OF_GOOD_RECORD else b""


def split_records(data: bytes) -> "tuple[list[bytes], bool]":
    """Returns a file's intact records, even any after damage, and whether the file is undamaged."""
    records = []
    at, size = len(FILE_HEADER), len(data)
    sound = data[:at] in (FILE_HEADER, OLD_FILE_HEADER)
    while at < size:
        if record := record_at(data, at):
            records.append(record)
            at += len(record)
        else:
            sound = False
            at += 1
    return records, sound and bool(records)


def each_record(data: bytes) -> list[bytes]:
    """Splits `data` into records without checking their CRCs."""
    records = []
    at = 0
    while at < len(data):
        end = at + FRAME_BYTES + (data[at] | data[at + 1] << 8)
        records.append(data[at:end])
        at = end
    return records


def later_than(records: list[bytes], seq: int) -> list[bytes]:
    """The records numbered above `seq`. `records` must be sorted, as this is a binary search."""
    low, high = 0, len(records)
    while low < high:
        middle = (low + high) // 2
        if seq_of(records[middle]) > seq:
            high = middle
        else:
            low = middle + 1
    return records[low:]


def last_snapshot(records: list[bytes], shelf: "Shelved | None" = None) -> Ledger | None:
    for record in reversed(records):
        if kind_of(record) == SNAPSHOT:
            try:
                return read_snapshot(record, shelf)
            except ValueError:
                pass
    return None


def replay(ledger: Ledger, records: list[bytes]) -> None:
    """Applies the entries after `ledger.seq`, and stops at the first that cannot be applied."""
    try:
        for record in later_than(records, ledger.seq):
            if is_entry(record):
                ledger.apply(read_entry(record))
    except ValueError:
        pass

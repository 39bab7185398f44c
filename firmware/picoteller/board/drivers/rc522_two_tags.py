"""Reads two RFID tags that lie on an MFRC522 together (anticollision, ISO 14443-3, 6.5.3).

Both tags answer at once, and their replies collide at the first bit where their UIDs differ. One
tag is picked by that bit, read, and halted (silenced). The other can then be read alone.
"""

from picoteller.board.drivers.iso14443 import (
    BYTE_US,
    CASCADE_TAG,
    LOAD_WUPA,
    SELECT_CODES,
    TURNAROUND_US,
    ask,
    read_uid,
    select,
)
from picoteller.board.drivers.rc522_link import (
    CHIP_FAULT,
    REQUEST_US,
    WRITE_FIFO,
    WRITE_SEND_7_BITS,
    WRITE_SEND_BYTES,
    Mfrc522,
)
from picoteller.input.poll_results import COLLISION, GARBLED, Reading

LOAD_REQA = b"\x12\x26"  # a request for tags, which a halted tag ignores
LOAD_HLTA = b"\x12\x50\x00\x57\xcd"
HALT_US = 1400  # time to send a halt, plus the 1 ms of silence that means that the tag accepted it
WRITE_BIT_FRAMING = 0x1A
START_SEND = 0x80
WRITE_CLEAR_AFTER_COLLISION = b"\x1c\x00"  # Coll register: zero the bits after a collision
WRITE_KEEP_AFTER_COLLISION = b"\x1c\x80"  # the setting to use outside anticollision
READ_COLLISION = b"\x9c\x92\x92\x92\x92\x00"  # Coll, and four bytes of the FIFO
NO_POSITION = 0x20


def read_pair(chip: Mfrc522) -> "Reading":
    """Reads both tags' UIDs. Call it after a collision, with the radio field still on."""
    chip.write(WRITE_CLEAR_AFTER_COLLISION)
    first = _select_one(chip)
    chip.write(WRITE_KEEP_AFTER_COLLISION)
    if isinstance(first, int):
        return CHIP_FAULT if first == CHIP_FAULT else COLLISION
    _halt(chip)
    chip.load(LOAD_REQA)
    second = read_uid(chip, chip.exchange(WRITE_SEND_7_BITS, REQUEST_US, 2), [])
    if isinstance(second, bytes) and second != first:
        return first, second
    return CHIP_FAULT if second == CHIP_FAULT else COLLISION


def _halt(chip: Mfrc522) -> None:
    """Halts a selected tag, and sends any other back to waiting for a request."""
    chip.load(LOAD_HLTA)
    chip.exchange(WRITE_SEND_BYTES, HALT_US, 0)


def _select_one(chip: Mfrc522) -> bytes | int:
    _halt(chip)
    chip.load(LOAD_WUPA)
    atqa = chip.exchange(WRITE_SEND_7_BITS, REQUEST_US, 2)
    if isinstance(atqa, int) and atqa != COLLISION:
        return atqa
    uid = b""
    for code in SELECT_CODES:
        part = ask(chip, code + b"\x20", 5)
        if part == COLLISION:
            part = _follow_one(chip, code)
        if isinstance(part, int):
            return part
        selected = select(chip, code, part)
        if selected == COLLISION and part[0] == CASCADE_TAG:
            # A UID is read in parts. Both tags share this part, so both replied. Read the next.
            selected = part[1:4]
        if isinstance(selected, int):
            return selected
        uid += selected
        if len(selected) == 4:
            return uid
    return GARBLED


def _follow_one(chip: Mfrc522, code: bytes) -> bytes | int:
    """Returns one part of a UID, and its check byte, from the tag whose colliding bit was a 1."""
    heard = chip.read(READ_COLLISION)
    if heard[1] & NO_POSITION:
        return GARBLED
    position = heard[1] - 1 & 31  # The chip counts from 1, and calls the 32nd bit 0.
    at, bit = position >> 3, 1 << (position & 7)
    known = heard[2 : 3 + at]
    known[at] = known[at] & bit - 1 | bit
    whole, bits = divmod(position + 1, 8)
    chip.load(WRITE_FIFO + code + bytes((2 + whole << 4 | bits,)) + known)
    # Our frame ends `bits` bits into a byte, and the reply starts there. So both fields of the
    # BitFraming register, RxAlign and TxLastBits, are set to `bits`.
    send = bytes((WRITE_BIT_FRAMING, START_SEND | bits << 4 | bits))
    rest = chip.exchange(send, TURNAROUND_US + 7 * BYTE_US, 5 - whole)
    if isinstance(rest, int):
        return rest  # A second collision would mean a third tag, so do not ask again.
    split = rest[0] >> bits << bits | (known[at] if bits else 0)
    return bytes(known[:whole]) + bytes((split,)) + rest[1:]

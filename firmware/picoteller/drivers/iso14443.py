"""Reads a type A card's whole UID (ISO 14443-3, clause 6). Collisions are reported, not solved."""

from picoteller.drivers.mfrc522 import WRITE_FIFO, WRITE_SEND_7_BITS, WRITE_SEND_BYTES, Mfrc522
from picoteller.drivers.readings import GARBLED, NO_CARD

LOAD_WUPA = b"\x12\x52"
SELECT_CODES = (b"\x93", b"\x95", b"\x97")
SAK_MORE_LEVELS = 0x04
CASCADE_TAG = 0x88

# From the start of each command to the end of its reply, or of the chip's timer.
REQUEST_US = 390
ANTICOLLISION_US = 720
SELECT_US = 1140


def crc_a(data: bytes | bytearray) -> bytes:
    crc = 0x6363
    for byte in data:
        byte ^= crc & 0xFF
        byte ^= byte << 4 & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return crc.to_bytes(2, "little")


def read_uid(chip: Mfrc522) -> bytes | int:
    """LOAD_WUPA has been loaded, and the field has been on for the guard time."""
    reply = chip.exchange(WRITE_SEND_7_BITS, REQUEST_US, 2)
    if isinstance(reply, int):
        return reply
    uid = b""
    for code in SELECT_CODES:
        part = _ask(chip, code + b"\x20", ANTICOLLISION_US, 5)
        if isinstance(part, int):
            return part
        if part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
            return GARBLED
        select = code + b"\x70" + part
        sak = _ask(chip, select + crc_a(select), SELECT_US, 3)
        if isinstance(sak, int):
            return sak
        if crc_a(sak[:1]) != sak[1:]:
            return GARBLED
        # Only the SAK tells: some 4-byte UIDs begin with the cascade tag.
        if not sak[0] & SAK_MORE_LEVELS:
            return uid + part[:4]
        if part[0] != CASCADE_TAG:
            break
        uid += part[1:4]
    return GARBLED


def _ask(chip: Mfrc522, frame: bytes, air_us: int, reply_bytes: int) -> bytes | int:
    chip.load(WRITE_FIFO + frame)
    reply = chip.exchange(WRITE_SEND_BYTES, air_us, reply_bytes)
    if isinstance(reply, int):
        return GARBLED if reply == NO_CARD else reply  # it answered a moment ago
    return bytes(reply)

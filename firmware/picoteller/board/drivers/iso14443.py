"""Reads the UID (serial number) of one RFID card through an MFRC522 chip.

A UID comes in one to three parts, called cascade levels. The reader asks for each part, and then
sends it back in a "select" command. Clause 6 of ISO 14443-3 specifies this for type A cards.
For two cards at once, see rc522_two_tags.py.
"""

from picoteller.board.drivers.rc522_link import WRITE_FIFO, WRITE_SEND_BYTES, Mfrc522
from picoteller.input.poll_results import GARBLED, NO_CARD

LOAD_WUPA = b"\x12\x52"  # puts WUPA, the request that wakes all cards, into the chip's FIFO
SELECT_CODES = (b"\x93", b"\x95", b"\x97")
SAK_MORE_LEVELS = 0x04
CASCADE_TAG = 0x88
USUAL_SAKS = (b"\x04\xda\x17", b"\x00\xfe\x51")  # common replies to a select, with their CRCs
CRC_OF_GOOD_FRAME = b"\x00\x00"

BYTE_US = 85
TURNAROUND_US = 120


def crc_a(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        byte ^= crc & 0xFF
        byte ^= byte << 4 & 0xFF
        crc = crc >> 8 ^ byte << 8 ^ byte << 3 ^ byte >> 4
    return crc.to_bytes(2, "little")


def read_uid(chip: Mfrc522, request_reply: bytes | int, known: list[bytes]) -> bytes | int:
    """Returns the UID of the card that answered a request, or else a failure code like GARBLED."""
    if isinstance(request_reply, int):
        return request_reply
    uid = b""
    for code in SELECT_CODES:
        part = ask(chip, code + b"\x20", 5)
        if isinstance(part, int):
            return part
        if part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
            return GARBLED
        if part[0] != CASCADE_TAG and uid + part[:4] in known:
            return uid + part[:4]  # An earlier poll read this UID in full, so skip the select.
        part = select(chip, code, part)
        if isinstance(part, int):
            return part
        uid += part
        if len(part) == 4:
            return uid
    return GARBLED


def select(chip: Mfrc522, code: bytes, part: bytes) -> bytes | int:
    """Selects the card at one cascade level. Returns 3 UID bytes, or 4 at the last level."""
    code += b"\x70" + part
    sak = ask(chip, code + crc_a(code), 3)
    if isinstance(sak, int):
        return sak
    if sak not in USUAL_SAKS and crc_a(sak) != CRC_OF_GOOD_FRAME:
        return GARBLED
    # Go by the SAK (the reply to a select), since a 4-byte UID may also begin with CASCADE_TAG.
    if not sak[0] & SAK_MORE_LEVELS:
        return part[:4]
    return part[1:4] if part[0] == CASCADE_TAG else GARBLED


def ask(chip: Mfrc522, frame: bytes, reply_bytes: int) -> bytes | int:
    chip.load(WRITE_FIFO + frame)
    air_us = TURNAROUND_US + BYTE_US * (len(frame) + reply_bytes)
    reply = chip.exchange(WRITE_SEND_BYTES, air_us, reply_bytes)
    # Silence counts as a garbled reply here, since the card answered a moment ago.
    return GARBLED if reply == NO_CARD else reply

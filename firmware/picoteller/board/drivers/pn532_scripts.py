"""Scripts for the PN532 card reader: generators that yield commands, and microseconds to wait.

The scripts send raw frames to cards with the InCommunicateThru command, like libnfc's nfc-anticol.
They avoid the chip's own search, InListPassiveTarget, because it does not reveal a second card, and
reports a garbled reply as no card.
"""

from picoteller.board.drivers.iso14443 import (
    CASCADE_TAG,
    CRC_OF_GOOD_FRAME,
    SAK_MORE_LEVELS,
    SELECT_CODES,
    crc_a,
)
from picoteller.board.drivers.pn532_link import Link, framed
from picoteller.input.poll_results import COLLISION, GARBLED, NO_CARD, Reading
from picoteller.typing_shim import Generator, Iterator, TypeAlias

Script: TypeAlias = "Iterator[bytes | int]"
Inquiry: TypeAlias = (
    "Generator[bytes | int, None, bytes | int]"  # Returns a reply, or a failure code like GARBLED.
)

CRYSTAL_US = 2100  # the longest that the crystal takes to start, by the manual
CARD_START_US = 5100
# The pause before the chip is woken again. The chip needs 1 ms to power down. A card resets after
# 5 ms with no radio field, which this pause and CRYSTAL_US cover together.
SETTLE_US = 3000

GET_VERSION = framed(b"\x02")
NORMAL_MODE = framed(b"\x14\x01")  # SAMConfiguration
POWER_DOWN = framed(b"\x16\x20")  # The chip wakes again when its select pin goes low.
RF_OFF = framed(b"\x32\x01\x00")
RF_ON = framed(b"\x32\x01\x01")
SHORT_TIMEOUT = framed(b"\x32\x02\x00\x0b\x05")  # A card gets 1.6 ms to reply, instead of 51 ms.
READ_ERRORS = framed(b"\x06\x63\x36")
SET_UP_RADIO = framed(
    b"\x08"  # WriteRegister
    b"\x63\x02\x00"  # TxMode: type A, 106 kbit/s, no automatic CRC
    b"\x63\x03\x00"  # RxMode: the same
    b"\x63\x05\x40"  # TxAuto: 100 % modulation
    b"\x63\x3c\x10"  # Control: initiator
    b"\x63\x3d\x07"  # BitFraming: 7 bits, for WUPA, the request that wakes all cards
)
WHOLE_BYTES = framed(b"\x08\x63\x3d\x00")
TO_CARD = b"\x42"  # InCommunicateThru
SEND_WUPA = framed(TO_CARD + b"\x52")

STATUS_BITS = 0x3F
STATUS_TIMEOUT = 1
STATUS_COLLISION = 6
COLLISION_BIT = 0x08  # in the Error register


def start(link: Link, start_us: int) -> "Script":
    link.set_running(True)
    yield start_us
    link.wake()
    yield CRYSTAL_US
    yield NORMAL_MODE


def power_down(link: Link) -> "Script":
    """Powers the chip down from any state, even the middle of a command."""
    yield from start(link, SETTLE_US)
    yield RF_OFF
    yield POWER_DOWN


class Rounds:
    """Polls for cards, and powers the chip down after each poll (a round)."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.reading: Reading = NO_CARD

    def script(self, start_us: int) -> "Script":
        """The endless polling script. It yields 0 after each round, when `reading` is new."""
        link = self._link
        yield from start(link, start_us)
        yield SHORT_TIMEOUT
        while True:  # A round that finds no card allocates nothing.
            yield SET_UP_RADIO
            yield RF_ON
            yield CARD_START_US
            yield SEND_WUPA
            silent = link.first_byte() & STATUS_BITS == STATUS_TIMEOUT
            self.reading = NO_CARD if silent else (yield from self._identify())
            if self.reading == COLLISION:
                from picoteller.board.drivers.pn532_two_tags import read_pair

                self.reading = yield from read_pair(link, framed, self._identify)
            yield RF_OFF
            yield POWER_DOWN
            yield 0
            link.wake()
            yield CRYSTAL_US
            yield NORMAL_MODE

    def _identify(self) -> "Inquiry":
        """Reads a card's UID, part by part (ISO 14443-3). Returns COLLISION if two cards answer."""
        atqa = yield from self._reply(2)
        if isinstance(atqa, int):
            return atqa
        yield WHOLE_BYTES
        uid = b""
        for code in SELECT_CODES:
            yield framed(TO_CARD + code + b"\x20")
            part = yield from self._reply(5)
            if isinstance(part, int):
                return part
            if part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
                break
            select = code + b"\x70" + part
            yield framed(TO_CARD + select + crc_a(select))
            sak = yield from self._reply(3)
            if isinstance(sak, int):
                return sak
            if crc_a(sak) != CRC_OF_GOOD_FRAME:
                break
            if not sak[0] & SAK_MORE_LEVELS:
                return uid + part[:4]
            if part[0] != CASCADE_TAG:
                break
            uid += part[1:4]
        return GARBLED

    def _reply(self, length: int) -> "Inquiry":
        link = self._link
        status = link.first_byte() & STATUS_BITS
        if not status:
            reply = link.later_bytes()
            return reply if len(reply) == length else GARBLED
        if status == STATUS_COLLISION:
            return COLLISION
        # The status names only one fault, so a parity error can hide a collision. Check for that.
        yield READ_ERRORS
        return COLLISION if link.first_byte() & COLLISION_BIT else GARBLED

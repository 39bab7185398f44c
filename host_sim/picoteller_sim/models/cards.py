"""Models NFC cards (ISO 14443-3 type A), and the reader's radio field, in which replies collide."""

import random
from collections.abc import Callable
from enum import Enum, auto
from functools import reduce
from operator import xor
from typing import NamedTuple

START_US = 5000  # the standard lets a card take this long to wake in a field
FORGET_US = 5000  # A card forgets its state if the field is off this long.

REQA = b"\x26"
WUPA = b"\x52"
HLTA = b"\x50\x00\x57\xcd"
RATS = b"\xe0\x50\xbc\xa5"
ATS = b"\x05\x78\x80\x70\x02"
SPEAKS_PART_4 = 0x20  # set in a card's SAK (its answer to select) if it supports ISO 14443-4
CASCADE_TAG = b"\x88"
SELECT_CODES = (0x93, 0x95, 0x97)
ATQA_OF_UID_LENGTH = {4: b"\x04\x00", 7: b"\x44\x00", 10: b"\x84\x00"}


def crc16(data: bytes, preset: int = 0x6363) -> bytes:
    """Returns the standard's CRC_A of the data, low byte first."""
    crc = preset
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return crc.to_bytes(2, "little")


class State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()
    PROTOCOL = auto()  # has switched to ISO 14443-4, and ignores every command modelled here


class Card:
    """Handles request, anticollision, select, halt and RATS (switch to ISO 14443-4)."""

    def __init__(
        self, uid: bytes, atqa: bytes | None = None, sak: int | None = None, changing: bool = False
    ) -> None:
        if len(uid) not in ATQA_OF_UID_LENGTH:
            raise ValueError(f"a UID has 4, 7 or 10 bytes, not {len(uid)}")
        self.uid = uid
        self.atqa = atqa or ATQA_OF_UID_LENGTH[len(uid)]  # its answer to a request
        self.sak = (0x08 if len(uid) == 4 else 0x00) if sak is None else sak
        self._random = random.Random(uid) if changing else None
        self.power_up(0)

    def power_up(self, now_us: int) -> None:
        self.awake_us = now_us + START_US
        self._state = self._rest = State.IDLE
        self._level = 0
        if self._random:  # A `changing` card, like a phone, gets a new UID at each power-up.
            self.uid = b"\x08" + self._random.randbytes(3)

    def answer(self, frame: bytes, last_bits: int) -> bytes | None:
        if self._state in (State.IDLE, State.HALT):
            if last_bits == 7 and (frame == WUPA or (frame == REQA and self._state is State.IDLE)):
                self._rest, self._state, self._level = self._state, State.READY, 0
                return self.atqa
            return None
        if self._state is State.PROTOCOL:
            return None
        if self._state is State.READY and (reply := self._cascade(frame, last_bits)):
            return reply
        selected = last_bits == 0 and self._state is State.ACTIVE
        if selected and frame == RATS and self.sak & SPEAKS_PART_4:
            self._state = State.PROTOCOL
            return ATS + crc16(ATS)
        self._state = State.HALT if selected and frame == HLTA else self._rest
        return None

    def _cascade(self, frame: bytes, last_bits: int) -> bytes | None:
        rest = self.uid[3 * self._level :]
        more = len(rest) > 4
        part = CASCADE_TAG + rest[:3] if more else rest
        part += bytes([reduce(xor, part)])
        code = SELECT_CODES[self._level]
        if frame[0] == code and 2 <= len(frame) <= 6:
            return _rest_of(part, frame, last_bits)
        select = bytes([code, 0x70]) + part
        if last_bits or frame != select + crc16(select):
            return None
        if more:
            self._level += 1
        else:
            self._state = State.ACTIVE
        sak = bytes([self.sak & SPEAKS_PART_4 | 0x04 if more else self.sak])
        return sak + crc16(sak)


def _rest_of(part: bytes, frame: bytes, last_bits: int) -> bytes | None:
    """Returns the rest of `part`, a piece of the UID, if it starts with the bits in `frame`."""
    whole = len(frame) - bool(last_bits)
    if whole < 2 or frame[1] != whole << 4 | last_bits:
        return None
    count = 8 * (whole - 2) + last_bits
    own = int.from_bytes(part, "little")
    if (own ^ int.from_bytes(frame[2:], "little")) & (1 << count) - 1:
        return None
    return (own >> count << count).to_bytes(5, "little")[whole - 2 :]


class Reply(NamedTuple):
    data: bytes
    collision_bit: int = 0  # the first bit on which cards differed, counted from 1; 0 if none
    bad_parity: bool = False
    first_bit: int = 0  # the reply starts at this bit of data[0]; the reader sent the lower bits


class Field:
    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self.cards: dict[bytes, Card] = {}  # keyed by the UID that each had when it was placed
        self.on = False
        self.switch_ons = 0
        self.disturb: Callable[[Reply], Reply | None] | None = None
        self._switched_us = now_us() - FORGET_US

    def place(self, card: Card) -> None:
        if self.cards.setdefault(card.uid, card) is card:
            card.power_up(self._now_us())

    def switch(self, on: bool) -> None:
        if on == self.on:
            return
        now_us = self._now_us()
        if on:
            self.switch_ons += 1
            if now_us - self._switched_us >= FORGET_US:
                for card in self.cards.values():
                    card.power_up(now_us)
        self.on, self._switched_us = on, now_us

    def exchange(self, frame: bytes, last_bits: int) -> Reply | None:
        """Sends `frame`, with `last_bits` bits of its last byte (0 means 8). Merges the replies."""
        if not self.cards:
            return None
        now_us = self._now_us()
        awake = [card for card in self.cards.values() if now_us >= card.awake_us]
        answers = [answer for card in awake if (answer := card.answer(frame, last_bits))]
        if not answers:
            return None
        reply = _overlay(answers)._replace(first_bit=last_bits if len(frame) > 1 else 0)
        return self.disturb(reply) if self.disturb else reply


def _overlay(answers: list[bytes]) -> Reply:
    ones, shared = 0, -1
    for answer in answers:
        bits = int.from_bytes(answer, "little")
        ones |= bits
        shared &= bits
    differing = ones ^ shared
    data = ones.to_bytes(max(map(len, answers)), "little")
    return Reply(data, (differing & -differing).bit_length(), bad_parity=bool(differing))

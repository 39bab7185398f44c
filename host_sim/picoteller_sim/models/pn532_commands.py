"""Models the PN532 card reader's commands for ISO 14443 type A (manual UM0701-02, section 7).

Other commands get a syntax error. We assume the worst for a driver: a power-down loses the radio's
registers but leaves the radio field as it was, and no command waits for a card to power up.
"""

from collections.abc import Callable
from typing import NamedTuple

from picoteller_sim.models.cards import RATS, REQA, SELECT_CODES, SPEAKS_PART_4, Field, Reply, crc16
from picoteller_sim.models.mfrc522 import BIT_US, TURNAROUND_US

VERSION = bytes.fromhex("32010607")
TX_MODE, RX_MODE, TX_AUTO, ERROR, CONTROL, BIT_FRAMING = (
    0x6302, 0x6303, 0x6305, 0x6336, 0x633C, 0x633D,
)  # fmt: skip
AUTOMATIC_CRC, SPEED_AND_FRAMING, FULL_MODULATION, INITIATOR = 0x80, 0x73, 0x40, 0x10
RESET_VALUES = {TX_MODE: AUTOMATIC_CRC, RX_MODE: AUTOMATIC_CRC}
COLLISION_ERROR, CRC_ERROR, PARITY_ERROR = 0x08, 0x04, 0x02
SUCCESS, TIMEOUT, BAD_CRC, BAD_PARITY, COLLISION = b"\x00", b"\x01", b"\x02", b"\x03", b"\x06"
WAKE_ON_SPI = 0x20
AUTOMATIC_RATS = 0x10
FOR_EVER = 0xFF
SEARCH_US = 5000  # a guess at how long one search for a card (InListPassiveTarget) takes


class Response(NamedTuple):
    data: bytes = b""
    air_us: float = 0


class Firmware:
    def __init__(self, field: Field, is_deaf: Callable[[], bool]) -> None:
        self._field = field
        self._is_deaf = is_deaf
        # While False, the radio cannot be switched on, and the chip sleeps after each response.
        self.normal_mode = False
        self.wakes_on_spi = True
        self._registers = dict(RESET_VALUES)
        self._timeout_code = 0x0A
        self._search_retries = FOR_EVER
        self._sends_rats = True
        field.switch(False)

    def run(self, command: bytes) -> Response | None:
        """Returns None if the command has no response yet. Bad syntax raises ValueError."""
        match list(command):
            case [0x00, 0x00, *_]:  # Diagnose: the communication test, which echoes its data
                return Response(command[1:])
            case [0x02]:  # GetFirmwareVersion
                return Response(VERSION)
            case [0x06, *addresses] if addresses:  # ReadRegister
                pairs = zip(addresses[::2], addresses[1::2], strict=True)
                return Response(
                    bytes(self._registers.get(high << 8 | low, 0) for high, low in pairs)
                )
            case [0x08, *writes] if writes:  # WriteRegister
                triples = zip(writes[::3], writes[1::3], writes[2::3], strict=True)
                self._registers |= {high << 8 | low: value for high, low, value in triples}
            case [0x12, flags]:  # SetParameters
                self._sends_rats = bool(flags & AUTOMATIC_RATS)
            case [0x14, 0x01, *options] if len(options) <= 2:  # SAMConfiguration
                self.normal_mode = True
            case [0x16, sources] | [0x16, sources, _]:  # PowerDown
                self.normal_mode, self.wakes_on_spi = False, bool(sources & WAKE_ON_SPI)
                self._registers = dict(RESET_VALUES)
                return Response(SUCCESS)
            case [0x32, 0x01, field]:  # RFConfiguration
                self._field.switch(self.normal_mode and bool(field & 1))
            case [0x32, 0x02, _, _, code] if code <= 0x10:
                self._timeout_code = code
            case [0x32, 0x05, _, _, retries]:
                self._search_retries = retries
            case [0x42, *_]:  # InCommunicateThru
                return self._communicate(command[1:])
            case [0x4A, 0x01, 0x00]:  # InListPassiveTarget
                return self._search()
            case [0x52, _]:  # InRelease
                return Response(SUCCESS)
            case _:
                raise ValueError(command)
        return Response()

    def _hear(self, frame: bytes, last_bits: int = 0) -> Reply | None:
        reply = self._field.exchange(frame, last_bits) if self._field.on else None
        return None if self._is_deaf() else reply

    def _speaks_type_a(self) -> bool:
        value = self._registers.get
        at_106_kbit = not (value(TX_MODE, 0) | value(RX_MODE, 0)) & SPEED_AND_FRAMING
        as_reader = value(TX_AUTO, 0) & FULL_MODULATION and value(CONTROL, 0) & INITIATOR
        return at_106_kbit and bool(as_reader)

    def _communicate(self, frame: bytes) -> Response | None:
        registers = self._registers
        if registers[TX_MODE] & AUTOMATIC_CRC:
            frame += crc16(frame)
        last_bits = registers.get(BIT_FRAMING, 0) & 7
        reply = self._hear(frame, last_bits) if self._speaks_type_a() else None
        registers[ERROR] = 0
        sent_us = 9 * len(frame) * BIT_US
        if not reply:
            code = self._timeout_code
            return Response(TIMEOUT, sent_us + (50 << code)) if code else None
        data, air_us = reply.data, sent_us + TURNAROUND_US + 9 * len(reply.data) * BIT_US
        bad_crc = False
        if registers[RX_MODE] & AUTOMATIC_CRC:
            data, bad_crc = data[:-2], data[-2:] != crc16(data[:-2])
        faults = (  # The first fault found is reported. The manual gives no order, so we guess.
            (reply.bad_parity, PARITY_ERROR, BAD_PARITY),
            (reply.collision_bit, COLLISION_ERROR, COLLISION),
            (bad_crc, CRC_ERROR, BAD_CRC),
        )
        registers[ERROR] = sum(bit for found, bit, _ in faults if found)
        return Response(next((name for found, _, name in faults if found), SUCCESS + data), air_us)

    def _search(self) -> Response | None:
        """Selects one card, even if there are several, and leaves the automatic CRC on."""
        self._registers |= RESET_VALUES | {BIT_FRAMING: 0}
        self._field.switch(self.normal_mode)
        if target := self._activate():
            return Response(b"\x01\x01" + target, SEARCH_US)
        if self._search_retries == FOR_EVER:
            return None
        return Response(b"\x00", SEARCH_US * (self._search_retries + 1))

    def _activate(self) -> bytes | None:
        atqa = self._hear(REQA, 7)
        if not atqa or len(atqa.data) != 2:
            return None
        uid = b""
        for code in SELECT_CODES:
            if not (part := self._single_out(code)):
                break
            select = bytes([code, 0x70]) + part
            sak = self._hear(select + crc16(select))
            if not sak or not (sak.collision_bit or sak.data[1:] == crc16(sak.data[:1])):
                break
            if not sak.data[0] & 0x04:
                uid += part[:4]
                ats = self._hear(RATS) if self._sends_rats and sak.data[0] & SPEAKS_PART_4 else None
                target = atqa.data[::-1] + bytes([sak.data[0], len(uid)]) + uid
                return target + (ats.data[:-2] if ats else b"")
            uid += part[1:4]
        return None

    def _single_out(self, code: int) -> bytes | None:
        """Runs one round of anticollision. Returns a piece of one card's UID, with its checksum."""
        known = count = 0
        while count <= 32:
            whole, bits = divmod(count, 8)
            sent = known.to_bytes((count + 7) // 8, "little")
            reply = self._hear(bytes([code, 2 + whole << 4 | bits]) + sent, bits)
            if not reply or len(reply.data) != 5 - whole or 0 < reply.collision_bit <= bits:
                break
            known |= int.from_bytes(reply.data, "little") << 8 * whole
            if not reply.collision_bit:
                return known.to_bytes(5, "little")
            count = 8 * whole + reply.collision_bit
            known &= (1 << count - 1) - 1  # We guess that the chip picks the cards that sent a 0.
        return None

"""Models the RC522 reader's chip over SPI: registers, FIFO, timer, power states and known faults.

Replies take as long as on real radio, flags stay set until cleared, and cards stay silent
unless the radio is set up for ISO 14443 type A.
"""

from collections.abc import Callable

from picoteller_sim.models.cards import Reply, crc16
from picoteller_sim.models.reader_base import ReaderModel

COMMAND, COM_IRQ, DIV_IRQ, ERROR = 0x01, 0x04, 0x05, 0x06
FIFO_DATA, FIFO_LEVEL, WATER_LEVEL, CONTROL, BIT_FRAMING, COLL = 0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x0E
MODE, TX_MODE, RX_MODE, TX_CONTROL, TX_ASK = 0x11, 0x12, 0x13, 0x14, 0x15
CRC_HIGH, CRC_LOW, MOD_WIDTH, RF_CONFIG = 0x21, 0x22, 0x24, 0x26
T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW, VERSION = 0x2A, 0x2B, 0x2C, 0x2D, 0x37

RESET_VALUES = {
    COMMAND: 0x20, 0x02: 0x80, COM_IRQ: 0x14, WATER_LEVEL: 8, CONTROL: 0x10, COLL: 0xA0, MODE: 0x3F,
    TX_CONTROL: 0x80, CRC_HIGH: 0xFF, CRC_LOW: 0xFF, MOD_WIDTH: 0x26, RF_CONFIG: 0x48,
}  # fmt: skip
READ_ONLY = frozenset((ERROR, CONTROL, CRC_HIGH, CRC_LOW, VERSION))

CALC_CRC, NO_CHANGE, TRANSCEIVE, SOFT_RESET = 0x3, 0x7, 0xC, 0xF
RECEIVER_OFF, POWER_DOWN = 0x20, 0x10
TX_IRQ, RX_IRQ, ERROR_IRQ, TIMER_IRQ, CRC_IRQ = 0x40, 0x20, 0x02, 0x01, 0x04
HIGH_ALERT_IRQ, LOW_ALERT_IRQ = 0x08, 0x04
OVERFLOW, COLLISION, CRC_ERROR, PARITY_ERROR = 0x10, 0x08, 0x04, 0x02
CRC_PRESETS = (0x0000, 0x6363, 0xA671, 0xFFFF)

# These currents include the module's LED. docs/performance.md says where they come from.
CURRENTS_MA = {"awake": 14.9, "field on": 74.9, "powered down": 1.4}

FIFO_BYTES = 64
MAX_SPI_HZ = 10_000_000
CARRIER_MHZ = 13.56
BIT_US = 128 / CARRIER_MHZ
TURNAROUND_US = 1236 / CARRIER_MHZ


class Mfrc522(ReaderModel):
    def __init__(self, now_us: Callable[[], int]) -> None:
        super().__init__(now_us, CURRENTS_MA)
        self.version = 0x92
        self.crystal_start_us = 2500
        self.spi_hz = 0  # the clock rate of the last transfer
        self.sent: list[tuple[bytes, Reply | None]] | None = None  # set to [] to record frames
        self._address: int | None = None
        self.reset()

    def reset(self) -> None:
        """Resets the chip, as RST, the SoftReset command or a dip in the supply does."""
        self.registers = bytearray(64)
        for register, value in RESET_VALUES.items():
            self.registers[register] = value
        self._fifo = bytearray()
        self._events: list[tuple[float, int, Reply | None]] = []  # (time, IRQ flag, reply)
        self._clocked_us = self._now_us() + self.crystal_start_us
        self._drive_antenna()

    def select(self, selected: bool) -> None:
        super().select(selected)
        self._address = None

    def transfer(self, mosi: bytes, hz: int) -> bytes:
        """One register access may span several calls."""
        self.spi_hz = hz
        if self.latched or hz > MAX_SPI_HZ:
            return b"\xff" * len(mosi)
        now_us = self._now_us()
        while self._events and self._events[0][0] <= now_us:
            _, flag, reply = self._events.pop(0)
            self.registers[COM_IRQ] |= flag
            if reply:
                self._receive(reply)
        # While the chip's crystal is stopped, only the Command register works (data sheet, 8.6.2).
        powered_down = self.registers[COMMAND] & POWER_DOWN
        clocked = now_us >= self._clocked_us and not powered_down
        miso = bytearray(len(mosi))
        address = self._address
        for index, byte in enumerate(mosi):
            if address is None:
                address = byte
            elif address & 0x80:  # In a read, the value is sent one byte after its address.
                register = address >> 1 & 0x3F
                if clocked:
                    miso[index] = self._read(register)
                elif register == COMMAND:
                    miso[index] = self.registers[COMMAND] | POWER_DOWN
                address = byte | 0x80
            elif clocked or (powered_down and address >> 1 == COMMAND):
                self._write(address >> 1, byte)
        self._address = address
        return bytes(miso)

    def _read(self, register: int) -> int:
        if register == FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == FIFO_LEVEL:
            return len(self._fifo)
        if register == COM_IRQ:
            self.registers[COM_IRQ] |= self._alerts()
        return self.version if register == VERSION else self.registers[register]

    def _alerts(self) -> int:
        water_level = self.registers[WATER_LEVEL]
        high = HIGH_ALERT_IRQ if FIFO_BYTES - len(self._fifo) <= water_level else 0
        return high | (LOW_ALERT_IRQ if len(self._fifo) <= water_level else 0)

    def _write(self, register: int, value: int) -> None:
        registers = self.registers
        if register == COMMAND:
            self._command(value)
        elif register in (COM_IRQ, DIV_IRQ):
            flags = value & 0x7F
            registers[register] = registers[register] & ~flags | (flags if value & 0x80 else 0)
        elif register == FIFO_DATA:
            self._store(bytes([value]))
        elif register == FIFO_LEVEL:
            if value & 0x80:
                self._fifo.clear()
                registers[ERROR] &= ~OVERFLOW
        elif register not in READ_ONLY:
            registers[register] = value
            if register == TX_CONTROL:
                self._drive_antenna()
            elif register == BIT_FRAMING and value & 0x80:
                self._send(value & 7)

    def _store(self, data: bytes) -> None:
        self._fifo += data
        if len(self._fifo) > FIFO_BYTES:
            del self._fifo[FIFO_BYTES:]
            self._fail(OVERFLOW)

    def _fail(self, error: int) -> None:
        self.registers[ERROR] |= error
        self.registers[COM_IRQ] |= ERROR_IRQ

    def _drive_antenna(self) -> None:
        registers = self.registers
        awake = self.running and not registers[COMMAND] & POWER_DOWN
        self.field.switch(awake and registers[TX_CONTROL] & 3 == 3)
        self.meter.enter("field on" if self.field.on else "awake" if awake else "powered down")

    def _command(self, value: int) -> None:
        registers = self.registers
        command = value & 0x0F
        if command == SOFT_RESET:
            self.reset()
            return
        if registers[COMMAND] & ~value & POWER_DOWN:
            self._clocked_us = self._now_us() + self.crystal_start_us
        if command == NO_CHANGE:
            value = value & 0x30 | registers[COMMAND] & 0x0F
        else:
            self._events.clear()
            if command:
                registers[ERROR] = 0
        registers[COMMAND] = value & 0x3F
        self._drive_antenna()
        if command == CALC_CRC:
            preset = CRC_PRESETS[registers[MODE] & 3]
            registers[CRC_LOW], registers[CRC_HIGH] = crc16(bytes(self._fifo), preset)
            registers[DIV_IRQ] |= CRC_IRQ
            self._fifo.clear()

    def _send(self, last_bits: int) -> None:
        registers = self.registers
        if registers[COMMAND] & 0x1F != TRANSCEIVE or not self._fifo:
            return
        if registers[MODE] & 0x20 and not self.field.on:  # the TxWaitRF bit: send only in a field
            return
        frame = bytes(self._fifo)
        self._fifo.clear()
        registers[ERROR] = 0
        if registers[TX_MODE] & 0x80:
            frame += crc16(frame)
        reply = self.field.exchange(frame, last_bits) if self._speaks_type_a() else None
        if registers[COMMAND] & RECEIVER_OFF or self.deaf:
            reply = None
        if self.sent is not None:
            self.sent.append((frame, reply))

        bits = 9 * len(frame) - (9 - last_bits if last_bits else 0)
        sent_us = self._now_us() + (bits + 2) * BIT_US
        self._events = [(sent_us, TX_IRQ, None)]
        # The chip's timer stops at the fifth bit of a reply, so it expires only if no reply comes
        # by then. A reply that comes after the timer has expired is still received.
        timeout_us = self._timeout_us()
        if registers[T_MODE] & 0x80 and (not reply or timeout_us < TURNAROUND_US + 5 * BIT_US):
            self._events.append((sent_us + timeout_us, TIMER_IRQ, None))
        if reply:
            heard_us = sent_us + TURNAROUND_US + (9 * len(reply.data) + 1) * BIT_US
            self._events.append((heard_us, RX_IRQ, reply))

    def _speaks_type_a(self) -> bool:
        registers = self.registers
        at_106_kbit = not (registers[TX_MODE] | registers[RX_MODE]) & 0x70
        return self.field.on and at_106_kbit and bool(registers[TX_ASK] & 0x40)

    def _timeout_us(self) -> float:
        registers = self.registers
        prescaler = (registers[T_MODE] & 0x0F) << 8 | registers[T_PRESCALER]
        reload = registers[T_RELOAD_HIGH] << 8 | registers[T_RELOAD_LOW]
        return (2 * prescaler + 1) * (reload + 1) / CARRIER_MHZ

    def _align(self, reply: Reply) -> bytes:
        """Shifts the reply to start at the bit set by RxAlign, in the BitFraming register."""
        align = self.registers[BIT_FRAMING] >> 4 & 7
        count = 8 * len(reply.data) - reply.first_bit + align
        self.registers[CONTROL] = RESET_VALUES[CONTROL] | count % 8
        if align != reply.first_bit:
            self._fail(PARITY_ERROR)
        bits = int.from_bytes(reply.data, "little") >> reply.first_bit << align
        # The first byte's lower bits are undefined on the real chip, so they are filled with junk.
        return (bits | 0x55 & (1 << align) - 1).to_bytes((count + 7) // 8, "little")

    def _receive(self, reply: Reply) -> None:
        registers = self.registers
        data = self._align(reply)
        keeps_later_bits = registers[COLL] & 0x80
        registers[COLL] = keeps_later_bits | 0x20
        if reply.collision_bit:
            self._fail(COLLISION)
            if reply.collision_bit <= 32:
                registers[COLL] = keeps_later_bits | reply.collision_bit % 32
            if not keeps_later_bits:
                valid = int.from_bytes(data, "little") & (1 << reply.collision_bit) - 1
                data = valid.to_bytes(len(data), "little")
        if reply.bad_parity:
            self._fail(PARITY_ERROR)
        if registers[RX_MODE] & 0x80:
            if data[-2:] != crc16(data[:-2]):
                self._fail(CRC_ERROR)
            data = data[:-2]
        self._store(data)

"""Talks to the MFRC522 reader chip over SPI (data sheet, 8.1.2 and 9). Every wait times out."""

from picoteller.board.description import ReaderWiring
from picoteller.input.poll_results import COLLISION, GARBLED, NO_CARD
from picoteller.ports import Clock, Machine

SPI_HZ = 1_000_000
GUARD_US = 5100  # a card's start-up time in the radio field (ISO 14443-3, with a margin)
REQUEST_US = 390  # This long after a request, a card has replied or the chip's timer has run out.
CHIP_FAULT = 3  # returned instead of a reading when the chip misbehaves

# An SPI access starts with the register's number << 1, plus 0x80 for a read. A register's value
# comes back while the next byte is sent, so each READ_ constant ends with a spare 0.
WRITE_IDLE = b"\x02\x20"  # Command: no command, receiver off
WRITE_DOZE = b"\x02\x30"  # the same, with the crystal stopped. The registers are kept.
WRITE_TRANSCEIVE = b"\x02\x0c"
WRITE_FIFO = b"\x12"
WRITE_SEND_7_BITS = b"\x1a\x87"  # BitFraming, with StartSend
WRITE_SEND_BYTES = b"\x1a\x80"
WRITE_FIELD_ON = b"\x28\x83"  # TxControl
WRITE_FIELD_OFF = b"\x28\x80"
READ_STATUS = b"\x88\x8c\x94\x98\x00"  # ComIrq, Error, FIFOLevel, Control
READ_FIFO = b"\x92\x92\x92\x92\x92\x00"  # one address byte for each of up to five bytes read
READ_COMMAND = b"\x82\x00"
READ_VERSION = b"\xee\x00"

BEFORE_FRAME = (
    b"\x02\x00",  # Command: none, receiver on
    b"\x08\x7f",  # ComIrq: clear the flags
    b"\x14\x80",  # FIFOLevel: empty it
    b"\x1a\x00",  # BitFraming: no StartSend
)
SET_UP = (
    b"\x24\x00",  # TxMode: 106 kbit/s, no automatic CRC
    b"\x26\x00",  # RxMode: the same
    b"\x48\x26",  # ModWidth
    b"\x54\x80",  # TMode: the timer starts when sending ends
    b"\x56\xa9",  # TPrescaler: 25 us ticks
    # A timeout of 300 us. The timer stops at a reply's fifth bit, which a card sends within 140 us.
    b"\x58\x00",  # TReload, high byte
    b"\x5a\x0b",  # TReload, low byte
    b"\x2a\x40",  # TxASK: the 100 % modulation of type A
    b"\x22\x3d",  # Mode
    WRITE_FIELD_OFF,
    WRITE_IDLE,
)
READ_SET_UP = b"\xa8\xaa\xd4\xd6\x00"  # TxControl, TxASK, TMode, TPrescaler
SET_UP_READS_BACK = b"\x00\x80\x40\x80\xa9"

POWER_DOWN_BIT = 0x10
RX_IRQ = 0x20
TIMER_IRQ = 0x01
COLLISION_ERROR = 0x08
RECEIVE_ERRORS = 0x13  # overflow, parity, protocol
CHIP_ERRORS = 0xC0  # a write error or overheating. A dead bus, which reads FF, sets both too.
CRYSTAL_LIMIT_MS = 60  # a chip whose crystal has not started by then counts as faulty
RESET_PULSE_US = 10
LATE_LOOKS = 8
LATE_LOOK_US = 100


class Mfrc522:
    def __init__(self, machine: "Machine", clock: "Clock", wiring: "ReaderWiring") -> None:
        self._machine = machine
        self._clock = clock
        self._wiring = wiring
        pin = machine.Pin
        self._select = pin(wiring.pins["cs"], pin.OUT, value=1)
        self._run = pin(wiring.pins["rst"], pin.OUT, value=0)
        self._status = bytearray(5)
        self._command = bytearray(2)
        self._open_bus()

    def _open_bus(self) -> None:
        wiring = self._wiring
        pin = self._machine.Pin
        self._spi = self._machine.SPI(
            wiring.spi,
            baudrate=SPI_HZ,
            sck=pin(wiring.pins["sck"]),
            mosi=pin(wiring.pins["mosi"]),
            miso=pin(wiring.pins["miso"]),
        )

    def pull_miso_up(self) -> None:
        """Adds a pull-up, so that MISO reads FF if nothing drives it."""
        pin = self._machine.Pin
        pin(self._wiring.pins["miso"], pin.IN, pin.PULL_UP)
        self._open_bus()

    def write(self, access: bytes) -> None:
        self._select(0)
        self._spi.write(access)
        self._select(1)

    def read(self, access: bytes, into: bytearray | None = None) -> bytearray:
        """Returns the bytes received. The first is junk, and the registers' values follow it."""
        into = into or bytearray(len(access))
        self._select(0)
        self._spi.write_readinto(access, into)
        self._select(1)
        return into

    def power_down(self) -> None:
        self._run(0)

    def restart(self) -> None:
        """Resets the chip through its RST pin. `set_up` succeeds once the crystal runs."""
        self._run(0)
        self._clock.sleep_us(RESET_PULSE_US)
        self._run(1)
        self.write(WRITE_IDLE)  # This wakes the chip even if its RST pin is not wired.

    def await_clock(self) -> bool:
        """Waits briefly for the chip's crystal to start, and returns whether it has."""
        for _ in range(LATE_LOOKS):  # The data sheet (8.6.2) gives no limit for the start-up.
            if not self.read(READ_COMMAND, self._command)[1] & POWER_DOWN_BIT:
                return True
            self._clock.sleep_us(LATE_LOOK_US)
        return False

    def set_up(self) -> bool:
        if not self.await_clock():
            return False
        for access in SET_UP:
            self.write(access)
        return self.is_set_up()

    def is_set_up(self) -> bool:
        """Whether the settings read back right. The chip's version is no test, as clones vary."""
        values = self.read(READ_SET_UP, self._status)
        values[0] = 0
        return values == SET_UP_READS_BACK

    def load(self, fifo_access: bytes) -> None:
        """Loads a frame to send. Writes all of BEFORE_FRAME each time, as clones may need that."""
        select = self._select
        for access in BEFORE_FRAME:
            select(0)
            self._spi.write(access)
            select(1)
        self.write(fifo_access)
        self.write(WRITE_TRANSCEIVE)

    def finds_nobody(self, field_on_ticks_us: int) -> bool:
        """Sends the request for cards. If none answers, switches the field off and returns True."""
        # Most polls find no card, and the field draws 60 mA. So `read` and `write` are inlined
        # here, to switch the field off sooner.
        select, spi = self._select, self._spi
        on_us = self._clock.ticks_us()
        on_us = self._clock.ticks_diff(on_us, field_on_ticks_us)
        if 0 <= on_us < GUARD_US:
            self._clock.sleep_us(GUARD_US - on_us)
        select(0)
        spi.write(WRITE_SEND_7_BITS)
        select(1)
        self._clock.sleep_us(REQUEST_US)
        status = self._status
        select(0)
        spi.write_readinto(READ_STATUS, status)
        select(1)
        if status[1] & (RX_IRQ | TIMER_IRQ) != TIMER_IRQ or status[2] & CHIP_ERRORS:
            return False
        select(0)
        spi.write(WRITE_FIELD_OFF)
        select(1)
        return True

    def exchange(self, send_access: bytes, air_us: int, reply_bytes: int) -> bytes | int:
        """Sends the loaded frame. Returns the reply, CHIP_FAULT or a code from poll_results.py."""
        self.write(send_access)
        return self.receive(air_us, reply_bytes)

    def receive(self, air_us: int, reply_bytes: int) -> bytes | int:
        status = self._status
        looks = LATE_LOOKS
        while looks:
            self._clock.sleep_us(air_us)
            self.read(READ_STATUS, status)
            if status[2] & CHIP_ERRORS:
                return CHIP_FAULT
            if status[1] & RX_IRQ:
                if status[2] & COLLISION_ERROR:
                    return COLLISION
                if status[2] & RECEIVE_ERRORS or status[3] != reply_bytes or status[4] & 7:
                    return GARBLED
                return self._read_fifo(reply_bytes)
            if status[1] & TIMER_IRQ:
                return NO_CARD
            looks -= 1
            air_us = LATE_LOOK_US
        return CHIP_FAULT

    def _read_fifo(self, count: int) -> bytes:
        return bytes(self.read(READ_FIFO[-1 - count :]))[1:]

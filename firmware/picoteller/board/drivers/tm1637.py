"""A TM1637 7-segment display of 4 or 6 digits, on two bit-banged lines.

Many modules have a 10 nF capacitor on each line, so their pull-up takes 100 us to raise it. This
driver therefore drives both lines high as well as low. It releases the data line, DIO, only for the
chip's acknowledgement (ACK).
"""

from picoteller.board.description import DisplayWiring
from picoteller.board.drivers.display_base import Display
from picoteller.ports import Clock, Machine

EDGE_US = 4
GRIDS = 6
WRITE_GRIDS = b"\x40"
FIRST_GRID = b"\xc0"
SEGMENTS_ON = b"\x8b"  # brightness 3 of 7
SEGMENTS_DIM = b"\x89"
SEGMENTS_OFF = b"\x80"
DOT = 0x80
ENODEV = 19


class Tm1637(Display):
    shows_names = False

    def __init__(self, machine: "Machine", clock: "Clock", wiring: "DisplayWiring") -> None:
        super().__init__()
        self.digits = wiring.digits
        self._order = wiring.order
        self._colon = wiring.colon
        self._sleep_us = clock.sleep_us
        self._pin = pin = machine.Pin
        self._clk = pin(wiring.pins["clk"])
        self._dio = pin(wiring.pins["dio"])
        self._shown = b""
        self._checks = 0

    def _open_bus(self) -> None:
        self._clk.init(self._pin.OUT, value=1)
        self._dio.init(self._pin.OUT, value=1)
        self._sleep_us(EDGE_US)

    def _light(self, frame: bytes | bytearray) -> None:
        self._send(WRITE_GRIDS)
        self._shown = b""
        self._send_changes(frame)
        self._switch_on()

    def _send_changes(self, frame: bytes | bytearray) -> None:
        if frame != self._shown:
            self._shown = bytes(frame)
            grids = bytearray(GRIDS)
            for digit in range(self.digits):
                grids[self._order[digit]] = frame[digit]
            if self._colon:
                # The last digit's dot means "more to come". A clock module has no dots, so light
                # its colon instead. The colon is wired as the second digit's dot.
                grids[self._order[1]] |= frame[-1] & DOT
            self._send(FIRST_GRID + grids[: max(self._order) + 1])

    def _still_lit(self) -> bool:
        # The chip cannot be read. So report it unlit at every other check, which forces a resend.
        self._checks ^= 1
        return bool(self._checks)

    def _switch_on(self) -> None:
        self._command(SEGMENTS_DIM if self._dimmed else SEGMENTS_ON)

    def _switch_off(self) -> None:
        self._command(SEGMENTS_OFF)

    def _command(self, command: bytes) -> None:
        # `_send` sees the ACK only after a byte whose top bit is 1, as in every SEGMENTS_ command.
        if not self._send(command):
            raise OSError(ENODEV)

    def _send(self, data: bytes) -> bool:
        clk, dio, pin, sleep_us = self._clk, self._dio, self._pin, self._sleep_us
        acknowledged = False
        dio(0)  # start
        sleep_us(EDGE_US)
        for byte in data:
            for bit in range(8):
                clk(0)
                dio(byte >> bit & 1)
                sleep_us(EDGE_US)
                clk(1)
                sleep_us(EDGE_US)
            # If the last bit left DIO high, release it: the chip is about to pull it low to ACK.
            if byte & 0x80:
                dio.init(pin.IN, pin.PULL_UP)
            clk(0)
            sleep_us(EDGE_US)
            acknowledged = not dio()
            dio.init(pin.OUT, value=0)
            clk(1)
            sleep_us(EDGE_US)
        clk(0)
        sleep_us(EDGE_US)
        clk(1)
        sleep_us(EDGE_US)
        dio(1)  # stop
        sleep_us(EDGE_US)
        return acknowledged

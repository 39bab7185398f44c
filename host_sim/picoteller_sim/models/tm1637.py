"""Models a TM1637 7-segment display, edge by edge on its CLK and DIO lines.

The common module has a 10 nF capacitor on each line. So a line that is released, rather than driven
high, takes RISE_US to rise, and a clock edge before then spoils the transfer.
"""

from collections.abc import Callable, Sequence

from picoteller_sim.models.power_state_times import Meter

RISE_US = 100
MIN_PULSE_US = 1
GRIDS = 6
DOT = 0x80
# The LEDs' duty cycle at each brightness, in sixteenths. docs/performance.md explains the currents.
PULSES = (1, 2, 4, 10, 11, 12, 13, 14)
CURRENTS_MA = {"dark": 5.0} | {f"brightness {at}": 5.0 + 4 * each for at, each in enumerate(PULSES)}


class Tm1637:
    def __init__(
        self, now_us: Callable[[], int], order: Sequence[int], colon: bool = False
    ) -> None:
        """`order` has each digit's address in the chip (its "grid"), from left to right."""
        self.meter = Meter(now_us, CURRENTS_MA)
        # A module with a colon has no dots: the second digit's dot is wired to the colon.
        self._wired = [0xFF if at == 1 or not colon else 0xFF ^ DOT for at in range(len(order))]
        self._now_us = now_us
        self._order = order
        self.digits = len(order)
        self.changes = 0
        self.last_write_us = 0  # when a byte last changed what is shown
        self._clk = self._dio = 1
        self._clk_edge_us = self._clk_risen_us = self._dio_risen_us = now_us() - MIN_PULSE_US
        self.reset()

    def reset(self) -> None:
        self.lit = False
        self.meter.enter("dark")
        self.pulls_dio_low = False
        self._grids = bytearray(b"\x49" * GRIDS)
        self._auto_increment = True
        self._grid: int | None = None
        self._bits: int | None = None  # bits of this byte received so far; None between transfers
        self._byte = 0
        self.changes += 1

    def frame(self) -> bytes:
        digits = zip(self._order, self._wired, strict=True)
        return bytes(self._grids[grid] & wired if self.lit else 0 for grid, wired in digits)

    def set_lines(self, clk: int | None, dio: int | None) -> None:
        """Sets what the Pico does to each line: drives it to 0 or 1, or releases it (None)."""
        now_us = self._now_us()
        level = int(clk != 0)
        if level != self._clk:
            too_soon = max(self._clk_edge_us + MIN_PULSE_US, self._clk_risen_us, self._dio_risen_us)
            if now_us < too_soon:
                self._bits, self.pulls_dio_low = None, False
            self._clk, self._clk_edge_us = level, now_us
            self._clk_risen_us = now_us + RISE_US if clk is None else 0
            self._clock_edge()
        level = int(dio != 0 and not self.pulls_dio_low)
        if dio is not None or not level:
            self._dio_risen_us = 0
        elif not self._dio:
            self._dio_risen_us = now_us + RISE_US
        if level != self._dio:
            self._dio = level
            if self._clk:  # DIO moving while CLK is high is a start or a stop.
                self._bits, self._byte, self._grid = None if level else 0, 0, None

    def _clock_edge(self) -> None:
        if self._bits is None:
            return
        if self._clk:
            self._byte |= self._dio << self._bits
            self._bits += 1
        elif self._bits == 8:
            self.pulls_dio_low = True
            before = self.frame()
            self._take(self._byte)
            if self.frame() != before:
                self.changes += 1
                self.last_write_us = self._now_us()
        elif self._bits == 9:
            self.pulls_dio_low = False
            self._bits = self._byte = 0

    def _take(self, byte: int) -> None:
        if self._grid is not None:
            if self._grid < GRIDS:
                self._grids[self._grid] = byte
            self._grid += self._auto_increment
        elif byte & 0xC0 == 0x40:
            self._auto_increment = not byte & 0x04
        elif byte & 0xC0 == 0x80:
            self.lit = bool(byte & 0x08)
            self.meter.enter(f"brightness {byte & 7}" if self.lit else "dark")
        elif byte & 0xC0 == 0xC0:
            self._grid = byte & 0x07

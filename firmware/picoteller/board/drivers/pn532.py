"""Drives a PN532 card reader, and resets the chip after a fault.

The commands come from scripts: the generators in pn532_scripts.py. Each call of `poll` runs a short
slice of a script. One whole search for cards, called a round, takes several calls.
"""

from picoteller.board.description import ReaderWiring
from picoteller.board.drivers.pn532_link import BROKEN, Link
from picoteller.board.drivers.pn532_scripts import (
    CRYSTAL_US,
    GET_VERSION,
    NORMAL_MODE,
    SETTLE_US,
    Rounds,
    Script,
    power_down,
    start,
)
from picoteller.board.drivers.reader_base import (
    ANSWERS,
    IGNORES_RESET,
    NOT_ON_SPI,
    TO_3V3,
    TO_GND,
    Diagnosis,
    Reader,
)
from picoteller.input.poll_results import GARBLED, NO_CARD, Reading
from picoteller.ports import Clock, Machine

SLICE_US = 3000  # the longest that one poll runs before it returns, so that keys are handled
SHORT_WAIT_US = 1000
RESET_US = 5000
# The wait between a reset and the first command, after 0, 1 and 2 faults in a row. The chip itself
# needs 2 ms, but some modules need far more. A third fault marks the reader as failed.
START_US = (2100, 30_000, 250_000)
RESET_IF_QUIET_MS = 4000  # A reader can stop seeing cards with no error, so an idle one is reset.


class Pn532(Reader):
    def __init__(self, machine: "Machine", clock: "Clock", wiring: "ReaderWiring") -> None:
        self._link = Link(machine, clock, wiring)
        self._rounds = Rounds(self._link)
        self._clock = clock
        self._pins = wiring.pins
        self._script: Script | None = None
        self._faults = 0
        self._last: Reading = NO_CARD
        self._began_ms = -1  # when the present round of polling began, or -1 between rounds
        self._reset_ms = 0

    def sleep(self) -> None:
        """Powers the chip down. If that fails, holds it in reset, which can draw more current."""
        self._link.set_running(self._finish(power_down(self._link)))
        self._script = None
        self.due_ms = 0

    def poll(self, now_ms: int, interval_ms: int) -> "Reading | None":
        if now_ms < self.due_ms:
            return None
        if self._began_ms < 0:
            self._began_ms = now_ms
        wait_us = self._work(self._script or self._restart(now_ms))
        if wait_us == BROKEN:
            return self._fault(now_ms)
        if not wait_us:
            return self._end_round(now_ms, interval_ms)
        self.due_ms = now_ms + wait_us // 1000
        return None

    def diagnose(self) -> Diagnosis:
        link, pins = self._link, self._pins
        link.open_bus()
        works = self._finish(self._ask_version())
        version, floats = link.first_byte(), link.miso_floats()
        ignores_reset = works and "rst" in pins and self._finish(self._ask_in_reset())
        self.sleep()

        reset = [("RSTPDN", pins["rst"])] if "rst" in pins else []
        if ignores_reset:
            return Diagnosis(IGNORES_RESET, version, *reset)
        if works:
            return Diagnosis(ANSWERS, version)
        supply = [("VCC", TO_3V3), ("GND", TO_GND), ("SS", pins["cs"])]
        bus = [(name.upper(), pins[name]) for name in ("mosi", "miso", "sck")]
        return Diagnosis(NOT_ON_SPI, 0, *((supply + bus if floats else bus + supply) + reset))

    def _ask_version(self) -> "Script":
        self._link.set_running(False)
        yield RESET_US
        yield from start(self._link, START_US[-1])
        yield GET_VERSION

    def _ask_in_reset(self) -> "Script":
        self._link.set_running(False)
        self._link.wake()
        yield CRYSTAL_US
        yield NORMAL_MODE

    def _begin(self, step: bytes | int) -> None:
        if isinstance(step, int):
            self._link.pause(step)
        else:
            self._link.send(step)

    def _finish(self, script: "Script") -> bool:
        for step in script:
            self._begin(step)
            while wait_us := self._link.wait_us():
                if wait_us == BROKEN:
                    return False
                self._clock.sleep_us(wait_us)
        return True

    def _work(self, script: "Script") -> int:
        """Runs one slice. Returns the microseconds to wait, BROKEN, or 0 if a round has ended."""
        clock = self._clock
        began = clock.ticks_us()
        while clock.ticks_diff(clock.ticks_us(), began) < SLICE_US:
            wait_us = self._link.wait_us()
            if wait_us == BROKEN or wait_us >= SHORT_WAIT_US:
                return wait_us
            if wait_us:
                clock.sleep_us(wait_us)
            elif step := next(script):
                self._begin(step)
            else:
                return 0
        return 1

    def _end_round(self, now_ms: int, interval_ms: int) -> "Reading":
        reading = self._rounds.reading
        self._link.pause(SETTLE_US)
        self._faults = 0
        self.ok = True
        # A card that is just arriving often garbles its first reply: look again at once.
        hurry = reading == GARBLED and self._last != GARBLED
        self.due_ms = now_ms if hurry else self._began_ms + interval_ms
        self._began_ms = -1
        if reading not in (NO_CARD, GARBLED):
            self._reset_ms = now_ms + RESET_IF_QUIET_MS
        elif now_ms >= self._reset_ms:
            self._restart(now_ms)
        self._last = reading
        return reading

    def _restart(self, now_ms: int) -> "Script":
        self._link.open_bus()
        self._link.set_running(False)
        self._link.pause(RESET_US)
        self._reset_ms = now_ms + RESET_IF_QUIET_MS
        self._script = self._rounds.script(START_US[min(self._faults, len(START_US) - 1)])
        return self._script

    def _fault(self, now_ms: int) -> int | None:
        self._faults += 1
        self._restart(now_ms)
        if self._faults < len(START_US):
            return None
        self.ok = False
        return NO_CARD  # Otherwise the last card would seem to stay on the reader for ever.

"""Builds the drivers that a board description names. A missing chip raises no exception here."""

from picoteller.board.description import Board, DisplayWiring
from picoteller.board.drivers.battery import Battery
from picoteller.board.drivers.buzzer import Buzzer
from picoteller.board.drivers.display_base import Display
from picoteller.board.drivers.key_scanner import KeyScanner
from picoteller.board.drivers.naps_and_watchdog import DOZE_MS, Power
from picoteller.board.drivers.rc522 import Rc522
from picoteller.board.drivers.reader_base import Reader
from picoteller.ports import Clock, Machine

# The longest wait when naps (`machine.lightsleep`) are not allowed, such as on USB power. It is
# short so that requests over USB are answered promptly.
AWAKE_IDLE_MS = 16


def _display(machine: "Machine", clock: "Clock", wiring: "DisplayWiring") -> "Display":
    # Drivers that only some boards need are imported on demand, to save heap on the others.
    if wiring.kind == "tm1637":
        from picoteller.board.drivers.tm1637 import Tm1637

        return Tm1637(machine, clock, wiring)
    from picoteller.board.drivers.oled import Oled

    return Oled(machine, wiring)


class Hardware:
    def __init__(self, board: "Board", machine: "Machine", clock: "Clock") -> None:
        self.board = board
        self.machine = machine
        self.clock = clock
        self.latch = None
        if board.latch is not None:
            from picoteller.board.drivers.latch import Latch

            self.latch = Latch(machine, clock, board.latch)
        self.buzzer = Buzzer(machine, board.buzzer)
        # Create `Power` before the reader and the display, since it sets their buses' clock.
        self.power = Power(machine, clock, board, self.buzzer)
        self.keys = KeyScanner(machine, clock, board)
        if board.reader.kind == "pn532":
            from picoteller.board.drivers.pn532 import Pn532

            self.reader: Reader = Pn532(machine, clock, board.reader)
        else:
            rest, key_waits = self.power.rest_in_poll, self.keys.has_moved
            self.reader = Rc522(machine, clock, board.reader, rest, key_waits)
        self.display = _display(machine, clock, board.display)
        self.battery = Battery(machine, clock, board.battery, board.has_radio)
        self.feed = self.power.feed  # The loop feeds the watchdog at every step, awake or asleep.

    def idle(self, ms: int, look_ms: int) -> None:
        """Waits up to `ms` between two steps of the loop. A key ends the wait within `look_ms`."""
        if self.power.may_nap(min(ms, AWAKE_IDLE_MS)):
            self.keys.wait(ms, look_ms, self.machine.lightsleep)
        else:
            self.keys.wait(min(ms, AWAKE_IDLE_MS), look_ms, self.clock.sleep_ms)

    def sleep(self) -> None:
        self.keys.watch(None)
        if self.latch:
            self.latch.sleep()
        self.buzzer.tone(0)
        self.reader.sleep()
        self.display.sleep()

    def doze(self, naps: int = 1) -> int:
        """Takes this many naps, or fewer if a key goes down. Returns the keys that are down."""
        if self.latch:
            self.latch.doze()
        self.power.doze(naps, self._nap_for)
        return self.keys.glance()

    def _nap_for(self, ms: int) -> None:
        self.keys.doze(ms, DOZE_MS, self.machine.lightsleep)

    def wake(self) -> None:
        """Holds the power on. The reader and the display wake by themselves at their next use."""
        if self.latch:
            self.latch.hold()

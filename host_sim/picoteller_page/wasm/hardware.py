"""In-memory stand-ins for the keys, reader, display and buzzer, for firmware in the browser."""

from picoteller.board.description import Board
from picoteller.board.drivers.battery import Battery
from picoteller.board.drivers.display_base import Display
from picoteller.board.drivers.naps_and_watchdog import DOZE_MS
from picoteller.board.drivers.reader_base import ANSWERS, Diagnosis, Reader
from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller.input.poll_results import Reading, reading_of
from picoteller.input.simulated_keys import SimulatedKeys
from picoteller.ports import Clock


class PageKeys(SimulatedKeys):
    def __init__(self, has_digits: bool) -> None:
        super().__init__((1 << len(KEY_NAMES)) - (1 if has_digits else 1 << GO))

    def set(self, name: str, down: bool) -> None:
        bit = 1 << KEY_NAMES.index(name)
        self.down = self.down | bit if down else self.down & ~bit


class PageReader(Reader):
    def __init__(self, cards: list[bytes]) -> None:
        self._cards = cards

    def poll(self, now_ms: int, interval_ms: int) -> "Reading":
        self.due_ms = now_ms + interval_ms
        return reading_of(self._cards)

    def sleep(self) -> None:
        self.due_ms = 0

    def diagnose(self) -> Diagnosis:
        return Diagnosis(ANSWERS, 0)


class PageDisplay(Display):
    @property
    def frame(self) -> bytes:
        """The picture's bytes, or b"" while the display is dark."""
        return bytes(self._frame)

    def _update(self, check: bool) -> None:
        pass

    def blink(self) -> bool:
        return True


class PageBuzzer:
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self.tones: list[tuple[int, int]] = []

    def tone(self, hz: int) -> None:
        self.tones.append((self._clock.ticks_ms(), hz))


class PageHardware:
    """Stands in for the firmware's Hardware. `cards` lists the IDs of the cards on the reader."""

    def __init__(self, board: "Board", clock: "Clock", cards: list[bytes]) -> None:
        self.board = board
        self.clock = clock
        self.latch = None
        self.keys = PageKeys(board.keys.kind == "keypad")
        self.reader = PageReader(cards)
        self.display = PageDisplay()
        self.buzzer = PageBuzzer(clock)
        self.battery = Battery(None, clock, None, False)  # type: ignore[arg-type]

    def sleep(self) -> None:
        self.buzzer.tone(0)
        self.reader.sleep()
        self.display.sleep()

    def doze(self, naps: int = 1) -> int:
        """Sleeps once and reads the keys. Sleeping `naps` times would block the browser."""
        self.clock.sleep_ms(DOZE_MS)
        return self.keys.glance()

    def feed(self) -> None:
        """Does nothing, since the browser has no watchdog to feed."""

    def wake(self) -> None:
        """Does nothing, since the display and the reader wake when they are next used."""

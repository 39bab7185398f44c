"""Simulated keys, pressed by a program: a test over USB, or the simulator's web page."""

from picoteller.input.key_queue import KeyQueue
from picoteller.typing_shim import Callable


class SimulatedKeys:
    """Replaces the key driver, KeyScanner. `mask` has a bit for each key that the unit has."""

    def __init__(self, mask: int) -> None:
        self.mask = mask
        self.down = 0
        self._queue: KeyQueue | None = None

    def hold(self, down: int) -> None:
        self.down = down

    def watch(self, queue: "KeyQueue | None") -> None:
        self._queue = queue
        if queue:
            queue.clear(self.down)

    def scan(self) -> int:
        if self._queue:
            self._queue.add(self.down)
        return self.down

    def glance(self) -> int:
        return self.scan()

    def scan_while_busy(self) -> None:
        """Does nothing, since a program changes these keys only between steps of the loop."""

    def doze(self, ms: int, look_ms: int, sleep: "Callable[[int], None]") -> None:
        """Sleeps only briefly, so that the program that presses the keys can soon run again."""
        sleep(min(ms, look_ms))

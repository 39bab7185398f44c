"""For a test over USB: keys and cards that the computer sets, and a clock that can be paused."""

from picoteller.app.pico_platform import System
from picoteller.board.description import Board
from picoteller.board.drivers.reader_base import Diagnosis, Reader
from picoteller.board.hardware import Hardware
from picoteller.input.poll_results import Reading, reading_of
from picoteller.input.simulated_keys import SimulatedKeys
from picoteller.ports import Clock, Machine

_TICKS_MASK = 0x3FFFFFFF


class InjectedReader(Reader):
    def __init__(self, real: Reader) -> None:
        self._real = real
        self._cards: list[bytes] = []

    def lay(self, cards: list[bytes]) -> None:
        self._cards = cards

    def poll(self, now_ms: int, interval_ms: int) -> "Reading | None":
        if now_ms < self.due_ms:
            return None
        self.due_ms = now_ms + interval_ms
        return reading_of(self._cards)

    def sleep(self) -> None:
        self._real.sleep()

    def diagnose(self) -> "Diagnosis":
        return self._real.diagnose()


class InjectedHardware(Hardware):
    keys: SimulatedKeys  # type: ignore[assignment]
    reader: InjectedReader

    def __init__(self, board: "Board", machine: "Machine", clock: "Clock") -> None:
        super().__init__(board, machine, clock)
        self.keys = SimulatedKeys(self.keys.mask)
        self.reader = InjectedReader(self.reader)


class PausingClock:
    """A clock that stops between the computer's requests, so USB delays do not lengthen a press."""

    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._paused_at = clock.ticks_ms()
        self._skipped_ms = 0
        self.ticks_us = clock.ticks_us
        self.ticks_diff = clock.ticks_diff
        self.sleep_ms = clock.sleep_ms
        self.sleep_us = clock.sleep_us

    def ticks_ms(self) -> int:
        return (self._clock.ticks_ms() - self._skipped_ms) & _TICKS_MASK

    def pause(self) -> None:
        self._paused_at = self._clock.ticks_ms()

    def resume(self) -> None:
        self._skipped_ms += self._clock.ticks_diff(self._clock.ticks_ms(), self._paused_at)


class InjectedHost:
    """Replaces `System` during a test."""

    def __init__(self, system: "System", board: "Board") -> None:
        self.parts = InjectedHardware(board, system.machine, system.clock)
        self.clock = PausingClock(system.clock)
        self.files, self.heap, self.blocks = system.files, system.heap, system.blocks
        self.traceback, self.switch_off = system.traceback, system.switch_off

    def hardware(self, board: "Board") -> Hardware:
        return self.parts

    def take_hang(self) -> int:
        return 0

"""Runs the simulated unit's clock in step with real time, and feeds it the page's input in order.

Each input is a move: a generator that presses keys, places cards and yields the milliseconds to
pause before its next step. An instant click thus becomes a press or tap long enough for the unit
to notice. While more input is queued, the pauses are fast-forwarded so that the display keeps up.
"""

from picoteller.typing_shim import Callable, Iterator, TypeAlias

Move: TypeAlias = "Iterator[tuple[int, bool]]"

IN_REAL_TIME = False  # A move yields (pause in ms, IN_REAL_TIME or HURRY).
HURRY = True  # The pause is fast-forwarded, even if no input is queued.

# One tick counts at most this much real time. Otherwise, if the computer stalled while a key was
# down, the unit would take a click for a long press.
LONGEST_TICK_MS = 100
# One tick fast-forwards at most this far. The desktop simulator's web server also runs this code,
# and cannot answer requests or stop for Ctrl-C during a tick.
LONGEST_HURRY_MS = 4000
# If the unit's clock has run ahead, it is stopped until real time catches up, so that a timed game
# does not end early. The stop begins after this long with no input, so that any tune can finish.
QUIET_MS = 4000


class Pacer:
    def __init__(self, run_ms: "Callable[[int], None]") -> None:
        self._run_ms = run_ms
        self._moves: list[Move] = []  # The first one may be partly played.
        self._pause_ms = 0
        self._hurried = False
        self._ahead_ms = 0
        self._quiet_ms = 0

    @property
    def backlog(self) -> int:
        return len(self._moves)

    def add(self, move: "Move") -> None:
        self._moves.append(move)
        self._quiet_ms = 0

    def note_hurry(self, ms: int) -> None:
        """Notes that the unit's clock ran `ms` ahead of real time."""
        self._ahead_ms += ms

    def forget_hurry(self) -> None:
        self._ahead_ms = 0

    def clear(self) -> None:
        self._moves.clear()
        self._pause_ms = 0

    def tick(self, real_ms: int) -> None:
        real_ms = min(real_ms, LONGEST_TICK_MS)
        self._quiet_ms += real_ms
        if self._quiet_ms > QUIET_MS:
            skipped_ms = min(real_ms, self._ahead_ms)
            self._ahead_ms -= skipped_ms
            real_ms -= skipped_ms
        while real_ms:
            real_ms -= self._pass(min(real_ms, self._pause_ms or real_ms))
            if real_ms:
                self._play_to_next_pause()
        spare_ms = LONGEST_HURRY_MS
        self._play_to_next_pause()
        while spare_ms and self._pause_ms and (self._hurried or self.backlog > 1):
            spare_ms -= self._pass(min(spare_ms, self._pause_ms))
            self._play_to_next_pause()

    def _pass(self, ms: int) -> int:
        self._run_ms(ms)
        self._pause_ms = max(0, self._pause_ms - ms)
        return ms

    def _play_to_next_pause(self) -> None:
        while self._moves and not self._pause_ms:
            pause = next(self._moves[0], None)
            if pause is None:
                self._moves.pop(0)
            else:
                self._pause_ms, self._hurried = max(0, pause[0]), pause[1]

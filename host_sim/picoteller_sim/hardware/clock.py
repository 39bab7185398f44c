"""Virtual time, which passes only in sleeps and bus transfers, so that runs repeat exactly."""

import heapq

from picoteller.typing_shim import Callable

TICKS_PERIOD = 2**30


class VirtualClock:
    """Stands in for the `time` module, and adds alarms. Its ticks wrap as they do on the board."""

    def __init__(self, now_us: int = 0) -> None:
        self.now_us = now_us
        self._alarms: list[tuple[int, int, Callable[[], object]]] = []
        self._order = 0

    def call_at(self, us: int, action: "Callable[[], object]") -> None:
        """Runs `action` when time reaches `us`, even in the middle of a sleep or a transfer."""
        self._order += 1
        heapq.heappush(self._alarms, (us, self._order, action))

    def advance_us(self, us: int) -> None:
        end_us = self.now_us + us
        alarms = self._alarms
        while alarms and alarms[0][0] <= end_us:
            due_us, _, action = heapq.heappop(alarms)
            self.now_us = max(self.now_us, due_us)
            action()
        if end_us > self.now_us:
            self.now_us = end_us

    def ticks_ms(self) -> int:
        return self.now_us // 1000 % TICKS_PERIOD

    def ticks_us(self) -> int:
        return self.now_us % TICKS_PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    def sleep_ms(self, ms: int) -> None:
        self.advance_us(ms * 1000)

    def sleep_us(self, us: int) -> None:
        self.advance_us(us)

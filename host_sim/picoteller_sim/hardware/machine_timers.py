"""Stands in for `machine.Timer`, and delays its interrupt whenever a real Pico would.

As on a Pico, a timer that is due wakes the chip from a lightsleep, but cannot interrupt a flash
write or erase. A timer that was delayed fires one time for each period that it missed.
"""

from collections.abc import Callable

from picoteller_sim.hardware.clock import VirtualClock


class Timers:
    def __init__(self, clock: VirtualClock, mcu_is_running: Callable[[], bool]) -> None:
        self.clock = clock
        self.running: list[Timer] = []
        self._mcu_is_running = mcu_is_running
        self._held_up = False

    def __call__(self) -> "Timer":
        return Timer(self)

    def us_until_next(self, limit_us: int) -> int:
        for timer in self.running:
            limit_us = min(limit_us, max(0, timer.due_us - self.clock.now_us))
        return limit_us

    def spend_with_interrupts_off(self, us: int, then: Callable[[], None] | None = None) -> None:
        self._held_up = True
        try:
            self.clock.advance_us(us)
        finally:
            self._held_up = False
        if then:
            then()
        self.fire_those_due()

    def fire_those_due(self) -> None:
        if self._held_up or not self.running or not self._mcu_is_running():
            return
        self._held_up = True
        try:
            for timer in self.running.copy():
                while timer in self.running and timer.due_us <= self.clock.now_us:
                    timer.fire()
        finally:
            self._held_up = False


class Timer:
    due_us: int

    def __init__(self, timers: Timers) -> None:
        self._timers = timers

    def init(self, *, period: int, callback: Callable[[object], None], hard: bool = False) -> None:
        """Starts a periodic timer. `hard` (hard IRQ) is ignored: simulated code takes no time."""
        self.deinit()
        self._period_us, self._callback = period * 1000, callback
        self._timers.running.append(self)
        self._schedule(self._timers.clock.now_us)

    def deinit(self) -> None:
        if self in self._timers.running:
            self._timers.running.remove(self)

    def fire(self) -> None:
        self._schedule(self.due_us)
        self._callback(self)

    def _schedule(self, from_us: int) -> None:
        self.due_us = from_us + self._period_us
        self._timers.clock.call_at(self.due_us, self._timers.fire_those_due)

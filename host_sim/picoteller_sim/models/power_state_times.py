"""Adds up a part's time in each of its power states, for the estimates of battery life."""

from collections import Counter
from collections.abc import Callable, Mapping


class Meter:
    def __init__(self, now_us: Callable[[], int], currents_ma: Mapping[str, float]) -> None:
        self._now_us = now_us
        self.currents_ma = currents_ma
        self.state = next(iter(currents_ma))
        self._since_us = now_us()
        self._earlier_us = dict.fromkeys(currents_ma, 0)

    def enter(self, state: str) -> None:
        if state != self.state:
            now_us = self._now_us()
            self._earlier_us[self.state] += now_us - self._since_us
            self.state, self._since_us = state, now_us

    def times_us(self) -> Counter[str]:
        times_us = Counter(self._earlier_us)
        times_us[self.state] += self._now_us() - self._since_us
        return times_us

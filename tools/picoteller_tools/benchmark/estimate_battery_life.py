"""Estimates battery life from the time that each part spends in each of its power states."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from picoteller.board.drivers.latch import OFF_AFTER_MS
from picoteller_sim.models.power_state_times import Meter

CELLS_MAH = 2000  # what three alkaline AA cells deliver before the unit reports them empty
SHELF_LIFE_DAYS = 5 * 365


class Drain:
    """Measures the electric current that the unit's parts draw inside `with watching()` blocks."""

    def __init__(self, meters: Mapping[str, Meter]) -> None:
        self._meters = meters
        self._times_us: dict[str, Counter[str]] = {part: Counter() for part in meters}

    @contextmanager
    def watching(self) -> Iterator[None]:
        before = {part: meter.times_us() for part, meter in self._meters.items()}
        yield
        for part, meter in self._meters.items():
            self._times_us[part] += meter.times_us() - before[part]

    def share(self, part: str, state: str) -> float:
        return self._times_us[part][state] / self._times_us[part].total()

    def mean_ma(self, part: str) -> float:
        currents_ma = self._meters[part].currents_ma
        return sum(self.share(part, state) * ma for state, ma in currents_ma.items())

    def hours(self) -> float:
        return CELLS_MAH / sum(map(self.mean_ma, self._meters))

    def days_forgotten(self) -> float:
        """Returns how many days the batteries last if the unit is left asleep."""
        latch = self._meters.get("latch")
        if not latch:
            return self.hours() / 24
        # The power latch switches the unit off after OFF_AFTER_MS. Then only the latch draws power.
        left_mah = CELLS_MAH * (1 - OFF_AFTER_MS / 3_600_000 / self.hours())
        return min(left_mah / latch.currents_ma["off"] / 24, SHELF_LIFE_DAYS)

"""The measurements that `picoteller bench` reports, with the limit and the aim for each."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from picoteller_tools.benchmark.stopwatch import Timing


class Figure(NamedTuple):
    value: float
    floor: float | None = None  # the best value that the hardware allows


class Budget(NamedTuple):
    limit: float  # the worst value that a release may have
    aim: float  # the better value that we work towards

    def holds(self, value: float) -> bool:
        return value >= self.limit if self.aim > self.limit else value <= self.limit


# The budgets are for the pico-oled board, and times are as measured in the emulator.
BUDGETS = {
    "card_to_balance_p95_ms": Budget(70, 50),
    "card_to_balance_idle_p95_ms": Budget(125, 100),
    "key_to_display_p95_ms": Budget(20, 12),
    "confirm_to_saved_mean_ms": Budget(45, 30),
    "slowest_answer_ms": Budget(200, 100),
    "presses_lost": Budget(0, 0),
    "boot_ms": Budget(1000, 500),
    "wake_ms": Budget(250, 160),
    "erases_per_payment": Budget(0.2, 0.1),
    "heap_free_bytes": Budget(90_000, 140_000),
    "heap_growth_bytes": Budget(1024, 0),
    "field_duty_in_use": Budget(0.25, 0.18),
    "field_duty_idle": Budget(0.10, 0.06),
    "cpu_duty_asleep": Budget(0.01, 0.003),
    "battery_playing_estimate_hours": Budget(70, 100),
}


def p95(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(0.95 * len(ordered)) - 1]


def summary(statistic: Callable[[Iterable[float]], float], timings: Sequence[Timing]) -> Figure:
    value, floor = (round(statistic(column), 1) for column in zip(*timings, strict=True))
    return Figure(value, floor)


def report(figures: dict[str, Figure]) -> str:
    rows = [["", "measured", "floor", "budget", "aim", ""]]
    for key, (value, floor) in figures.items():
        budget = BUDGETS.get(key)
        numbers = (value, floor, *(budget or (None, None)))
        cells = ["" if number is None else f"{number:g}" for number in numbers]
        verdict = "OVER BUDGET" if budget and not budget.holds(value) else ""
        rows.append([key, *cells, verdict])
    width = max(map(len, figures))
    return "\n".join(
        f"{key:{width}}{''.join(f'{cell:>10}' for cell in cells)}  {verdict}".rstrip()
        for key, *cells, verdict in rows
    )

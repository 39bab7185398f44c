"""The arithmetic behind the bench's figures and its verdicts."""

from picoteller_sim.hardware.clock import VirtualClock
from picoteller_sim.models.power_state_times import Meter
from picoteller_tools.benchmark.budgets import Figure, p95, report, summary
from picoteller_tools.benchmark.doc_table import with_column
from picoteller_tools.benchmark.estimate_battery_life import Drain
from picoteller_tools.benchmark.stopwatch import Timing
from support.breadboard import Breadboard


def test_the_95th_percentile_is_a_sample_that_one_in_twenty_exceed():
    assert p95(range(100, 0, -1)) == 95
    assert p95([7, 3]) == 7


def test_a_floor_takes_the_same_statistic_as_its_figure():
    assert summary(max, [Timing(30.04, 5), Timing(20, 9)]) == (30.0, 9)


def test_a_budget_is_an_upper_limit_except_for_free_heap():
    def verdicts(boot_ms, free_bytes):
        lines = report({"boot_ms": Figure(boot_ms), "heap_free_bytes": Figure(free_bytes)})
        return ["OVER BUDGET" in line for line in lines.splitlines()[1:]]

    assert verdicts(1000, 90_000) == [False, False]
    assert verdicts(1000.1, 89_999) == [True, True]


def test_battery_life_follows_the_time_in_each_state_while_it_is_watched():
    clock = VirtualClock()
    chip = Meter(lambda: clock.now_us, {"awake": 30, "nap": 2})
    drain = Drain({"chip": chip, "lamp": Meter(lambda: clock.now_us, {"on": 1})})
    for state, ms in (("awake", 10), ("nap", 30)):
        clock.sleep_ms(500)
        chip.enter(state)
        with drain.watching():
            clock.sleep_ms(ms)
    assert (drain.mean_ma("chip"), drain.hours()) == (9, 200)


def test_with_a_latch_the_cells_own_shelf_life_is_the_limit():
    def days(name):
        board = Breadboard(name)
        drain = Drain(board.circuit.meters)
        with drain.watching():
            board.clock.sleep_ms(1)
        return drain.days_forgotten()

    assert days("pico-oled") < 30 and days("handheld") == 1825


def test_a_run_fills_its_own_column_of_the_manuals_table():
    page = "| `boot_ms` | 1 | 2 | 3 | 4 | 5 | 1,000 |\n\n| `boot_ms` | What is measured |"
    filled = with_column(page, "classic", {"boot_ms": Figure(1234.5, 25), "other": Figure(7)})
    assert filled == page.replace("| 2 | 3 | 4 | 5 |", "| 1,234.5 | 3 | 4 | 25 |")

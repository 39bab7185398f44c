"""Runs the benchmarks on the emulated unit."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from statistics import fmean

from tqdm import tqdm

from picoteller.board.description import Board
from picoteller.rules.edition import Edition
from picoteller_host.flash.chip import BLOCK_BYTES, Flash
from picoteller_host.flash.filesystem import LittleFiles
from picoteller_sim.emu.fast_forward import wait_ms
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico, require_plain_pico, unpack_uf2
from picoteller_sim.targets.emulated import crash_record
from picoteller_tools.benchmark.budgets import BUDGETS, Figure, p95, summary
from picoteller_tools.benchmark.errors import BenchError
from picoteller_tools.benchmark.estimate_battery_life import Drain
from picoteller_tools.benchmark.lost_presses import lost_in_lists, lost_in_payments
from picoteller_tools.benchmark.players import AFTER_PAYMENT, GUARD_MS, REQUEST_MS, Players
from picoteller_tools.benchmark.prepare_used_flash import CARDS, SimulatedGames
from picoteller_tools.benchmark.stopwatch import Stopwatch, Timing, saved_ledger
from picoteller_tools.benchmark.time_keys_on_emulator import Twin
from picoteller_tools.benchmark.visit_screens import end_and_begin, open_hardware_test, tour
from picoteller_tools.bundle.compile_firmware import trace_to_source
from picoteller_tools.uf2.preinstalled_for_emulator import preinstalled_uf2

PAYMENTS = 120
STORED_PAYMENTS = 5000
FLAT_AFTER_PAYMENTS = (0, 5000, 50_000)
HURRIED_PAYMENTS = 60
IDLE_TAPS = 40
WAKES = 10
# Free heap falls and rises in a cycle, as the journal of recent payments fills and is emptied.
# So heap growth is measured from the lowest free heap over this many payments.
HEAP_CYCLE_PAYMENTS = 20

BOOT_WATCH_MS = 3000
QUIET_MS = 61_000
ASLEEP_MS = 302_000
DUTY_WATCH_MS = 20_000
ANY_PHASE = (0, 1000)  # a random pause's range in ms, so inputs fall anywhere in a polling cycle

_progress = partial(tqdm, leave=False, disable=None)  # shows a bar only on a terminal


class Bench:
    def __init__(self, board: Board, edition: Edition, language: str) -> None:
        require_plain_pico(board)
        self._board, self._edition = board, edition
        self._uf2 = preinstalled_uf2(board, edition, language)
        self._gauge = HeapGauge(board, self._uf2)
        self._games = SimulatedGames(board, edition, unpack_uf2(self._uf2)[1])

    def budgets(self) -> dict[str, Figure]:
        players, first_boot = self._boot(self._games.game_in_progress())
        pico = players.pico
        playing, idle, asleep = (Drain(pico.circuit.meters) for _ in range(3))
        with playing.watching():
            boots = [first_boot, *self._play(players)]
        erases = pico.flash.erases / PAYMENTS
        idle_taps = _idle(players, idle)
        cpu_asleep, wakes = _sleep(players, asleep)
        with self._twin(pico) as toured:
            tour(toured)
            free_bytes = min(*players.free_bytes, toured.lowest_free_bytes)
            open_hardware_test(toured)
        well_used, last_boot = self._boot(self._after(STORED_PAYMENTS))
        with self._twin(well_used.pico) as hurried:
            lost = lost_in_lists(hurried) + lost_in_payments(hurried, HURRIED_PAYMENTS)
        with self._twin(well_used.pico) as ended:
            end_and_begin(ended)
        answers = players.keys + players.confirms + toured.answers + hurried.answers + ended.answers

        def field_duty(drain: Drain, latency_key: str) -> Figure:
            least = (GUARD_MS + REQUEST_MS) / BUDGETS[latency_key].limit
            return Figure(round(drain.share("reader", "field on"), 3), round(least, 3))

        return {
            "card_to_balance_p95_ms": summary(p95, players.cards),
            "card_to_balance_idle_p95_ms": summary(p95, idle_taps),
            "key_to_display_p95_ms": summary(p95, players.keys),
            "confirm_to_saved_mean_ms": summary(fmean, players.confirms),
            "slowest_answer_ms": Figure(*(round(ms, 1) for ms in max(answers))),
            "presses_lost": Figure(lost),
            "boot_ms": summary(max, [*boots, last_boot]),
            "wake_ms": summary(max, wakes),
            "erases_per_payment": Figure(round(erases, 3)),
            "heap_free_bytes": Figure(free_bytes, self._gauge.bare_free_bytes),
            "heap_free_in_hardware_test_bytes": Figure(
                toured.lowest_free_bytes, self._gauge.bare_free_bytes
            ),
            "heap_growth_bytes": Figure(_growth(players.free_bytes), 0),
            "field_duty_in_use": field_duty(playing, "card_to_balance_p95_ms"),
            "field_duty_idle": field_duty(idle, "card_to_balance_idle_p95_ms"),
            "cpu_duty_asleep": Figure(round(cpu_asleep, 4), 0),
            "battery_playing_estimate_hours": Figure(round(playing.hours())),
            "battery_asleep_estimate_days": Figure(round(asleep.days_forgotten())),
            **{
                f"{part}_playing_estimate_ma": Figure(round(playing.mean_ma(part), 1))
                for part in pico.circuit.meters
            },
        }

    def flatness(self) -> dict[str, Figure]:
        """Repeats a few measurements after thousands of payments, to see if they get worse."""
        figures: dict[str, Figure] = {}
        for count in FLAT_AFTER_PAYMENTS:
            flash = self._after(count)
            blocks, free_blocks = LittleFiles(flash.copy()).statvfs("/")[2:4]
            players, first_boot = self._boot(flash)
            boots = [first_boot, *self._play(players)]
            figures |= {
                f"boot_ms_after_{count}": summary(max, boots),
                f"confirm_to_saved_mean_ms_after_{count}": summary(fmean, players.confirms),
                f"heap_free_bytes_after_{count}": Figure(min(players.free_bytes)),
                f"flash_used_bytes_after_{count}": Figure((blocks - free_blocks) * BLOCK_BYTES),
            }
        return dict(sorted(figures.items(), key=lambda item: item[0].rpartition("_")[0]))

    @contextmanager
    def _twin(self, pico: Pico) -> Iterator[Twin]:
        with _refusing_a_crash(pico), Twin(pico, self._edition, self._gauge) as twin:
            yield twin

    def _after(self, payments: int) -> Flash:
        with _progress(desc="simulating", total=payments - self._games.payments) as bar:
            self._games.play_until(payments, bar.update)
        return self._games.game_in_progress()

    def _boot(self, flash: Flash) -> tuple[Players, Timing]:
        pico = Pico(self._board, self._uf2, flash, usb=False)
        watch = Stopwatch(pico)
        watch.watch(BOOT_WATCH_MS)
        return Players(pico, self._edition, self._gauge), watch.until_shown(_first_balance(pico))

    def _play(self, players: Players) -> Iterator[Timing]:
        """Plays a game, and yields boot times at intervals: saved payments affect the boot time."""
        for payment in _progress(range(1, PAYMENTS + 1), "playing"):
            with _refusing_a_crash(players.pico):
                players.play()
            if payment % HEAP_CYCLE_PAYMENTS == 0:
                yield self._boot(players.pico.flash.copy())[1]


@contextmanager
def _refusing_a_crash(pico: Pico) -> Iterator[None]:
    try:
        yield
    finally:
        if record := crash_record(pico.flash).decode(errors="replace"):
            raise BenchError(f"the firmware crashed:\n{trace_to_source(record)}")
        if pico.resets:
            raise BenchError("the unit restarted during the game")


def _idle(players: Players, drain: Drain) -> list[Timing]:
    pico = players.pico
    wait_ms(pico, QUIET_MS)
    with drain.watching():
        pico.run_us(DUTY_WATCH_MS * 1000)
    taps = []
    for tap in _progress(range(IDLE_TAPS), "after quiet minutes"):
        wait_ms(pico, QUIET_MS)
        players.pause(ANY_PHASE)
        taps.append(players.tap(tap % len(CARDS) + 1))
    return taps


def _sleep(players: Players, drain: Drain) -> tuple[float, list[Timing]]:
    pico = players.pico
    busy_ns, wakes = 0.0, []
    for _ in range(WAKES):
        wait_ms(pico, ASLEEP_MS)
        if pico.circuit.display.lit or pico.circuit.reader.field_on:
            raise BenchError("the unit did not fall asleep")
        busy_ns -= pico.cpu.busy_ns
        with drain.watching():
            pico.run_us(DUTY_WATCH_MS * 1000)
        busy_ns += pico.cpu.busy_ns
        players.pause(ANY_PHASE)
        watch = players.press("BANK")
        watch.watch(max(AFTER_PAYMENT))
        wakes.append(watch.until_shown(_first_balance(pico)))
    return busy_ns / (WAKES * DUTY_WATCH_MS * 10**6), wakes


def _first_balance(pico: Pico) -> int:
    return saved_ledger(pico.flash).fields.get(1, 0)


def _growth(free_bytes: list[int]) -> int:
    middle, end = (
        min(free_bytes[at - HEAP_CYCLE_PAYMENTS : at]) for at in (PAYMENTS // 2, PAYMENTS)
    )
    return middle - end

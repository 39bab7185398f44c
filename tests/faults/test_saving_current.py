"""Between polls the parts rest, and nobody at the table can tell."""

import pytest

from picoteller.app.unit import DIM_MS
from picoteller.board.drivers.naps_and_watchdog import WATCHDOG_MS
from picoteller_sim.models.pico_board import NAP
from picoteller_tools.benchmark.estimate_battery_life import Drain
from support.builder import A, B, Workbench


def idle_drain(bench):
    drain = Drain(bench.circuit.meters)
    with drain.watching():
        bench.person.wait(5000)
    return drain


def test_between_polls_the_processor_naps_and_the_reader_is_powered_down():
    drain = idle_drain(Workbench().with_game())
    assert drain.share("pico", NAP) > 0.9
    assert drain.share("reader", "powered down") > 0.65


def test_a_board_file_or_a_charger_keeps_the_processor_awake():
    assert idle_drain(Workbench(naps=False).with_game()).share("pico", NAP) == 0
    on_charger = Workbench()
    on_charger.circuit.plug_in(powered=True, computer=False)
    assert idle_drain(on_charger.with_game()).share("pico", NAP) == 0


def test_no_nap_breaks_a_note():
    heard = []
    for naps in (True, False):
        bench = Workbench(naps=naps).with_game()
        bench.salary(B)
        bench.person.wait(1000)
        heard.append(bench.tones)
    assert heard[0] == heard[1] and len(heard[0]) > 4


@pytest.mark.parametrize("crystal_us", [300, 4000, 40_000])
def test_a_brief_tap_is_read_at_any_phase_however_slow_the_readers_crystal(crystal_us):
    bench = Workbench()
    bench.circuit.reader.crystal_start_us = crystal_us
    bench.with_game()
    for phase_ms in range(0, 80, 3):
        card, player = (A, 1) if phase_ms % 2 else (B, 2)
        bench.person.wait(500 + phase_ms)
        bench.circuit.place_card(card)
        bench.person.wait(100)
        bench.circuit.remove_cards()
        assert bench.target.probe()["current"] == player


def test_a_brief_press_is_heard_at_any_phase():
    bench = Workbench().with_game()
    bench.person.insert(B)
    for phase_ms in range(40):
        bench.person.wait(100 + phase_ms)
        for down in (True, False):
            bench.circuit.set_key("PLUS", down)
            bench.person.wait(20)
    bench.person.press("BANK")
    assert bench.balances() == [20, 58]


@pytest.mark.parametrize(
    ("board", "bright", "dim"), [("pico-oled", 6.7, 5.3), ("pico-7seg", 45, 13)]
)
def test_the_display_dims_when_nobody_acts_and_the_next_card_brightens_it(board, bright, dim):
    bench = Workbench(board).with_game()
    bright_ma = idle_drain(bench).mean_ma("display")
    bench.person.wait(DIM_MS)
    assert bench.circuit.display.lit
    assert (round(bright_ma, 1), round(idle_drain(bench).mean_ma("display"), 1)) == (bright, dim)
    bench.person.tap(A)
    assert idle_drain(bench).mean_ma("display") == bright_ma


def test_the_watchdog_never_expires_in_the_nap_after_a_slow_step():
    bench = Workbench().with_game()
    hardware = bench.target.unit.hardware
    feed, stalls = hardware.feed, list(range(WATCHDOG_MS - 8, WATCHDOG_MS - 1))
    hardware.feed = lambda: (feed(), stalls and bench.target.clock.sleep_ms(stalls.pop(0)))
    bench.person.wait(70_000)
    assert bench.balances() == [20, 18]


def test_a_lifted_card_is_gone_within_400_ms_at_any_phase():
    bench = Workbench().with_game()
    for phase_ms in range(0, 90, 3):
        bench.person.insert(B)
        bench.person.press("GO")
        bench.person.wait(500 + phase_ms)
        bench.person.remove()
        assert bench.target.probe()["current"] == 0

"""Short bench runs: the figures follow what the firmware does, and never what it failed to do."""

import json
from statistics import mean

import pytest
from click.testing import CliRunner

from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import LittleFiles, write_tree
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico, unpack_uf2
from picoteller_tools.benchmark import runs
from picoteller_tools.benchmark.budgets import BUDGETS
from picoteller_tools.benchmark.errors import BenchError
from picoteller_tools.benchmark.players import Players
from picoteller_tools.benchmark.prepare_used_flash import SimulatedGames
from picoteller_tools.cli import main
from support.emu import ON_EMULATOR, built, program_after

pytestmark = ON_EMULATOR

TURNS = 4
# The game itself is played in full, since a few payments give no fair mean or percentile.
SHORT_RUN = {
    "STORED_PAYMENTS": 260,
    "FLAT_AFTER_PAYMENTS": (0, 260),
    "HURRIED_PAYMENTS": 6,
    "IDLE_TAPS": 5,
    "WAKES": 1,
    "DUTY_WATCH_MS": 4000,
}
FEW_PAYMENTS = {"PAYMENTS": 8, "HEAP_CYCLE_PAYMENTS": 4}


def bench(monkeypatch, sizes, *options):
    for name, value in sizes.items():
        monkeypatch.setattr(runs, name, value)
    result = CliRunner().invoke(main, ["bench", "--json", *options])
    assert result.exit_code == 0, result.output or result.exception
    return json.loads(result.stdout)


def test_classic_keeps_every_budget(monkeypatch):
    figures = bench(monkeypatch, SHORT_RUN, "--edition", "classic")
    assert figures.keys() >= BUDGETS.keys()
    assert all(type(value) in (int, float) for value in figures.values())
    assert 0 < figures["heap_free_in_hardware_test_bytes"] < figures["heap_free_bytes"]
    assert all(figures[key] > 0 for key in BUDGETS.keys() - {"presses_lost", "heap_growth_bytes"})
    assert {key: figures[key] for key in BUDGETS if not BUDGETS[key].holds(figures[key])} == {}


def test_flatness_is_measured_on_the_flash_that_the_simulator_left(monkeypatch):
    figures = bench(monkeypatch, SHORT_RUN | FEW_PAYMENTS, "--flatness")
    assert figures["flash_used_bytes_after_260"] > figures["flash_used_bytes_after_0"]
    assert figures["boot_ms_after_260"] == pytest.approx(figures["boot_ms_after_0"], rel=0.25)


def played(addition=""):
    """A few turns on firmware whose main.py begins with these lines."""
    board, uf2 = built()
    edition = load_edition("junior")
    flash = SimulatedGames(board, edition, unpack_uf2(uf2)[1]).game_in_progress()
    write_tree(LittleFiles(flash), program_after(addition))
    players = Players(Pico(board, uf2, flash, usb=False), edition, HeapGauge(board, uf2))
    players.pause((1500, 1500))
    for _ in range(TURNS):
        players.play()
    return players


def test_a_slower_and_fatter_firmware_measures_so():
    plain = played()
    worse = played(
        "import time\nfrom picoteller.store.books import Books\n"
        "ballast = bytes(20_000)\n"
        "save = Books.save\n"
        "Books.save = lambda books: (time.sleep_ms(100), save(books))[1]\n"
    )
    slower_ms = mean(t.ms for t in worse.confirms) - mean(t.ms for t in plain.confirms)
    assert slower_ms == pytest.approx(100, abs=25)
    assert min(plain.free_bytes) - min(worse.free_bytes) == pytest.approx(20_000, abs=2000)
    assert all(0 < timing.floor_ms < timing.ms for timing in plain.cards + plain.confirms)


def test_a_firmware_that_does_not_save_gets_no_figure():
    with pytest.raises(BenchError, match="moved no money"):
        played("from picoteller.store.books import Books\nBooks.save = lambda books: None\n")

"""A long game leaves the chip's heap roomy and whole, and closed screens give theirs back."""

from picoteller.input.gestures import HOLD_MS
from picoteller.store.append_in_place import BLOCK_BYTES
from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import LittleFiles, write_tree
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico, unpack_uf2
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.emulated import crash_record
from picoteller_sim.targets.input_durations import MENU_HOLD_MS
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.benchmark.budgets import BUDGETS
from picoteller_tools.benchmark.prepare_used_flash import (
    AFTER_PAYMENT_MS,
    CARDS,
    SimulatedGames,
    sticker,
)
from picoteller_tools.benchmark.stopwatch import saved_ledger
from picoteller_tools.benchmark.time_keys_on_emulator import Twin
from picoteller_tools.benchmark.visit_screens import CONFIRM_HOLD_MS, tour
from support.emu import ON_EMULATOR, built, program_after
from support.sweep_report import REPORT_EACH_SWEEP, bytes_always_in_one_piece, longest_free_runs

pytestmark = ON_EMULATOR

PAYMENTS = 300
UNDOS = 40
# A payment to everyone and its undo, a trade, a rent, three salaries, a bankruptcy and a sale;
# and two deals, each marked open and then closed.
TOUR_ENTRIES = 9 + 4


def classic_after(payments):
    """Eight players own every deed, and have made these payments since."""
    board, uf2 = built(edition="classic")
    edition = load_edition("classic")
    flash = SimulatedGames(board, edition, unpack_uf2(uf2)[1]).game_in_progress()
    with SimTarget(board, edition, flash) as target:
        person = Person(target)
        person.insert(CARDS[1])
        for _ in range(payments):
            person.press("PLUS")
            person.press("BANK")
            person.wait(AFTER_PAYMENT_MS)
    write_tree(LittleFiles(flash), program_after(REPORT_EACH_SWEEP))
    return Pico(board, uf2, flash), edition, HeapGauge(board, uf2)


def lowest_on_tour(pico, edition, gauge):
    with Twin(pico, edition, gauge) as twin:
        tour(twin)
    return twin.lowest_free_bytes


def test_history_deep_undo_and_property_screens_fit():
    pico, edition, gauge = classic_after(PAYMENTS)
    before = saved_ledger(pico.flash).seq
    with Twin(pico, edition, gauge) as twin:
        person = Person(twin)
        person.hold("BACK", MENU_HOLD_MS)
        person.choose("History")
        person.press("MINUS")  # round to the oldest, which reads them all
        person.press("BACK", 2)
        for _ in range(UNDOS):
            person.press("BACK")
            person.hold("BANK", CONFIRM_HOLD_MS)
    assert saved_ledger(pico.flash).seq == before + UNDOS
    lowest = min(twin.lowest_free_bytes, lowest_on_tour(pico, edition, gauge))
    assert saved_ledger(pico.flash).seq == before + UNDOS + TOUR_ENTRIES
    assert crash_record(pico.flash) == b""
    assert BUDGETS["heap_free_bytes"].holds(lowest)
    assert bytes_always_in_one_piece(pico) > 4 * BLOCK_BYTES


def test_garbage_is_collected_again_before_a_held_bank_confirms():
    pico, edition, gauge = classic_after(1)
    with Twin(pico, edition, gauge) as twin:
        Person(twin).press("BACK")
        assert twin.probe()["screen"] == "Undo"
        twin.set_key("BANK", True)
        twin.run_ms(HOLD_MS // 2)
        half_way = len(longest_free_runs(pico))
        twin.run_ms(HOLD_MS // 2 - 50)
        assert len(longest_free_runs(pico)) == half_way + 1


def test_the_tour_follows_a_chip_that_remembers_where_its_players_landed():
    pico, edition, gauge = classic_after(0)
    with Twin(pico, edition, gauge) as twin:
        person = Person(twin)
        person.tap(CARDS[3])  # whom the tour makes bankrupt
        person.tap(sticker(9))
        person.choose("Pay rent")
    before = saved_ledger(pico.flash).seq
    lowest_on_tour(pico, edition, gauge)
    assert saved_ledger(pico.flash).seq == before + TOUR_ENTRIES


def test_the_menu_and_the_hardware_test_give_their_code_back():
    pico, edition, gauge = classic_after(0)
    with Twin(pico, edition, gauge) as twin:
        person = Person(twin)
        person.tap(CARDS[1])
        before = gauge.free_bytes(pico)
        person.hold("BACK", MENU_HOLD_MS)
        person.choose("Hardware test")
        taken = before - gauge.free_bytes(pico)
        person.hold("BACK", MENU_HOLD_MS)
        person.press("BACK")
        assert twin.probe()["screen"] == "Balance"
    # MicroPython keeps the code's names for good.
    assert before - gauge.free_bytes(pico) < taken / 3

"""The largest legal game goes through every screen with no more heap than a Pico W has."""

from picoteller.rules.edition import MAX_DEEDS
from picoteller.store.books import Books
from picoteller_host.boards import load_board
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico, unpack_uf2
from picoteller_sim.emu.stack_depth import STACK_BYTES, deepest_stack_bytes
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.emulated import crash_record
from picoteller_sim.targets.input_durations import MENU_HOLD_MS
from picoteller_tools.benchmark.prepare_used_flash import CARDS, NEW_GAME_HOLD_MS, sticker
from picoteller_tools.benchmark.time_keys_on_emulator import Twin
from picoteller_tools.benchmark.visit_screens import CONFIRM_HOLD_MS
from picoteller_tools.bundle.compile_firmware import trace_to_source
from picoteller_tools.uf2.preinstalled_for_emulator import preinstalled_uf2
from support.emu import ON_EMULATOR, program_after, sources_after
from support.largest_game import (
    ARCHIVE,
    DEBTOR,
    PICO_W_BALLAST,
    RICH,
    largest_edition,
    other_sticker,
    play_largest_game,
)
from support.sweep_report import REPORT_EACH_SWEEP, bytes_always_in_one_piece

pytestmark = ON_EMULATOR

BOARD = "pico-pn532"  # which has the most code
UNDOS = 15
SCREENS = """
History Undo WhoseTurn DeedActions ListScreen NumberEntry Trade TradeDeeds Everyone Waiting
PlayerList CancelDebt Confirm DeedAuction Standings NewCard Stickers HardwareTest Results GameOver
KeptGames
"""
AS_A_PICO_W = PICO_W_BALLAST + REPORT_EACH_SWEEP


def from_the_menu(person, label):
    person.hold("BACK", MENU_HOLD_MS)
    person.choose(label)


def undo(person):
    person.press("BACK")
    person.hold("BANK", CONFIRM_HOLD_MS)


def go_home(person):
    while len(person.target.unit.screens.screens) > 1:
        if person.target.probe()["screen"] == "Confirm":
            person.hold("BANK", CONFIRM_HOLD_MS)
        else:
            person.press("BACK")


def look_back(person):
    from_the_menu(person, "History")
    person.press("MINUS")  # round to the oldest, which reads them all
    go_home(person)
    for _ in range(UNDOS):
        undo(person)


def take_a_turn(person):
    person.tap(sticker(MAX_DEEDS))
    person.tap(CARDS[RICH])
    person.choose("Correct a figure")
    person.press("BANK")
    go_home(person)
    person.tap(sticker(MAX_DEEDS))
    person.choose("Trade")
    person.tap(CARDS[DEBTOR])
    person.press("BANK")
    go_home(person)
    person.tap(CARDS[RICH])
    person.press("MINUS")
    person.hold("PLAYER", CONFIRM_HOLD_MS)
    person.press("BACK")
    person.press("PLAYER")
    person.tap(CARDS[RICH + 1])


def change_games(person):
    """Each step packs one game of the largest size, or unpacks one, or both."""
    from_the_menu(person, "Resume game")
    person.press("MINUS")
    person.press("BANK")
    person.tap(other_sticker(1, 1))  # which is looked for in every edition
    person.hold("GO", NEW_GAME_HOLD_MS)
    for _ in range(2):
        undo(person)


def visit_settings(person):
    """These are refused while a bankrupt's deeds are auctioned, so they come before that."""
    for label in ("House rules", "Replace card"):
        from_the_menu(person, label)
    person.press("BANK")
    go_home(person)


def go_bankrupt(person):
    person.tap(CARDS[DEBTOR])
    person.press("BANK")
    person.choose("Cancel debt")
    person.press("BACK")
    person.choose("Bankrupt")
    person.hold("BANK", CONFIRM_HOLD_MS)
    person.press("PLUS")
    person.tap(CARDS[RICH])
    person.press("BANK")


def walk_the_menu(person):
    for label in ("Standings", "History", "Edition", "Language"):
        from_the_menu(person, label)
    from_the_menu(person, "Deed stickers")
    from_the_menu(person, "Hardware test")
    person.wait(1000)
    for key in ("GO", "PLUS", "MINUS", "BANK", "PLAYER", "BACK"):
        person.press(key)
    person.wait(500)
    person.tap(CARDS[RICH])
    person.press("BANK", 2)
    from_the_menu(person, "End game")
    person.hold("BANK", CONFIRM_HOLD_MS)
    from_the_menu(person, "Winners")


def test_the_largest_game_fits_a_pico_w(tmp_path):
    board, edition = load_board(BOARD), largest_edition(tmp_path)
    uf2 = preinstalled_uf2(board, edition)
    flash = unpack_uf2(uf2)[1]
    write_tree(LittleFiles(flash), program_after(AS_A_PICO_W))
    play_largest_game(board, edition, flash)
    before = read_tree(LittleFiles(flash.copy()), ARCHIVE)
    pico = Pico(board, uf2, flash)
    seen = set()
    with Twin(pico, edition, HeapGauge(board, uf2)) as twin:
        twin.step_listeners.append(lambda unit: seen.add(type(unit.screens.top).__name__))
        person = Person(twin)
        for part in (
            look_back,
            take_a_turn,
            change_games,
            visit_settings,
            go_bankrupt,
            walk_the_menu,
        ):
            part(person)
            crash = crash_record(flash).decode()
            assert not crash, trace_to_source(crash, sources_after(AS_A_PICO_W))
            assert Books(LittleFiles(flash.copy())).all_fields() == twin.unit.books.all_fields()
    assert seen >= set(SCREENS.split())
    assert read_tree(LittleFiles(flash.copy()), ARCHIVE).keys() - before.keys()
    longest_run = bytes_always_in_one_piece(pico)
    print(f"lowest free {twin.lowest_free_bytes}, of which in one piece {longest_run}")
    print(f"deepest stack {deepest_stack_bytes(pico)}")
    assert deepest_stack_bytes(pico) <= STACK_BYTES * 3 // 4

"""What a ready file's loader does to a unit's files, with the power cut at every write."""

import gzip
import io
import json
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from installer import install

from picoteller.board.description import UNIT_FILE, read_unit_file
from picoteller.paths import FIRST_START_FILE
from picoteller.rules.edition import Edition
from picoteller.store.edition_files import edition_data
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.editions.unit_format import data_of as edition_as_data
from picoteller_host.editions.unit_format import stored_edition
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_host.saves.game_record import read_game
from picoteller_host.saves.match_deeds_after_edit import plays_alike
from picoteller_host.saves.save_file import player_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.uf2.with_installer import Choices, loader_files
from support.editions import edition_rows, put, save_csv
from support.scripted import play

JUNIOR, CLASSIC = load_edition("junior"), load_edition("classic")
PROGRAM = {"/main.py": b"import picoteller", "/picoteller.mpy": b"core" * 1500, "/pt_a.mpy": b"a"}


def released_unit():
    image = Path(__file__).parents[1] / "saves/9532e76/unit.bin.gz"
    return LittleFiles(Flash(gzip.decompress(image.read_bytes())))


def unit_with(tree):
    files = LittleFiles(Flash())
    write_tree(files, tree)
    return files


def installed(files, board="pico-oled", tree=None, choices=None):
    wiring = load_board(board)
    loader = loader_files(wiring, PROGRAM | (tree or unit_files(wiring, JUNIOR)), choices)
    program = io.BytesIO(zlib.decompress(loader["/program.z"]))
    install(files, json.loads(loader["/plan.json"]), program.read)
    return read_tree(files)


def settled(files):
    """Any change makes littlefs finish a rename that was cut, and list every file again."""
    files.mkdir("/empty")
    return files


def program_in(tree):
    return {path: content for path, content in tree.items() if path.endswith("py")}


def test_a_new_unit_gets_everything_and_will_ask():
    expected = PROGRAM | unit_files(load_board("pico-oled"), JUNIOR) | {FIRST_START_FILE: b""}
    assert installed(unit_with({})) == expected


def test_a_cut_in_any_write_keeps_the_game_and_runs_no_mixed_program():
    files = released_unit()
    before, flash, writes = read_tree(files), files.flash.copy(), []
    files.flash.listeners.append(writes.append)
    tree = {UNIT_FILE: unit_files(load_board("pico-oled"), JUNIOR)[UNIT_FILE], "/new/a": b"a"}
    after = installed(files, tree=tree)
    assert program_in(after) == PROGRAM and player_files(after) == player_files(before) != {}
    assert after[UNIT_FILE] == before[UNIT_FILE] and FIRST_START_FILE not in after
    assert len(writes) > 20
    for write in writes:
        for made in (write.torn(), write):
            flash.apply(made)
            cut = LittleFiles(flash.copy())
            held = read_tree(settled(LittleFiles(flash.copy())))
            assert player_files(held) == player_files(before)
            assert "/main.py" not in held or program_in(held) in (PROGRAM, program_in(before))
            assert installed(cut, tree=tree) == after


@pytest.mark.parametrize("board", ["pico-oled", "pico-7seg"])
def test_a_ready_made_board_follows_the_file_and_the_edition_and_language_stay(board):
    after = installed(unit_with(unit_files(load_board("pico-oled"), CLASSIC, "de")), board)
    wiring, *rest = read_unit_file(after[UNIT_FILE])
    assert (wiring.name, rest, FIRST_START_FILE in after) == (board, [CLASSIC.key, "de"], False)


@pytest.mark.parametrize(
    "held",
    [
        b"{",
        b"[]",
        b'{"board": 1, "edition": 1}',
        b'{"board":{"name":"x","version":99},"edition":1}',
    ],
)
def test_a_description_that_the_program_could_not_read_is_replaced(held):
    after = installed(unit_with({UNIT_FILE: held}))
    assert read_unit_file(after[UNIT_FILE])[0].name == "pico-oled"


def test_another_programs_files_stay_and_our_sources_go():
    theirs = {"/main.py": b"blink()", "/main-before-1.py": b"1", "/lib/led.py": b"led"}
    after = installed(unit_with(theirs | {"/picoteller/ui/old.py": b"", "/pt_old.mpy": b""}))
    assert program_in(after) == theirs | {"/main-before-2.py": b"blink()"} | PROGRAM


def test_a_table_that_flash_has_fitted_to_a_game_stays():
    fitted = stored_edition(Edition(edition_as_data(CLASSIC) | {"revision": 1}))
    path = f"/editions/{CLASSIC.key}.json"
    assert installed(unit_with({path: fitted}))[path] == fitted


def test_no_released_built_in_edition_has_moved_its_rows():
    """The loader replaces them under a running game, and cannot fit them as `flash` does."""
    before = read_tree(released_unit())
    after = installed(released_unit())
    paths = [path for path in before if path.startswith("/editions/")]
    assert len(paths) == 5
    for path in paths:
        old, new = (Edition(edition_data(tree[path])) for tree in (before, after))
        assert plays_alike(old, new), new.name


def test_a_built_file_asks_nothing_and_changes_only_what_was_named():
    own_board = load_board(Path(__file__).parents[1] / "config/fixtures/board-format-1.toml")
    arriving = unit_files(load_board("pico-oled"), JUNIOR, "fr")

    def described(choices):
        held = unit_with(unit_files(own_board, CLASSIC, "de"))
        board, *rest = read_unit_file(installed(held, tree=arriving, choices=choices)[UNIT_FILE])
        return board.name, *rest

    assert FIRST_START_FILE not in installed(unit_with({}), choices=Choices())
    assert described(Choices()) == ("attic", CLASSIC.key, "de")
    assert described(Choices(True, JUNIOR, "fr")) == ("pico-oled", JUNIOR.key, "fr")


@pytest.fixture
def drag_and_play(tmp_path):
    """Drags a file with the edition in these rows, plays on what it left, and gives the game."""
    flash, board = Flash(), load_board("pico-oled")

    def run(rows, script):
        edition = load_edition(save_csv(tmp_path / "mine.csv", rows))
        for _ in range(2):  # as after a cut, or a second drag
            tree = unit_files(board, edition)
            installed(LittleFiles(flash), tree=tree, choices=Choices(edition=edition))
        with SimTarget(board, CLASSIC, flash) as target:
            play(target, script)
        return read_game(LittleFiles(flash.copy())).game

    return run


def owned(game):
    return [game.edition.deed_name(deed) for deed in game.deeds_of(1)]


def reversed_deeds():
    rows = edition_rows()
    return rows[:-28] + rows[:-29:-1]


def test_an_edited_edition_spares_the_game_and_the_stickers_follow_their_deeds(drag_and_play):
    buy = "tap A; tap deed:28; choose Buy"
    drag_and_play(edition_rows(), f"stickers; players 2; {buy}")
    rent = "tap B; tap deed:28; choose Pay rent; expect balances 1150 1450"
    assert owned(drag_and_play(reversed_deeds(), rent)) == ["Boardwalk"]
    game = drag_and_play(reversed_deeds(), f"hold GO 3.2s; tap A; tap B; {buy}")
    assert (owned(game), game.deeds_of(1), game.edition.revision) == (["Boardwalk"], [1], 1)


def test_a_corrected_figure_applies_at_once(drag_and_play):
    drag_and_play(edition_rows(), "players 2")
    put(rows := edition_rows(), "Salary", "Value", "7")
    drag_and_play(rows, "tap A; press GO; expect balances 1507 1500")


def test_a_unit_that_has_not_been_played_starts_in_the_newest_table(drag_and_play):
    drag_and_play(edition_rows(), "wait 1s")
    put(rows := reversed_deeds(), "Starting cash", "Value", "70")
    drag_and_play(rows, "players 2; expect balances 70 70")


def test_the_loader_carries_every_module_that_an_owners_edition_needs(tmp_path):
    board = load_board("pico-oled")
    edition = load_edition(save_csv(tmp_path / "mine.csv", edition_rows()))
    for path, content in loader_files(board, PROGRAM | unit_files(board, edition)).items():
        (file := tmp_path / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    alone = [sys.executable, "-ESc", "import picoteller_host_saves_plan_edition_writes"]
    assert subprocess.run(alone, cwd=tmp_path, capture_output=True, text=True).stderr == ""

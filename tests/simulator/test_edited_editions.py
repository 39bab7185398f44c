"""A game keeps its deeds whatever happens to the edition's file, and the next one gets the edit."""

import pytest

from picoteller.rules.edition import PRICE
from picoteller.store.editions import EditionStore
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_host.saves.assign_edition_revisions import with_revisions
from picoteller_host.saves.game_record import read_game, read_games
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.device.install import install
from picoteller_tools.device.restore_backup import restore_backup
from support.editions import edition_rows, picoteller, put, save_csv
from support.fake_pico import FakePico
from support.scripted import play
from support.visitor import Visitor

BOARD = load_board("pico-keypad")
PROGRAM = {"/main.py": b"import picoteller"}
BUY = "tap A; tap deed:28; choose Buy"
NEW_GAME = "hold GO 3.2s; tap A; tap B"


def deeds_changed(change, name="classic"):
    rows = edition_rows(name)
    first = next(index for index, row in enumerate(rows) if row[0] == "street")
    return rows[:first] + change(rows[first:])


def cells_changed(*changes, name="classic"):
    rows = edition_rows(name)
    for change in changes:
        put(rows, *change)
    return rows


REVERSED = deeds_changed(lambda deeds: deeds[::-1])
EDITS = {
    "reversed": REVERSED,
    "sorted": deeds_changed(lambda deeds: sorted(deeds, key=lambda row: row[1])),
    "last deleted": deeds_changed(lambda deeds: deeds[:-2]),
    "all deleted": deeds_changed(lambda deeds: []),
    "inserted": deeds_changed(lambda deeds: [["street", "Pier", "", "Teal", "9"], *deeds]),
    "another in its row": cells_changed(("Boardwalk", "Price", "9"), ("Boardwalk", "Name", "Pier")),
    "names swapped": cells_changed(
        ("Boardwalk", "Name", "x"), ("Park Place", "Name", "Boardwalk"), ("x", "Name", "Park Place")
    ),
}


@pytest.fixture
def run(tmp_path):
    """Plays on one flash, with the edition that these rows make, and gives the game's record."""
    flash = Flash()

    def run(rows, script):
        edition = load_edition(save_csv(tmp_path / "mine.csv", rows) if rows else "classic")
        with SimTarget(BOARD, edition, flash) as target:
            play(target, script)
        return read_game(LittleFiles(flash.copy()))

    run.flash = flash
    return run


def owned(record):
    return [record.game.edition.deed_name(deed) for deed in record.game.deeds_of(1)]


def names(edition):
    return [deed.name for deed in edition.table]


@pytest.mark.parametrize("edit", EDITS)
def test_the_game_keeps_its_deeds_and_the_next_has_the_edited_file(run, tmp_path, edit):
    run(None, f"stickers; players 2; {BUY}")
    record = run(EDITS[edit], "tap B; tap deed:28; choose Pay rent; expect balances 1150 1450")
    assert owned(record) == ["Boardwalk"]
    record = run(EDITS[edit], "hold GO 3.2s")
    assert names(record.game.edition) == names(load_edition(tmp_path / "mine.csv"))
    _, earlier = read_games(LittleFiles(run.flash.copy()))
    assert owned(earlier) == ["Boardwalk"]
    assert any("Boardwalk" in row.story for row in earlier.rows)
    assert owned(run(EDITS[edit], "press BACK; hold BANK 1.2s")) == ["Boardwalk"]


def test_a_sticker_follows_its_deed_through_several_edits(run):
    run(None, "stickers; players 2")
    run(EDITS["last deleted"], NEW_GAME)
    for edit in ("reversed", "inserted", "sorted"):
        assert owned(run(EDITS[edit], f"{NEW_GAME}; {BUY}")) == ["Boardwalk"]


def test_a_new_deed_does_not_inherit_a_deleted_ones_sticker(run):
    run(None, "stickers; players 2")
    rows = deeds_changed(lambda deeds: [*deeds[:-2], ["street", "Pier", "", "Teal", "9"]])
    game = run(rows, NEW_GAME).game
    assert game.get(game.edition.sticker_field(26))
    assert not game.get(game.edition.sticker_field(27))


def test_a_learnt_figure_follows_an_unnamed_deed_that_moves_and_then_gets_a_name(run):
    run(
        edition_rows("vibranium"),
        "stickers; players 2; tap A; tap deed:3; choose Buy; type 7; press BANK",
    )
    rows = deeds_changed(lambda deeds: deeds[2:] + deeds[:2], "vibranium")
    game = run(rows, NEW_GAME).game
    assert [game.figure(deed, PRICE) for deed in (1, 3)] == [7, 0]
    next(row for row in rows if row[0] == "street")[1] = "Throne Room"
    game = run(rows, "tap A").game
    assert (game.edition.deed_name(1), game.figure(1, PRICE)) == ("Throne Room", 7)


def test_a_corrected_name_or_figure_applies_at_once(run):
    run(None, f"stickers; players 2; {BUY}")
    record = run(
        cells_changed(("Boardwalk", "Name", "Pier"), ("Park Place", "Price", "9")), "tap A"
    )
    assert (owned(record), record.game.edition.printed(27, PRICE)) == (["Pier"], 9)


def test_a_table_that_was_never_played_is_not_kept(run):
    run(None, "players 2")
    for edit in ("reversed", "inserted", "sorted"):
        run(EDITS[edit], "tap A")
    assert len(read_tree(LittleFiles(run.flash.copy()), "/data/editions")) == 2


def test_a_damaged_file_is_mended_by_flashing_it_again(run):
    run(None, "stickers; players 2")
    run(REVERSED, f"{NEW_GAME}; {BUY}")
    write_tree(LittleFiles(run.flash), {f"/data/editions/{load_edition('classic').key}.json": b"{"})
    assert owned(run(REVERSED, "tap A")) == ["Boardwalk"]


def test_flash_says_so_and_a_cut_at_any_write_changes_no_deed(run, tmp_path):
    run(None, f"stickers; players 2; {BUY}")
    pico = FakePico(read_tree(LittleFiles(run.flash)) | PROGRAM)
    edited = load_edition(save_csv(tmp_path / "mine.csv", REVERSED))
    assert "Hold GO for a new game" in install(pico.repl, PROGRAM, None, edited).notes[0]
    assert {tuple(owned(read_game(cut))) for cut in pico.cuts()} == {("Boardwalk",)}
    ((_, newest), *_) = EditionStore(memory_files(pico.files())).catalogue()
    assert EditionStore(memory_files(pico.files())).load(newest).deed_name(1) == "Boardwalk"
    assert not install(pico.repl, PROGRAM, None, edited).written


@pytest.mark.parametrize("folder", ["/data/editions", "/editions"])
def test_a_restored_game_has_its_own_table_whatever_the_unit_had(run, tmp_path, folder):
    run(None, f"stickers; players 2; {BUY}")
    backup = read_tree(LittleFiles(run.flash))
    edited = load_edition(save_csv(tmp_path / "mine.csv", REVERSED))
    files = unit_files(BOARD, edited)
    files[f"{folder}/{edited.key}.json"] = files.pop(f"/data/editions/{edited.key}.json")
    pico = FakePico(backup | with_revisions(files, backup))
    restore_backup(pico.repl, tmp_path, backup)
    assert owned(read_game(memory_files(pico.files()))) == ["Boardwalk"]


@pytest.mark.parametrize(
    ("script", "first"), [("players 2", "Mediterranean Avenue"), ("hold GO 3.2s", "Boardwalk")]
)
def test_the_page_takes_the_edit_at_once_if_nobody_has_joined(run, tmp_path, script, first):
    run(None, script)
    edition = str(save_csv(tmp_path / "mine.csv", REVERSED))
    table = Visitor(edition=edition, flash=run.flash).controller
    assert table.record.game.edition.deed_name(1) == first
    assert ("Hold GO" in table.greeting()) == (first != "Boardwalk")
    table.target.power_off()


def test_a_bug_report_brings_the_table_that_its_game_began_with(run, tmp_path):
    run(None, f"stickers; players 2; {BUY}")
    run(REVERSED, "tap A")
    table = Visitor(edition=str(tmp_path / "mine.csv"), flash=run.flash).controller
    steps = "tap B\ntap deed:28\nchoose Pay rent\nexpect balances 1150 1450\n"
    (tmp_path / "report.play").write_text(table.bug_report() + steps)
    table.target.power_off()
    result = picoteller("play", tmp_path / "report.play")
    assert result.exit_code == 0, result.output

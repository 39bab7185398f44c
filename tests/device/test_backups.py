"""`backup` and `restore`, on real littlefs: nothing is lost by either, nor by a cut."""

import pytest
from freezegun import freeze_time

from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.errors import UserError
from picoteller_host.flash.filesystem import read_tree
from picoteller_host.saves.backups import save_backup
from picoteller_host.saves.save_file import player_files
from picoteller_host.saves.state_folder import open_state, read_state_files, write_state_files
from picoteller_host.usb.backup_and_restore import read_files
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.device.restore_backup import load_backup, restore_backup
from support.fake_pico import FakePico
from support.usb_unit import FAMILY_PLAYERS, UsbUnit

EXTRAS = {
    "/data/damaged/1": bytes(range(256)) * 20,
    "/data/damaged/empty": b"",
    "/data/crashes.txt": b"Traceback\n",
    "/data/editions/7.json": b"{}",
}
OTHER_GAME = {"/data/hot/journal": b"another game", "/data/archive/1": b"its history"}
PROGRAM = {"/main.py": b"import picoteller"}


def without_words(files):
    return {path: files[path] for path in files if not path.startswith("/languages/")}


def without_data(files):
    return {path: files[path] for path in files.keys() - player_files(files).keys()}


def test_a_backup_holds_all_but_the_program_and_opens_in_the_simulator(family, tmp_path):
    assert save_backup(tmp_path, read_files(FakePico(family | EXTRAS | PROGRAM).repl)) is None
    assert read_state_files(tmp_path) == without_words(family) | EXTRAS
    with (
        open_state(tmp_path) as flash,
        SimTarget(load_board("pico-oled"), load_edition("junior"), flash) as target,
    ):
        assert target.probe()["players"] == FAMILY_PLAYERS


@freeze_time("2027-03-04 05:06:07")
def test_backups_within_one_second_keep_every_earlier_one(family, tmp_path):
    games = [family, family | OTHER_GAME, family | EXTRAS]
    kept = [save_backup(tmp_path, files) for files in (*games, games[-1])]
    stem = "earlier-2027-03-04-050607"
    assert kept == [None, tmp_path / stem, tmp_path / f"{stem}-2", None]
    assert [read_state_files(folder) for folder in (*kept[1:3], tmp_path)] == games


def test_a_folder_in_use_or_damaged_is_left_alone(family, tmp_path):
    write_state_files(tmp_path, family)
    with open_state(tmp_path), pytest.raises(UserError, match="in use"):
        save_backup(tmp_path, family | OTHER_GAME)
    assert not list(tmp_path.glob("earlier*"))
    (tmp_path / "flash.bin").write_bytes(b"half")
    (tmp_path / "spare.bin.gz").write_bytes(b"half")
    with pytest.raises(UserError, match="cut short"):
        save_backup(tmp_path, family)
    assert (tmp_path / "flash.bin").read_bytes() == b"half"


def test_a_garbled_read_is_refused(family):
    pico = FakePico(family | {"/data/note": b"abcdef"})
    pico.garble = lambda data: data.replace(b"YWJj", b"YWJk")
    with pytest.raises(UserError, match="/data/note was garbled"):
        read_files(pico.repl)


@freeze_time("2027-03-04 05:06:07")
def test_a_restore_first_saves_what_it_replaces_and_keeps_the_units_editions(family, tmp_path):
    own_edition = {"/data/editions/9.json": b"the unit's"}
    before = without_data(family) | OTHER_GAME | own_edition
    pico = FakePico(before | PROGRAM)
    backup = family | EXTRAS | {"/unit.json": b"another board", "/editions/8.json": b"newer"}
    kept = restore_backup(pico.repl, tmp_path, backup)
    assert kept == tmp_path / "replaced-2027-03-04-050607"
    assert read_state_files(kept) == without_words(before)
    added = {"/data/editions/8.json": b"newer"}
    assert pico.files() == family | EXTRAS | PROGRAM | own_edition | added
    assert restore_backup(pico.repl, tmp_path, backup) is None


def test_after_a_cut_at_any_write_the_unit_starts_with_one_whole_game(family, tmp_path):
    pico = FakePico(without_data(family) | OTHER_GAME)
    restore_backup(pico.repl, tmp_path, family)
    gaps = 0
    for cut in pico.cuts():
        files = read_tree(cut)
        if not player_files(files):
            gaps += 1
            unit = UsbUnit(files)
            unit.run_until(300)
            files = unit.files()
        assert player_files(files) in (OTHER_GAME, player_files(family))
        again = FakePico(cut)
        assert player_files(read_files(again.repl)) == player_files(files)
    assert gaps


def test_nothing_is_restored_from_a_folder_with_no_game(family, tmp_path):
    with pytest.raises(UserError, match="no saved unit"):
        load_backup(tmp_path)
    write_state_files(tmp_path, without_data(family))
    with pytest.raises(UserError, match="no saved game"):
        load_backup(tmp_path)


def test_a_pico_without_picoteller_is_told_to_be_flashed(family, tmp_path):
    with pytest.raises(UserError, match="picoteller flash"):
        restore_backup(FakePico({"/main.py": b"blink()"}).repl, tmp_path, family)

"""A game as one file: saved by the page, and loaded by the page or restored onto a unit."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picoteller_host.errors import UserError
from picoteller_host.flash.chip import Flash
from picoteller_host.saves.game_record import read_game
from picoteller_host.saves.save_file import LIMIT_BYTES, BadSave, pack, unpack
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.usb.backup_and_restore import read_files
from picoteller_tools.device.restore_backup import load_backup, restore_backup
from support.editions import edited, picoteller
from support.fake_pico import FakePico
from support.usb_unit import family_game
from support.visitor import Visitor

VERSION_1 = Path(__file__).with_name("saved-game-1.json")
SAVED = VERSION_1.read_bytes()
BALANCES = [1442, 1498]


def changed(**fields):
    return json.dumps(json.loads(SAVED) | fields).encode()


def test_a_file_of_version_1_plays_on_and_undoes_and_its_run_replays(tmp_path):
    visitor = Visitor().play("C BANK").load(SAVED)
    assert (visitor.game["edition"], visitor.balances) == ("classic", BALANCES)
    assert visitor.play("BACK BANK=1200 B deed:2 BANK").balances == [1440, 1440]
    (tmp_path / "run.play").write_text(visitor.controller.bug_report())
    assert picoteller("play", tmp_path / "run.play").exit_code == 0


def test_an_owners_edition_travels_with_the_game(tmp_path):
    path = edited(tmp_path, ("Edition name", "Value", "Ours"), ("Salary", "Value", "7"))
    saved = Visitor(edition=str(path)).play("A BANK").save()
    assert Visitor().load(saved).play("A GO").balances == [1507]


def test_a_kill_while_loading_leaves_one_game_or_the_other():
    visitor = Visitor().play("A BANK").wait()
    images = []
    visitor.flash.listeners.append(lambda write: images.append(visitor.flash.image()))
    visitor.load(SAVED)
    outcomes = [Visitor(flash=Flash(image)).balances for image in images[-12:] + images[:1]]
    assert {tuple(balances) for balances in outcomes} == {(18,), tuple(BALANCES)}


def test_restore_puts_it_on_a_unit(tmp_path):
    pico = FakePico(family_game())
    assert restore_backup(pico.repl, tmp_path, load_backup(VERSION_1))
    game = read_game(memory_files(read_files(pico.repl))).game
    assert [game.get(player) for player in game.players()] == BALANCES


def test_restore_names_what_is_wrong_with_a_file(tmp_path):
    (tmp_path / "game.json").write_bytes(SAVED[:-9])
    with pytest.raises(UserError, match=r"game\.json is damaged"):
        load_backup(tmp_path / "game.json")


def test_it_still_reads_after_an_editor_has_saved_it():
    spaced = json.dumps(json.loads(SAVED), indent=2).replace("\n", "\r\n")
    assert unpack(spaced.encode("utf-8-sig")) == unpack(SAVED)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not_a_game"),
        (b'{"version": 1, "files": {"/data/notes": ""}}', "not_a_game"),
        (SAVED + b" " * LIMIT_BYTES, "not_a_game"),
        (changed(version=3), "newer"),
        (changed(crc="0"), "damaged"),
        (changed(files=[]), "damaged"),
        (pack({}).encode(), "empty"),
        (pack({"/data/note": b""}).encode(), "empty"),
        (pack({"/main.py": b""} | unpack(SAVED)).encode(), "damaged"),
        (pack({"/data/../main.py": b""} | unpack(SAVED)).encode(), "damaged"),
        (pack({"/data/snapshot/x": b""} | unpack(SAVED)).encode(), "damaged"),
        (pack(dict.fromkeys(unpack(SAVED), b"noise")).encode(), "damaged"),
    ],
    ids=range(12),
)
def test_what_is_no_game_is_refused_with_its_reason(content, reason):
    visitor = Visitor().play("A BANK").wait()
    assert visitor.controller.answer("load", content) == f"load_{reason}"
    assert (visitor.balances, visitor.replaced) == ([18], [])


def test_a_check_changes_nothing_and_a_load_keeps_the_game_that_it_replaces():
    visitor = Visitor().play("A BANK").wait()
    assert visitor.controller.answer("check", SAVED) == ""
    assert (visitor.balances, visitor.replaced) == ([18], [])
    (replaced,) = visitor.load(SAVED).replaced
    assert Visitor().load(replaced.encode()).balances == [18]


@pytest.mark.parametrize("first", ["format", "version", "crc", "files"])
@pytest.mark.parametrize("length", [1, 5, 60, 500, -1])
def test_a_file_that_is_cut_short_is_damaged(first, length):
    """MicroPython, which saves the site's games, writes the keys in an order of its own."""
    whole = json.dumps(dict.fromkeys([first, "files"]) | json.loads(SAVED)).encode()
    with pytest.raises(BadSave, match="damaged"):
        unpack(whole[:length])


@given(st.integers(0, len(SAVED) - 1), st.binary(max_size=3))
def test_damage_is_refused_or_harmless(at, noise):
    with suppress(BadSave):
        assert unpack(SAVED[:at] + noise + SAVED[at + 1 :]) == unpack(SAVED)

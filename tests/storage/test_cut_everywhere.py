"""`--cut-everywhere` reaches every kind of write, and catches each way of being unsafe."""

import pytest

from picoteller.app.unit import Unit
from picoteller.store import journal_file
from picoteller.store.books import Books
from picoteller.store.disk import read_file, write_once
from picoteller.store.journal import Journal
from picoteller.store.ledger_archive import MAX_SEGMENTS
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_sim.scenario.unit_setup import set_up
from picoteller_tools.play_scenarios import Playlist
from support.portable_books import coin
from support.scripted import payments, scenario

# With this many payments stored, the next segment is one too many.
PRUNING_SOON = 10_300
GAME = "players 2; tap A; press GO; press MINUS; press PLAYER; tap B; expect balances 19 19"


def cut_everywhere(steps, flash=None):
    said = []
    playlist = Playlist(said.append, flash=flash, cut_everywhere=True)
    passed = playlist.play([set_up(scenario(steps))])
    assert said[-1] == f"{playlist.cuts} cuts, {playlist.lost} lost", said
    assert passed == (playlist.lost == 0)
    return playlist, "\n".join(said)


def segments(flash):
    return set(read_tree(LittleFiles(flash.copy()), "/data/log"))


def test_each_write_is_cut_twice_and_each_recovery_again():
    flash = Flash()
    cut_everywhere("", flash)
    installed = flash.erases + flash.programs
    playlist, said = cut_everywhere(GAME, flash)
    writes = flash.erases + flash.programs - installed
    assert playlist.lost == 0, said
    assert playlist.cuts >= 3 * (2 * writes + 1) > 30


@pytest.mark.sweep
def test_snapshots_archiving_and_pruning_lose_nothing(flash_after):
    flash = flash_after(PRUNING_SOON)
    files = LittleFiles(flash)
    books = Books(files, blocks=files.blocks)
    while not books.is_behind():
        books.tidy()
        books.stage(coin(books.ledger))
        books.save()
    before = segments(flash)
    snapshot = read_tree(LittleFiles(flash), "/data")["/data/snapshot"]
    assert len(before) >= MAX_SEGMENTS
    playlist, said = cut_everywhere(payments(6), flash)
    assert playlist.lost == 0, said
    assert before - segments(flash), "no segment was pruned"
    assert segments(flash) - before, "no segment was begun"
    assert read_tree(LittleFiles(flash), "/data")["/data/snapshot"] != snapshot


def test_two_keys_at_once_are_two_actions():
    steps = "players 1; tap A; press PLUS; down GO; wait 100ms; up GO; down BANK; wait 300ms"
    playlist, said = cut_everywhere(steps + "; expect balances 21")
    assert playlist.lost == 0, said


def test_the_scenario_may_itself_cut_the_power_during_a_save():
    cuts = "".join(f"down BANK; wait {ms}ms; up BANK; power-cycle; press PLUS;" for ms in range(20))
    playlist, said = cut_everywhere("players 1; insert A; press PLUS;" + cuts)
    assert playlist.lost == 0, said


def delete_then_write(monkeypatch):
    def unsafe(files, path, mode, data, at):
        data = read_file(files, path)[:at] + data
        files.remove(path)
        write_once(files, path, "wb", data)

    monkeypatch.setattr(journal_file, "write_once", unsafe)


def write_in_two_parts(monkeypatch):
    def unsafe(files, path, mode, data, at):
        data = read_file(files, path)[:at] + data
        write_once(files, path, "wb", data[:-12])
        write_once(files, path, "ab", data[-12:])

    monkeypatch.setattr(journal_file, "write_once", unsafe)


def save_each_entry_of_an_action_alone(monkeypatch):
    stage = Books.stage
    monkeypatch.setattr(Books, "stage", lambda books, entry: (stage(books, entry), books.save()))


def save_one_action_late(monkeypatch):
    append, held = Journal.append, {}

    def unsafe(journal, entries):
        if id(journal) in held:
            append(journal, held[id(journal)])
        held[id(journal)] = entries

    monkeypatch.setattr(Journal, "append", unsafe)
    monkeypatch.setattr(Books, "tidy", lambda *_: None)


def write_the_spare_first(monkeypatch):
    append = Journal.append

    def unsafe(journal, entries):
        journal._main, journal._spare = journal._spare, journal._main
        append(journal, entries)
        journal._main, journal._spare = journal._spare, journal._main

    monkeypatch.setattr(Journal, "append", unsafe)


def show_before_saving(monkeypatch):
    step, save, units = Unit.step, Books.save, {}

    def noted(unit):
        units[id(unit.books)] = unit
        return step(unit)

    def unsafe(books):
        if unit := units.get(id(books)):
            unit.hardware.display.show(b"\x55" * 1024)
        save(books)

    monkeypatch.setattr(Unit, "step", noted)
    monkeypatch.setattr(Books, "save", unsafe)


def forget_undo_at_the_start(monkeypatch):
    open_books = Books.__init__

    def unsafe(books, *arguments, **options):
        open_books(books, *arguments, **options)
        books.ledger.head = 0

    monkeypatch.setattr(Books, "__init__", unsafe)


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (delete_then_write, "damage"),
        (write_in_two_parts, "damage"),
        (save_each_entry_of_an_action_alone, "at entry 1 instead of 0 or 3"),
        (save_one_action_late, "instead of"),
        (write_the_spare_first, "damage"),
        (show_before_saving, "at entry 0 instead of 3"),
        (forget_undo_at_the_start, "undo ends"),
    ],
)
def test_an_unsafe_store_is_caught(monkeypatch, spoil, problem):
    spoil(monkeypatch)
    playlist, said = cut_everywhere(GAME)
    assert playlist.lost > 0
    assert problem in said
    assert said.startswith("test.play:")

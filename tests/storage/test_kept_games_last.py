"""Kept games outlast the archive, a full flash, edits to their edition, and saved files."""

from contextlib import suppress

from picoteller.rules.cards_joining_and_undo import join, start_game
from picoteller.rules.kept_games import kept_games, resume_game
from picoteller.rules.payments import pay_salary
from picoteller.store.books import Books
from picoteller.store.ledger_archive import Archive
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_host.saves.game_record import read_game, read_games
from picoteller_sim.targets.simulated import SimTarget
from support.drafts import commit
from support.editions import edition_rows, save_csv
from support.portable_books import receive
from support.scripted import play, simulated
from support.visitor import Visitor

BOARD, JUNIOR = load_board("pico-keypad"), load_edition("junior")
RESUME = "hold BACK 1.2s; choose Resume game; press BANK;"
KEEP_ONE = "players 2; tap A; press GO; hold GO 3.2s; tap A"


def played(steps, flash=None, edition=JUNIOR):
    flash = flash or Flash()
    with SimTarget(BOARD, edition, flash) as target:
        play(target, steps)
    return flash


def reversed_classic(folder):
    rows = edition_rows("classic")
    first = next(index for index, row in enumerate(rows) if row[0] == "street")
    return save_csv(folder / "reversed.csv", rows[:first] + rows[first:][::-1])


def forget_the_archive(files):
    books = receive(Books(files), 450)
    while Archive(files, "/data", books.damage).prune(1):
        pass


def test_a_resumed_games_statement_is_whole_and_has_no_other_games_rows():
    files = LittleFiles(played(KEEP_ONE + "; press PLUS; press BANK"))
    books, earlier = Books(files), read_game(files)
    commit(books, JUNIOR, resume_game, kept_games(books.ledger.fields)[0])
    commit(books, JUNIOR, pay_salary, 2)
    resumed, other = read_games(files)
    assert [row.balances for row in resumed.rows] == [
        {1: 18},
        {1: 18, 2: 18},
        {1: 20, 2: 18},
        {1: 20, 2: 18},
        {1: 20, 2: 20},
    ]
    assert resumed.complete and not resumed.rows[3].entry.legs
    assert [row.balances for row in other.rows] == [{}, {1: 18}, {1: 19}] and other.complete
    numbers = [row.entry.seq for row in resumed.rows]
    assert [row.entry.seq for row in read_game(files, earlier).rows] == numbers
    earlier = read_game(files)
    commit(books, JUNIOR, start_game, JUNIOR.key)
    commit(books, JUNIOR, join, 1)
    commit(books, JUNIOR, resume_game, kept_games(books.ledger.fields)[0])
    assert [row.entry.seq for row in read_game(files, earlier).rows] == [*numbers, books.ledger.seq]


def test_a_game_outlasts_the_archive_and_its_statement_says_what_is_missing():
    flash = played(KEEP_ONE)
    forget_the_archive(LittleFiles(flash))
    record = read_game(LittleFiles(played(RESUME + "expect balances 20 18", flash)))
    assert not record.complete and len(record.rows) == 1


def test_a_full_flash_gives_up_history_before_a_kept_game_and_says_so():
    flash = played(KEEP_ONE)
    files = LittleFiles(flash)
    receive(Books(files, blocks=files.blocks), 1200)
    assert "/data/log/1" in read_tree(files)
    with suppress(OSError):
        for number in range(len(flash.blocks)):
            write_tree(files, {f"/filler{number}": bytes(4000)})
    target = simulated(flash)
    play(target, "insert A")
    for _ in range(250):
        play(target, "press PLUS; press BANK; wait 200ms")
        if target.unit.books.progress.gave_up_history:
            break
    play(target, "wait 2500ms; expect shows history; remove; power-cycle")
    play(target, RESUME + "expect balances 20 18")
    assert "/data/log/1" not in read_tree(target.files)


def test_a_kept_game_keeps_its_table_when_its_edition_is_edited(tmp_path):
    classic = load_edition("classic")
    flash = played("players 2; tap A; pick deed:28; choose Buy", edition=classic)
    played("hold BACK 1.2s; choose Edition; choose junior; hold BANK 1.2s; tap A", flash, classic)
    forget_the_archive(LittleFiles(flash))
    played(RESUME + "expect balances 1100 1500", flash, load_edition(reversed_classic(tmp_path)))
    game = read_game(LittleFiles(flash)).game
    assert [game.edition.deed_name(deed) for deed in game.deeds_of(1)] == ["Boardwalk"]


def resumed(visitor):
    visitor.play("BACK=1200").wait()
    visitor.choose("Resume game")
    return visitor.play("BANK").wait()


def kept_count(visitor):
    return len(kept_games(visitor.wait().controller.record.game.fields))


def test_loading_a_file_keeps_the_game_in_play_and_the_kept_games_of_both():
    content = Visitor().play("A BANK A GO GO=3200 A A PLUS BANK").save()
    visitor = Visitor().play("A BANK A MINUS BANK GO=3200 A A MINUS MINUS BANK").wait()
    assert visitor.load(content).balances == [19] and kept_count(visitor) == 3
    assert visitor.play("BACK BANK=1200 BACK BANK=1200 BACK BANK=1200").balances == [20]
    assert kept_count(visitor) == 2
    assert resumed(visitor).balances == [16]


def test_loading_the_file_that_was_just_saved_keeps_no_game_twice():
    visitor = Visitor().play("A BANK A GO GO=3200 A A PLUS BANK")
    assert kept_count(visitor.load(visitor.save())) == 1


def test_the_game_in_play_keeps_its_table_when_the_file_has_another_of_that_name(tmp_path):
    content = Visitor(edition=str(reversed_classic(tmp_path))).play("A BANK").save()
    visitor = Visitor(edition="classic").play("A BANK A deed:28 BANK").wait()
    game = resumed(visitor.load(content)).controller.record.game
    assert [game.edition.deed_name(deed) for deed in game.deeds_of(1)] == ["Boardwalk"]

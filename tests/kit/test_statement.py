"""Statements: every entry with the balances after it, and names that stay text."""

import csv
import io
from html.parser import HTMLParser

import pytest
from freezegun import freeze_time

from picoteller.families.last_one_left.bankruptcy import go_bankrupt
from picoteller.ledger.state_fields import NAME_OF, PICTURES, POT
from picoteller.rules.cards_joining_and_undo import change_setting, join, start_game
from picoteller.rules.deeds import buy
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.payments import pay, pay_salary
from picoteller.store.books import Books
from picoteller.text.player_names_and_pictures import name_value
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import read_tree
from picoteller_host.player_colours import PLAYER_COLOURS
from picoteller_host.saves.state_folder import memory_files, write_state_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_host.userfiles.csv_text import csv_bytes
from support.drafts import commit
from support.editions import edited, picoteller

NAME = "=<script>alert(1)</script> Арбат"


class Evening:
    """A game of two players, played by the firmware's rules into its books."""

    def __init__(self, folder, edition="classic"):
        compiled = load_edition(edition)
        self.folder, self.edition = folder, compiled
        self.files = memory_files(unit_files(load_board("pico-oled"), compiled))
        self.books = Books(self.files)
        self.do(join, 1)
        self.do(join, 2)

    def do(self, rule, *args):
        commit(self.books, self.edition, rule, *args)

    def statement(self, suffix, files=None, game=0):
        write_state_files(self.folder / "state", files or read_tree(self.files))
        path = self.folder / f"statement.{suffix}"
        self.result = picoteller(
            "statement", "--state", self.folder / "state", "--game", game, "-o", path
        )
        assert self.result.exit_code == 0
        text = path.read_text(encoding="utf-8-sig")
        return list(csv.reader(text.splitlines())) if suffix == "csv" else Page(text)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += f" {data}"


def test_csv_has_every_entry_of_this_game_with_the_balances_after_it(tmp_path):
    table = Evening(tmp_path)
    table.do(pay_salary, 2)
    table.do(start_game, table.edition.key)
    for rule, *args in [(join, 1), (join, 2), (buy, 1, 28), (pay, 2, POT, 75), (pay_salary, 1)]:
        table.do(rule, *args)
    table.do(GameDraft.undo, table.books.last_action())
    table.do(go_bankrupt, 2)
    header, *rows = table.statement("csv")
    assert ",".join(header) == "Entry,What happened,Amount,Undone later,Player 1,Player 2,Pot"
    assert [row[3:] for row in rows] == [
        ["", "", "", "0"],
        ["", "1500", "", "0"],
        ["", "1500", "1500", "0"],
        ["", "1100", "1500", "0"],
        ["", "1100", "1425", "75"],
        ["yes", "1300", "1425", "75"],
        ["", "1100", "1425", "75"],
        ["", "1100", "", "75"],
    ]
    assert "Boardwalk" in rows[3][1]
    assert rows[3][2] == "400"
    assert "Player 1 won." in table.statement("html").text


@freeze_time("2027-03-04")
def test_the_page_is_self_contained_and_names_stay_text(tmp_path):
    edition = edited(
        tmp_path, ("Boardwalk", "Name", NAME), ("Edition name", "Value", "</title><img src=x>")
    )
    table = Evening(tmp_path, edition)
    table.do(buy, 1, 28)
    page = table.statement("html")
    assert page.text.count(NAME) == 2  # among the player's deeds, and in the entry
    assert page.text.count("</title><img src=x>") == 2
    assert "2027-03-04" in page.text
    assert not [
        tag for tag, attrs in page.tags if tag == "script" or attrs.keys() & {"src", "href"}
    ]
    cells = [cell for row in table.statement("csv") for cell in row]
    assert any(NAME in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("name", ["A;=1+1", "A; @B", 'A;"=1"', "A|-1", "A\t=1", "A\n+1", "A,=1"])
def test_no_separator_that_a_spreadsheet_assumes_starts_a_formula(tmp_path, name):
    table = Evening(tmp_path, edited(tmp_path, ("Boardwalk", "Name", name)))
    table.do(buy, 1, 28)
    assert name[-1] in table.statement("csv")[-1][1]
    # An edition file's names lose their tabs and line ends, so the writer is also given them raw.
    for content in ((tmp_path / "statement.csv").read_bytes(), csv_bytes([[1, name]])):
        for separator in ",;\t|":
            rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
            starts = {cell.strip()[:1] for row in rows for cell in row}
            assert not starts & set("=+-@"), separator


def test_the_chart_steps_with_the_balances(tmp_path):
    table = Evening(tmp_path)
    table.do(pay, 1, 2, 1500)
    traces = [a["d"] for _, a in table.statement("html").tags if a.get("class") == "trace"]
    # The axis runs from 0 at y=286 to 3000 at y=14.
    assert traces == ["M54.0 150.0H558.0V286.0H810.0", "M306.0 150.0H558.0V14.0H810.0"]


def test_balances_are_brought_forward_when_the_first_entries_are_gone(tmp_path):
    table = Evening(tmp_path)
    for _ in range(450):
        table.do(pay, 1, 2, 1)
    files = read_tree(table.files)
    del files[min(path for path in files if "/log/" in path)]
    _, opening, *rows = table.statement("csv", files)
    assert 0 < len(rows) < 450
    assert opening == ["", "Brought forward", "", "", str(1050 + len(rows)), str(1950 - len(rows))]
    assert rows[-1][4:] == ["1050", "1950"]
    assert "no longer has this game's first entries" in table.statement("html", files).text


def test_earlier_games_are_counted_back_past_empty_and_undone_ones(tmp_path):
    table = Evening(tmp_path)
    table.do(buy, 1, 28)
    table.edition = load_edition("junior")
    for rule, *args in [(start_game, table.edition.key), (join, 1), (join, 2), (pay, 1, 2, 5)]:
        table.do(rule, *args)
    table.do(start_game, table.edition.key)
    table.do(GameDraft.undo, table.books.last_action())
    table.do(pay, 1, 0, 100)
    for _ in range(2):
        table.do(start_game, table.edition.key)

    assert "--game 1" in table.statement("html").text
    assert "--game 1" in table.result.stderr
    assert "Player 2 won." in table.statement("html", game=1).text
    assert table.result.stderr == ""
    assert table.statement("csv", game=1)[4][1:] == ["P1 paid 5 to P2", "5", "", "13", "23"]
    assert [row[4:] for row in table.statement("csv", game=2)[1:]] == [
        ["1500", ""],
        ["1500", "1500"],
        ["1100", "1500"],
    ]
    text = table.statement("html", game=2).text
    assert all(words in text for words in ("Statement: Classic", "Boardwalk", "left unfinished"))
    result = picoteller(
        "statement", "--state", tmp_path / "state", "--game", 3, "-o", tmp_path / "3.csv"
    )
    assert result.exit_code == 2
    assert "the oldest it still has is --game 2" in result.stderr


def test_damage_is_said(tmp_path):
    table = Evening(tmp_path)
    files = read_tree(table.files)
    files["/data/hot/journal"] = files["/data/hot/journal"][:-2]
    assert "damaged" in table.statement("html", files).text
    assert "damaged" in table.result.stderr


def test_a_unit_that_nobody_has_played_on(tmp_path):
    blank = unit_files(load_board("pico-oled"), load_edition("junior"))
    text = Evening(tmp_path).statement("html", blank).text
    assert "Nobody has joined" in text
    assert "--game" not in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "a.html"], "either --state DIR or --port PORT"),
        (["--state", ".", "--port", "none", "-o", "a.html"], "either --state DIR or --port PORT"),
        (["--state", ".", "-o", "a.html"], "no saved unit here"),
        (["game.json", "-o", "a.html"], "game.json: No such file"),
        (["--state", ".", "-o", "a.pdf"], "must end in .html"),
    ],
)
def test_refusals(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    result = picoteller("statement", *options)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_a_backup_may_be_named_by_the_image_in_its_folder(tmp_path):
    Evening(tmp_path).statement("csv")
    picoteller("statement", tmp_path / "state/flash.bin", "-o", tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "statement.csv").read_bytes()


def test_an_entry_that_settles_a_debt_is_one_line_of_the_csv(tmp_path):
    evening = Evening(tmp_path)
    evening.do(pay, 1, 2, 1600)
    evening.do(pay_salary, 1)
    rows = evening.statement("csv")
    assert len((tmp_path / "statement.csv").read_bytes().splitlines()) == len(rows)
    assert rows[-1][-2:] == ["100", "3100"]


def test_players_have_their_own_names_as_text_and_their_pictures_colours(tmp_path):
    evening = Evening(tmp_path)
    evening.do(change_setting, NAME_OF + 1, name_value("<b>=Mia"))
    evening.do(change_setting, PICTURES, 5 << 4 | 1 << 20)  # Players 1 and 5 swap pictures.
    page = evening.statement("html")
    assert "<b>=Mia" in page.text
    strokes = [attrs["stroke"] for _, attrs in page.tags if attrs.get("class") == "trace"]
    assert strokes == [PLAYER_COLOURS[4], PLAYER_COLOURS[1]]
    assert PLAYER_COLOURS[0] not in str(page.tags)

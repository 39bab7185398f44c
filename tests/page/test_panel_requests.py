"""The panels' requests without a browser. Tasks run the commands' scripts on real littlefs."""

import gzip
import json
import re
from pathlib import Path

import pytest

from picoteller.rules.cards_joining_and_undo import join, start_game
from picoteller.rules.deeds import buy
from picoteller.rules.payments import pay
from picoteller.store.books import Books
from picoteller.store.edition_files import edition_file
from picoteller_host import usb
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.editions.unit_format import stored_edition
from picoteller_host.flash.filesystem import read_tree
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.saves.game_record import read_game
from picoteller_host.saves.save_file import pack, player_files, to_base64, unpack
from picoteller_host.statement.html_page import statement_html
from picoteller_host.unit.setup_files import unit_files
from picoteller_page.html_and_words import STATIC, late_word_files
from picoteller_page.panels.requests import Panels
from picoteller_tools.statement_from_saves import read_statement
from support.drafts import commit
from support.editions import edited
from support.fake_pico import FakePico
from support.usb_unit import UsbUnit

CLASSIC, JUNIOR = load_edition("classic"), load_edition("junior")
BLANK = unit_files(load_board("pico-oled"), CLASSIC)


def played(*moves, files=BLANK):
    """Each move is an edition, a rule and its arguments."""
    mounted = MemoryFiles(dict(files))
    books = Books(mounted)
    for edition, *move in moves:
        commit(books, edition, *move)
    return mounted.tree


def joined(edition):
    return [(edition, start_game, edition.key), (edition, join, 1), (edition, join, 2)]


BOUGHT = played(*joined(CLASSIC), (CLASSIC, buy, 1, 28))
WON = played(*joined(JUNIOR), (JUNIOR, pay, 1, 0, 100), files=BOUGHT)


def tables(language):
    return json.loads(gzip.decompress(late_word_files()[f"panels/words-{language}.bin"]))


class Panel:
    """Sends requests as the page's script does."""

    def __init__(self, page_files=BLANK, language="en"):
        self._panels = Panels(BLANK, lambda: page_files)
        self.kept = []
        self.ask("open", language, tables(language))

    def ask(self, method, *arguments):
        return json.loads(self._panels.answer(json.dumps(["panel", method, arguments])))

    def run_task(self, pico, *request):
        step = self.ask(*request)
        while not step.keys() & {"done", "fault"}:
            answer = []
            if "keep" in step:
                assert player_files(unpack(step["keep"].encode())) == player_files(pico.files())
                self.kept.append(step["keep"])
            else:
                pico.exec_raw_no_follow(step["run"])
                for block in step["blocks"]:
                    pico.serial.write(block.encode())
                output = bytearray()
                traceback = pico.follow(None, output.extend)[1]
                answer = [output.decode().removesuffix("\x04"), traceback.decode()]
            step = self.ask("next_step", *answer)
        return step.get("done", step)


def test_the_games_are_listed_from_the_latest_with_the_commands_statements():
    panel = Panel(WON, "de")
    panel.ask("list_page_games")
    present, earlier, end = (panel.ask("next_game") for _ in range(3))
    assert (present["outcome"], end) == ("Spieler 2 hat gewonnen.", {})
    assert [(row["name"], row["figure"]) for row in present["winners"]] == [("Spieler 2", "1")]
    assert [row["figure"] for row in earlier["players"]] == ["1.100", "1.500"]
    for game in (0, 1):
        expected = statement_html(read_statement(WON, game, "de"), "2027-01-31")
        assert panel.ask("statement", game, "html", "2027-01-31")["text"].encode() == expected


def test_a_restore_keeps_a_copy_that_brings_everything_back():
    pico, panel = FakePico(WON), Panel()
    backup = panel.run_task(FakePico(BOUGHT), "back_up")["file"]
    assert "restored" in panel.run_task(pico, "restore", "a.json", backup)["said"]
    assert pico.files() == BOUGHT
    panel.run_task(pico, "restore", "a.json", backup)
    (copy,) = panel.kept
    panel.run_task(pico, "restore", "copy", copy)
    assert pico.files() == WON


@pytest.mark.parametrize(
    ("text", "said"),
    [("Name,Price", "a.json is not a saved game"), (pack(player_files(WON))[:-9], "is damaged")],
)
def test_a_bad_file_is_refused_before_the_unit_is_touched(text, said):
    assert said in Panel().run_task(None, "restore", "a.json", text)["fault"]


def test_a_write_that_reads_back_wrong_replaces_nothing():
    pico = FakePico(WON)
    receive = pico.serial.write
    pico.serial.write = lambda block: receive(b"AAAA" + block[4:])
    said = Panel().run_task(pico, "restore", "a.json", pack(player_files(BOUGHT, CLASSIC.key)))[
        "fault"
    ]
    assert "nothing was replaced" in said
    assert pico.files() == WON


def test_after_a_cut_at_any_write_of_an_edition_the_game_keeps_its_deeds(tmp_path):
    changes = ("Boardwalk", "Price", "999"), ("Boardwalk", "Name", "Our house")
    ours = to_base64(stored_edition(load_edition(edited(tmp_path, *changes))))
    pico, panel = FakePico(BOUGHT), Panel()
    assert "as it was before your edit" in panel.run_task(pico, "send_file", ours)["said"]
    assert len(panel.kept) == 1
    for cut in pico.cuts():
        assert read_game(MemoryFiles(read_tree(cut))).game.edition.deed_name(28) == "Boardwalk"
    again = played(*joined(CLASSIC), files=pico.files())
    assert b"Our house" in again[f"/data/editions/{CLASSIC.key}.json"]


def test_the_pages_own_edition_is_sent_and_the_built_in_can_take_its_place_again(tmp_path):
    ours = stored_edition(load_edition(edited(tmp_path, ("Boardwalk", "Name", "Our house"))))
    pico, with_ours = FakePico(BOUGHT), Panel(BLANK | {f"/data/editions/{CLASSIC.key}.json": ours})
    assert [key for key, _, is_own in with_ours.ask("editions")["editions"] if is_own] == [
        CLASSIC.key
    ]
    for panel, name in ((with_ours, "Our house"), (Panel(), "Boardwalk")):
        assert "The unit has Classic" in panel.run_task(pico, "send_edition", CLASSIC.key)["said"]
        assert read_game(pico.fs).game.edition.deed_name(28) == name


def test_a_built_in_that_the_unit_has_is_not_written_again():
    pico = FakePico(BOUGHT)
    Panel().run_task(pico, "send_edition", JUNIOR.key)
    assert list(pico.cuts()) == []


def test_firmware_that_could_not_read_an_edition_is_not_sent_it():
    old = {"/unit.json": BLANK["/unit.json"], "/editions/1.json": edition_file(b'{"key":1}')}
    pico = FakePico(old)
    assert "too old" in Panel().run_task(pico, "send_edition", JUNIOR.key)["fault"]
    assert pico.files() == old


def test_a_pico_with_another_program_is_left_alone():
    assert (
        "no picoteller" in Panel().run_task(FakePico({"/main.py": b"blink()"}), "back_up")["fault"]
    )


def test_every_word_of_the_panels_is_used_and_every_word_that_is_used_exists():
    folders = STATIC / "panels", STATIC.parent / "panels", Path(usb.__file__).parent
    code = "".join(
        p.read_text("utf-8") for f in folders for p in [*f.glob("*.py"), *f.glob("*.js")]
    )
    words = tables("en")["panels"]
    assert [word for word in words if f'"{word}"' not in code] == []
    assert set(re.findall(r'(?:\bwords?|CableFault)\("(\w+)"', code)) <= set(words)


def test_a_followed_game_catches_up_through_the_link_and_changes_nothing():
    panel, unit = Panel(), UsbUnit(WON)
    update = panel.run_task(FakePico(BOUGHT), "follow")
    assert [player["balance"] for player in update["game"]["players"]] == [1100, 1500]
    views = []

    def converse():
        if unit.said:
            update.update(panel.ask("hear", unit.said.decode()))
            views.append(update["game"])
            unit.said.clear()
        unit.typed.extend(update["request"].encode() + b"\r")

    for ms in range(500, 3000, 500):
        unit.at(ms, converse)
    unit.run_until(3000)
    assert views[-1] == Panel().run_task(FakePico(WON), "follow")["game"]
    assert [player["winner"] for player in views[-1]["players"]] == [False, True]
    assert player_files(unit.files()) == player_files(WON)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ({"error": "no test is running"}, "too old"),
        ({"after": 4, "seq": 5, "entries": ["0100ff"]}, "garbled"),
        ({"after": 4, "seq": 2, "entries": []}, "garbled"),
    ],
)
def test_following_stops_at_a_reply_that_cannot_be_used(reply, said):
    panel = Panel()
    assert panel.run_task(FakePico(BOUGHT), "follow")["request"] == "entries 4"
    assert said in panel.ask("hear", json.dumps(reply))["fault"]

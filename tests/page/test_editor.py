"""The editor's core: it checks as `edition check` does, and saving harms no game."""

import base64
import json
import re

import pytest

from picoteller.rules.edition import PRICE
from picoteller.store.editions import EditionStore
from picoteller_host.boards import load_board
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.editions.schema import ENDINGS, KIND_NAMES, SETTINGS
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.languages import language_tables
from picoteller_host.unit.setup_files import unit_files
from picoteller_page.core.editor.requests import files_to_store
from picoteller_page.html_and_words import STATIC
from support.editions import edited, picoteller
from support.editor import asking, put
from support.visitor import Visitor


class Owner(Visitor):
    def ask(self, ask, **given):
        answer = self.wait().controller.answer
        return asking(lambda request, text: answer(request, text.encode()))(ask, **given)

    def form(self, name, **given):
        return self.ask("open", name=name, **given)["form"]

    def store(self, form):
        return self.wait().controller.answer("store_edition", json.dumps({"form": form}).encode())

    def file(self, form):
        return base64.b64decode(self.ask("csv", form=form)["file"])

    def listed(self, name):
        return next(each for each in self.ask("editions") if each["name"] == name)

    def owned(self):
        return [deed["name"] for deed in self.game["deeds"] if deed["owner"]]


@pytest.fixture(scope="module")
def owner():
    """For tests that store nothing."""
    return Owner()


@pytest.mark.parametrize("name", edition_names())
def test_it_writes_and_reads_the_file_that_export_writes(owner, tmp_path, name):
    picoteller("edition", "export", name, "-o", tmp_path / "a.csv")
    exported, form = (tmp_path / "a.csv").read_bytes(), owner.form(name)
    assert owner.file(form) == exported
    assert owner.ask("read", name="a.csv", text=exported.decode("utf-8-sig"))["form"] == form


def test_its_faults_are_those_of_edition_check_and_a_faulty_file_opens_again(owner, tmp_path):
    typed = {
        "setting/Salary": "",
        "setting/Buildings per deed": "9",
        "fee/0/Value": "110%",
        "deed/1/Name": "boardwalk",
        "deed/2/Set": "Brown",
        "deed/4/Rent with 5": "1.500",
    }
    form = owner.form("classic")
    for cell, text in typed.items():
        put(form, cell, text)
    checked = owner.ask("check", form=form)
    (tmp_path / "a.csv").write_bytes(owner.file(form))
    said = picoteller("edition", "check", tmp_path / "a.csv").stderr
    causes = re.findall(r"column \w \(.*?\): (.*)", said)
    assert len(causes) == len(typed)
    assert sorted(cause for _, cause in checked["faults"]) == sorted(causes)
    assert dict(checked["faults"]).keys() - typed.keys() == {"deed/27/Name", "deed/2/Kind"}
    assert owner.store(form) == "edition_not_stored"
    again = owner.ask("read", name="a.csv", text=(tmp_path / "a.csv").read_text())["form"]
    assert owner.ask("check", form=again) == checked


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "a.csv: not an edition"),
        ("Kind,Name,Value\nsetting,Based on,other.csv\n", "cannot reach other files"),
        ("Kind;Name;Value\nsetting;Based on;junior\nsetting;Salry;3\n", 'did you mean "Salary"'),
    ],
)
def test_a_file_that_the_form_cannot_mend_is_refused_with_the_cause(owner, text, cause):
    assert cause in owner.ask("read", name="a.csv", text=text)["refusal"]


def test_the_fields_follow_the_settings_and_nothing_typed_is_dropped(owner):
    def rents(form):
        figures = owner.ask("check", form=form)["layout"]["deeds"][0]["figures"]
        return [said for column, said in figures if column.startswith("Rent")]

    form = owner.form("classic")
    assert rents(put(form, "setting/Buildings per deed", "2")) == [
        "Plain rent",
        "Rent with 1 built",
        "Rent with hotel",
    ]
    assert rents(put(form, "setting/Ending", "rent levels"))[0] == "Rent at level 1"
    put(put(form, "setting/Buildings per deed", "5"), "setting/Ending", "last one left")
    assert owner.file(form) == owner.file(owner.form("classic"))


def test_black_panther_is_filled_in_during_a_game_and_applies_at_once():
    owner = Owner(edition="vibranium").play("A BANK deed:3 BANK PLUS PLUS PLUS BANK")
    form = owner.form("vibranium")
    assert form["deed"][2]["Price"] == form["deed"][2]["Learnt Price"] == "3"
    layout = owner.ask("check", form=form)["layout"]
    for number, (row, card) in enumerate(zip(form["deed"], layout["deeds"], strict=True), 1):
        row.setdefault("Name", f"Place {number}")
        row.update({column: "7" for column, _ in card["figures"] if column not in row})
    assert owner.store(put(form, "setting/Bonus on GO", "yes")) == ""
    owner.wait(2000).play("A deed:4 BANK")
    assert (owner.balances, owner.owned()) == ([20], ["Place 3", "Place 4"])
    assert owner.game["title"] == "Black Panther"
    listed = owner.listed("vibranium")
    assert listed["is_played"] and listed["has_original"] and not listed["has_blanks"]
    assert "Name" not in owner.form("vibranium", original=True)["deed"][2]


def test_a_game_keeps_its_deeds_when_rows_move_and_the_next_one_has_the_edit():
    owner = Owner(edition="classic").play("A BANK deed:1 BANK")
    form = owner.form("classic")
    form["deed"].reverse()
    assert owner.store(form) == ""
    assert owner.owned() == ["Mediterranean Avenue"] and owner.listed("classic")["was_played"]
    owner.send(type="edition", name="classic")
    assert owner.game["deeds"][0]["name"] == "Boardwalk"
    del form["deed"][0]
    assert owner.store(form) == ""  # Nobody has joined, so it applies at once.
    assert owner.game["deeds"][0]["name"] == "Park Place"


def test_a_copy_is_an_edition_of_its_own_that_can_be_sent_to_another_unit():
    owner = Owner()
    form = put(put(owner.form("classic"), "setting/Edition name", "Über"), "deed/0/Price", "61")
    assert owner.ask("check", form=form)["replaces"] is None
    assert owner.store(form) == ""
    assert owner.ask("check", form=form)["replaces"] == "Über"
    owner.send(type="edition", name="Über")
    assert owner.play("A BANK deed:1 BANK").balances == [1439]

    other = MemoryFiles(unit_files(load_board("pico-oled"), load_edition("junior")))
    edition = owner.controller.record.game.edition
    other.tree.update(files_to_store(edition, other))
    assert EditionStore(other).load(edition.key).printed(1, PRICE) == 61


def test_an_edition_from_a_file_opens_with_its_names_as_typed(tmp_path):
    owner = Owner(edition=str(edited(tmp_path, ("Boardwalk", "Name", "Kadıköy ☀"))))
    assert owner.form("classic")["deed"][27]["Name"] == "Kadıköy ☀"


def test_seven_segments_have_the_full_words_in_another_language():
    owner = Owner("pico-7seg").play("BACK=1200").choose("Language").choose("Deutsch")
    layout = owner.ask("check", form=owner.form("classic"))["layout"]
    assert layout["deeds"][0]["figures"][0] == ["Price", "Preis"]


def test_every_word_is_used_and_every_word_that_is_used_exists(owner):
    code = "".join(path.read_text("utf-8") for path in (STATIC / "editor").glob("*.js"))
    layout = owner.ask("check", form=owner.form("classic"))["layout"]
    assert len(layout["settings"]) == len(SETTINGS) - 1  # It has all of them but the format.
    made = {f"setting_{it['key']}" for it in layout["settings"] if not it["said"]}
    made |= {f"keyword_{it}".replace(" ", "_") for it in (*ENDINGS, *KIND_NAMES.values())}
    made |= {"add_deed", "add_fee", "add_event"}
    words = set(language_tables("en")["editor"])
    assert [word for word in words - made if f'"{word}"' not in code] == []
    assert set(re.findall(r'\b(?:word|action|section|hint)\("(\w+)"', code)) | made <= words

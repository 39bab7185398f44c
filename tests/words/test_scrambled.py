"""Every scenario plays to the same end when all words look alike, and no English gets through."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from picoteller.ledger.state_fields import LANGUAGE
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.store.books import Books
from picoteller.text.words import LANGUAGES_FOLDER, Words
from picoteller_host.built_in_files import built_in_languages
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.flash.filesystem import write_tree
from picoteller_host.languages import language_tables
from picoteller_host.languages.check_file import forms_of
from picoteller_host.languages.compile_messages import catalogue
from picoteller_sim.scenario.parser import load_scenario
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.scenario.unit_setup import set_up
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.message_ids import IDS_FILE, ids_source
from support.drafts import commit
from support.sweeps import sampled

TESTS = Path(__file__).parents[1]
SCENARIOS = sorted([*TESTS.glob("scenarios/*/*.play"), *TESTS.glob("render/tour/*.play")])
# Printed on the parts themselves.
LEGENDS = "SSD1306 SH1106 VCC GND SDA SCL SCK MOSI MISO RST 3.3V 0x A B C D R"
IN_EVERY_LANGUAGE = ["K", "M", *(language_tables(code)["name"] for code in built_in_languages())]


def scrambled():
    """Every word of every message is "ø", so that no two labels of one length differ."""

    def scramble(text):
        return re.sub(r"[A-Za-z]+", "ø", text)

    english = language_tables("en")
    parts = {
        name: {key: list(map(scramble, forms_of(message))) for key, message in part.items()}
        for name, part in english["unit"].items()
    }
    return catalogue(english | {"unit": parts}, None)


def words_in(text):
    return set(re.findall(r"[A-Za-z]+", text))


def names_in(edition):
    rows = (*edition.table, *edition.fees, *edition.events)
    return [
        edition.name,
        edition.title,
        *edition.sides,
        *edition.set_names,
        *(row.name for row in rows),
    ]


@pytest.mark.parametrize(
    "path", sampled(SCENARIOS, 4), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_scenario_plays_in_scrambled_words(path, monkeypatch):
    setup = set_up(load_scenario(path))
    steps = [
        step
        for step in setup.scenario.steps
        if step.verb != "expect shows" or not words_in(step.arguments[0])
    ]
    said = set()
    say = Words.say

    def overhear(words, text):
        answer = say(words, text)
        said.update([answer] * (words.code == "zz"))
        return answer

    monkeypatch.setattr(Words, "say", overhear)
    with SimTarget(setup.board, setup.edition, on=False) as target:
        write_tree(target.files, {f"{LANGUAGES_FOLDER}/zz": scrambled()})
        commit(Books(target.files), setup.edition, change_setting, LANGUAGE, int.from_bytes(b"zz"))
        target.start()
        Runner(setup.scenario._replace(steps=steps), target).run()
    editions = [setup.edition, *map(load_edition, edition_names())]
    names = [name for each in editions for name in names_in(each)]
    spelt = [step.arguments[0] for step in steps if step.verb == "spell"]
    names += [name[: end + 1] for name in spelt for end in range(len(name))]  # as they are keyed
    data = words_in(" ".join([LEGENDS, *IN_EVERY_LANGUAGE, *names]))
    assert "ø" in "".join(said)
    assert words_in(" ".join(said)) - data == set()


def test_the_ids_are_fresh():
    assert IDS_FILE.read_text("utf-8") == ids_source(), "run make words"


def test_the_ids_can_be_made_while_a_new_house_rule_still_lacks_its_own():
    forget = "from picoteller.text import ids; del ids.BONUS_ON_GO"
    make = "from picoteller_tools.message_ids import ids_source; print(ids_source())"
    made = subprocess.check_output([sys.executable, "-c", f"{forget}; {make}"], text=True)
    assert "BONUS_ON_GO = " in made

"""Random actions straight at the rules: they allow just what the model allows, with its result."""

from random import Random

import pytest

from picoteller.ledger import entry as kinds
from picoteller.ledger.ledger import Ledger, roll_back
from picoteller.ledger.state_fields import EDITION, SIDE
from picoteller.rules.draft_and_family import LAST_BUILDING, ROLL, WHICH_SIDE
from picoteller.rules.edition import DICE, FIRST_BANKRUPTCY, STATION, STREET, Edition
from picoteller.rules.game_queries import Missing, Refusal
from picoteller_host.languages import words_of
from picoteller_sim.monkey.model import model_of
from picoteller_sim.monkey.model.edition_figures import EditionFigures
from picoteller_sim.monkey.model.game_state import Position
from picoteller_sim.monkey.model.judge_ledger_entry import judge
from picoteller_sim.monkey.model.ledger_entry_to_action import Forbidden, readings
from support.drafts import entries_of
from support.portable_editions import BLANKS, CASH, LEVELS, SMALL, TOWN
from support.random_actions import call_of, random_action

ACTIONS = 450
ENGLISH = words_of("en")
OWING = (kinds.OWE, kinds.OWE_FEE, kinds.COLLECT_DEBT)
PAYING = (kinds.PAY, kinds.PAY_FEE, kinds.PAY_RENT, kinds.COLLECT)

# Few deeds and fewer buildings, so that a short game meets every limit. No two figures are alike.
STREETS = [
    ["Ash", 1, STREET, [61, 31, 35, 21, 2, 11, 32, 93, 0, 0]],
    ["Birch", 1, STREET, [83, 45, 51, 27, 5, 17, 43, 97, 0, 0]],
    ["Cedar", 2, STREET, [95, 99, 3, 33, 7, 19, 47, 99, 0, 0]],
    ["Elm", 2, STREET, [71, 30, 37, 39, 8, 23, 53, 89, 0, 0]],
]
OTHERS = [
    ["Halt", 2, STATION, [90, 41, 57, 0, 25, 59, 0, 0, 0, 0]],
    ["Stop", 2, STATION, [91, 42, 58, 0, 26, 63, 0, 0, 0, 0]],
    ["Well", 3, DICE, [75, 38, 44, 0, 4, 9, 0, 0, 0, 0]],
    ["Mill", 3, DICE, [76, 39, 46, 0, 3, 12, 0, 0, 0, 0]],
]
BUILT_UP = TOWN | {
    "deeds": STREETS,
    "max_buildings": 3,
    "houses": 5,
    "hotels": 2,
    "fees": [["Repairs", 0, 7, 29, 0], ["Tax", 0, 0, 0, 10]],
}
VARIED = BUILT_UP | {
    "deeds": STREETS[:2] + OTHERS,
    "station_card_factor": 2,
    "dice_card_factor": 10,
    "fees": [["Jail", 50, 0, 0, 0], ["All", 1, 2, 0, 5]],
}
EDITIONS = {
    "junior": SMALL,
    "cash": CASH,
    "built up": BUILT_UP,
    "varied": VARIED,
    "blanks": BLANKS | {"start": 60, "transfer_percent": 50},
    "rent levels": LEVELS,
    "junior with deeds": VARIED | {"family": FIRST_BANKRUPTCY},
}


def answers_to(edition, side, action):
    """As the model and the rules want them. A blank figure is always given the same value."""
    figures = {(deed, n): 1 + (deed + n) % 4 for deed in edition.deeds for n in range(6)}
    fields = {edition.figure_field(*figure): value for figure, value in figures.items()}
    given = Position(fields | {EDITION: edition.key, SIDE + action.player: side})
    questions = {(0, WHICH_SIDE): side, (action.deed, LAST_BUILDING): 1}
    return given, figures | questions | {(action.deed, ROLL): action.roll}


def entry_for(ledger, edition, call, answers):
    """Answers only what it is asked. None if the rule refuses, in words."""
    given = {}
    while True:
        try:
            (entry,) = entries_of(ledger, edition, *call, answers=given)
        except Missing as missing:
            assert missing.args not in given
            given[missing.args] = answers[missing.args]
        except Refusal as refusal:
            assert refusal.args[0] and "{" not in ENGLISH.say(refusal.args)
            return None
        else:
            return entry


def check_story(entry, action, fields, after, terms):
    """The history's row alone must be enough to tell what happened."""
    before = Position(fields)
    told = readings(entry, before, after, terms, "")
    assert not all(judge(entry, each, fields, after, terms) for each in told), entry.story
    if entry.kind in OWING + PAYING and not after.losers:
        assert (entry.kind in OWING) == (
            entry.moved(entry.player) == 0 < len(after.debts) - len(before.debts)
        )
        assert entry.player == action.player
    if entry.kind == kinds.TRADE:
        assert entry.deed == action.traded[0]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", EDITIONS)
def test_the_rules_and_the_model_agree(name, seed):
    random, edition = Random(seed), Edition(EDITIONS[name])
    terms, ledger = EditionFigures(edition), Ledger({EDITION: edition.key}, 0, 0)
    for _ in range(ACTIONS if edition.deeds else ACTIONS // 2):
        fields = ledger.fields.copy()
        model = model_of(fields, terms)
        action = random_action(random, model, terms)
        given, answers = answers_to(edition, random.randint(1, 2), action)
        action = action._replace(answers=given)
        entry = entry_for(ledger, edition, call_of(action, edition, random.random() < 0.5), answers)
        assert ledger.fields == fields
        try:
            amount = model.carry_out(action)
        except Forbidden as reason:
            assert entry is None, (action, reason)
            continue
        assert entry, action
        ledger.apply(entry)
        after = Position(ledger.fields)
        assert not after.differences(model), action
        assert entry.amount == amount or after.losers
        check_story(entry, action, fields, after, terms)
        roll_back(undone := ledger.fields.copy(), entry)
        assert undone == fields
    assert ledger.seq > ACTIONS / 5

"""The menu's two entries that set up a game: the edition, and the house rules."""

from picoteller.rules.cards_joining_and_undo import start_game
from picoteller.rules.describe_entry import rule_value
from picoteller.rules.game_queries import Refusal
from picoteller.rules.house_rules import ALL_RULES, MINUTES, SWITCH, HouseRule
from picoteller.rules.menu_changes import set_house_rule
from picoteller.text import ids
from picoteller.text.words import Text, lines
from picoteller.ui.screen_base import Choice, Context, Outcome, Screen, finished, opened
from picoteller.ui.widgets.amount import Amount
from picoteller.ui.widgets.confirm import Confirm
from picoteller.ui.widgets.lists import ListScreen
from picoteller.ui.widgets.number_entry import NumberEntry

MINUTE_NOTES = [10, 5, 1, 60]  # the step sizes, in minutes, offered for entering a time limit


class NumberOrZero(NumberEntry):
    lowest = 0


def pick_edition(context: Context) -> Screen:
    teller = context.teller
    now = teller.game.edition.newest

    def ask(name: "Text", key: int) -> Outcome:
        if fault := teller.editions.fault(key):
            raise Refusal(fault)
        question = (ids.ASK_EDITION, name)
        return opened(Confirm(context, question, lambda: teller.commit(start_game, key)))

    choices = [
        Choice(name, ids.CURRENT_CHOICE if key == now else "", ask, name, key)
        for name, key in teller.editions.catalogue(checked=False)
    ]
    return ListScreen(context, ids.EDITION, choices)


def pick_house_rule(context: Context) -> Screen:
    teller, game = context.teller, context.teller.game

    def change(rule: HouseRule) -> Outcome:
        def done(value: int) -> Outcome:
            return finished(teller.commit(set_house_rule, rule, value))

        if rule.kind == SWITCH:
            return done(int(not game.rule(rule)))
        keyed = Amount(None if rule.kind == MINUTES else game.edition, False, game.rule(rule))
        usually = (ids.USUALLY, rule_value(rule, game.edition.usual(rule)))
        if rule.kind == MINUTES:
            keyed.count_in(MINUTE_NOTES)
            return opened(NumberOrZero(context, rule.label, rule.note, keyed, done))
        return opened(NumberEntry(context, rule.label, lines(usually, rule.note), keyed, done))

    choices = [
        Choice(rule.label, rule_value(rule, game.rule(rule)), change, rule)
        for rule in ALL_RULES
        if game.edition.offers(rule)
    ]
    return ListScreen(context, ids.HOUSE_RULES, choices)

"""A game with no unit around it, for tests of single rules."""

import pytest

from picoteller.ledger.ledger import Ledger
from picoteller.ledger.state_fields import EDITION
from picoteller.rules import cards_joining_and_undo as players
from picoteller.rules import deeds
from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game, Missing, Refusal
from support.drafts import entries_of


class BareGame(Game):
    def __init__(self, data, count=3, **owned):
        """`p1=[1, 2]` has player 1 win those deeds for a coin each."""
        self.ledger = Ledger({EDITION: data["key"]}, 0, 0)
        super().__init__(self.ledger.fields, Edition(data))
        self.entries = []
        for player in range(1, count + 1):
            self.do(players.join, player)
        for name, numbers in owned.items():
            for deed in numbers:
                self.do(deeds.buy, int(name[1:]), deed, 1)

    def do(self, rule, *arguments, answers=None):
        for entry in entries_of(self.ledger, self.edition, rule, *arguments, answers=answers):
            self.ledger.apply(entry)
            self.entries.append(entry)
        return self.entries[-1]

    def refusal(self, rule, *arguments, answers=None):
        with pytest.raises(Refusal) as refusal:
            self.do(rule, *arguments, answers=answers)
        return refusal.value.args

    def question(self, rule, *arguments, answers=None):
        with pytest.raises(Missing) as missing:
            self.do(rule, *arguments, answers=answers)
        return missing.value.args

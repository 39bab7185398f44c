"""Defines the house rules. The menu, the history and edition files all use these definitions."""

from picoteller.ledger.state_fields import HOUSE_RULES
from picoteller.text import ids

# The kinds of value that a house rule can have.
MONEY = 0  # an amount above zero
SWITCH = 1  # 1 for on, 0 for off
MINUTES = 2  # 0 for off

# Values for `needs`: what an edition (a boxed game) must have for the menu to offer a rule.
DEEDS = 1
ELIMINATION = 2  # deeds, and play that goes on until only one player is left

# Each rule is saved in a ledger field, where 0 means "use the edition's own setting". To switch off
# a rule that the edition switches on, the field holds this value, which is above every amount.
SWITCHED_OFF = 1_000_000_000


class HouseRule:
    def __init__(
        self,
        number: int,
        label: int,
        kind: int,
        key: str,
        sentence: int = ids.TOLD_RULE,
        note: int = 0,
        needs: int = 0,
    ) -> None:
        self.number = number  # part of the flash format: it never changes
        # Each edition has its own block of ledger fields. This is the rule's place in that block.
        self.offset = HOUSE_RULES + number
        self.label = label  # the id of the rule's name in the menu
        self.kind = kind
        # The name of the rule's attribute on an Edition. In an edition file, each "_" is a space.
        self.key = key
        self.sentence = sentence  # the history's message, with placeholders for label and value
        self.note = note  # a message shown while the rule's value is being typed
        self.needs = needs


STARTING_CASH = HouseRule(
    0, ids.STARTING_CASH, MONEY, "start", ids.TOLD_RULE_START, ids.FOR_NEWCOMERS
)
SALARY = HouseRule(1, ids.SALARY, MONEY, "salary")
PARKING_POT = HouseRule(2, ids.FREE_PARKING_POT, SWITCH, "Free_Parking_pot")
TIME_LIMIT = HouseRule(3, ids.TIME_LIMIT, MINUTES, "Time_limit", note=ids.IN_MINUTES)
GO_BONUS = HouseRule(4, ids.BONUS_ON_GO, SWITCH, "Bonus_on_GO")
NO_AUCTIONS = HouseRule(5, ids.NO_AUCTIONS, SWITCH, "No_auctions", needs=DEEDS)
SHORT_GAME = HouseRule(6, ids.SHORT_GAME, SWITCH, "Short_game", needs=ELIMINATION)

# In the order of their numbers.
ALL_RULES = (STARTING_CASH, SALARY, PARKING_POT, TIME_LIMIT, GO_BONUS, NO_AUCTIONS, SHORT_GAME)

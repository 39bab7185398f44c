"""An entry is one saved change to the game. The kind numbers below are part of the flash format.

The game's state is a set of numbered values, called fields (see state_fields.py). Some fields are
account balances. An entry's `legs` are the sums that accounts gain or lose, and add up to zero. Its
`changes` set the fields that are not balances.
"""

from picoteller.ledger.state_fields import PAYER
from picoteller.typing_shim import TypeAlias

Legs: TypeAlias = "tuple[tuple[int, int], ...]"
Changes: TypeAlias = "tuple[tuple[int, int, int], ...]"
Story: TypeAlias = "tuple[int, int, int, int, int]"

# The kinds of entry. First come the players' actions, which undo reverses.
JOIN = 1
SALARY = 2
RECEIVE = 3
PAY = 4
SEND = 5  # starts a payment to another player, who collects it by tapping their card (COLLECT)
PAY_EACH = 6
COLLECT_EACH = 7
GO_BANKRUPT = 8
DECLARE = 9  # at the end of a game, a player says what their property is worth
END_GAME = 10
START_GAME = 11
REMOVE_PLAYER = 12
FORGET_CARDS = 13
HOUSE_RULE = 14
FILL_POT = 15
TAKE_POT = 16
OWE = 17
CANCEL_DEBT = 18
BUY = 19
PAY_RENT = 20
BUILD = 21
SELL_BUILDING = 22
MORTGAGE_DEED = 23
UNMORTGAGE_DEED = 24
TRADE = 25
CORRECT_FIGURE = 26
PAY_FEE = 27
OWE_FEE = 28
# A player takes another player's card. Later card changes use this kind too, because undo skips
# REPLACE_CARD and so could leave two players with one card. rules/menu_changes.py has an example.
TAKE_OVER_CARD = 29
# Kinds 30 to 32 are in families/rent_levels/constants.py.
TAKE_FREE = 40
RESUME_GAME = 47

# Follow-ups: entries that continue the action before them, and are undone together with it.
FIRST_FOLLOW_UP = 48
COLLECT = 48
COLLECT_DEBT = 49
FORCED_SALE = 50
FORCED_SKIP = 51
JOIN_MIDWAY = 52  # a player joins during an action. Undo reverses both, then adds the player back
SEND_BACK = 53  # in a resumed game, refunds a payment that its payee has not yet collected

# Changes of settings. Undo skips these entries.
FIRST_SETTING = 64
SETTING = 64
REPLACE_CARD = 65  # a player changes to an unused card; see also TAKE_OVER_CARD

# The actions that replace the current game with a different one.
GAME_CHANGES = (START_GAME, FORGET_CARDS, RESUME_GAME)

# Added to an action's kind for the entry that reverses it.
REVERSAL = 128


class Entry:
    """Nothing changes an entry once it is made; a mistake is mended by another entry."""

    def __init__(
        self, seq: int, previous: int, story: "Story", legs: "Legs", changes: "Changes"
    ) -> None:
        total = 0
        for leg in legs:  # `sum` over a generator would be much slower on the chip.
            total += leg[1]
        if total:
            raise ValueError("unbalanced entry")
        self.seq = seq
        self.previous = previous  # the `seq` of the next older entry that undo can reverse, or 0
        # The story says who did what, for the history. Of its parts, only `kind` affects the state.
        self.story = story
        self.kind, self.player, self.other, self.deed, self.amount = story
        self.legs = legs  # (account, signed amount)
        self.changes = changes  # (field, old, new)

    # Some kinds of entry store another value in `deed` or `other`. These methods read it by name.

    def fee(self) -> int:
        """The fee's number, in a PAY_FEE or OWE_FEE entry."""
        return self.deed

    def event(self) -> int:
        """The event card's number, in an entry that plays one."""
        return self.deed

    def winners(self) -> int:
        """The winners (bit n for player n), in a DECLARE entry that decided the game."""
        return self.deed

    def kept_at(self) -> int:
        """In a RESUME_GAME entry: the `seq` of the entry that had set the resumed game aside."""
        return self.deed

    def count(self) -> int:
        """The number of deeds affected, in a BUILD or SELL_BUILDING entry."""
        return self.other

    def figure(self) -> int:
        """Which amount on the deed's card (price, a rent, ...) a CORRECT_FIGURE entry changed."""
        return self.other

    def house_rule(self) -> int:
        """The rule's number, in a HOUSE_RULE entry."""
        return self.other

    def resumes_a_payment(self) -> bool:
        """Whether this entry resumes a game that was set aside with a payment still uncollected.

        If the payee then collects it, undo reverses only the collection. The game stays resumed.
        """
        return self.kind == RESUME_GAME and self.new_value(PAYER) > 0

    def new_value(self, field: int) -> int:
        """What the entry changed this field to, or 0 if the entry did not change the field."""
        return sum(new for changed, _, new in self.changes if changed == field)

    def moved(self, account: int) -> int:
        return sum(amount for leg, amount in self.legs if leg == account)

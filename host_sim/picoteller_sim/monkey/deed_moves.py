"""Random test moves with property deeds. A move is a tuple of lines for a test script."""

from picoteller_sim.monkey.basic_moves import BasicMoves, Move
from picoteller_sim.monkey.move_placeholders import AIM, GO_HOME, OWNER, STRANGER

FAVOURITE_SETS = 3  # Most moves keep to a few colour sets, so that houses can be built.
# Labels in a deed's menu. If the menu lacks the chosen label, the move takes the item that is
# already highlighted. For another player's deed, that is "Pay rent".
RENTS = ("Pay rent", "Pay double rent", "Pay 10x roll")
OWN_ACTIONS = (
    ("Build",),
    ("Build on set",),
    ("Sell building",),
    ("Mortgage",),
    ("Unmortgage",),
    ("Build", "Sell building"),
    ("Mortgage", "Unmortgage"),
)


class DeedMoves:
    def __init__(self, basic: BasicMoves, sets: dict[int, list[int]]) -> None:
        self._basic = basic
        self._random = basic.random
        groups = sorted({tuple(group) for group in sets.values()})
        # Always include the first colour set, since it is the cheapest to build on.
        self._sets = [groups[0], *self._random.choices(groups, k=FAVOURITE_SETS - 1)]

    def develop(self) -> Move:
        """Buys the unowned deeds of a colour set, and builds on the set."""
        group = self._random.choice(self._sets)
        move: Move = (GO_HOME,)
        for deed in group:
            move += self._open(OWNER, group[0], deed) + self._choose("Buy", "Buy", "Take free")
        for _ in range(self._random.randint(1, 3)):
            move += self._open(OWNER, group[0]) + self._choose("Build on set", "Build")
        return move

    def manage(self) -> Move:
        deed, labels = self._deed(), self._random.choice(OWN_ACTIONS)
        return tuple(
            line for label in labels for line in self._open(OWNER, deed) + self._choose(label)
        )

    def visit(self) -> Move:
        return self._open(STRANGER, self._deed()) + self._choose(*RENTS)

    def use_levels(self) -> Move:
        basic, deed = self._basic, self._deed()
        if self._random.random() < 0.5:
            return self._open(OWNER, deed) + basic.choose("Raise rent")
        return self.visit() + self._open(OWNER, deed) + basic.choose("Give up")

    def play_event(self, names: list[str]) -> Move:
        basic, deed = self._basic, self._deed()
        start = (GO_HOME, f"{OWNER}{deed}", *basic.press("BANK"), *basic.choose("Event card"))
        stickers = basic.tap(f"deed:{deed}") + basic.tap(f"deed:{self._deed()}")
        ending = self._random.choice((stickers, stickers, basic.press("BANK"), basic.tap()))
        return start + basic.choose(*names) + ending

    def trade(self) -> Move:
        basic, deed = self._basic, self._deed()
        start = (*self._open(OWNER, deed), AIM + "Trade", *basic.press("BANK"))
        terms = basic.maybe(basic.tap(f"deed:{self._deed()}")) + basic.maybe(basic.amount())
        partner = f"{STRANGER}{deed}"
        mortgage = basic.maybe(self._open(OWNER, deed) + self._choose("Mortgage"))
        lifting = basic.maybe(self._open(OWNER, deed) + self._choose("Unmortgage"))
        return (GO_HOME, *mortgage, *start, partner, *terms, f"{OWNER}{deed}", partner, *lifting)

    def auction(self) -> Move:
        basic = self._basic
        sticker = basic.tap(f"deed:{self._random.randint(1, basic.deed_count)}")
        start = (*basic.tap(), *sticker, AIM + "Auction", *basic.press("BANK"))
        return start + self.bid()

    def bid(self) -> Move:
        basic = self._basic
        second = basic.maybe(basic.amount() + basic.tap())
        return basic.steps(1, 3) + basic.tap() + second + basic.press("BANK")

    def ruin(self) -> Move:
        """Makes a deed's owner go bankrupt, then bids in case their deeds are auctioned."""
        basic, deed = self._basic, self._deed()
        owner, bank = f"{OWNER}{deed}", basic.press("BANK")
        payee = self._random.choice((bank, (*basic.press("PLAYER"), f"{STRANGER}{deed}")))
        debt = (owner, "hold MINUS 5s", *payee)
        give_up = (owner, *bank, AIM + "Bankrupt", *bank, "hold BANK 1.1s")
        return (GO_HOME, *basic.maybe(debt), *give_up, *basic.figure(), *self.bid())

    def _deed(self) -> int:
        return self._random.choice(self._random.choice(self._sets))

    def _open(self, whose: str, deed: int, sticker: int = 0) -> Move:
        return (f"{whose}{deed}", *self._basic.tap(f"deed:{sticker or deed}"))

    def _choose(self, *labels: str) -> Move:
        """Picks a menu item, then answers any question (a dice roll, a team, a missing price)."""
        basic = self._basic
        return basic.choose(*labels) + basic.figure() + basic.maybe(basic.figure())

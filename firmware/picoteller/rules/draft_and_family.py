"""GameDraft is a scratch copy of the game: a rule changes it, and it is saved whole or discarded.

A draft groups its changes into ledger entries. Changes join the unfinished entry until `end_entry`.

A family is a group of games that share their rules for debts and endings. A deed's figures are the
amounts on its card: price, rents and costs.
"""

from picoteller.ledger.draft import Draft
from picoteller.ledger.entry import FIRST_SETTING, JOIN, OWE, REMOVE_PLAYER, Entry, Story
from picoteller.ledger.ledger import Ledger
from picoteller.ledger.state_fields import (
    FIRST_DEBT,
    MAX_DEBTS,
    MAX_PLAYERS,
    PAYER,
    TRANSFERRED,
    TRANSIT,
    UNPLAYED,
)
from picoteller.rules.describe_entry import describe
from picoteller.rules.edition import FIGURE_COUNT, MAX_AMOUNT, Edition
from picoteller.rules.game_queries import Debt, Game, Missing, Refusal
from picoteller.text import ids
from picoteller.text.words import Text, money
from picoteller.typing_shim import Callable, TypeAlias

DeedRule: TypeAlias = "Callable[[GameDraft, int, int], None]"  # takes the player and the deed
# An item in a deed's menu: its label's id, the amount shown beside it, and the rule that it runs.
DeedAction: TypeAlias = "tuple[int, Text, DeedRule]"


class Family:
    """The hooks that the shared rules call, with their defaults. Subclasses are in families/."""

    allows_debt = False  # whether a player who cannot pay goes into debt and plays on
    property_always_counts = False  # whether deeds always count toward winning, or only in a tie
    rent_name = 0  # the id of a label for rents, like "Rent at level {0}", or 0 for the usual ones

    def fall_short(self, draft: "GameDraft", debts: list[Debt]) -> None:
        """Decides what happens when payers lack the money for payments that they must make."""
        raise NotImplementedError

    def player_left(self, draft: "GameDraft") -> None:
        """Called after a player goes bankrupt or is removed, unless the game is then empty."""

    def follow_up(self, draft: "GameDraft", story: Story) -> None:
        """Adds the consequences of a player's action to its entry, just before the entry ends."""

    def ends_game(self, game: Game, payer: int, amount: int) -> bool:
        """Whether this payment would end the game, so that the screen can warn of it."""
        return False

    def rent(self, game: Game, deed: int) -> int:
        """The deed's rent, or 0 to use the usual rent by sets and buildings."""
        return 0

    def deed_notes(self, game: Game, deed: int) -> "tuple[Text, Text, Text]":
        """Three notes on an owned deed: one for lists, one for its owner, one for other players."""
        return "", "", ""

    def deed_actions(self, game: Game, deed: int) -> "list[DeedAction]":
        """The menu for a deed's owner. If the first item has an amount, it starts highlighted."""
        return []  # An empty list means the usual actions: build, mortgage and trade.

    def describe(self, entry: Entry, edition: Edition) -> Text:
        return describe(entry, edition)

    def paid_in_kind(self, entry: Entry) -> int:
        """How much of `entry.player`'s oldest debt was settled with something other than cash."""
        return 0

    def effects(self, entry: Entry, game: Game) -> "list[Text]":
        """Extra rows for the history, which say what this family's own rules did in the entry."""
        return []

    def summary(self, entry: Entry, game: Game) -> Text:
        """A summary of `effects`, in two short lines that fit under a balance."""
        return ""


# Questions that a rule can put to the players with `ask`. Numbers 0 to 9 ask for a deed's figures.
ROLL = 10
WHICH_SIDE = 11
LAST_BUILDING = 12


def check_limit(amount: int) -> None:
    if amount > MAX_AMOUNT:
        raise Refusal(ids.TOO_MUCH, money(MAX_AMOUNT))


class GameDraft(Game, Draft):
    def __init__(self, ledger: Ledger, edition: Edition, family: "Family") -> None:
        Draft.__init__(self, ledger)
        Game.__init__(self, self.fields, edition, self.shelf)
        self.family = family
        self.answers: dict[tuple[int, int], int] = {}  # the keys are (deed, question)
        self.to_announce = -1  # the index of the entry that the receipt (result screen) describes

    def announce_latest(self) -> None:
        """Makes the receipt describe the entry just ended, even if more entries follow."""
        self.to_announce = len(self.entries) - 1

    def put_debts(self, debts: list[Debt]) -> None:
        field = FIRST_DEBT
        for debt in debts:
            self.put(field, debt.amount << 8 | debt.debtor << 4 | debt.creditor)
            field += 1
        while field in self.fields:
            self.put(field, 0)
            field += 1

    def unpaid_rent(self) -> int:
        """The deed whose rent the unfinished entry leaves unpaid, or else 0."""
        return self._story[3] if self._story and self._story[0] == OWE else 0

    def take_answers(self, answers: "dict[tuple[int, int], int]") -> None:
        self.answers = answers
        for deed, question in answers:
            if question < FIGURE_COUNT:  # Clear the old figure, so that `need` stores the answer.
                self.put(self.edition.figure_field(deed, question), 0)

    def ask(self, deed: int, question: int) -> int:
        answer = self.answers.get((deed, question))
        if not answer:
            raise Missing(deed, question)
        return answer

    def need(self, deed: int, figure: int) -> int:
        """Returns a deed's figure. If it is unknown, asks the players and stores their answer."""
        if not self.figure(deed, figure):
            self.put(self.edition.figure_field(deed, figure), self.ask(deed, figure))
        return self.figure(deed, figure)

    def end_entry(self) -> None:
        """Settles debts and ends the entry. Raises Refusal if a sum would exceed MAX_AMOUNT."""
        story = self._story
        if not (story or self._before):
            return
        is_action = story and story[0] < FIRST_SETTING
        if FIRST_DEBT in self.fields and is_action:
            self.settle_debts()
        if story and is_action:
            self.family.follow_up(self, story)
        if FIRST_DEBT in self._before:  # `put_debts` has run.
            if FIRST_DEBT + MAX_DEBTS in self.fields:
                raise Refusal(ids.TOO_MANY_DEBTS)
            owed = [0] * (MAX_PLAYERS + 1)
            for debt in self.debts():
                owed[debt.debtor] += debt.amount
            check_limit(max(owed))
        for field in self._before:
            if field <= TRANSIT:
                check_limit(self.get(field))
        if story:
            check_limit(story[4])
            if TRANSFERRED in self.fields and TRANSFERRED not in self._before and is_action:
                self.put(TRANSFERRED, 0)
            if UNPLAYED in self.fields and story[0] not in (JOIN, REMOVE_PLAYER):
                self._note_first_move()
        Draft.end_entry(self)

    def _note_first_move(self) -> None:
        for field, old in list(self._before.items()):
            is_money = field <= TRANSIT or PAYER <= field < TRANSFERRED or field == FIRST_DEBT
            if is_money and old != self.get(field):
                self.put(UNPLAYED, 0)

    def settle_debts(self) -> None:
        """Pays debts, oldest first, until no debtor's balance covers their oldest debt."""
        debts = self.debts()
        blocked = index = 0
        while index < len(debts):
            debt = debts[index]
            if blocked >> debt.debtor & 1 or self.get(debt.debtor) < debt.amount:
                blocked |= 1 << debt.debtor
                index += 1
            else:
                self.move(debt.debtor, debt.creditor, debt.amount)
                debts.pop(index)
                self.put_debts(debts)
                blocked = index = 0

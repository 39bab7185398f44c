"""Read-only queries on a game, whose state is held in the ledger's fields (numbered integers)."""

from picoteller.ledger.ledger import Shelved
from picoteller.ledger.state_fields import (
    BUILDINGS_MASK,
    DEED,
    FIRST_DEBT,
    FIRST_SHELVED,
    MAX_PLAYERS,
    MORTGAGED,
    ONE_BUILDING,
    OVER,
    OWNER_MASK,
    PLAYING,
    SIDE,
    STATUS,
    TO_AUCTION,
    UNPLAYED,
    edition_field,
)
from picoteller.rules.edition import Edition
from picoteller.rules.house_rules import SHORT_GAME, SWITCHED_OFF, HouseRule
from picoteller.typing_shim import Callable, NamedTuple

Debt = NamedTuple("Debt", [("debtor", int), ("creditor", int), ("amount", int)])

SHORT_GAME_HOUSES = 3


class Refusal(Exception):
    """An action is not allowed, and changed nothing. Arguments: a message id and its values."""


class Missing(Exception):
    """A rule needs a value that the players must enter, such as a price or a dice roll.

    Arguments: the deed, and which value, such as PRICE (edition.py) or ROLL (draft_and_family.py).
    """


def if_known(amount: "Callable[..., int]", *arguments: object) -> int | None:
    try:
        return amount(*arguments)
    except Missing:
        return None


def players_in(mask: int) -> list[int]:
    return [player for player in range(1, MAX_PLAYERS + 1) if mask >> player & 1]


def mask_of(numbers: list[int]) -> int:
    return sum(1 << number for number in numbers)


def debt_in(value: int) -> Debt:
    return Debt(value >> 4 & 15, value & 15, value >> 8)


class Game:
    def __init__(
        self, fields: dict[int, int], edition: Edition, shelf: "Shelved | None" = None
    ) -> None:
        """`shelf` reads the fields that stay in flash. Without it, `fields` must hold them."""
        self.follow(fields, edition, shelf)

    def follow(self, fields: dict[int, int], edition: Edition, shelf: "Shelved | None") -> None:
        self.fields = fields
        self.edition = edition
        self.shelf = shelf

    def get(self, field: int) -> int:
        """Returns a field's value. A player's number is also the field that holds their balance."""
        if field >= FIRST_SHELVED and self.shelf:
            return self.shelf.get(field)
        return self.fields.get(field, 0)

    def rule(self, rule: HouseRule) -> int:
        """A house rule's value: what the menu set, or else what the edition's file says."""
        field = edition_field(self.edition.key, rule.offset)
        # This repeats the code of `get`, to save one call on the chip's small stack.
        shelf = field >= FIRST_SHELVED and self.shelf
        value = (shelf.get(field) if shelf else self.fields.get(field)) or self.edition.usual(rule)
        return 0 if value == SWITCHED_OFF else value

    def joined(self) -> list[int]:
        """This game's players, including those who have gone bankrupt."""
        return [player for player in range(1, MAX_PLAYERS + 1) if STATUS + player in self.fields]

    def is_under_way(self) -> bool:
        """Whether money has moved and the game is not over.

        When the players switch to another game, only a game under way is kept to be resumed later.
        """
        return bool(self.joined()) and not (UNPLAYED in self.fields or OVER in self.fields)

    def plays(self, player: int) -> bool:
        return player > 0 and self.fields.get(STATUS + player) == PLAYING

    def players(self, besides: int = 0) -> list[int]:
        return [player for player in self.joined() if player != besides and self.plays(player)]

    def debts(self, debtor: int = 0) -> list[Debt]:
        """The unpaid debts of `debtor`, or of all players if it is 0, oldest first."""
        debts = []
        field = FIRST_DEBT
        while field in self.fields:
            value = self.fields[field]
            if debtor in (0, value >> 4 & 15):
                debts.append(debt_in(value))
            field += 1
        return debts

    def owes(self, player: int) -> int:
        debts = self.debts(player)
        return sum(debt.amount for debt in debts) if debts else 0  # Creating a generator is slow.

    def side_name(self, player: int) -> str:
        names = self.edition.sides
        side = self.get(SIDE + player) if names else 0
        return names[side - 1] if 0 < side <= len(names) else ""

    def owner(self, deed: int) -> int:
        return self.fields.get(DEED + deed, 0) & OWNER_MASK

    def buildings(self, deed: int) -> int:
        return (self.fields.get(DEED + deed, 0) & BUILDINGS_MASK) // ONE_BUILDING

    def mortgaged(self, deed: int) -> bool:
        return bool(self.fields.get(DEED + deed, 0) & MORTGAGED)

    def has_hotel(self, deed: int) -> bool:
        return self.edition.hotels > 0 and self.buildings(deed) == self.edition.max_buildings

    def houses_before_hotel(self) -> int:
        houses = self.edition.max_buildings - 1
        return min(houses, SHORT_GAME_HOUSES) if self.rule(SHORT_GAME) else houses

    def buildings_bought(self, deed: int) -> int:
        """How many buildings were paid for on this deed. A hotel counts as its houses plus one."""
        return self.houses_before_hotel() + 1 if self.has_hotel(deed) else self.buildings(deed)

    def deeds_of(self, player: int) -> list[int]:
        owned = []
        for deed in self.edition.deeds:  # Calling `owner` for each deed would be twice as slow.
            if self.fields.get(DEED + deed, 0) & OWNER_MASK == player:
                owned.append(deed)
        return owned

    def next_forced_sale(self) -> int:
        """The lowest-numbered deed that a bankruptcy has left to be auctioned, or 0."""
        fields = self.fields
        for deed in self.edition.deeds if TO_AUCTION in fields.values() else ():
            if fields.get(DEED + deed) == TO_AUCTION:
                return deed
        return 0

    def figure(self, deed: int, figure: int) -> int:
        """A deed's price, rent or cost, or 0 if unknown. `need` raises Missing instead."""
        value = self.edition.printed(deed, figure)
        if value:
            return value
        field = self.edition.figure_field(deed, figure)
        # This repeats the code of `get`, to save one call on the chip's small stack.
        return self.shelf.get(field) if self.shelf else self.fields.get(field, 0)

    def need(self, deed: int, figure: int) -> int:
        value = self.figure(deed, figure)
        if not value:
            raise Missing(deed, figure)
        return value

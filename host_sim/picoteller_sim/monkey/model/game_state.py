"""Decodes a saved game's numbered values ("fields", see docs/storage.md) into named attributes."""

from collections import Counter
from typing import NamedTuple

from picoteller.families.rent_levels.constants import LOW_RENTS_LEFT, ONE_LEVEL, SETS_SOLD
from picoteller.ledger import state_fields as at

PLAYERS = range(1, at.MAX_PLAYERS + 1)
_MOST_DEEDS = 64
# Fields are numbered in blocks: the first for the game and the unit, then one for each edition.
_BLOCK_SIZE = at.edition_field(1, 0)
_STICKERS = range(at.STICKER + 1, at.STICKER + _MOST_DEEDS + 1)


class Debt(NamedTuple):
    debtor: int
    creditor: int
    amount: int


class Position:
    """The state of a game, such as its cash, debts and deeds, but not who has which RFID card."""

    def __init__(self, fields: dict[int, int]) -> None:
        def by_player(first: int) -> dict[int, int]:
            return {p: fields[first + p] for p in PLAYERS if first + p in fields}

        def mask(field: int) -> set[int]:
            return {player for player in PLAYERS if fields.get(field, 0) >> player & 1}

        self.edition = fields.get(at.EDITION, 0)
        self.cash = Counter({key: value for key, value in fields.items() if key <= at.TRANSIT})
        self.playing = {p for p, status in by_player(at.STATUS).items() if status == at.PLAYING}
        self.out = set(by_player(at.STATUS)) - self.playing
        self.removed = mask(at.REMOVED)
        self.go_paid = at.GO_PAID in fields
        self.waiting = (fields[at.PAYER], fields[at.OWED]) if at.PAYER in fields else None
        places = range(at.FIRST_DEBT, at.FIRST_DEBT + at.MAX_DEBTS + 1)
        debts = [fields[field] for field in places if field in fields]
        # A debt is stored as amount << 8 | debtor << 4 | creditor.
        self.debts = [Debt(debt >> 4 & 15, debt & 15, debt >> 8) for debt in debts]

        deeds = {
            f - at.DEED: value for f, value in fields.items() if 0 < f - at.DEED <= _MOST_DEEDS
        }
        self.owners = {d: v & at.OWNER_MASK for d, v in deeds.items() if v & at.OWNER_MASK}
        built = {d: (v & at.BUILDINGS_MASK) // at.ONE_BUILDING for d, v in deeds.items()}
        self.buildings = Counter({deed: count for deed, count in built.items() if count})
        self.mortgaged = {deed for deed, value in deeds.items() if value & at.MORTGAGED}
        self.to_auction = {deed for deed, value in deeds.items() if value & at.TO_AUCTION}
        self.just_received = {deed for deed in deeds if fields.get(at.TRANSFERRED, 0) >> deed & 1}
        self.levels = {d: v // ONE_LEVEL for d, v in deeds.items() if v >= ONE_LEVEL}
        self.low_rents = fields.get(LOW_RENTS_LEFT, 0)
        self.sets_sold = {n for n in range(_MOST_DEEDS + 1) if fields.get(SETS_SOLD, 0) >> n & 1}
        taken = {p: fields.get(at.FREE_DEEDS, 0) >> 2 * p & 3 for p in PLAYERS}  # 2-bit counts
        self.taken_free = +Counter(taken)
        self.sides = by_player(at.SIDE)

        self.over = at.OVER in fields
        self.winners = mask(at.WINNERS)
        # The players who must key in their property's value, to decide who wins. DECLARING has a
        # bit for each of them, or is 1 to mean all the players in WINNERS.
        self.asked = mask(at.WINNERS if fields.get(at.DECLARING) == 1 else at.DECLARING)
        self.losers = mask(at.LOSERS)
        self.declared = {player: value - 1 for player, value in by_player(at.DECLARED).items()}
        self.wins = Counter(by_player(at.WINS))
        # Fields that outlast a game: house rules, and prices or rents that players keyed in. The
        # IDs of the deeds' RFID stickers are stored among them, and are left out here.
        self.kept = Counter(
            {
                field: value
                for field, value in fields.items()
                if _BLOCK_SIZE <= field < at.FIRST_KEPT_GAME
                and field % _BLOCK_SIZE not in _STICKERS
            }
        )

    def differences(self, expected: "Position") -> list[str]:
        return [
            f"{name}: {_shown(value)} instead of {_shown(getattr(expected, name))}"
            for name, value in vars(self).items()
            if value != getattr(expected, name)
        ]

    def balances(self) -> list[int | None]:
        joined = sorted(self.playing | self.out)
        return [self.cash[player] if player in self.playing else None for player in joined]

    def others(self, player: int) -> list[int]:
        return sorted(self.playing - {player})

    def debts_of(self, player: int) -> list[Debt]:
        return [debt for debt in self.debts if debt.debtor == player]

    def owed_by(self, player: int) -> int:
        return sum(debt.amount for debt in self.debts_of(player))

    def deeds_of(self, player: int) -> list[int]:
        return sorted(deed for deed, owner in self.owners.items() if owner == player)


def _shown(value: object) -> object:
    return dict(sorted((+value).items())) if isinstance(value, Counter) else value

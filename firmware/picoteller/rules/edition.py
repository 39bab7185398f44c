"""An edition: the settings and deeds of one boxed game. The host tools use this class too."""

import json
from binascii import crc32
from struct import unpack_from

from picoteller.ledger.state_fields import FIGURE, STICKER, edition_field
from picoteller.rules.house_rules import ELIMINATION, HouseRule
from picoteller.rules.pack_edition_rows import (
    AT_FIGURES,
    AT_KIND,
    AT_MEMBERS,
    AT_NAME,
    AT_SET_NUMBER,
    RECORD_BYTES,
    Deed,
    Event,
    Fee,
)
from picoteller.typing_shim import Any, Callable, Sequence

MAX_AMOUNT = 999_999_999
MAX_DEEDS = 64

# Two of the families (sets of rules), spelt as in edition files and named for how a game ends.
FIRST_BANKRUPTCY = "first bankruptcy"
LAST_ONE_LEFT = "last one left"

# Kinds of deed. A deed's card lists several rents, and which one is due depends on:
STREET = 0  # the number of buildings: none, 1, 2, ...
STATION = 1  # how many deeds of its set (such as all stations) the owner has: 1, 2, ...
DICE = 2  # the same as for a station, but the listed rent is multiplied by a roll of the dice

# A deed's figures are the amounts printed on its card, in this order. Six rents start at RENT.
PRICE = 0
MORTGAGE = 1
UNMORTGAGE = 2
BUILDING_COST = 3
RENT = 4
FIGURE_COUNT = 10


def edition_key(name: str) -> int:
    """The number, 1 to 65535, that identifies an edition in saved games and in file names."""
    return int(crc32(name.lower().encode())) % 65535 + 1


def _record(deed: int) -> int:
    return 1 + (deed - 1) * RECORD_BYTES


class Edition:
    """Deeds are numbered from 1. The values below are defaults for settings that a file omits."""

    key = 0
    name = ""  # identifies the edition on the command line and in test scenarios
    title = ""  # shown in place of the name, if there is one
    currency = ""  # the currency symbol, for the web page and account statements
    family = LAST_ONE_LEFT
    start = 0
    salary = 0
    step = 1
    digit_unit = 1  # the money that typing 1 on the keypad stands for
    short_amounts = False  # whether amounts are written like 15M, 1.5M and 600K
    max_buildings = 0  # on one deed, a hotel included
    houses = 0  # the bank's stock. If there are `sides` (teams), each side has this many
    hotels = 0  # the bank's stock. If above 0, the last building on a deed is a hotel
    sides: "Sequence[str]" = ()
    sell_percent = 0
    transfer_percent = 0  # the fee for receiving a mortgaged deed, in percent of its mortgage
    mortgage_at_bankruptcy = False
    lowest_roll = 0
    highest_roll = 0
    station_card_factor = 0  # a Chance card may charge this many times a station's rent
    dice_card_factor = 0  # a Chance card may charge this many times the dice roll for a DICE deed
    lowest_bid = 1
    set_names: "Sequence[str]" = ()
    # The host tools set `revision` and `slots` when an edited file replaces an edition on a unit.
    # The revision goes up when an edit, such as reordering the deeds, would break a saved game.
    # The unit then keeps the old file too, and that game goes on using it.
    revision = 0
    # Each deed's permanent number, under which its RFID sticker and typed-in figures are stored.
    slots: "Sequence[int]" = ()

    def __init__(self, data: "dict[str, Any]") -> None:
        """`data` maps settings to values. Its deeds, fees and events may be lists or packed."""
        if not isinstance(data.get("deeds"), bytes):
            from picoteller.rules.pack_edition_rows import packed

            data = packed(data)
        for name in data:
            if name not in ("deeds", "fees", "events", "typed", "names"):
                setattr(self, name, data[name])
        # The id of this edition's newest revision on the unit: key + (revision << 16).
        self.newest: int = data.get("newest", self.key)
        self._fees: bytes = data["fees"]
        self._events: bytes = data["events"]
        self._deeds: bytes = data["deeds"]
        # A large edition leaves its deeds' names in flash. This function reads one by its offset.
        self._read_names: Callable[[int], bytes] | None = data.get("names")
        self.deeds = range(1, self._deeds[0] + 1)

    # These three properties unpack their rows at each use, so that the heap need not hold them.

    @property
    def fees(self) -> list[Fee]:
        return [Fee(*row) for row in json.loads(self._fees)]

    @property
    def events(self) -> list[Event]:
        return [Event(*row) for row in json.loads(self._events)]

    @property
    def table(self) -> list[Deed]:
        return [
            Deed(
                self.deed_name(deed),
                self.place(deed)[0],
                self.kind(deed),
                unpack_from("<10I", self._deeds, _record(deed) + AT_FIGURES),
            )
            for deed in self.deeds
        ]

    def usual(self, rule: HouseRule) -> int:
        """The house rule's value in this edition's file, or 0 if the file does not set it."""
        return int(getattr(self, rule.key, 0))

    def offers(self, rule: HouseRule) -> bool:
        if rule.needs == ELIMINATION and self.family != LAST_ONE_LEFT:
            return False
        return bool(self.deeds or not rule.needs)

    def deed_name(self, deed: int) -> str:
        if deed not in self.deeds:
            return ""
        rows = self._deeds
        start = unpack_from("<I", rows, _record(deed) + AT_NAME)[0]
        if self._read_names:
            rows, start = self._read_names(start), 0
        return rows[start : rows.find(b"\n", start)].decode()

    def fee_name(self, number: int) -> str:
        return self.fees[number - 1].name if 0 < number <= len(self.fees) else ""

    def kind(self, deed: int) -> int:
        return self._deeds[_record(deed) + AT_KIND]

    def set_of(self, deed: int) -> list[int]:
        at = _record(deed)
        return list(self._deeds[at + AT_MEMBERS : at + AT_NAME].rstrip(b"\0"))

    def set_name(self, deed: int) -> str:
        return self.set_names[self.place(deed)[0] - 1] if self.set_names else ""

    def place(self, deed: int) -> "tuple[int, int]":
        """The number of the deed's set, and the deed's position in that set, both from 1."""
        if deed not in self.deeds:
            return 0, 0
        return self._deeds[_record(deed) + AT_SET_NUMBER], self.set_of(deed).index(deed) + 1

    def printed(self, deed: int, figure: int) -> int:
        """A figure from the edition file, or 0 where it is blank."""
        at = 1 + (deed - 1) * RECORD_BYTES + AT_FIGURES  # Calling `_record` would take more stack.
        value: int = unpack_from("<I", self._deeds, at + 4 * figure)[0]
        return value

    def slot(self, deed: int) -> int:
        return self.slots[deed - 1] if self.slots else deed

    def figure_field(self, deed: int, figure: int) -> int:
        """The ledger field for a figure that the edition leaves blank and players key in."""
        return edition_field(self.key, FIGURE + 16 * (self.slot(deed) - 1) + figure)

    def figure_in(self, field: int) -> "tuple[int, int]":
        """The deed and the figure that a field holds, or (0, 0) if it holds none."""
        for deed in self.deeds:
            figure = field - self.figure_field(deed, 0)
            if 0 <= figure < FIGURE_COUNT:
                return deed, figure
        return 0, 0

    def sticker_field(self, deed: int) -> int:
        return edition_field(self.key, STICKER + self.slot(deed))

"""The columns, kinds of row and settings that an edition file may have.

The file is one table. Each row's Kind column says whether it is a setting, a fee, an event card or
a deed. So moving, sorting or deleting rows and columns does not change what the others mean.
"""

from collections import OrderedDict

from picoteller.families.rent_levels import constants as levels
from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules import edition as rules
from picoteller.rules.edition import DICE, MAX_AMOUNT, RENT, STATION, STREET, Edition
from picoteller.rules.house_rules import ALL_RULES, ELIMINATION, MINUTES, MONEY, SWITCH
from picoteller.typing_shim import TypeAlias

Value: TypeAlias = "int | str | tuple[str, ...]"

FORMAT = 2
MOST_IN_SET = rules.FIGURE_COUNT - RENT
MOST_SIDES = 4
MOST_FEES = 12
LONGEST_CURRENCY = 4
MOST_EVENTS = 32
MOST_IN_STOCK = 320  # five buildings on each of 64 deeds

KIND, NAME, VALUE, SET, NOTES = "Kind", "Name", "Value", "Set", "Notes"
BARE_RENT = "Rent"
RENTS_WITH = tuple(f"Rent with {count}" for count in range(1, MOST_IN_SET + 1))
LEVEL_RENTS = tuple(f"Rent at level {level}" for level in range(1, levels.TOP_LEVEL + 1))
COSTS = ("Price", "Mortgage", "Unmortgage", "Building cost")
FIGURE_COLUMNS = COSTS + (BARE_RENT,) + RENTS_WITH + LEVEL_RENTS
PER_HOUSE, PER_HOTEL, EFFECT, REPLACES = "Per house", "Per hotel", "Effect", "Replaces"
COLUMNS = (
    (KIND, NAME, VALUE, SET) + FIGURE_COLUMNS + (PER_HOUSE, PER_HOTEL, EFFECT, REPLACES, NOTES)
)

SETTING, FEE, EVENT, BASED_ON = "setting", "fee", "event", "Based on"
TITLE = "Title"
# Error messages list these entries in order, and MicroPython's plain dict keeps no order.
KIND_NAMES = OrderedDict(((STREET, "street"), (STATION, "station"), (DICE, "dice")))

_FAMILIES = (rules.FIRST_BANKRUPTCY, rules.LAST_ONE_LEFT, RENT_LEVELS)
ENDINGS: "dict[Value, str]" = OrderedDict((family, family) for family in _FAMILIES)
YES_NO: "dict[Value, str]" = OrderedDict(((True, "yes"), (False, "no")))

# Maps each effect of an event card to the highest number allowed in its Value cell, or to 0 if the
# effect takes no number.
EFFECTS = OrderedDict(
    (effect, highest)
    for highest, effects in (
        (levels.TOP_LEVEL - 1, (levels.COLOUR_UP, levels.COLOUR_DOWN)),
        (levels.TOP_LEVEL - 1, (levels.SIDE_UP, levels.SIDE_DOWN, levels.NEIGHBOURS_DOWN)),
        (levels.TOP_LEVEL, (levels.OWN_TO_LEVEL, levels.ANY_TO_LEVEL)),
        (MAX_AMOUNT, (levels.TAX, levels.GIFT)),
        (9, (levels.LOW_RENTS,)),
        (0, (levels.SWAP, levels.VISIT, levels.TO_JAIL, levels.TO_PARKING)),
    )
    for effect in effects
)


class Setting:
    def __init__(
        self,
        key: str,
        label: str,
        note: str,
        needed_by: tuple[int, ...] = (),
        lowest: int = 1,
        highest: int = MAX_AMOUNT,
        words: "dict[Value, str] | None" = None,
        optional: bool = False,
        family: str = "",
        with_levels: bool = False,
    ) -> None:
        self.key = key  # the name of the Edition attribute, which also holds the default
        self.label, self.note = label, note
        # The setting applies only to editions with one of these kinds of deed. () means to all.
        self.needed_by = needed_by
        self.lowest, self.highest = lowest, highest
        self.words = words
        self.optional = optional
        self.family = family  # the only rule set (one of _FAMILIES) with this setting; "" for all
        # Whether a setting that has `needed_by` also applies under the RENT_LEVELS rule set.
        self.with_levels = with_levels


_DEEDS = tuple(KIND_NAMES)
_STREETS = (STREET,)

_HOUSE_RULE_NOTES = {
    SWITCH: "A house rule: yes or no",
    MINUTES: "A house rule: minutes or 0 for none",
}
# House rules that are amounts of money get no row here: they only override a setting, such as
# Salary, that every edition already has.
HOUSE_RULE_SETTINGS = [
    Setting(
        rule.key,
        rule.key.replace("_", " "),
        _HOUSE_RULE_NOTES[rule.kind],
        _DEEDS if rule.needs else (),
        lowest=0,
        words=YES_NO if rule.kind == SWITCH else None,
        optional=True,
        family=rules.LAST_ONE_LEFT if rule.needs == ELIMINATION else "",
        with_levels=True,
    )
    for rule in ALL_RULES
    if rule.kind != MONEY
]

# fmt: off
SETTINGS = [
    Setting("name", "Edition name",
            "For commands and scenarios. A built-in's name replaces that edition"),
    Setting("title", TITLE, "Shown in the menu. With none the name is shown", optional=True),
    Setting("start", "Starting cash", "What each player starts with"),
    Setting("salary", "Salary", "Paid for passing GO"),
    Setting("step", "Step", "What one press of PLUS or MINUS is worth", optional=True),
    Setting("digit_unit", "Keypad unit", "Typed amounts are multiplied by this",
            optional=True),
    Setting("short_amounts", "Short amounts", "yes to show 15M or 600K", words=YES_NO,
            optional=True),
    Setting("currency", "Currency", "A sign for the page and statements: $ or kr or none",
            optional=True),
    Setting("family", "Ending", "first bankruptcy or last one left or rent levels",
            words=ENDINGS),
    Setting("max_buildings", "Buildings per deed", "A hotel included", _STREETS,
            highest=MOST_IN_SET - 1),
    Setting("houses", "Houses", "In the box; for each side if there are sides", _STREETS,
            highest=MOST_IN_STOCK),
    Setting("hotels", "Hotels", "In the box. With any the last building on a deed is a hotel",
            _STREETS, lowest=0, highest=MOST_IN_STOCK),
    Setting("sides", "Sides", "Teams with their own buildings: names with a slash between or none",
            _STREETS, optional=True),
    Setting("sell_percent", "Sell-back percent", "Share of its cost that a sold building fetches",
            _STREETS, highest=100),
    Setting("transfer_percent", "Transfer percent", "Share of its mortgage due on receiving a"
            " mortgaged deed", _DEEDS, lowest=0, highest=100),
    Setting("mortgage_at_bankruptcy", "Mortgage at bankruptcy", "yes if a bankrupt's deeds are"
            " mortgaged before they pass to a player", _DEEDS, words=YES_NO),
    Setting("lowest_roll", "Lowest roll", "For dice rent", (DICE,), highest=99),
    Setting("highest_roll", "Highest roll", "For dice rent", (DICE,), highest=99),
    Setting("station_card_factor", "Station card factor", "Times the rent that a Chance card asks"
            " at a station; 0 for no such card", (STATION,), lowest=0, highest=99, optional=True),
    Setting("dice_card_factor", "Dice card factor", "Times the roll that a Chance card asks at a"
            " dice deed; 0 for no such card", (DICE,), lowest=0, highest=99, optional=True),
    Setting("lowest_bid", "Lowest bid", "In an auction", _DEEDS, optional=True, with_levels=True),
] + HOUSE_RULE_SETTINGS + [
    Setting("format", "Format", "The version of this table's layout: leave it as it is",
            optional=True),
]
# fmt: on


def applying_settings(edition: Edition) -> list[Setting]:
    kinds = {deed.kind for deed in edition.table}
    return [setting for setting in SETTINGS if applies(setting, kinds, edition.family)]


def figures_of(edition: Edition, deed: int) -> dict[str, int]:
    """The price, rents and costs that apply to a deed, by column name. A blank one is 0."""
    places = figure_places(edition.kind(deed), len(edition.set_of(deed)), edition)
    return {column: edition.printed(deed, at) for column, at in places.items()}


def figure_columns(edition: Edition) -> list[str]:
    used = {column for deed in edition.deeds for column in figures_of(edition, deed)}
    return [column for column in FIGURE_COLUMNS if column in used]


def applies(setting: Setting, kinds: set[int], family: "Value") -> bool:
    if setting.family not in ("", family):
        return False
    if setting.needed_by and family == RENT_LEVELS and not setting.with_levels:
        return False
    return not setting.needed_by or not kinds.isdisjoint(setting.needed_by)


def figure_places(kind: int, set_size: int, settings: Edition) -> dict[str, int]:
    """Maps each column used by this kind of deed to its index among the deed's amounts."""
    if settings.family == RENT_LEVELS:
        return {"Price": rules.PRICE} | {name: RENT + at for at, name in enumerate(LEVEL_RENTS)}
    places = {"Price": rules.PRICE, "Mortgage": rules.MORTGAGE, "Unmortgage": rules.UNMORTGAGE}
    rents = RENTS_WITH[:set_size]
    if kind == STREET:
        places["Building cost"] = rules.BUILDING_COST
        rents = (BARE_RENT,) + RENTS_WITH[: settings.max_buildings]
    return places | {column: RENT + index for index, column in enumerate(rents)}

"""Reads each row of an imported table as a deed (a `Space`), leaving out GO, Chance and taxes."""

import re
from collections import Counter
from dataclasses import dataclass, field

from picoteller.rules.edition import DICE, STATION, STREET
from picoteller_host.editions.parse_cells import BadCell
from picoteller_host.editions.read_spreadsheet_table import Row
from picoteller_host.editions.schema import BARE_RENT, COSTS, KIND, MOST_IN_SET, NAME, SET
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_tools.edition.importing.amounts import Amounts, is_list, multipliers
from picoteller_tools.edition.importing.columns import (
    Column,
    PropertyTable,
    is_nothing,
    position_of,
)
from picoteller_tools.edition.importing.headings import (
    BUILDING_COST,
    FIGURES,
    HOTEL,
    POSITION,
    PRICE,
    SET_RENT,
    STREET_RENTS,
)
from picoteller_tools.edition.importing.vocabulary import KINDS, NAME_HINTS, NOT_A_DEED, plain

_ROLL_WORDS = re.compile(
    r"dice|roll|times|würfel|augen|dés|dad[oi]|worp|ocze?k|кубик", re.IGNORECASE
)


@dataclass
class Space:
    row: int
    name: str
    group: str  # the text in the Set (colour set) column, or ""
    word: str  # the text in the Kind column
    position: int | None
    kind: int | None  # STREET, STATION or DICE (a utility); None if it is not known yet
    figures: dict[str, int] = field(default_factory=dict)  # costs and rents, such as {"Price": 60}
    in_words: dict[str, str] = field(default_factory=dict)  # text found instead of an amount
    listed: int = 0  # how many rents were listed in one cell, if several

    @property
    def price(self) -> int:
        return self.figures.get(PRICE, 0)

    @property
    def is_built_on(self) -> bool:
        return HOTEL in self.figures or STREET_RENTS[5] in self.figures or self.listed > 4


def read_spaces(
    table: PropertyTable, stated: dict[str, int], amounts: Amounts, problems: Problems
) -> tuple[list[Space], list[str]]:
    """Returns the deeds in the table's order, and the names of the rows that are not deeds."""
    rows = table.rows
    in_lists = {role for role in STREET_RENTS for row in rows if is_list(row[role])}
    sizes = Counter(row[SET] for row in rows if not is_nothing(row[SET]))
    sets = {row[SET] for row in rows if 0 < sizes[row[SET]] <= MOST_IN_SET and _is_for_sale(row)}
    spaces, others = [], []
    for row in rows:
        kind = _said_kind(row, stated)
        if kind == NOT_A_DEED or (kind is None and row[SET] not in sets and not _is_for_sale(row)):
            others.append(row[NAME] or row[KIND] or f"row {row.number}")
            continue
        name, group = ("" if is_nothing(row[role]) else row[role] for role in (NAME, SET))
        position = _position(row, table.chosen, problems)
        space = Space(row.number, name, group, row[KIND], position, kind)
        for role in (role for role in FIGURES if not is_nothing(row[role])):
            try:
                _read_cell(space, role, row[role], amounts, role in in_lists)
            except BadCell as cause:
                place = f"row {row.number}, column {table.chosen[role]}"
                problems.add(place, str(cause), row.number)
        spaces.append(space)
    return spaces, others


def _read_cell(space: Space, role: str, cell: str, amounts: Amounts, has_lists: bool) -> None:
    if role not in COSTS and _ROLL_WORDS.search(cell):
        space.kind = DICE if space.kind is None else space.kind
        figures = multipliers(cell)
    elif cell[0].isalpha() and not re.search("[0-9]", cell):
        space.in_words[role] = cell
        return
    else:
        figures = amounts.several(cell) if has_lists else [amounts.one(cell)]
    rents = list(filter(None, figures))
    if rents != sorted(rents) and space.kind != DICE:
        raise BadCell(f"{quoted(cell)} does not rise as rents do; leave only the rents, in order")
    roles = list(STREET_RENTS[STREET_RENTS.index(role) :]) if role in STREET_RENTS else [role]
    # In a list of seven rents, the second is for owning the whole set if it is twice the first.
    if len(figures) == len(STREET_RENTS) and role == BARE_RENT and figures[1] == 2 * figures[0]:
        roles.insert(1, SET_RENT)
    if any(figures[len(roles) :]):
        raise BadCell(f"{quoted(cell)} has more rents than a deed can have")
    if len(figures) > 1:
        space.listed = len(figures)
    for at, figure in zip(roles, figures, strict=False):
        if figure and space.figures.setdefault(at, figure) != figure:
            raise BadCell(f'an earlier cell gives {space.figures[at]} as "{at}"; correct one')


def hinted_kind(name: str) -> int | None:
    words = {plain(part) for part in re.split(r"[\s'’-]+", name)}
    return next((kind for kind, hints in NAME_HINTS.items() if words & hints), None)


def _said_kind(row: Row, stated: dict[str, int]) -> int | None:
    for role in (NAME, KIND, SET):
        if plain(row[role]) in stated:
            return stated[plain(row[role])]
    kinds = [
        kind for role in (KIND, SET) for kind, words in KINDS.items() if plain(row[role]) in words
    ]
    # Some tables call every deed a street, so prefer a cell that says "station" or "utility".
    return max(kinds, key=(NOT_A_DEED, STREET, STATION, DICE).index, default=None)


def _is_for_sale(row: Row) -> bool:
    """Whether a row of unknown kind is a deed. A price is not enough: GO and taxes may have one."""

    def has(role: str) -> bool:
        return not is_nothing(row[role]) and bool(re.search("[1-9]", row[role]))

    if (
        has(BUILDING_COST)
        or has(STREET_RENTS[2])
        or len(re.findall("[1-9][0-9]*", row[BARE_RENT])) > 3
    ):
        return plain(row[NAME] or row[KIND]) not in KINDS[NOT_A_DEED] or not is_nothing(row[SET])
    if plain(row[NAME]) in KINDS[NOT_A_DEED] or hinted_kind(row[NAME]) == NOT_A_DEED:
        return False
    if not row[NAME] and is_nothing(row[SET]) and not row[KIND]:
        return False  # a row of totals
    is_unclear = not is_nothing(row[PRICE]) and not re.search("[0-9]", row[PRICE])
    in_a_set = not is_nothing(row[SET]) and not row[BARE_RENT].startswith("-")
    return has(PRICE) or (in_a_set and (has(BARE_RENT) or is_unclear))


def _position(row: Row, columns: dict[str, Column], problems: Problems) -> int | None:
    if POSITION not in columns:
        return None
    if re.fullmatch(r"[0-9]+([.,]0*)?", row[POSITION]):
        return position_of(row[POSITION])
    problems.add(
        f"row {row.number}, column {columns[POSITION]}",
        f"{quoted(row[POSITION])} is no position; to keep the table's order, give"
        " --column Position=none",
        row.number,
    )
    return None

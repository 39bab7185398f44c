"""Asks the user about an imported table where a guess could give a wrong figure (cost or rent).

Nothing is interactive. Each question is shown as an error that names the command-line option with
which to answer it.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules.edition import STREET, Edition
from picoteller_host.editions.schema import BARE_RENT, RENTS_WITH
from picoteller_host.userfiles.problems import Problems
from picoteller_host.userfiles.shell_quoting import shell_word
from picoteller_tools.edition.importing import headings as ours
from picoteller_tools.edition.importing.columns import Column, PropertyTable, is_figure, is_nothing
from picoteller_tools.edition.importing.headings import HOTEL, POSITION, SET_RENT, roles_of
from picoteller_tools.edition.importing.read_rows import Space

# (A, B, least, most): on any deed card, figure A is between `least` and `most` times figure B.
_PROPORTIONS = [
    (ours.MORTGAGE, ours.PRICE, 0.1, 1),
    (ours.UNMORTGAGE, ours.MORTGAGE, 1, 2),
    (ours.BUILDING_COST, ours.PRICE, 0.1, 10),
    *((more, fewer, 1, 1000) for fewer, more in pairwise(ours.STREET_RENTS)),
    *((HOTEL, fewer, 1, 1000) for fewer in ours.STREET_RENTS[:5]),
]
# With at least this many deeds, any column that counts 1, 2, 3... is taken for row numbers.
_FULL_BOARD = 12


@dataclass(frozen=True)
class Answers:
    """The command-line options with which the user answers the importer's questions."""

    columns: Iterable[str]
    ignored_columns: Iterable[str]
    kinds: Iterable[str]
    station_rents: list[int] | None
    dice_rents: list[int] | None
    starting_cash: int | None
    salary: int | None


def about_unused_columns(
    table: PropertyTable, spaces: list[Space], gaps: list[str], problems: Problems
) -> None:
    wanted = [it for it in gaps if it not in table.stated or it in table.chosen]
    for column in (it for it in table.unused if wanted and _has_figures(it, table, spaces)):
        roles = [it for it in (*wanted, SET_RENT) if it not in table.chosen]
        likely = [it for it in roles if it in roles_of(column.heading)]
        answer = " or ".join(map(column.option, likely)) or (
            f"{column.option('FIGURE')}, where FIGURE is one of: {', '.join(roles)}"
        )
        problems.add(
            f"column {column}",
            "it is not clear what its figures are, and the deeds still lack some figures. Give"
            f" {answer}. If it is something else, give --ignore-column {shell_word(column.handle)}",
        )


def _has_figures(column: Column, table: PropertyTable, spaces: list[Space]) -> bool:
    by_row = {row.number: cell for row, cell in zip(table.rows, column.cells, strict=True)}
    cells = [(it, by_row[it.row]) for it in spaces if not is_nothing(by_row[it.row])]
    cells = [(space, cell) for space, cell in cells if is_figure(cell) and re.search("[1-9]", cell)]
    sizes = Counter((space.kind, space.group) for space in spaces)
    counters = [[str(n + first) for n in range(len(by_row))] for first in (0, 1)]
    roles = roles_of(column.heading)
    is_code = roles and not roles.keys() & ours.FIGURES

    # These numbers are redundant: a doubled rent, a hotel cost equal to the house cost, a colour
    # set's size, and a second column of positions or set numbers.
    def adds_nothing(space: Space, cell: str) -> bool:
        number = int(re.sub("[^0-9]", "", re.sub(r"[.,]00?\b", "", cell))[:12])
        is_doubled = space.kind == STREET and number == 2 * space.figures.get(BARE_RENT, 0)
        return (
            (is_doubled and RENTS_WITH[0] in space.figures)
            or (HOTEL in roles and number == space.figures.get(ours.BUILDING_COST))
            or (number == sizes[space.kind, space.group] and space.price > 10 * number)
            or bool(is_code and (POSITION in roles or number <= len(spaces)))
        )

    is_counter = column.cells in counters and (column.letter == "A" or len(spaces) >= _FULL_BOARD)
    return not is_counter and not all(adds_nothing(space, cell) for space, cell in cells)


def about_misfit_columns(table: PropertyTable, spaces: list[Space], problems: Problems) -> None:
    streets = [space.figures for space in spaces if space.kind == STREET]
    causes = {}
    for role, other, least, most in _PROPORTIONS:
        ratios = [it[role] / it[other] for it in streets if role in it and other in it]
        if sum(not least <= ratio <= most for ratio in ratios) * 2 > len(ratios):
            causes[role] = f'do not go with those under "{other}"'
    costs = [it.get(ours.BUILDING_COST) for it in streets]
    if any(costs) and [it.get(HOTEL) for it in streets] == costs:
        causes[HOTEL] = "are those of the building cost"
    # "Price of 2 houses" may mean the rent with two houses, or the cost of building them.
    for count, role in enumerate((*RENTS_WITH[:4], HOTEL), 1):
        column = table.chosen.get(role)
        if count > 1 and column and roles_of(column.heading).get(role) == ours.DOUBTFUL:
            for each in (RENTS_WITH[0], ours.BUILDING_COST):
                if all(it.get(role, 0) == count * it.get(each, 0) for it in streets):
                    causes[role] = "could be what the buildings cost"
    for role, cause in causes.items():
        if role not in table.stated and (column := table.chosen.get(role)):
            problems.add(
                f"column {column}",
                f'it is headed like "{role}", but its figures {cause}. To leave it out, give'
                f" --ignore-column {shell_word(column.handle)}. If it is right, give"
                f" {column.option(role)}",
            )


def about_too_few_rents(
    table: PropertyTable, spaces: list[Space], settings: Edition, problems: Problems
) -> None:
    if settings.family == RENT_LEVELS or table.stated & {BARE_RENT, RENTS_WITH[0]}:
        return
    levels = "If they are rent levels, give --base ultimate"
    for space in (space for space in spaces if space.kind == STREET):
        count = space.listed + (HOTEL in space.figures)
        if (column := table.chosen.get(BARE_RENT)) and space.listed:
            if count <= settings.max_buildings and RENTS_WITH[0] not in table.chosen:
                problems.add(
                    f"row {space.row}, column {column}",
                    f"a street has {settings.max_buildings + 1} rents, and here are {count}. If the"
                    f" first is for one house, give {column.option(RENTS_WITH[0])}. If it is for no"
                    f" house, give {column.option(BARE_RENT)}. {levels}",
                )
                return
        elif not column and RENTS_WITH[4] in table.chosen:
            problems.add(
                "the rents",
                "there are five, and a street has six. If they are for 1 to 4 houses and the"
                f" hotel, give --column Rent=none. {levels}",
            )
            return


def about_doubtful_positions(table: PropertyTable, settings: Edition, problems: Problems) -> None:
    column = table.chosen.get(POSITION)
    if not column or column.letter == "A" or table.stated & {POSITION, BARE_RENT}:
        return
    lacks_bare_rent = RENTS_WITH[0] in table.chosen and BARE_RENT not in table.chosen
    is_sure = roles_of(column.heading)[POSITION] == ours.SURE
    if lacks_bare_rent and not is_sure and settings.family != RENT_LEVELS:
        problems.add(
            f"column {column}",
            "it could hold the deeds' places on the board, or their rents with no house. Give"
            f" {column.option(POSITION)} or {column.option(BARE_RENT)}",
        )

"""Reads the deed rows of an edition file. Each price, rent or cost must be blank or above zero."""

from collections import OrderedDict

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules.edition import FIGURE_COUNT, MAX_AMOUNT, STREET, Edition
from picoteller.rules.pack_edition_rows import Deed
from picoteller.typing_shim import TypeAlias
from picoteller_host.editions.parse_cells import BadCell, is_blank, whole_number
from picoteller_host.editions.read_spreadsheet_table import EditionTable, Row
from picoteller_host.editions.schema import (
    BARE_RENT,
    FIGURE_COLUMNS,
    KIND,
    KIND_NAMES,
    MOST_IN_SET,
    NAME,
    RENTS_WITH,
    SET,
    figure_places,
)
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.unicode import caseless

# A deed's row and its kind. The kind is None if that cell has already been reported as faulty.
DeedRow: TypeAlias = "tuple[Row, int | None]"


def read_deeds(
    table: EditionTable, rows: "list[DeedRow]", settings: Edition
) -> tuple[list[Deed], list[str]]:
    sets: dict[str, list[DeedRow]] = OrderedDict()
    for row, kind in rows:
        sets.setdefault(caseless(row[SET]), []).append((row, kind))
    table.check_names_differ([row for row, _ in rows])
    deeds = []
    for row, kind in rows:
        members = sets[caseless(row[SET])]
        figures = _figures(table, row)
        if kind is None:
            continue
        _check_set(table, row, kind, members)
        applying = figure_places(kind, len(members), settings)
        if kind != STREET and settings.family == RENT_LEVELS:
            table.fault(row, KIND, f"with {RENT_LEVELS}, every deed is a street")
        elif kind != STREET and not is_blank(row[BARE_RENT]) and is_blank(row[RENTS_WITH[0]]):
            cause = f'the rent with one of this set owned goes under "{RENTS_WITH[0]}"'
            table.fault(row, BARE_RENT, cause)
        table.check_unused(row, "this deed", SET, *applying)
        name = "" if is_blank(row[NAME]) else row[NAME]
        placed = {at: figures.get(column, 0) for column, at in applying.items()}
        set_number = list(sets).index(caseless(row[SET])) + 1
        deeds.append(
            Deed(name, set_number, kind, tuple(placed.get(at, 0) for at in range(FIGURE_COUNT)))
        )
    return deeds, [members[0][0][SET] for members in sets.values()]


def _figures(table: EditionTable, row: Row) -> dict[str, int]:
    figures = {}
    for column in FIGURE_COLUMNS:
        try:
            if not is_blank(row[column]):
                figures[column] = whole_number(row[column], 1, MAX_AMOUNT)
        except BadCell as cause:
            table.fault(row, column, f"{cause} (leave a figure empty if you do not know it)")
    return figures


def _check_set(table: EditionTable, row: Row, kind: int, members: "list[DeedRow]") -> None:
    if is_blank(row[SET]):
        table.fault(row, SET, "every deed needs the name of its set, such as its colour")
        return
    first_row, first_kind = members[0]
    if first_kind is not None and kind != first_kind:
        table.fault(
            row,
            KIND,
            f"a set has one kind, and {quoted(row[SET])} starts in row {first_row.number}"
            f" as {KIND_NAMES[first_kind]}",
        )
    if len(members) > MOST_IN_SET and row is members[MOST_IN_SET][0]:
        table.fault(
            row, SET, f"{quoted(row[SET])} has {len(members)} deeds; the most is {MOST_IN_SET}"
        )

"""Builds each imported deed's colour set, costs and rents, and reports anything ambiguous."""

import re
from collections.abc import Iterable

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules.edition import DICE, FIGURE_COUNT, STATION, STREET, Edition
from picoteller_host.editions import schema
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_tools.edition.importing import headings as ours
from picoteller_tools.edition.importing import order_and_match_deeds, questions
from picoteller_tools.edition.importing.columns import PropertyTable
from picoteller_tools.edition.importing.deed_figures import Figures, borrowed_figures, own_figures
from picoteller_tools.edition.importing.read_rows import Space
from picoteller_tools.edition.importing.set_names import set_names

_MOST_NAMES_IN_LINE = 8


def deeds_of(
    table: PropertyTable,
    spaces: list[Space],
    base: Edition,
    settings: Edition,
    answers: questions.Answers,
    said: list[str],
) -> dict[str, object]:
    """Returns the new edition's "deeds" and "set_names" items, and adds report lines to `said`."""
    twins = order_and_match_deeds.twins_of(spaces, base)
    names = set_names(spaces, base, twins, said)
    # "Light blue", "Light-Blue" and "light blue." are one set.
    keys = [re.sub("[ .-]", "", name).casefold() or name for name in names]
    sets = {key: names[keys.index(key)] for key in keys}
    stated_rents = {STREET: [], STATION: answers.station_rents, DICE: answers.dice_rents}
    problems = Problems(str(table.path))
    deeds, owns, borrowed, blanks = [], [], [], []
    for space, key in zip(spaces, keys, strict=True):
        place, size, kind = f"row {space.row}", keys.count(key), space.kind or STREET
        if not key:
            cause = f"nothing tells the set of {quoted(space.name)}"
            problems.add(place, f"{cause}; fill it in, or give --column Set=...", space.row)
        elif size > schema.MOST_IN_SET and space is spaces[keys.index(key)]:
            cause = f"the set {quoted(sets[key])} has {size} deeds"
            problems.add(place, f"{cause}; the limit is {schema.MOST_IN_SET}", space.row)
        elif kind != STREET and settings.family == RENT_LEVELS:
            problems.add(place, f"{base.name} has only streets; choose another --base", space.row)
        own = own_figures(space, size, settings, table, stated_rents[kind], problems)
        twin = schema.figures_of(base, twins[space.row]) if space.row in twins else {}
        lent = borrowed_figures(space, own, twin)
        values = [0] * FIGURE_COUNT
        for column, at in schema.figure_places(kind, size, settings).items():
            values[at] = own[column] or lent.get(column, 0)
        deeds.append([space.name, list(sets).index(key) + 1, kind, values])
        owns.append(own)
        borrowed.append(lent)
        blanks.append([column for column, figure in (own | lent).items() if not figure])
    # Raise the questions about columns first, since the user's answers may also fix `problems`.
    about_columns = Problems(str(table.path))
    questions.about_unused_columns(table, spaces, _gaps(spaces, owns, settings), about_columns)
    questions.about_misfit_columns(table, spaces, about_columns)
    questions.about_doubtful_positions(table, settings, about_columns)
    about_columns.raise_any()
    questions.about_too_few_rents(table, spaces, settings, problems)
    problems.raise_any()
    said += _listed(f"From {base.name}'s deed of the same place and price", spaces, borrowed)
    said += _listed("Left blank, for the unit to ask", spaces, blanks)
    return {"deeds": deeds, "set_names": tuple(sets.values())}


def _gaps(spaces: list[Space], owns: list[Figures], settings: Edition) -> list[str]:
    """Returns the name of each cost or rent that some deed lacks, as --column would spell it."""
    for_streets = dict(zip(schema.LEVEL_RENTS, schema.RENTS_WITH, strict=False))
    if settings.hotels:
        for_streets[schema.RENTS_WITH[settings.max_buildings - 1]] = ours.HOTEL
    for_others = dict(zip(schema.RENTS_WITH, ours.STATION_RENTS, strict=True))
    gaps = {
        (for_streets if space.kind == STREET else for_others).get(column, column)
        for space, own in zip(spaces, owns, strict=True)
        for column, figure in own.items()
        if not figure
    }
    return [role for role in ours.FIGURES if role in gaps]


def _listed(what: str, spaces: list[Space], columns: Iterable[Iterable[str]]) -> list[str]:
    names_by_column: dict[str, list[str]] = {}
    for space, its_columns in zip(spaces, columns, strict=True):
        for column in its_columns:
            names_by_column.setdefault(column, []).append(space.name or f"row {space.row}")
    columns_by_deeds: dict[str, list[str]] = {}
    for column, names in names_by_column.items():
        deeds = f"{len(names)} deeds" if len(names) > _MOST_NAMES_IN_LINE else ", ".join(names)
        columns_by_deeds.setdefault(deeds, []).append(column)
    return [f"{what}: {', '.join(it)}, for {deeds}." for deeds, it in columns_by_deeds.items()]

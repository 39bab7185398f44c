"""Builds a new edition from the deeds in a spreadsheet and the settings of the --base edition."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from picoteller.rules import edition as rules
from picoteller.rules.edition import RENT, STREET, Edition
from picoteller_host.editions import edition_names, load_edition, schema
from picoteller_host.editions.parse_cells import BadCell, tidy, word
from picoteller_host.editions.read_setting_rows import edition_name
from picoteller_host.editions.read_spreadsheet_table import Row
from picoteller_host.editions.schema import KIND, KIND_NAMES, NAME, SET
from picoteller_host.editions.unit_format import data_of
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_tools.edition.importing import headings as ours
from picoteller_tools.edition.importing import order_and_match_deeds
from picoteller_tools.edition.importing.amounts import Amounts
from picoteller_tools.edition.importing.build_deeds import deeds_of
from picoteller_tools.edition.importing.columns import read_table
from picoteller_tools.edition.importing.deed_kinds import with_kinds
from picoteller_tools.edition.importing.questions import Answers
from picoteller_tools.edition.importing.read_rows import Space, read_spaces
from picoteller_tools.edition.importing.vocabulary import KINDS, NOT_A_DEED, plain

_STANDARD = "classic"


def import_table(
    path: Path, base: Edition, name: str, answers: Answers
) -> tuple[Edition, list[str]]:
    """Returns the new edition, and lines of text that tell the user what was assumed."""
    try:
        name = edition_name(tidy(name), edition_names())
    except BadCell as cause:
        raise UserError(f"the edition's name: {cause}, with --name") from None
    table = read_table(path, answers.columns, answers.ignored_columns)
    rows, chosen = table.rows, table.chosen
    if any(word(row[KIND]) == schema.SETTING for row in rows):
        return load_edition(path), [f"{path} is an edition already, and is kept as it is."]
    sources = (f"{role} from {chosen[role]}" for role in ours.ROLES if role in chosen)
    said = [f"Columns: {', '.join(sources)}."]
    if table.unused:
        said.append(f"Columns not used: {', '.join(map(str, table.unused))}.")
    problems = Problems(str(path))
    cells = [row[role] for row in rows for role in ours.FIGURES]
    usual_prices = {base.printed(deed, rules.PRICE) for deed in base.deeds}
    amounts = Amounts(cells, [row[ours.PRICE] for row in rows], usual_prices)
    spaces, others = read_spaces(table, _stated_kinds(answers.kinds, rows), amounts, problems)
    problems.raise_any()
    if not 0 < len(spaces) <= rules.MAX_DEEDS:
        raise UserError(f"{path}: has {len(spaces)} deeds; the limit is 1 to {rules.MAX_DEEDS}")
    if others:
        said.append(f"Left out as not deeds: {', '.join(dict.fromkeys(others))}.")
    said += sorted(amounts.assumed)
    spaces.sort(key=lambda space: space.position or 0)
    spaces = with_kinds(_named_apart(spaces, said, problems), base, said, problems)
    problems.raise_any()
    if ours.POSITION in chosen:
        said.append(f"The deeds are in the order of column {chosen[ours.POSITION]}.")
    else:
        spaces = order_and_match_deeds.in_board_order(spaces, base, said)
    settings = _settings(base, spaces, name, said)
    if amounts.has_scaled:
        settings["short_amounts"] = True
    deeds = deeds_of(table, spaces, base, Edition(settings), answers, said)
    edition = Edition(settings | deeds | _money(base, spaces, answers, said, path))
    return edition, said + _doubts(edition, spaces)


def _stated_kinds(choices: Iterable[str], rows: list[Row]) -> dict[str, int]:
    stated = {}
    present = {plain(row[role]) for row in rows for role in (NAME, KIND, SET)}
    for choice in choices:
        theirs, _, meant = choice.rpartition("=")
        kinds = [kind for kind in KIND_NAMES if plain(meant) in KINDS[kind]]
        if not plain(theirs) or not (kinds or plain(meant) == "skip"):
            raise UserError(f"--kind {quoted(choice)}: write WORD=street, station, dice or skip")
        if plain(theirs) not in present:
            raise UserError(f"--kind: no row has the kind, set or name {quoted(theirs)}")
        stated[plain(theirs)] = kinds[0] if kinds else NOT_A_DEED
    return stated


def _named_apart(spaces: list[Space], said: list[str], problems: Problems) -> list[Space]:
    firsts: dict[tuple[str, int | None], Space] = {}
    for space in (space for space in spaces if space.name):
        first = firsts.setdefault((space.name.casefold(), space.position), space)
        if first is not space:
            cause = f"{quoted(space.name)} is already in row {first.row}; delete or rename one"
            problems.add(f"row {space.row}", cause, space.row)
    counts = Counter(space.name.casefold() for space in spaces if space.name)
    taken = set(counts)
    result = []
    for space in spaces:
        name = space.name
        if counts[name.casefold()] > 1:
            numbered = (f"{space.name} {number}" for number in range(1, 2 * len(spaces)))
            name = next(it for it in numbered if it.casefold() not in taken)
            taken.add(name.casefold())
            said.append(f'Row {space.row} shares its name, and is called "{name}".')
        result.append(replace(space, name=name))
    return result


def _settings(base: Edition, spaces: list[Space], name: str, said: list[str]) -> dict[str, object]:
    kinds = {space.kind for space in spaces if space.kind is not None}
    needed = [it for it in schema.SETTINGS if schema.applies(it, kinds, base.family)]
    lacking = [it for it in needed if it not in schema.applying_settings(base)]
    said.append(f'The edition is called "{name}". Its settings and fees are those of {base.name}.')
    settings = data_of(base) | {"name": name, "title": "", "key": rules.edition_key(name)}
    settings["deeds"] = []
    if lacking:
        standard = load_edition(_STANDARD)
        settings |= {setting.key: getattr(standard, setting.key) for setting in lacking}
        labels = ", ".join(setting.label for setting in lacking)
        said.append(f"It lacks these, which come from {_STANDARD}: {labels}.")
    if STREET not in kinds:
        settings["fees"] = [it for it in base.fees if it.amount or it.percent]
    return settings


def _money(
    base: Edition, spaces: list[Space], answers: Answers, said: list[str], path: Path
) -> dict[str, object]:
    start, salary = answers.starting_cash or base.start, answers.salary or base.salary
    money: dict[str, object] = {"start": start, "salary": salary}
    said.append(f"Players start with {start:,}, and get {salary:,} for passing GO.")
    dearest = max(space.price for space in spaces)
    # In the published games, the dearest deed costs about a quarter of the starting cash.
    if not dearest or base.start / 30 < dearest <= base.start / 2:
        return money
    if not (answers.starting_cash and answers.salary):
        raise UserError(
            f"{path}: its deeds cost up to {dearest:,}, which does not go with the starting cash of"
            f" {base.start:,} in {base.name}. Give your game's own with --starting-cash AMOUNT"
            " --salary AMOUNT"
            + (", or give --base millions" if dearest >= 500_000 > base.start else "")
        )
    if base.fees:
        said.append(f"Left out the fees of {base.name}, which are for other prices. Add your own.")
    return money | {"fees": []}


def _doubts(edition: Edition, spaces: list[Space]) -> list[str]:
    lines = []
    for space, deed in zip(spaces, edition.table, strict=True):
        for role, cell in space.in_words.items():
            lines.append(f"{deed.name} has {quoted(cell)} for its {role}, which is no figure.")
        rents = [rent for rent in deed.figures[RENT:] if rent]
        if rents != sorted(rents):
            lines.append(f"Check {deed.name}, whose rents fall where they should rise.")
        doubled = 2 * deed.figures[RENT]
        if deed.kind == STREET and space.figures.get(ours.SET_RENT, doubled) != doubled:
            lines.append(f"With its whole set, {deed.name} will earn twice its bare rent.")
    return [*lines, f"Deeds: {len(edition.deeds)}."]

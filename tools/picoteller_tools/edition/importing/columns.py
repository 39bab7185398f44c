"""Finds the table of deeds in a file to import, and works out what each column holds.

A column's "role" is what it holds, such as the name or the price; headings.py lists the roles.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from picoteller_host.editions.find_header_rows import Grid, header_rows, letters
from picoteller_host.editions.parse_cells import is_blank, tidy, word
from picoteller_host.editions.read_cell_grids import read_grids
from picoteller_host.editions.read_spreadsheet_table import PUSHED_ALONG, Row
from picoteller_host.editions.schema import BARE_RENT, KIND, NAME, RENTS_WITH, SET
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_host.userfiles.shell_quoting import shell_word
from picoteller_host.userfiles.spelling_hints import hint
from picoteller_tools.edition.importing import headings as ours
from picoteller_tools.edition.importing.headings import HOTEL, POSITION, ROLES, roles_of
from picoteller_tools.edition.importing.vocabulary import NOTHING, PARTS, plain

_MOST_ROWS = 500
_MOST_COLUMNS = 64
_MINUS_ONE = re.compile(r"[-−–]1([.,]0*)?|\(1([.,]0*)?\)|1-")
_MARKDOWN = re.compile(r"^(?:\*\*([^*]+)\*\*|\[([^]]+)\]\([^)]*\))$")
_NO_COLUMN = ("", "none")


@dataclass(frozen=True)
class Column:
    letter: str
    heading: str
    cells: list[str]
    handle: str  # its name in --column: the heading, or the letter if the heading is ambiguous

    def __str__(self) -> str:
        return f"{quoted(self.heading)} ({self.letter})" if self.heading else self.letter

    def option(self, role: str) -> str:
        return f"--column {shell_word(f'{role}={self.handle}')}"


@dataclass(frozen=True)
class PropertyTable:
    path: Path
    rows: list[Row]  # each row's cells, keyed by role
    chosen: dict[str, Column]  # keyed by role
    stated: set[str]  # the roles that the user named with --column, even those set to "none"
    unused: list[Column]  # the columns with no role, except those in --ignore-column


def is_nothing(cell: str) -> bool:
    """Whether the cell means "does not apply", as a blank, "none" and -1 do."""
    return is_blank(cell) or plain(cell) in NOTHING or bool(_MINUS_ONE.fullmatch(cell))


def read_table(path: Path, choices: Iterable[str], ignored: Iterable[str]) -> PropertyTable:
    stated = dict(map(_choice, choices))
    grid, header = _find_table(path, stated)
    numbers, columns = _columns(path, grid, header)
    chosen = {
        role: _named(path, columns, it) for role, it in stated.items() if it not in _NO_COLUMN
    }
    left_out = [_named(path, columns, tidy(it)) for it in ignored]

    def free() -> list[Column]:
        return [it for it in columns if it not in chosen.values() and it not in left_out]

    problems = Problems(str(path))
    for role in ROLES:
        if role not in stated and (best := _best(role, free(), problems)):
            chosen[role] = best
    problems.raise_any()
    chosen |= {role: it for role, it in _settled(chosen, free()).items() if role not in stated}
    if BARE_RENT not in chosen and not stated.keys() & RENTS_WITH:
        _count_from_bare_rent(chosen)
    for needed in ({NAME}, {ours.PRICE, BARE_RENT}):
        if not needed & chosen.keys():
            raise UserError(
                f"{path}: no column seems to hold the {min(needed).lower()}s. Its columns are"
                f" {', '.join(map(str, columns))}; name one with --column {min(needed)}=..."
            )
    rows = [
        Row(number, {role: column.cells[index] for role, column in chosen.items()})
        for index, number in enumerate(numbers)
    ]
    return PropertyTable(path, rows, chosen, set(stated), free())


def _choice(text: str) -> tuple[str, str]:
    role, equals, theirs = text.partition("=")
    exact = [known for known in ROLES if word(known) == word(role)]
    meant = exact or list(roles_of(role))
    if not equals or len(meant) != 1:
        advice = hint(role, ROLES[: ROLES.index(HOTEL) + 1]) if equals else "write Price=Kosten"
        raise UserError(f"--column {quoted(text)}: {advice}")
    return meant[0], tidy(theirs)


def _find_table(path: Path, stated: dict[str, str]) -> tuple[Grid, int]:
    """Returns the sheet that holds the deeds, and its header row's index (-1 if it has none)."""
    named = {word(heading) for heading in stated.values() if len(heading) > 2}
    limits: list[str] = []
    best: tuple[int, Grid, int] = (1, [], -1)
    for grid, index in header_rows(read_grids(path, limits), limits):
        if (count := _known_headings(grid[index], named)) > best[0]:
            best = (count, grid, index)
    if best[1]:
        return best[1], best[2]
    if NAME in stated:
        return max(read_grids(path, []), key=lambda grid: sum(map(len, grid))), -1
    met = f" ({'; '.join(limits)})" if limits else ""
    raise UserError(
        f"{path}: found no row of headings for a name and a price{met}. Say which columns they are,"
        " by heading or letter, as in: --column Name=B --column Price=C"
    )


def _known_headings(row: list[str], named: set[str]) -> int:
    cells = {tidy(cell) for cell in row[:_MOST_COLUMNS]}
    # Reject a row with many numbers. Single digits do not count, since "2" may head a rent column.
    if sum(cell.isdigit() and len(cell) > 1 for cell in cells) * 2 >= len(cells):
        return 0
    known = [cell for cell in cells if word(cell) in named or roles_of(cell)]
    has_figure = any(word(it) in named or any(map(roles_of(it).get, ours.FIGURES)) for it in known)
    return len(known) if has_figure or len(known) > 2 else 0


def _columns(path: Path, grid: Grid, header: int) -> tuple[list[int], list[Column]]:
    top = grid[header] if header >= 0 else []
    filled = {n: row for n, row in enumerate(grid, 1) if row != top and word("".join(row))}
    rows = {number: row for number, row in filled.items() if number > header + 1}
    if not rows or len(rows) > _MOST_ROWS:
        raise UserError(f"{path}: has {len(rows)} rows under its headings; give 1 to {_MOST_ROWS}")
    width = len(top) or max(map(len, rows.values()))
    if width > _MOST_COLUMNS and any(any(row[_MOST_COLUMNS:]) for row in rows.values()):
        raise UserError(f"{path}: has {width} columns; the limit is {_MOST_COLUMNS}")
    for number, row in filled.items():
        is_other_table = _known_headings(row, set()) > 1 and not any(map(is_figure, row))
        if is_other_table and number != header and word("".join(row)) != word("".join(top)):
            raise UserError(
                f"{path}: rows {header + 1} and {number} hold different headings. Put all the deeds"
                " under one row of headings, or delete the table that is not needed"
            )
    for number, row in rows.items():
        if any(map(tidy, row[width:])):
            raise UserError(f"{path}: row {number} has more cells than headings; {PUSHED_ALONG}")
        if any(cell.count("\n") and cell.count(",") + cell.count(";") > width for cell in row):
            raise UserError(f"{path}: row {number}: a quotation mark is not closed")
    columns = []
    headings = [_unmarked(cell) for cell in top] or [""] * width
    for index in range(min(width, _MOST_COLUMNS)):
        cells = [_unmarked(row[index]) if index < len(row) else "" for row in rows.values()]
        if any(cells):
            heading, letter = headings[index], letters(index)
            is_unique = [word(it) for it in ("", "none", *headings)].count(word(heading)) == 1
            is_letter = len(heading) < 3 and heading.isalpha()
            handle = heading if is_unique and not is_letter and heading[0] != "-" else letter
            columns.append(Column(letter, heading, cells, handle))
    return list(rows), columns


def _unmarked(cell: str) -> str:
    return _MARKDOWN.sub(r"\1\2", tidy(cell))


def _named(path: Path, columns: list[Column], text: str) -> Column:
    found = [it for it in columns if it.handle == text]
    found = found or [it for it in columns if word(it.heading) == word(text) and word(text)]
    found = found or [it for it in columns if text in (it.heading, it.letter, it.letter.lower())]
    if len(found) != 1:
        cause = "several columns are headed" if found else "no filled column is"
        among = ", ".join(map(str, found or columns))
        raise UserError(f"{path}: {cause} {quoted(text)}; give the heading or letter of: {among}")
    return found[0]


def _best(role: str, columns: list[Column], problems: Problems) -> Column | None:
    def strength(column: Column) -> int:
        if not column.heading:  # pandas saves its row numbers in a first column with no heading
            return int(role == POSITION and column.letter == "A" and _fits(role, column))
        sure = roles_of(column.heading).get(role, 0)
        if not sure or not _fits(role, column, sure == ours.SURE):
            return 0
        # For the colour set, prefer a column of names, since numbers could be its size or rent.
        return sure * 2 + (role == SET and _count_of_codes(column) * 2 < len(column.cells))

    top = max(map(strength, columns), default=0)
    rivals = [column for column in columns if top and strength(column) == top]
    if all(_are_interchangeable(role, rivals[0], other) for other in rivals[1:]):
        return min(rivals, key=_count_of_codes, default=None)
    options = " or ".join(column.option(role) for column in rivals)
    problems.add(role, f"this could be column {' or '.join(map(str, rivals))}. Give {options}")
    return None


def _fits(role: str, column: Column, sure: bool = False) -> bool:
    cells = [cell for cell in column.cells if not is_nothing(cell)]
    numbers = [cell for cell in cells if re.fullmatch(r"[0-9]+([.,]0*)?", cell)]
    varied = len(set(cells)) * 2 > len(cells)
    if role == POSITION:  # Allow a few cells that are not numbers; they are reported later.
        return len(numbers) * 2 > len(cells) and (sure or len(set(cells)) == len(cells))
    if role in (NAME, KIND) and not sure:
        return len(numbers) * 2 < len(cells) and varied == (role == NAME)
    if role == SET:  # Reject a column that just calls most rows "property" or "street".
        return sum(plain(cell) in PARTS["deed"] for cell in cells) * 2 < len(cells)
    if role in ours.FIGURES:
        return any(re.search("[1-9]", cell) for cell in cells) or (sure and role == ours.PRICE)
    return bool(cells)


def _are_interchangeable(role: str, one: Column, other: Column) -> bool:
    both = zip(one.cells, other.cells, strict=True)
    pairs = {(a, b) for a, b in both if not is_nothing(a) and not is_nothing(b)}
    if role in (SET, KIND):
        return len(pairs) == len(dict(pairs)) == len({b for _, b in pairs})
    if role == POSITION:
        order = [b for _, b in sorted((position_of(a), position_of(b)) for a, b in pairs)]
        return order == sorted(order)
    return all(a == b for a, b in pairs)


def is_figure(cell: str) -> bool:
    """Whether the cell could hold one or more amounts of money. "5%" and "0.25" do not count."""
    is_share = re.fullmatch(r".*%|0[.,][0-9]+|[0-9]+[.][0-9]{4,}", cell)
    has_amount = re.search(r"^\W*[mм]?\W*[0-9]|[$€£] ?[0-9]", cell, re.IGNORECASE)
    return bool(has_amount and not is_share and not re.fullmatch("#[0-9a-fA-F]{6}", cell))


def position_of(cell: str) -> int:
    return int(re.split("[^0-9]", cell)[0][:9] or 0)


def _count_of_codes(column: Column) -> int:
    return sum(map(is_code, column.cells))


def is_code(cell: str) -> bool:
    """Whether the cell identifies a colour set by a number or an RGB value, not by a name."""
    return bool(re.fullmatch(r"[0-9]+([.,]0)?|#?[0-9a-f]{6}", cell, re.IGNORECASE))


def _settled(chosen: dict[str, Column], free: list[Column]) -> dict[str, Column]:
    """Returns columns for roles that are not in `chosen` yet, found by elimination among `free`."""
    found: dict[str, list[Column]] = {NAME: [it for it in free if _fits(NAME, it)]}
    for column in (it for it in free if _fits(BARE_RENT, it)):
        meanings = [it for it, sure in roles_of(column.heading).items() if sure == ours.DOUBTFUL]
        if len(still_open := [role for role in meanings if role not in chosen]) == 1:
            found.setdefault(still_open[0], []).append(column)
    settled = {role: it[0] for role, it in found.items() if len(it) == 1 and role not in chosen}
    # "Hotel price" could be a rent or a cost. Take such a heading as a rent only if that gives a
    # street all six of its rents: with no house, with 1 to 4 houses, and with a hotel.
    roles = settled.keys() | chosen.keys()
    if roles >= {BARE_RENT, *RENTS_WITH[:4]} and len(roles & {RENTS_WITH[4], HOTEL}) == 1:
        return settled
    return {role: settled[role] for role in settled.keys() & {NAME, ours.BUILDING_COST}}


def _count_from_bare_rent(chosen: dict[str, Column]) -> None:
    """Shifts a street's six rents down by one, if the table calls the no-house rent "Rent 1"."""
    if RENTS_WITH[5] in chosen or {RENTS_WITH[4], HOTEL} <= chosen.keys():
        for role, was in pairwise(ours.STREET_RENTS):
            if was in chosen:
                chosen[role] = chosen.pop(was)

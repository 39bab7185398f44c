"""Finds and reads the table in the spreadsheet of an edition (a version of the board game)."""

from collections import OrderedDict

from picoteller.typing_shim import Iterable, Iterator
from picoteller_host.editions.find_header_rows import SEPARATORS, Grid, header_rows, letters
from picoteller_host.editions.parse_cells import is_blank, tidy, word
from picoteller_host.editions.schema import COLUMNS, KIND, NAME, NOTES, RENTS_WITH, SET, VALUE
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_host.userfiles.spelling_hints import closest
from picoteller_host.userfiles.unicode import caseless

PUSHED_ALONG = 'a value with a comma in it needs quotation marks, as in "1,500"'

_SIGNS_OF_SETTINGS = {"setting", "editionname", "startingcash"}
_HEADINGS = {word(column): column for column in COLUMNS} | {
    "type": KIND,
    "group": SET,
    "housecost": "Building cost",
    "note": NOTES,
}
_HEADINGS.update({f"rent{count}": column for count, column in enumerate(RENTS_WITH, 1)})


class NotAnEdition(UserError):
    """The file has no table of an edition's settings, such as its name and starting cash."""


class Row:
    def __init__(self, number: int, cells: dict[str, str], overlong: bool = False) -> None:
        # The spreadsheet's row number, or 0 for a row inherited from another edition (`Based on`).
        self.number = number
        self.cells = cells  # by column; empty cells are left out
        self.overlong = overlong  # True if the row has more cells than the header

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class EditionTable:
    """The rows under the header. `problems` collects errors, and `remarks` collects warnings."""

    def __init__(
        self, path: str, grids: "Iterable[Grid]", limits: list[str], is_base: bool = False
    ) -> None:
        """`grids` has a grid of cells for each sheet, or for each way of splitting a CSV file.

        `limits` has a message for each limit that cut the reading short, such as too many sheets.
        """
        self.path = path
        self.is_base = is_base  # True if this file is read because another is `Based on` it
        self.problems = Problems(path)
        self.remarks = Problems(path)
        self.faulty_cells: list[tuple[int, str, str]] = []  # the row, the column and the cause
        self.odd_cells: list[tuple[int, str, str]] = []  # the same for the remarks
        self._grid, self._header = _find_header(path, grids, limits)
        for limit in limits:
            self.remarks.add("a limit", limit)
        self._indexes: dict[str, int] = {}
        self._headed: set[int] = set()
        self._read_header()

    def rows(self) -> "Iterator[Row]":
        headings = self._grid[self._header]
        for number, cells in enumerate(self._grid[self._header + 1 :], self._header + 2):
            if cells == headings or not any(cells):
                continue
            found = {
                name: tidy(cells[at])
                for name, at in self._indexes.items()
                if at < len(cells) and cells[at]
            }
            filled = {name: text for name, text in found.items() if text}
            row = Row(number, filled, len(cells) > len(headings))
            self._check_quotes(number, cells)
            is_total = word(row[KIND] or row[NAME]) in ("total", "sum")
            # A row with no letter or digit is skipped, such as a row of currency signs.
            says_nothing = not any(word(filled[name]) for name in filled if name != NOTES)
            if not (says_nothing or is_total or row[KIND].startswith(("#", "```"))):
                self._check_alignment(row, cells)
                yield row

    def fault(self, row: Row, column: str, cause: str) -> None:
        self.problems.add(self._place(row.number, column), cause, row.number)
        self.faulty_cells.append((row.number, column, cause))

    def remark(self, row: Row, column: str, text: str) -> None:
        self.remarks.add(self._place(row.number, column), text, row.number)
        self.odd_cells.append((row.number, column, text))

    def check_unused(self, row: Row, what: str, *used: str) -> None:
        for column in COLUMNS:
            if column not in (KIND, NAME, NOTES) + used and not is_blank(row[column]):
                stray = f"{quoted(row[column])} does not apply to {what}"
                if row.overlong:
                    self.fault(row, column, f"{stray}; {PUSHED_ALONG}")
                else:
                    self.remark(row, column, f"{stray}; not used")

    def check_names_differ(self, rows: list[Row]) -> None:
        """Reports repeated names. A deed listed twice would enlarge its set, which alters rents."""
        firsts: dict[str, Row] = {}
        for row in rows:
            first = firsts.setdefault(caseless(row[NAME]), row)
            if first is not row and not is_blank(row[NAME]):
                mine, other = (row, first) if row.number else (first, row)
                where = (
                    f"row {other.number}" if other.number else "the edition that this is based on"
                )
                self.fault(mine, NAME, f"{quoted(row[NAME])} is already in {where}")

    def all_text(self) -> str:
        return "".join("".join(cells) for cells in self._grid[self._header + 1 :])

    def _place(self, number: int, column: str) -> str:
        if not number:
            return f"in the edition that this is based on, column {column}"
        if column not in self._indexes:
            return f"row {number}, column {column}"
        return f"row {number}, column {letters(self._indexes[column])} ({column})"

    def _read_header(self) -> None:
        number = self._header + 1
        unknown: dict[str, str] = OrderedDict()
        for index, heading in enumerate(map(tidy, self._grid[self._header])):
            if not heading:
                continue
            self._headed.add(index)
            column = _HEADINGS.get(word(heading))
            place = f"row {number}, column {letters(index)}"
            if column is None:
                unknown[heading] = place
            elif self._indexes.setdefault(column, index) != index and column != NOTES:
                self.problems.add(place, f"a second column headed {quoted(heading)}")
        absent = [column for column in COLUMNS if column not in self._indexes]
        for heading, place in list(unknown.items())[: len(COLUMNS)]:
            if likely := closest(heading, absent):
                self.problems.add(place, f'unknown heading {quoted(heading)}; is it "{likely}"?')
            else:
                self.remarks.add(place, f"the column {quoted(heading)} is not used")
        missing = [column for column in (KIND, NAME, VALUE) if column in absent]
        for column in missing:
            self.problems.add(f"row {number}", f'there is no column headed "{column}"')
        if missing:
            self.problems.raise_any()

    def _check_quotes(self, number: int, cells: list[str]) -> None:
        """Reports an unclosed quotation mark, which pulls the following rows into its cell."""
        per_row = max(len(self._indexes) - 1, 3)
        for index, cell in enumerate(cells):
            if "\n" in cell and max(map(cell.partition("\n")[2].count, SEPARATORS)) >= per_row:
                place = f"row {number}, column {letters(index)}"
                self.problems.add(place, "a quotation mark is not closed", number)

    def _check_alignment(self, row: Row, cells: list[str]) -> None:
        """Reports an unquoted comma, which pushes cells into Notes or past the last column."""
        note = row[NOTES]
        if row.overlong and note and (note.isdigit() or is_blank(note)):
            self.fault(row, NOTES, f"{quoted(note)} seems to be out of place; {PUSHED_ALONG}")
        for index, cell in enumerate(cells):
            if index not in self._headed and (text := tidy(cell)):
                self.problems.add(
                    f"row {row.number}, column {letters(index)}",
                    f"{quoted(text)} is under no heading; remarks go under {NOTES},"
                    f" and {PUSHED_ALONG}",
                    row.number,
                )
                return


def _find_header(path: str, grids: "Iterable[Grid]", limits: list[str]) -> "tuple[Grid, int]":
    """Returns the grid and index of the likeliest header row, or raises NotAnEdition."""
    best = None
    most_found = 1  # A header needs more than one known heading.
    searched, has_settings = None, False  # Each grid is searched for settings only once.
    for grid, index in header_rows(grids, limits):
        found = {_HEADINGS[key] for key in map(word, set(grid[index])) if key in _HEADINGS}
        is_complete = found >= {KIND, NAME, VALUE}
        if len(found) <= most_found and not is_complete:
            continue
        if searched is not grid:
            cells = {cell for row in grid for cell in row}
            searched, has_settings = grid, not _SIGNS_OF_SETTINGS.isdisjoint(map(word, cells))
        if has_settings and is_complete:
            return grid, index
        if has_settings:
            best, most_found = (grid, index), len(found)
    if best is None:
        met = f" ({'; '.join(limits)})" if limits else ""
        raise NotAnEdition(
            f"{path}: not an edition: found no table with settings under {KIND}, {NAME} and"
            f" {VALUE}{met}"
        )
    return best

"""Finds the edition's table in a .csv or .xlsx file, under any title and with any separator."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from picoteller_config.editions.cells import tidy, word
from picoteller_config.editions.schema import COLUMNS, KIND, NAME, NOTES, RENTS_WITH, SET, VALUE
from picoteller_config.errors import UserError
from picoteller_config.problems import Problems, closest, quoted
from picoteller_config.text import decode, read_bytes

Grid = list[list[str]]

_SEPARATORS = ",;\t|"
_ZIP_MARK = b"PK"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_LAST_HEADER_ROW = 200
_HEADINGS = {word(column): column for column in COLUMNS} | {
    "type": KIND,
    "group": SET,
    "housecost": "Building cost",
    "note": NOTES,
    **{f"rent{count}": column for count, column in enumerate(RENTS_WITH, 1)},
}


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet counts them
    cells: dict[str, str]  # by column; empty cells are left out

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class Table:
    """The rows under the header, and what was found wrong (problems) or odd (remarks) in them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems = Problems(path)
        self.remarks = Problems(path)
        self._grid, self._header = _find_header(path)
        self._indexes: dict[str, int] = {}
        self._headless: list[int] = []
        self._read_header()

    def rows(self) -> Iterator[Row]:
        headings = self._grid[self._header]
        for number, cells in enumerate(self._grid[self._header + 1 :], self._header + 2):
            if cells == headings or not any(cells):
                continue
            found = {name: tidy(cells[at]) for name, at in self._indexes.items() if at < len(cells)}
            row = Row(number, {name: text for name, text in found.items() if text})
            if row.cells.keys() - {NOTES} and not row[KIND].startswith("#"):
                self._refuse_headless(number, cells)
                yield row

    def fault(self, row: Row, column: str, cause: str) -> None:
        self.problems.add(self._place(row.number, column), cause, row.number)

    def remark(self, row: Row, column: str, text: str) -> None:
        self.remarks.add(self._place(row.number, column), text, row.number)

    def is_in_one_case(self) -> bool:
        """Whether all of the table, headings included, is in capitals or all in small letters."""
        text = "".join(cell for cells in self._grid[self._header :] for cell in cells)
        return text.isupper() or text.islower()

    def _place(self, number: int, column: str) -> str:
        if column not in self._indexes:
            return f"row {number}, column {column}"
        return f"row {number}, column {_letters(self._indexes[column])} ({column})"

    def _read_header(self) -> None:
        number = self._header + 1
        unknown = {}
        for index, heading in enumerate(map(tidy, self._grid[self._header])):
            column = _HEADINGS.get(word(heading))
            place = f"row {number}, column {_letters(index)}"
            if not heading:
                self._headless.append(index)
            elif column is None:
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

    def _refuse_headless(self, number: int, cells: list[str]) -> None:
        """A value beside the table is most often a row that an unquoted comma has pushed along."""
        beyond = range(len(self._grid[self._header]), len(cells))
        for index in (*(at for at in self._headless if at < len(cells)), *beyond):
            if text := tidy(cells[index]):
                self.problems.add(
                    f"row {number}, column {_letters(index)}",
                    f"{quoted(text)} is under no heading; remarks go under {NOTES}",
                    number,
                )
                return


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _find_header(path: Path) -> tuple[Grid, int]:
    best: tuple[int, Grid, int] = (1, [], -1)
    for grid in _grids(path):
        for index, cells in enumerate(grid[:_LAST_HEADER_ROW]):
            found = {_HEADINGS[key] for key in map(word, set(cells)) if key in _HEADINGS}
            if found >= {KIND, NAME, VALUE}:
                return grid, index
            if len(found) > best[0]:
                best = (len(found), grid, index)
    if best[2] < 0:
        raise UserError(
            f"{path}: not an edition: no row has the headings {KIND}, {NAME} and {VALUE}."
            " Start from: picoteller edition export classic -o mine.xlsx"
        )
    return best[1], best[2]


def _grids(path: Path) -> Iterator[Grid]:
    """Each way to read the file. Its content decides, since people misname files."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL_MARK):
        raise UserError(f"{path}: an old .xls or password-protected file; save it as .xlsx or .csv")
    if data.startswith(_ZIP_MARK) and b"\0" in data:
        from picoteller_config.editions.workbook import read_workbook  # slow to import

        yield from read_workbook(data, path)
        return
    text = decode(data, path)
    if not text.strip():
        raise UserError(f"{path}: the file is empty")
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield list(reader)
        except csv.Error:
            if separator in text.partition("\n")[0]:
                raise UserError(f"{path}: line {reader.line_num} has an endless cell") from None

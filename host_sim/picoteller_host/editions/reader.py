"""Reads an edition's spreadsheet file, and any edition that its `Based on` row inherits from."""

import csv
from functools import cache
from pathlib import Path

from picoteller.rules.edition import Edition
from picoteller_host.built_in_files import built_in_editions, find
from picoteller_host.editions.from_table import checked_edition, whole_rows
from picoteller_host.editions.read_cell_grids import read_grids
from picoteller_host.editions.read_spreadsheet_table import EditionTable, NotAnEdition
from picoteller_host.editions.schema import NAME, TITLE, VALUE
from picoteller_host.errors import UserError
from picoteller_host.userfiles.shell_quoting import shell_word

_MOST_BASES = 8


@cache
def built_in_titles() -> dict[str, str]:
    """Maps built-in editions' names to titles. Using `read_edition` here would recurse forever."""
    return {
        name: row[VALUE]
        for name, path in built_in_editions().items()
        for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())
        if row[NAME] == TITLE
    }


def read_edition(name_or_path: str | Path, depth: int = 0) -> tuple[Edition, list[str]]:
    """Returns the edition and remarks on unused cells. `depth` counts `Based on` steps so far."""
    built_in = built_in_editions()
    path = find("edition", name_or_path, built_in)
    limits: list[str] = []
    try:
        table = EditionTable(str(path), read_grids(path, limits), limits, is_base=depth > 0)
    except NotAnEdition as error:
        raise UserError(
            f"{error}. To make one from a property table, run:"
            f" picoteller edition import {shell_word(path)} -o mine.csv"
        ) from None

    def read_base(name: str) -> Edition:
        if depth == _MOST_BASES:
            raise UserError(f"the bases go in a circle, or are more than {_MOST_BASES} deep")
        return read_edition(name if name.lower() in built_in else path.parent / name, depth + 1)[0]

    edition = checked_edition(table, whole_rows(table, read_base), built_in_titles())
    return edition, table.remarks.lines()

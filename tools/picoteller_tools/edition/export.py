"""Writes an edition (a game's settings and deeds) as .xlsx or .csv, in full or as names only."""

import os
from pathlib import Path

from picoteller.rules.edition import Edition
from picoteller_host.editions import OwnersEdition
from picoteller_host.editions.based_on import DEED
from picoteller_host.editions.schema import BASED_ON, KIND, NAME, REPLACES, SETTING, SETTINGS, VALUE
from picoteller_host.editions.to_rows import Record, grid_of
from picoteller_host.userfiles.csv_text import csv_bytes
from picoteller_host.userfiles.guard_against_overwriting import write_output
from picoteller_host.userfiles.writing import checked_suffix


def export(records: list[Record], path: Path) -> None:
    if checked_suffix(path, (".xlsx", ".csv")) == ".csv":
        content = csv_bytes(grid_of(records))
    else:
        from picoteller_tools.edition.write_xlsx import xlsx_bytes  # needs an optional package

        content = xlsx_bytes(records)
    write_output(path, content)


def names_of(base: Edition, name_or_path: str, path: Path) -> list[Record]:
    """Returns the rows for `--names-only`: an edition that only renames the deeds of `base`."""
    source = base.name
    if isinstance(base, OwnersEdition):
        source = os.path.relpath(Path(name_or_path).expanduser(), path.parent)
    settings = {SETTINGS[0].label: path.stem, BASED_ON: source}
    rows: list[Record] = [{KIND: SETTING, NAME: at, VALUE: it} for at, it in settings.items()]
    for number, deed in enumerate(base.table, 1):
        rows.append({KIND: DEED, NAME: deed.name or None, REPLACES: deed.name or number})
    return rows

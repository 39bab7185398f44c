"""Reads a .csv or .xlsx file as rows of text, whichever separator it was saved with."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

import click

from picoteller_host.built_in_files import built_in_editions
from picoteller_host.editions.find_header_rows import SEPARATORS, Grid
from picoteller_host.errors import UserError
from picoteller_host.userfiles.reading import decode, read_bytes

_ZIP_MARK = b"PK"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_ENCODING_ADVICE = 'save it as "CSV UTF-8" or .xlsx, or give --encoding, such as windows-1252'


def read_grids(path: Path, limits: list[str]) -> Iterator[Grid]:
    """Yields a grid of cells for each sheet of a workbook, or for each separator a CSV might use.

    The file's content decides its format, since people misname files. Whenever a size limit leaves
    part of the file unread, a phrase that says so is appended to `limits`.
    """
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL_MARK):
        raise UserError(f"{path}: an old .xls or password-protected file; save it as .xlsx or .csv")
    if data.startswith(_ZIP_MARK) and b"\0" in data:
        from picoteller_host.editions.read_xlsx import read_workbook  # slow to import

        yield from read_workbook(data, path, limits)
        return
    text = decode(data, path, _ENCODING_ADVICE, _encoding_of(path))
    if not text.strip():
        raise UserError(f"{path}: the file is empty")
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield list(reader)
        except csv.Error:
            raise UserError(
                f"{path}: line {reader.line_num}: a cell is far too long, or its quotation mark"
                " is not closed"
            ) from None


def _encoding_of(path: Path) -> str:
    context = click.get_current_context(silent=True)
    stated = context and path not in built_in_editions().values() and context.meta.get("encoding")
    return str(stated or "utf-8")

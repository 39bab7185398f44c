"""Reads an .xlsx file's cells as text, within size limits that a crafted file cannot evade."""

import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any

from picoteller_host.errors import UserError
from picoteller_host.userfiles.reading import LIMIT_BYTES

_MOST_SHEETS = 8
_MOST_COLUMNS = 64
_MOST_ROWS = 9999
_FILLED_CELL_BELOW = re.compile(rb'<(?:\w+:)?c r="[A-Z]+[0-9]{5,}"[^<>]*(?<!/)>')
_FILLED_CELL_BEYOND = re.compile(  # column BL is the 64th
    rb'<(?:\w+:)?c r="(?:B[M-Z]|[C-Z][A-Z]|[A-Z]{3})[0-9]+"[^<>]*(?<!/)>'
)
_SHEET = re.compile(rb"<(?:\w+:)?sheet ")
_LONGEST_CELL = 1000  # Cells share strings, so a small file could put a huge text in every cell.


def read_workbook(data: bytes, path: Path, limits: list[str]) -> list[list[list[str]]]:
    """Returns each sheet's rows. The sheet that was open when the file was saved comes first."""
    try:
        limits += _check_archive(data, path)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions.
            return [
                [list(map(_text, *rows)) for rows in zip(*sheets, strict=True)]
                for sheets in zip(_sheets(data, True), _sheets(data, False), strict=True)
            ]
    except (UserError, ModuleNotFoundError):
        raise
    except Exception:  # the zip, XML and workbook readers each have errors of their own
        raise UserError(f"{path}: damaged, or not an .xlsx workbook; save it again") from None


def _check_archive(data: bytes, path: Path) -> list[str]:
    """Raises if the zip archive is unsafe. Returns notes on any columns or sheets left unread."""
    sheets = wide = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # The stated sizes can be trusted: zipfile stops unpacking a member at its `file_size`.
        if sum(member.file_size for member in archive.infolist()) > LIMIT_BYTES:
            raise UserError(f"{path}: too large once unpacked; the limit is 1 MB")
        if "[Content_Types].xml" not in archive.namelist():
            raise UserError(f"{path}: not an .xlsx workbook; save it as .xlsx or .csv")
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # zipfile unpacks other compressions with no size limit.
            with archive.open(member) as part:
                content = part.read(LIMIT_BYTES)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise UserError(f"{path}: has XML entities, which could unpack past the 1 MB limit")
            if _FILLED_CELL_BELOW.search(content):
                raise UserError(f"{path}: has cells below row {_MOST_ROWS}, which is the limit")
            sheets += len(_SHEET.findall(content))
            wide += bool(_FILLED_CELL_BEYOND.search(content))
    limits = [f"only the first {_MOST_COLUMNS} columns are read"] if wide else []
    if sheets > _MOST_SHEETS:
        limits.append(f"only the first {_MOST_SHEETS} of its {sheets} sheets are read")
    return limits


def _sheets(data: bytes, results: bool) -> list[list[tuple[Any, ...]]]:
    import openpyxl  # an optional dependency, which .csv files do not need

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
    sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs state a sheet's size wrongly.
    return [list(islice(sheet.iter_rows(max_col=_MOST_COLUMNS), _MOST_ROWS)) for sheet in sheets]


def _text(result: Any, source: Any) -> str:
    """`result` has the cell's saved value, and `source` its formula."""
    value = result.value
    if value is None:
        # Return a formula with no saved result as text, so that it is not taken for a blank.
        uncalculated = source.data_type == "f" and result.data_type != "str"
        return f"={str(source.value).lstrip('=')}" if uncalculated else ""
    if type(value) not in (int, float):
        return str(value)[:_LONGEST_CELL]
    if "%" in (result.number_format or ""):
        return f"{value * 100:.12g}%"
    if value == int(value):
        return str(int(value))
    # Rounding to six decimals hides float error, as in 50 * 1.1. Three decimals would be ambiguous,
    # because "1.500" means 1500 in some countries.
    return f"{value:.6f}"

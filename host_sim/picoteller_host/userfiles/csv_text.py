"""Reads and writes CSV without the `csv` module, which the browser's MicroPython lacks.

Text that a spreadsheet would run as a formula is written with an apostrophe before it.
"""

from picoteller.typing_shim import Iterable, Sequence
from picoteller_host.userfiles.unicode import single_spaced

# A spreadsheet set to a separator other than the comma starts a new cell after any of these.
_CELL_BREAKS = ";|\t\r\n"
_FORMULA_SIGNS = "-=+@"
_TEXT_MARK = "'"


def csv_bytes(rows: "Iterable[Sequence[str | int | None]]") -> bytes:
    text = "".join(",".join(map(_written, row)) + "\n" for row in rows)
    content = text.encode()
    # Without the byte-order mark, Excel misreads UTF-8 as a legacy Windows encoding.
    return content if len(content) == len(text) else b"\xef\xbb\xbf" + content


def _written(cell: str | int | None) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    chars = list(cell)
    for at in _formula_starts(chars):
        if _starts_cell(chars, at):
            chars.insert(at, _TEXT_MARK)
    text = "".join(chars)
    return '"' + text.replace('"', '""') + '"' if any(c in text for c in ',"\r\n') else text


def without_text_marks(cell: str) -> str:
    if _TEXT_MARK not in cell:
        return cell
    chars = list(cell)
    for at in _formula_starts(chars):
        if at and chars[at - 1] == _TEXT_MARK and _starts_cell(chars, at - 1):
            chars[at - 1] = ""
    return "".join(chars)


def _starts_cell(chars: list[str], at: int) -> bool:
    return at == 0 or chars[at - 1] in _CELL_BREAKS


def _formula_starts(chars: list[str]) -> list[int]:
    """Returns each index at which a formula could start, highest first."""
    places: list[int] = []
    for at in range(len(chars) - 1, -1, -1):
        char = chars[at]
        leads_to_one = places and places[-1] == at + 1 and single_spaced(char) in ("", '"')
        if leads_to_one or char in _FORMULA_SIGNS:
            places.append(at)
    return places


def csv_rows(text: str, separator: str) -> list[list[str]]:
    """Splits CSV text into rows, like csv.reader with `skipinitialspace`. Lines must end in LF."""
    rows: list[list[str]] = []
    cells: list[str] = []
    cell: list[str] = []
    is_fresh, in_quotes, after_quote = True, False, False
    for char in text:
        if in_quotes:
            in_quotes = char != '"'
            after_quote = not in_quotes
            cell += [char] if in_quotes else []
            continue
        if char in (separator, "\n"):
            cells.append("".join(cell))
            cell, is_fresh = [], True
            if char == "\n":
                rows.append(cells)
                cells = []
        elif char == '"' and (is_fresh or after_quote):
            cell += [char] if after_quote else []  # Two quotation marks stand for one.
            is_fresh, in_quotes = False, True
        elif char != " " or not is_fresh:
            cell.append(char)
            is_fresh = False
        after_quote = False
    if cells or not is_fresh:
        cells.append("".join(cell))
        rows.append(cells)
    return rows

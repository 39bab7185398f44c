"""Lists the rows of a spreadsheet that could be its header, and names columns by letter."""

from picoteller.typing_shim import Iterable, Iterator, TypeAlias

Grid: TypeAlias = "list[list[str]]"

SEPARATORS = ",;\t|"
LAST_HEADER_ROW = 200


def letters(index: int) -> str:
    """Returns a column's letters in a spreadsheet: A for index 0, and AA for 26."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def header_rows(grids: "Iterable[Grid]", limits: list[str]) -> "Iterator[tuple[Grid, int]]":
    """Yields each row that could be the header, as its grid and its index in that grid."""
    longest = 0
    for grid in grids:
        longest = max(longest, len(grid))
        yield from ((grid, index) for index in range(min(len(grid), LAST_HEADER_ROW)))
    if longest > LAST_HEADER_ROW:
        limits.append(f"headings are sought only in the first {LAST_HEADER_ROW} rows")

"""Parses the amounts of money in an imported table: 15M, 1.5M, 600K, M200, 1.500, or lists."""

import re
from decimal import Decimal

from picoteller.rules.edition import MAX_AMOUNT
from picoteller_host.editions.parse_cells import BadCell, whole_number
from picoteller_host.userfiles.problems import quoted
from picoteller_tools.edition.importing.columns import is_nothing

_SCALED = re.compile(
    r"\W*m?\W*([0-9]{1,9}(?:[.,][0-9]{1,6})?) ?(?:(k|к|tsd|tys|тыс)|m|м|mio|mln|mil+ion|млн)\W*",
    re.IGNORECASE,
)
_WITH_M = re.compile(r"([0-9][0-9,. ]*?) ?[mм]", re.IGNORECASE)
_POINTED = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9.,])")
_DECIMAL = re.compile(r"[0-9]\.([0-9]{1,2}|[0-9]{4,})(?![0-9])")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([, ][0-9]{3}){1,2}")
_LIST_SEPARATORS = (r"[;|/]", r",\s+", r"(?<=\S) ?- ?(?=\S*[0-9])", ",", r"\s+")


class Amounts:
    """Reads a table's amounts, using all its cells to decide what "M" and "." mean."""

    def __init__(self, cells: list[str], prices: list[str], usual_prices: set[int]) -> None:
        marked = [_WITH_M.fullmatch(price) for price in prices if re.search("[1-9]", price)]
        # The M in "60M" can be a currency sign and not "million". Take it as a currency sign if
        # every price has it, and most of the numbers before it are in `usual_prices`: the
        # prices of the existing edition that the import is based on.
        self._m_is_money = (
            bool(marked)
            and all(found and found[1].isdigit() for found in marked)
            and 2 * sum(int(it[1][:9]) in usual_prices for it in marked if it) > len(marked)
        )
        # Read "1.500" as 1500, unless the table seems to use "." as a decimal point. It seems to if
        # any amount looks like "1.5", or if every amount looks like "60.000".
        self._points_group = not any(map(_DECIMAL.search, cells)) and any(
            re.search("[1-9]", cell) and ".000" not in cell for cell in cells
        )
        self.has_scaled = False
        self.assumed: set[str] = set()

    def one(self, cell: str) -> int:
        if is_nothing(cell):
            return 0
        if self._m_is_money and (found := _WITH_M.fullmatch(cell)):
            self.assumed.add("Took the M after an amount for the money's sign, not for millions.")
            cell = found[1]
        elif scaled := _SCALED.fullmatch(cell):
            return self._scaled(cell, scaled)
        if self._points_group and _POINTED.search(cell):
            self.assumed.add("Took a point before three digits to mark thousands: 1.500 is 1500.")
            cell = cell.replace(".", "")
        return whole_number(cell, 0, MAX_AMOUNT)

    def several(self, cell: str) -> list[int]:
        if _GROUPED.fullmatch(cell):
            raise BadCell(
                f"{quoted(cell)} could be one amount or several. Write it as"
                f" {re.sub('[, ]', '', cell)} or as {re.sub('[, ]', '/', cell)}"
            )
        inner = cell.strip("[](){} ")
        separator = next((it for it in _LIST_SEPARATORS if re.search(it, inner)), ",")
        parts = re.split(separator, inner.strip(",;|/"))
        return [self.one(part.strip("'\" ")) for part in parts]

    def _scaled(self, cell: str, scaled: re.Match[str]) -> int:
        digits, scale = scaled[1], 1000 if scaled[2] else 1_000_000
        if re.fullmatch(r"[1-9][0-9]*,[0-9]{3}", digits) or cell.startswith(("-", "(")):
            raise BadCell(f"{quoted(cell)} is ambiguous; write it in digits, such as 1500000")
        self.has_scaled = True
        self.assumed.add("Took K for thousands and M after an amount for millions.")
        number = Decimal(digits.replace(",", ".")) * scale
        if number != int(number) or number > MAX_AMOUNT:
            raise BadCell(f"{quoted(cell)} is not a whole number up to {MAX_AMOUNT:,}")
        return int(number)


def is_list(cell: str) -> bool:
    """Whether the cell holds a list of amounts, and not one amount such as 1,500,000."""
    count = len(_NUMBER.findall(cell))
    return count > 3 or (count > 1 and bool(re.search(r"[\[;|/]|, ", cell)))


def multipliers(cell: str) -> list[int]:
    """Returns the dice multipliers in a cell: [4, 10] for "4 or 10 times the roll of 2d6"."""
    text = re.sub(r"\b[12] ?d6|\b[12] dice|(?<=[0-9])[,. ](?=000)", "", cell.lower())
    return [int(number) for number in re.findall("[0-9]{1,9}", text)]

"""Runs the benchmarks and writes the results into the table in docs/performance.md.

python -m picoteller_tools.benchmark.doc_table [COLUMN...]
"""

import sys
from pathlib import Path

from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_tools.benchmark.budgets import Figure
from picoteller_tools.benchmark.runs import Bench

PAGE = Path("docs/performance.md")
# Maps each column's heading to the (board, edition, language) to measure, in the table's order.
COLUMNS = {
    "junior": ("pico-oled", "junior", "en"),
    "classic": ("pico-oled", "classic", "en"),
    "ultimate": ("pico-oled", "ultimate", "en"),
    "handheld": ("handheld", "classic", "ru"),
}
# The run for this column also fills the "Floor" column: the best values that the hardware allows.
FLOOR_FROM = "classic"


def with_column(page: str, column: str, figures: dict[str, Figure]) -> str:
    """Writes each figure into `column` of its row. Later rows of the same name are left alone."""
    lines, left = page.split("\n"), dict(figures)
    for number, line in enumerate(lines):
        cells = line.split("|")
        figure = left.pop(cells[1].strip(" `"), None) if line.startswith("| `") else None
        if figure:
            cells[2 + list(COLUMNS).index(column)] = f" {figure.value:,g} "
            if column == FLOOR_FROM and figure.floor is not None:
                cells[2 + len(COLUMNS)] = f" {figure.floor:,g} "
            lines[number] = "|".join(cells)
    return "\n".join(lines)


if __name__ == "__main__":
    for heading in sys.argv[1:] or COLUMNS:
        board, edition, language = COLUMNS[heading]
        measured = Bench(load_board(board), load_edition(edition), language).budgets()
        PAGE.write_text(with_column(PAGE.read_text("utf-8"), heading, measured), "utf-8")

"""Paints the screen for spelling a name: the name so far, above the letters to choose from."""

from picoteller.render.painter import Painter
from picoteller.render.view import LETTERS_ACROSS, View
from picoteller.text.words import Text
from picoteller.typing_shim import Callable, Sequence

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

LEFT = 4
CELL_WIDTH = 12


def _name(painter: "Painter", top: int, end: int, text: "Text") -> None:
    painter.lines(top, end, painter.wrap(text, LETTERS_ACROSS * CELL_WIDTH))


def _cells(painter: "Painter", top: int, _end: int, cells: "Sequence[str]", chosen: int) -> None:
    for at, cell in enumerate(cells):
        strip = painter.font.strip(cell)
        margin = (CELL_WIDTH + 1 - len(strip)) // 2
        if at == chosen:
            box = bytes(margin) + strip + bytes(CELL_WIDTH - margin - len(strip))
            strip, margin = bytes(column ^ 0xFF for column in box), 0
        painter.put(top, LEFT + at * CELL_WIDTH + margin, strip)


def paint_letters(band: "Callable[..., None]", top: int, end: int, view: "View") -> None:
    """`band` is `OledRenderer._band`, which repaints a line only if its content has changed."""
    band(top, top + 1, _name, view.text)
    band(top + 1, top + 2, _cells, "1234567890" if view.numbered else "", -1)
    for line, page in enumerate(range(top + 2, end)):
        first = line * LETTERS_ACROSS
        chosen = view.index - first if view.index // LETTERS_ACROSS == line else -1
        band(page, page + 1, _cells, view.cells[first : first + LETTERS_ACROSS], chosen)

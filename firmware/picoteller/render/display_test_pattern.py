"""Paints the display's test pattern."""

from picoteller.render.canvas import SCREEN_WIDTH
from picoteller.render.painter import Painter
from picoteller.render.pixel_loops import ROW_WIDTH
from picoteller.text.words import Text

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


def paint_pattern(
    painter: Painter, top: int, end: int, title: Text, text: Text, hints: list[bytes]
) -> None:
    """Paints text and outlines the screen. If the image is shifted, part of the outline is lost."""
    lines = painter.wrap(title, ROW_WIDTH) + painter.wrap(text, ROW_WIDTH)
    gap = [b""] * (end - top - 2 - len(lines) - len(hints))
    painter.lines(top + 1, end - 1, lines + gap + hints)
    painter.put(top, 0, b"\x01" * SCREEN_WIDTH)
    painter.put(end - 1, 0, b"\x80" * SCREEN_WIDTH)
    for page in range(top, end):
        painter.put(page, 0, b"\xff")
        painter.put(page, SCREEN_WIDTH - 1, b"\xff")

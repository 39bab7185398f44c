"""Paints the parts of an OLED screen (its bands) that have tall digits or pictures.

Their glyphs take 5 KB of heap and list screens use none, so this module is loaded only on demand.
`top` and `end` count pages, which are rows 8 pixels tall.
"""

from picoteller.input.key_codes import GO, MINUS, PLUS
from picoteller.render.balance_table import paint_table
from picoteller.render.canvas import SCREEN_WIDTH, Face, face_width
from picoteller.render.font import KEY_SYMBOLS
from picoteller.render.fonts_icons_and_tunes import (
    HUGE_FACE,
    ICON_FACE,
    LARGE_FACE,
    MEDIUM_FACE,
    SMALL_TOKEN_FACE,
    TOKEN_FACE,
)
from picoteller.render.painter import Painter
from picoteller.text.names import player_name
from picoteller.text.words import Text

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

ICON_PAGES = 3
ICON_WIDTH = 32
BADGE_WIDTH = 24


def _tallest_face(figure: str, width: int, pages: int) -> "Face | None":
    for face in (HUGE_FACE, LARGE_FACE, MEDIUM_FACE):
        if face[0] <= pages and face_width(face, figure) <= width:
            return face
    return None


def paint_picture(painter: Painter, top: int, _end: int, picture: int) -> None:
    left = (SCREEN_WIDTH - TOKEN_FACE[1]) // 2
    painter.stamp(top, left, TOKEN_FACE, chr(picture))
    painter.put(top + 1, left - 16, painter.font.strip(KEY_SYMBOLS[MINUS - GO]))
    painter.put(top + 1, left + TOKEN_FACE[1] + 7, painter.font.strip(KEY_SYMBOLS[PLUS - GO]))


def paint_account(painter: Painter, top: int, end: int, player: int, number: int | None) -> None:
    """Paints the player's name above their picture, and beside them `number`, as large as fits."""
    name = b""
    if player:
        token = TOKEN_FACE if end - top > TOKEN_FACE[0] else SMALL_TOKEN_FACE
        name = painter.font.strip(painter.words.say(player_name(player)))
        picture = chr(painter.words.pictures[player])
        painter.stamp(top + 1, (BADGE_WIDTH - token[1]) // 2, token, picture)
        painter.put(top, max(0, BADGE_WIDTH - 1 - len(name)) // 2, name)
    if number is None:
        return
    left = BADGE_WIDTH if player else 0
    figure = painter.words.figure(number)
    for first in (top, top + 1):  # The second try is a page lower, to clear a long name.
        face = _tallest_face(figure, SCREEN_WIDTH - left, end - first)
        if not face:
            return painter.put(top + 1, left + 2, painter.font.strip(figure))
        x = (SCREEN_WIDTH + left - face_width(face, figure)) // 2
        page = top + 1 if face is MEDIUM_FACE else first
        if page > top or len(name) <= max(x - 2, BADGE_WIDTH):
            return painter.stamp(page, x, face, figure)


def paint_outcome(
    painter: Painter, top: int, end: int, icon: int, amount: int | None, text: Text
) -> None:
    """Paints an icon, and beside it an amount above some text."""
    pages = end - top
    middle = top + pages // 2
    left = 0
    if icon and pages >= ICON_PAGES:
        painter.stamp(middle - 1, 0, ICON_FACE, chr(icon))
        left = ICON_WIDTH
    width = SCREEN_WIDTH - left
    lines = painter.wrap(text, width)
    if amount is not None:
        figure = painter.words.figure(amount, True)
        face = _tallest_face(figure, width, min(ICON_PAGES, pages - len(lines)))
        if face:
            top = middle - (face[0] + len(lines)) // 2
            painter.stamp(top, left or (width - face_width(face, figure)) // 2, face, figure)
            painter.lines(top + face[0], end, lines, left or None)
            return
        lines.insert(0, painter.font.strip(figure))
    painter.lines(max(top, middle - len(lines) // 2), end, lines, left or None)


# In the order of the TALL_* numbers in oled.py.
TALL_BANDS = (paint_account, paint_outcome, paint_picture, paint_table)

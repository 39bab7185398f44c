"""Paints a table of all the players' balances on the OLED, in the largest style that fits."""

from picoteller.render.canvas import SCREEN_WIDTH, face_width
from picoteller.render.fonts_icons_and_tunes import (
    LARGE_FACE,
    MEDIUM_FACE,
    SMALL_TOKEN_FACE,
    TOKEN_FACE,
)
from picoteller.render.painter import Painter
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import money

_NAME_GAP = 2
_COLUMN_GAP = 6  # the least number of pixels between two columns
# Where a player's name is drawn. Here "figure" means the balance, written out as text.
_BESIDE = 0  # between the player's picture and their balance
_ABOVE_PICTURE = 1
_ABOVE_FIGURE = 2
# Table styles, largest first. Each is (columns, cell height in 8-pixel rows, picture font, digit
# font, where the name goes). A font of None means no picture, or digits in the ordinary text font.
_STYLES = (
    (1, 3, TOKEN_FACE, LARGE_FACE, _BESIDE),
    (1, 2, SMALL_TOKEN_FACE, MEDIUM_FACE, _BESIDE),
    (2, 2, SMALL_TOKEN_FACE, MEDIUM_FACE, _BESIDE),
    (2, 3, SMALL_TOKEN_FACE, MEDIUM_FACE, _ABOVE_PICTURE),
    (1, 2, SMALL_TOKEN_FACE, None, _BESIDE),
    (2, 2, SMALL_TOKEN_FACE, None, _BESIDE),
    (2, 2, SMALL_TOKEN_FACE, None, _ABOVE_FIGURE),
    (2, 1, None, None, _BESIDE),
)
_COLUMN_WIDTH = (SCREEN_WIDTH - _COLUMN_GAP) // 2


def _shortened(painter: "Painter", name: str, width: int) -> bytes:
    strip = painter.font.strip(name)
    while len(strip) > width and len(name) > 2:
        name = name[:-1]
        strip = painter.font.strip(name + ".")
    return strip


def paint_table(
    painter: "Painter", top: int, end: int, balances: "tuple[tuple[int, int | None], ...]"
) -> None:
    strip, say = painter.font.strip, painter.words.say
    said = [say(player_name(player)) for player, _ in balances]
    whole_names = list(map(strip, said))
    figures = [say(ids.OUT if cash is None else money(cash)) for _, cash in balances]
    for across, height, token, digits, place in _STYLES:
        rows = (len(balances) + across - 1) // across
        if rows * height > end - top:
            continue
        faces = [None if cash is None else digits for _, cash in balances]
        widths = [
            face_width(face, figures[at]) if face else len(strip(figures[at]))
            for at, face in enumerate(faces)
        ]
        left, widest, names = token[1] if token else 0, max([0] + widths), whole_names
        if place == _ABOVE_FIGURE or not token:
            room = _COLUMN_WIDTH - _NAME_GAP - (left or widest)
            names = [_shortened(painter, name, room) for name in said]
        name_width = max([0] + list(map(len, names))) + _NAME_GAP
        width = left + name_width + widest
        if place:
            width = max(left + widest, name_width + (left if place == _ABOVE_FIGURE else 0))
        spare = SCREEN_WIDTH - across * width
        if spare >= (across - 1) * _COLUMN_GAP:
            break
    # Use any spare room to space out the rows and the columns, and to widen each cell.
    pitch = height + (rows * (height + 1) <= end - top)
    top += (end - top - (rows - 1) * pitch - height + 1) // 2
    width += min(max(0, spare - _COLUMN_GAP) // 4, _COLUMN_GAP)
    spare = SCREEN_WIDTH - across * width
    gap = min(spare, max(_COLUMN_GAP, spare // 2))
    margin = (spare - (across - 1) * gap) // 2
    above = place == _ABOVE_PICTURE
    for at, face in enumerate(faces):
        page, x = top + at // across * pitch, margin + at % across * (width + gap)
        line = page + (height > 1)
        if token:
            painter.stamp(page + above, x, token, chr(painter.words.pictures[balances[at][0]]))
        painter.put(page if place else line, x + (2 if above else left), names[at])
        x += width - widths[at]
        if face:
            painter.stamp(page + above, x, face, figures[at])
        else:
            painter.put(line + above, x, strip(figures[at]))

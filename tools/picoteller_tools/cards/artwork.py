"""Draws the PDF's card faces and labels. Positions are in mm from a piece's lower left corner."""

import textwrap

from reportlab.lib.colors import toColor

from picoteller.board.drivers.buttons_and_keypad import KEYPAD_ROWS
from picoteller.input.key_codes import BACK, BANK, GO, KEY_NAMES, MINUS, PLAYER, PLUS
from picoteller.rules.edition import Edition
from picoteller.text.names import deed_name, key_name
from picoteller_host.editions.set_colours import deed_colours
from picoteller_host.player_colours import PLAYER_COLOURS
from picoteller_tools.cards.page_layout import BLEED_MM, INK, WHITE, Paper
from picoteller_tools.cards.svg_symbols import draw_symbol

CARD_MM = (85.6, 53.98)  # the size of a bank card (ISO/IEC 7810 ID-1)
KEY_GUIDE_MM = 52
DEED_LABEL_MM = 30  # large enough to cover the 25 mm NFC sticker on a deed (property card)

_KEY_COLOURS = {  # the same colours as on the simulator's web page
    GO: "#ffc845",
    PLUS: "#8fd16a",
    MINUS: "#f58a72",
    BANK: "#8ecbf5",
    PLAYER: "#cfb2f5",
    BACK: "#d5dbd8",
}


def bank_card(picture: int, name: str, edition_name: str, paper: Paper) -> None:
    width, height = CARD_MM
    canvas, colour = paper.canvas, PLAYER_COLOURS[picture - 1]
    _fill_background(paper, colour, width, height)
    paper.colour(WHITE)
    canvas.setLineWidth(0.35)
    canvas.roundRect(2.5, 2.5, width - 5, height - 5, 2.5)
    canvas.circle(25, 29, 16.5, stroke=0, fill=1)
    paper.text(62, 42, paper.words("player"), 4.4, 30, bold=True)
    canvas.roundRect(44.5, 22, 35.5, 14, 2, stroke=0, fill=1)  # a field to print or write a name
    draw_symbol(canvas, "waves", 62, 10, 7)
    paper.text(25, 6, edition_name, 3.2, 40)
    paper.colour(colour)
    paper.text(62.2, 26.5, name, 7.5, 32, bold=True)
    draw_symbol(canvas, f"card-{chr(ord('A') + picture - 1)}", 25, 29, 22)


def key_label(key: int, side: float, paper: Paper) -> None:
    _fill_background(paper, _KEY_COLOURS[key], side, side)
    paper.colour(INK)
    x, y, size = side / 2, side * 0.61, side * 0.5
    if key in (PLUS, MINUS):
        bar = size / 4
        paper.canvas.rect(x - size / 2, y - bar / 2, size, bar, stroke=0, fill=1)
        if key == PLUS:
            paper.canvas.rect(x - bar / 2, y - size / 2, bar, size, stroke=0, fill=1)
    else:
        draw_symbol(paper.canvas, KEY_NAMES[key].lower(), x, y, size)
    paper.text(
        x, side * 0.12, paper.words.unit.say(key_name(key)), side * 0.19, side * 0.86, bold=True
    )


def keypad_label(key: int, side: float, paper: Paper) -> None:
    if key in _KEY_COLOURS:
        key_label(key, side, paper)
        return
    _fill_background(paper, "#f4ecdc", side, side)
    paper.colour(INK)
    paper.text(side / 2, side * 0.28, KEY_NAMES[key], side * 0.6, side, bold=True)


def key_guide(paper: Paper) -> None:
    """Draws one label naming every key, for the handheld unit, whose keycaps show only symbols."""
    pitch = KEY_GUIDE_MM / len(KEYPAD_ROWS)
    margin = BLEED_MM + 0.3
    for row, keys in enumerate(reversed(KEYPAD_ROWS)):
        for column, key in enumerate(keys):
            with paper.origin_at(column * pitch + margin, row * pitch + margin):
                keypad_label(key, pitch - 2 * margin, paper)


def deed_label(edition: Edition, number: int, paper: Paper) -> None:
    name = paper.words.unit.say(deed_name(edition, number))
    side, band = DEED_LABEL_MM, 8
    colour = toColor(deed_colours(edition)[number - 1])
    paper.canvas.setFillColor(colour)
    paper.canvas.rect(
        -BLEED_MM, side - band, side + 2 * BLEED_MM, band + BLEED_MM, stroke=0, fill=1
    )
    brightness = 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue
    paper.colour(INK if brightness > 0.55 else WHITE)
    paper.text(side / 2, side - band + 2.2, str(number), 5, side, bold=True)
    paper.colour(INK)
    size = 3.2 if len(name) <= 30 else 2.3
    lines = textwrap.wrap(name, int(46 / size))
    for index, line in enumerate(lines):
        y = 13.4 + ((len(lines) - 1) / 2 - index) * size * 1.2
        paper.text(side / 2, y, line, size, side - 3, bold=True)
    draw_symbol(paper.canvas, "waves", side / 2, 4, 4.5)


def _fill_background(paper: Paper, colour: str, width: float, height: float) -> None:
    paper.colour(colour)
    paper.canvas.rect(
        -BLEED_MM, -BLEED_MM, width + 2 * BLEED_MM, height + 2 * BLEED_MM, stroke=0, fill=1
    )

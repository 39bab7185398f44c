"""Reads the text on an OLED by matching its pixels against the firmware's glyphs.

Key symbols and pictures are returned as their names in brackets, such as `[BANK]` and `[fish]`.
Pixels that match no glyph, as when two things overlap or one is cut off, become UNREADABLE.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller.render import view
from picoteller.render.canvas import SCREEN_PAGES, SCREEN_WIDTH, Canvas, face_width
from picoteller.render.font import BATTERY_SYMBOL, DIGITS_SYMBOL, KEY_SYMBOLS, MORE_SYMBOL, glyph_of
from picoteller.render.fonts_icons_and_tunes import (
    HUGE_FACE,
    ICON_FACE,
    LARGE_FACE,
    MEDIUM_FACE,
    SMALL_TOKEN_FACE,
    TEXT_CHARS,
    TOKEN_FACE,
)
from picoteller.render.name_entry import CELL_WIDTH, LEFT
from picoteller.render.rare_segment_letters import MORE_CHARS
from picoteller.text.words import THIN_SPACE
from picoteller_sim.scenario.display.cyrillic_lookalikes import in_one_script

# A tall font: (height in 8-pixel rows, glyph width, comma width, its characters, their pixels).
Face = tuple[int, int, int, str, bytes]

UNREADABLE = "\ufffd"
OUTCOMES = (
    "MONEY_IN", "MONEY_OUT", "NOT_PAID", "REFUSED", "UNDONE", "VICTORY", "JOINED", "BANKRUPT",
    "DEBT", "NEW_GAME", "DONE", "LOW_BATTERY", "FAULT", "CARD", "QUESTION", "TWO_CARDS",
)  # fmt: skip
ICON_NAMES = {chr(getattr(view, name)): f"[{name.lower().replace('_', ' ')}]" for name in OUTCOMES}
TOKENS = ("fish", "boat", "tree", "sun", "moon", "mushroom", "rocket", "heart")
TOKEN_NAMES = {chr(player): f"[{name}]" for player, name in enumerate(TOKENS, 1)}
SYMBOL_NAMES = {
    **{symbol: f"[{name}]" for symbol, name in zip(KEY_SYMBOLS, KEY_NAMES[GO:], strict=True)},
    DIGITS_SYMBOL: "[digits]",
    BATTERY_SYMBOL: "[battery]",
    MORE_SYMBOL: "[more]",
}
INK = re.compile(rb"[^\0]")
RULE_OR_BAR = re.compile(rb"\x08{8,}|\x1c[\x3e\x22]{126}\x1c")  # a dividing line or a progress bar


class Word(NamedTuple):
    page: int  # the word's row. The display has 8 rows, called pages, each 8 pixels tall.
    x: int
    text: str


@lru_cache(maxsize=256)
def read_pixels(frame: bytes) -> str:
    # Each glyph ends with blank columns. Add some, so that a glyph at the right edge still matches.
    pages = [
        bytearray(frame[at : at + SCREEN_WIDTH]) + b"\0\0\0"
        for at in range(0, len(frame), SCREEN_WIDTH)
    ]
    _lift_border(pages)
    words = _read_all_tall(pages)
    for page in range(SCREEN_PAGES - 1):
        _lift_highlight(pages, page)
    for page, strip in enumerate(pages):
        _lift_chosen_letter(strip)
        words += _read_text(RULE_OR_BAR.sub(lambda rule: bytes(len(rule[0])), strip), page)
    words.sort()
    lines = [" ".join(word.text for word in words if word.page == n) for n in range(SCREEN_PAGES)]
    return in_one_script("\n".join(filter(None, lines)))


def _lift_border(pages: list[bytearray]) -> None:
    last = SCREEN_WIDTH - 1
    if all(page[0] == page[last] == 0xFF for page in pages) and pages[0][1] == 0x01:
        for page in pages:
            page[0] = page[last] = 0
        pages[0][:] = pages[0].replace(b"\x01" * (last - 1), bytes(last - 1))
        pages[-1][:] = pages[-1].replace(b"\x80" * (last - 1), bytes(last - 1))


def _lift_chosen_letter(page: bytearray) -> None:
    """Removes the highlight from a letter on the name entry screen, so that it can be read."""
    for x in range(LEFT, SCREEN_WIDTH - CELL_WIDTH, CELL_WIDTH):
        cell = page[x : x + CELL_WIDTH]
        if cell[0] == cell[-1] == 0xFF and all(cell) and not page[x - 1] | page[x + CELL_WIDTH]:
            page[x : x + CELL_WIDTH] = bytes(column ^ 0xFF for column in cell)


def _lift_highlight(pages: list[bytearray], top: int) -> None:
    """Turns a highlight (dark text in a lit box) that starts on page `top` into normal text."""
    # Find the box by its rounded corners: first the bottom-left one, then the top-left one.
    ends = [n for n in range(top, SCREEN_PAGES) if pages[n].startswith(b"\x1f\x3f\x3f")]
    if not ends or not pages[top].startswith(b"\xf8\xfc\xfc"):
        return
    box = pages[top : ends[0] + 1]
    lit = (1 << 8 * len(box) - 4) - 1 << 2
    columns = [
        (int.from_bytes(bytes(column), "little") ^ lit) >> 4
        for column in zip(*(page[1 : SCREEN_WIDTH - 1] for page in box), strict=True)
    ]
    for n, page in enumerate(box):
        page[:SCREEN_WIDTH] = [0, *(column >> 8 * n & 0xFF for column in columns), 0]


def _read_all_tall(pages: list[bytearray]) -> list[Word]:
    """Reads big digits and pictures, and erases them so that no piece is misread as a letter."""
    return [
        word
        for face in (TOKEN_FACE, ICON_FACE, HUGE_FACE, LARGE_FACE, SMALL_TOKEN_FACE, MEDIUM_FACE)
        for top in range(SCREEN_PAGES - face[0] + 1)
        for word in _read_tall(pages[top : top + face[0]], top, face)
    ]


@cache
def glyphs_of(face: Face | None) -> dict[bytes, str]:
    """Maps each glyph's pixel columns to its text. `face` is None for the small text font."""
    if face is None:
        return {glyph_of(char): SYMBOL_NAMES.get(char, char) for char in MORE_CHARS + TEXT_CHARS}
    glyphs = {}
    for char in face[3]:
        canvas = Canvas()
        canvas.stamp(0, 0, face, char)
        width = face_width(face, char)
        strips = [canvas.frame[page * SCREEN_WIDTH :][:width] for page in range(face[0])]
        names = ICON_NAMES if face is ICON_FACE else TOKEN_NAMES
        glyphs[_interleaved(strips)] = names.get(char, char)
    return glyphs


@cache
def _pattern(face: Face | None) -> re.Pattern[bytes]:
    longest_first = sorted(glyphs_of(face), key=len, reverse=True)
    return re.compile(b"|".join(map(re.escape, longest_first)))


def _interleaved(strips: list[bytearray]) -> bytes:
    columns = bytearray(len(strips) * len(strips[0]))
    for page, strip in enumerate(strips):
        columns[page :: len(strips)] = strip
    return bytes(columns)


def _read_tall(band: list[bytearray], top: int, face: Face) -> list[Word]:
    height = face[0]
    columns = _interleaved(band)
    runs: list[tuple[int, int, str]] = []
    at = 0
    while match := _pattern(face).search(columns, at):
        at = match.start() + 1
        if match.start() % height == 0:
            at = match.end()
            x, text = match.start() // height, ""
            if runs and x - runs[-1][1] in (0, face[2]):
                space = THIN_SPACE * (x > runs[-1][1])
                x, _, text = runs.pop()
                text += space
            runs.append((x, at // height, text + glyphs_of(face)[match[0]]))
    words = []
    for x, end, text in runs:
        # Skip a match made only of signs and marks: those pixels belong to some other glyph.
        if text.strip("+-,."):
            for page in band:
                page[x:end] = bytes(end - x)
            words.append(Word(top + 1, x, text))
    return words


def _read_text(strip: bytes, page: int) -> list[Word]:
    words: list[Word] = []
    at = 0
    while ink := INK.search(strip, at):
        match = _pattern(None).match(strip, ink.start())
        char = glyphs_of(None)[match[0]] if match else UNREADABLE
        start, text = ink.start(), ""
        if words and start - at < 2:
            space = THIN_SPACE * (start > at and char.isdigit() and words[-1].text[-1].isdigit())
            _, start, text = words.pop()
            text += space
        words.append(Word(page, start, text + char))
        at = match.end() if match else (strip + b"\0").index(0, ink.start())
    return words

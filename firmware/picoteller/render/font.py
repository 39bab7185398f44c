"""Draws text as strips: lines 8 pixels tall, with a byte for each column, top pixel in bit 0."""

from picoteller.render.fonts_icons_and_tunes import TEXT_CHARS, TEXT_GLYPHS, WIDEST_GLYPH
from picoteller.render.join_glyphs import NEEDS_RARE_LETTERS, join_glyphs

# Control characters that the font draws as symbols. KEY_SYMBOLS has one for each non-digit key.
KEY_SYMBOLS = "\x10\x11\x12\x13\x14\x15"
DIGITS_SYMBOL = "\x16"
BATTERY_SYMBOL = "\x17"
MORE_SYMBOL = "\x18"

WORD_GAP = 3  # the blank pixel columns between two words
PHRASE_GAP = 7  # the blank pixel columns that three spaces make, as in "one phrase   the next"


def can_draw(char: str) -> bool:
    """Whether the font has this printable character. A missing one is drawn as a question mark."""
    from picoteller.render.rare_segment_letters import MORE_CHARS

    return len(char) == 1 and char >= " " and (char in TEXT_CHARS or char in MORE_CHARS)


def glyph_of(char: str) -> bytes:
    return Font().strip(char)


class Font:
    def __init__(self) -> None:
        self.forget_rare_letters()

    def forget_rare_letters(self) -> None:
        self._rare_glyphs = b"\0"  # an empty glyph table, until a text needs a rare letter

    def strip(self, text: str) -> bytes:
        """Draws the text as one strip, which ends in a blank column."""
        utf8, strip = text.encode(), bytearray(len(text) * WIDEST_GLYPH)
        width = join_glyphs(strip, utf8, len(utf8), TEXT_GLYPHS, self._rare_glyphs)
        if width == NEEDS_RARE_LETTERS:
            from picoteller.render.more_glyphs import MORE_GLYPHS

            self._rare_glyphs = MORE_GLYPHS
            width = join_glyphs(strip, utf8, len(utf8), TEXT_GLYPHS, MORE_GLYPHS)
        return bytes(memoryview(strip)[:width])

    def wrap(self, text: str, width: int) -> list[bytes]:
        """Wraps text to `width` pixels, between phrases if it can, or else words or letters."""
        lines = []
        for paragraph in text.split("\n") if text else ():
            rest = self.strip(paragraph)
            while len(rest) > width:
                for gap in (PHRASE_GAP, WORD_GAP, 1):
                    cut = rest.rfind(b"\0\0\0\0\0\0\0"[:gap], 1, width + gap - 1) + 1
                    if cut:
                        break
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip(b"\0")
            lines.append(rest)
        return lines

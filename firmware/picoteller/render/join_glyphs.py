"""Draws a line of text, by looking up each letter's glyph and joining their pixel columns.

A table of glyphs begins with their count, in one byte. Then comes an entry for each glyph, in the
order of their code points. An entry is the code point in three bytes, then the offset of the
glyph's columns in two, both with the high byte first. A glyph's columns end where the next glyph's
begin, so one extra entry follows to give the end of the last glyph.
"""

VIPER = True  # Tells the build to compile this function to machine code: see docs/performance.md.

ENTRY_BYTES = 5
NEEDS_RARE_LETTERS = -1
QUESTION_MARK = 0x3F


def join_glyphs(strip: bytearray, utf8: bytes, end: int, usual: bytes, rare: bytes) -> int:
    """Copies the glyphs of `utf8[:end]` to `strip`, which must have room. Returns their width.

    `usual` and `rare` are the tables of the common and the rarer letters. If a letter is not in
    `usual` and `rare` has no glyphs, returns NEEDS_RARE_LETTERS so that the caller can load them.
    """
    at = width = 0
    while at < end:
        code = utf8[at]
        at += 1
        if code >= 0xC0:
            code &= 0x1F if code < 0xE0 else 0x0F
            while at < end and utf8[at] >> 6 == 2:
                code = code << 6 | utf8[at] & 0x3F
                at += 1
        # Binary-search `usual`, and then `rare`. If both lack the letter, look up "?" instead.
        table = usual
        low = searches = entry = 0
        high = table[0]
        while True:
            middle = low + high >> 1
            entry = 1 + middle * ENTRY_BYTES
            found = table[entry] << 16 | table[entry + 1] << 8 | table[entry + 2]
            if found == code:
                break
            if found < code:
                low = middle + 1
            else:
                high = middle
            if low >= high:
                table = rare
                if searches:
                    table = usual
                    code = QUESTION_MARK
                searches += 1
                low = 0
                high = table[0]
                if not high:
                    return NEEDS_RARE_LETTERS
        column = table[entry + 3] << 8 | table[entry + 4]
        next_glyph = table[entry + ENTRY_BYTES + 3] << 8 | table[entry + ENTRY_BYTES + 4]
        while column < next_glyph:
            strip[width] = table[column]
            width += 1
            column += 1
    return width

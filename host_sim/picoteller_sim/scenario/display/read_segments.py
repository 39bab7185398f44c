"""Reads a 7-segment display as text. A shape such as 5 or S is a digit only within a number."""

import re

from picoteller.render.rare_segment_letters import MORE_CHARS
from picoteller.render.segments import MORE_DOT, segments_of
from picoteller_sim.scenario.display.read_pixels import UNREADABLE

# Where several characters share a shape, the last one listed here wins.
CHARACTERS = MORE_CHARS.lower() + "0123456789 -+_=?'/abcdefghijklmnopqrstuvwxyz"
AS_LETTER = dict(zip(segments_of(CHARACTERS), CHARACTERS, strict=True))
AS_DIGIT = AS_LETTER | dict(zip(segments_of("0123456789_"), "0123456789,", strict=True))
NUMBER = re.compile(r"[-+p]?[\d,]+[km]?")


def read_segments(cells: bytes) -> str:
    words = []
    for word in bytes(cell & ~MORE_DOT for cell in cells).split(b"\0"):
        text = "".join(AS_DIGIT.get(cell, UNREADABLE) for cell in word)
        if not NUMBER.fullmatch(text):
            text = "".join(AS_LETTER.get(cell, UNREADABLE) for cell in word)
        words.append(text.upper())
    return " ".join(filter(None, words))

"""Reads the text files that draw glyphs. A line such as `: I L` names glyphs, and the lines below
it draw them side by side, with `#` for a lit pixel and `.` for a dark one.
A line that starts with `;` is a comment.
"""

import unicodedata
from pathlib import Path

Glyph = list[int]  # its columns, left to right; bit 0 is the top pixel

ACCENTED = "ÀÁÂÃÄÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝŸŠŽàáâãäèéêëìíîïñòóôõöùúûüýÿšž"


def read_lines(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line.strip() and not line.startswith(";")]


def read_sheet(name: str) -> dict[str, Glyph]:
    glyphs: dict[str, Glyph] = {}
    names: list[str] = []
    y = 0
    for words in read_lines(name):
        if words[0] == ":":
            names, y = words[1:], 0
            continue
        for glyph_name, row in zip(names, words, strict=True):
            before = glyphs[glyph_name] if y else [0] * len(row)
            glyphs[glyph_name] = [
                column | (pixel == "#") << y for column, pixel in zip(before, row, strict=True)
            ]
        y += 1
    return glyphs


def accented_letters(letters: dict[str, Glyph]) -> dict[str, Glyph]:
    parts = read_sheet("accents.txt")
    glyphs = {}
    for char in ACCENTED:
        letter, accent = list(unicodedata.normalize("NFD", char))
        base = parts.get(f"short-{letter}") or letters[letter]
        mark = parts[f"{unicodedata.name(accent).split()[1].lower()}{len(base)}"]
        glyphs[char] = [below | above for below, above in zip(base, mark, strict=True)]
    return glyphs

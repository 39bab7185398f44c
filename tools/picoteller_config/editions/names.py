"""Names as the OLED will show them: only letters that it has, and no more than fit."""

import re
import unicodedata

LONGEST_NAME = 24

# Letters and marks that Unicode does not take apart into something plainer.
_LOOKALIKES = {
    "‘": "'", "’": "'", "´": "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-", "‐": "-",
    "ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Ø": "O", "ø": "o", "Ł": "L", "ł": "l",
    "Đ": "D", "đ": "d", "Ð": "D", "ð": "d", "Þ": "Th", "þ": "th", "ı": "i", "®": "(R)", "©": "(C)",
}  # fmt: skip


def shown(name: str) -> str:
    """The name on the display; empty if none of its letters or digits can be drawn."""
    drawn = "".join(map(_drawable, name[: LONGEST_NAME * 2]))[:LONGEST_NAME].strip()
    return drawn if drawn == name or any(char.isalnum() for char in drawn) else ""


def _drawable(char: str) -> str:
    if " " <= char <= "~":
        return char
    from picoteller.render.font import can_draw  # it has all of ASCII, so most files skip this

    if can_draw(char):
        return char
    parts = _LOOKALIKES.get(char) or unicodedata.normalize("NFKD", char)
    plain = "".join(part for part in parts if not unicodedata.category(part).startswith("M"))
    return plain if all(map(can_draw, plain)) else "?"


def capitalised(name: str) -> str:
    """A capital on each word, but none after an apostrophe: Aneka's House."""
    return re.sub(r"\w+(?:['’]\w+)?", lambda found: found[0].capitalize(), name)

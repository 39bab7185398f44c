"""Adapts names to the OLED: it replaces letters that the font lacks, and cuts long names."""

from picoteller.typing_shim import Callable
from picoteller_host.userfiles.unicode import letters_and_digits, lower, upper, without_accents

LONGEST_NAME = 40  # two lines of the display

# ASCII replacements for characters that cannot be made plain just by removing an accent.
_LOOKALIKES = {
    "‘": "'", "’": "'", "´": "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-", "‐": "-",
    "ß": "ss", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Ø": "O", "ø": "o", "Ł": "L", "ł": "l",
    "Đ": "D", "đ": "d", "Ð": "D", "ð": "d", "Þ": "Th", "þ": "th", "ı": "i", "®": "(R)", "©": "(C)",
    "₹": "Rs",
}  # fmt: skip


def shown(name: str) -> str:
    """Returns the name as the display shows it, or "" if none of its letters can be drawn."""
    drawn = folded(name[: LONGEST_NAME * 2], _on_oled)[:LONGEST_NAME].strip()
    return drawn if drawn == name or letters_and_digits(drawn) else ""


def folded(name: str, in_font: "Callable[[str], bool]") -> str:
    letters = []
    for char in name:
        plain = char if in_font(char) else _LOOKALIKES.get(char) or without_accents(char)
        letters.append(plain if all(map(in_font, plain)) else "?")
    return "".join(letters)


def _on_oled(char: str) -> bool:
    if " " <= char <= "~":
        return True
    from picoteller.render.font import can_draw  # slow to import, and ASCII does not need it

    return can_draw(char)


def capitalised(name: str) -> str:
    """Capitalises each word, but not the letter after an apostrophe: Aneka's House."""
    chars = [" ", " "] + list(lower(name))
    for at in range(2, len(chars)):
        before = chars[at - 2] if chars[at - 1] in "'’" else chars[at - 1]
        if not letters_and_digits(before):
            chars[at] = upper(chars[at])
    return "".join(chars[2:])


def sentence_case(name: str) -> str:
    return upper(name[:1]) + lower(name[1:])


def is_in_one_case(text: str) -> bool:
    """Whether the text has letters, and they are all capitals or all small."""
    return (text == upper(text)) != (text == lower(text))

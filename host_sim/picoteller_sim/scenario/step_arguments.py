"""Parses the arguments of scenario steps. A bad argument raises a ValueError that says why."""

import re
import unicodedata
from decimal import Decimal
from functools import partial

from picoteller.input.key_codes import KEY_NAMES
from picoteller.ledger.state_fields import MAX_PLAYERS
from picoteller.rules.edition import MAX_AMOUNT, MAX_DEEDS
from picoteller.text.player_names_and_pictures import LONGEST_NAME
from picoteller.ui.widgets.spelling import PAGES

MAX_REPEATS = 5000
MAX_DURATION_H = 24
MAX_TYPED_DIGITS = 20
MAX_BATTERY_MV = 6000
MS_PER_HOUR = 3_600_000

_UNITS_MS = {"ms": 1, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000, "h": MS_PER_HOUR}
# A comma is a decimal point, but is refused before three digits: 1,500ms could be 1.5 or 1500 ms.
_DURATION = re.compile(r"([0-9]+(?:\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+) ?([a-z]+)")
_GROUPED = re.compile(r"[0-9]+|[0-9]{1,3}(,[0-9]{3})+")


def _whole_number(what: str, lowest: int, highest: int, word: str) -> int:
    digits = word.replace(",", "").lstrip("0") or "0"
    if not _GROUPED.fullmatch(word) or len(digits) > 12 or not lowest <= int(digits) <= highest:
        raise ValueError(f"{what} is a whole number from {lowest} to {highest}")
    return int(digits)


amount = partial(_whole_number, "an amount", 0, MAX_AMOUNT)
player = partial(_whole_number, "a player's number", 1, MAX_PLAYERS)
player_count = partial(_whole_number, "the number of players", 1, MAX_PLAYERS)
deed = partial(_whole_number, "a deed's number", 1, MAX_DEEDS)
buildings = partial(_whole_number, "the number of buildings", 0, 5)
level = partial(_whole_number, "a rent level", 0, 5)
repeats = partial(_whole_number, "a repeat count", 1, MAX_REPEATS)
millivolts = partial(_whole_number, "the battery's voltage in mV", 0, MAX_BATTERY_MV)


def signed_amount(word: str) -> int:
    """An en dash or a Unicode minus also counts as "-"."""
    negative = word[0] in "-\u2212\u2013"
    size = amount(word[1:] if negative or word[0] == "+" else word)
    return -size if negative else size


def balance(word: str) -> int | None:
    return None if word.lower() == "out" else amount(word)


def owner(word: str) -> int:
    return 0 if word.lower() == "bank" else player(word)


def yes_or_no(word: str) -> bool:
    if word.lower() not in ("yes", "no"):
        raise ValueError("the answer is yes or no")
    return word.lower() == "yes"


def key(word: str) -> str:
    if word.upper() not in KEY_NAMES:
        raise ValueError("a key is GO, PLUS, MINUS, BANK, PLAYER, BACK or a digit")
    return word.upper()


def digits(word: str) -> str:
    if not _GROUPED.fullmatch(word) or len(word) > MAX_TYPED_DIGITS:
        raise ValueError(f"only digits can be typed, {MAX_TYPED_DIGITS} at most")
    return word.replace(",", "")


def duration_ms(text: str) -> int:
    match = _DURATION.fullmatch(text.lower())
    if not match or match[2] not in _UNITS_MS:
        raise ValueError("a time is a number with ms, s, m or h, such as 3.2s")
    ms = Decimal(match[1].replace(",", ".")[:40]) * _UNITS_MS[match[2]]
    if ms > MAX_DURATION_H * MS_PER_HOUR:
        raise ValueError(f"the limit for one step is {MAX_DURATION_H}h")
    return round(ms)


def phrase(text: str) -> str:
    if len(text) > 2 and text[0] + text[-1] in ('""', "''", "\u201c\u201d"):
        return text[1:-1]
    return text


def name(text: str) -> str:
    text = unicodedata.normalize("NFC", phrase(text)).replace("\u2019", "'")
    if len(text) > LONGEST_NAME:
        raise ValueError(f"a name has at most {LONGEST_NAME} letters")
    letters = "".join(map("".join, PAGES)).replace("_", " ")
    if missing := [letter for letter in text if letter not in letters]:
        raise ValueError(f"the unit's keys cannot spell '{missing[0]}'")
    return text


def picture_name(word: str) -> str:
    name = re.sub(r"(?i)\.png$", "", word)
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise ValueError("a picture's name is up to 60 letters, digits, dots and dashes")
    return name

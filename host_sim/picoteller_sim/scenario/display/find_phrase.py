"""Finds a phrase in a display's text, ignoring letter case and number format (1,500 or 1.500)."""

import re
from decimal import Decimal

from picoteller.text.words import SEGMENT_DECIMALS, THIN_SPACE
from picoteller_sim.scenario.display.cyrillic_lookalikes import comparable

DECIMAL_MARK = re.compile(r"(?<=\d)[,.](?=\d+[km]\b)", re.IGNORECASE)
GROUP_MARK = re.compile(rf"(?<=\d)[,.{THIN_SPACE}](?=\d{{3}})(?!\d+[KMkm]\b)")
SPACE_IN_NUMBER = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
WORD = re.compile(r"(?<!\w)[-+]\d\w*|[\w\ufffd]+")
BEFORE_NUMBER = re.compile(r"^(?:[-+]|[^\W\d])(?=\d)")  # a sign, or a letter as in "P3"
SHORT_AMOUNT = re.compile(r"(?<!\w)([-+]?)(\d+)(?:_(\d+))?([km])\b", re.IGNORECASE)
UNITS = {"k": 1000, "m": 1_000_000}


def plain_numbers(text: str) -> str:
    """Drops thousands separators (1,500 to 1500), and makes decimal marks "_" (1.5M to 1_5M)."""
    return GROUP_MARK.sub("", DECIMAL_MARK.sub("_", text))


def spellings(phrase: str) -> set[str]:
    """Returns both readings of a phrase such as "1 500", which may be one number or two."""
    return {plain_numbers(phrase), plain_numbers(SPACE_IN_NUMBER.sub("", phrase))}


def as_on_segments(phrase: str) -> str:
    """Rewrites amounts as a 7-segment display shows them: 1_5M stays, 1_234M becomes 1234000."""
    return SHORT_AMOUNT.sub(
        lambda short: _in_full(short) if len(short[3] or "") > SEGMENT_DECIMALS else short[0],
        phrase,
    ).replace(",", "")


def contains(text: str, phrase: str) -> bool:
    """Whether `text` has `phrase` as whole words. The phrase "1500" also matches "1.5K"."""
    meanings, wanted = list(map(_meanings, _words(text))), _words(phrase)
    return bool(wanted) and any(
        all(want in meant for meant, want in zip(meanings[at:], wanted, strict=False))
        for at in range(len(meanings) - len(wanted) + 1)
    )


def _words(text: str) -> list[str]:
    return WORD.findall(plain_numbers(comparable(text)))


def _meanings(word: str) -> set[str]:
    forms = {word, SHORT_AMOUNT.sub(_in_full, word)}
    return forms | {BEFORE_NUMBER.sub("", form) for form in forms}  # "3" matches "-3" and "P3".


def _in_full(short: re.Match[str]) -> str:
    sign, whole, decimals, unit = short.groups("0")
    return f"{sign}{(Decimal(f'{whole}.{decimals}') * UNITS[unit.lower()]).normalize():f}"

"""Handles Cyrillic and Latin letters that look the same, in text read from a display's pixels."""

import re
import unicodedata

TWINS = dict(zip("АВЕЁІЇКМНОРСТХаеёіїорсух", "ABEËIÏKMHOPCTXaeëiïopcyx", strict=True))

_TO_CYRILLIC = str.maketrans({latin: cyrillic for cyrillic, latin in TWINS.items()})
_CAPITALS_TO_LATIN = str.maketrans({ours.upper(): twin.upper() for ours, twin in TWINS.items()})
_CYRILLIC_WORD = re.compile(r"[^\W\d]*[\u0400-\u04ff][^\W\d]*")


def in_one_script(text: str) -> str:
    """Turns Latin lookalikes into Cyrillic, in each word that has a Cyrillic letter."""
    return _CYRILLIC_WORD.sub(lambda word: word[0].translate(_TO_CYRILLIC), text)


def comparable(text: str) -> str:
    return unicodedata.normalize("NFC", text).upper().translate(_CAPITALS_TO_LATIN).casefold()

"""Packs a language's messages into the binary file that a unit reads (docs/languages.md)."""

import struct
from itertools import accumulate

from picoteller.text.words import MOST_PARTS
from picoteller_host.languages.check_file import Tables, forms_of


def catalogue(tables: Tables, segments: bool | None) -> bytes:
    """Packs the texts for a 7-segment display (`segments` True), an OLED (False) or both (None)."""
    terms = "".join(f"{ours}\t{its}\n" for ours, its in tables["terms"].items() if ours != its)
    numbers = tables["numbers"]
    # The file is a list of pieces, and each piece is a list of texts. The first piece is a header.
    # Next come the OLED texts, one piece per [unit.*] table, and then the 7-segment texts likewise.
    pieces = [[numbers["thousands"], numbers["decimal"], tables["name"], "\n" + terms]]
    parts: list[Tables] = [*tables["unit"].values(), *[{}] * MOST_PARTS][:MOST_PARTS]
    for form in (False, True):
        wanted = segments in (form, None)
        pieces += [[forms_of(each)[form] for each in part.values() if wanted] for part in parts]
    return _indexed([_indexed([line.encode() for line in lines]) for lines in pieces])


def _indexed(pieces: list[bytes]) -> bytes:
    """Puts two-byte offsets before the pieces: where each starts, and where the last one ends."""
    bounds = list(accumulate(map(len, pieces), initial=2 * len(pieces) + 2))
    return struct.pack(f"<{len(bounds)}H", *bounds) + b"".join(pieces)

"""Reads the file of an edition (one boxed game): a line of JSON settings, then packed tables."""

import json
from binascii import crc32
from io import BytesIO

from picoteller.ports import File, Files
from picoteller.rules.pack_edition_rows import RECORD_BYTES
from picoteller.store.disk import open_to_read
from picoteller.typing_shim import Any, Sequence

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

# The format's version. Raise it, and migrate old files, only if a setting changes its meaning.
VERSION = 2
PACKED = ("fees", "events", "deeds")  # the tables after the JSON line, each starting a new line
# Names are respelled in the letters that the display can show. If any name changed, the settings
# are followed by a tab and a JSON object of the original spellings. Play doesn't use that object.
TYPED_MARK = b"\t"
# Values for `keep`: how much of a file to load. The CRC always covers the whole file.
SETTINGS_ONLY = 0
WITH_ROWS = 1
WITH_TYPED = 2
FOR_PLAY = 3  # like WITH_ROWS, but the names in a very large table of deeds are left in flash
# A key says which edition is meant. An id also says which revision: key + (revision << KEY_BITS).
KEY_BITS = 16
KEY_MASK = 0xFFFF
_CRC_BYTES = 18  # the length of the file's opening, {"crc":"12345678",
_PIECE_BYTES = 1024
_LARGE_TABLE_BYTES = 4096


class NewerEdition(KeyError):
    """The edition's file is undamaged, but in a format that is too new for this firmware."""


def edition_file(content: bytes) -> bytes:
    """Returns `content` with a first JSON key, "crc", added: the checksum of all that follows."""
    return f'{{"crc":"{crc32(content[1:]):08x}",'.encode() + content[1:]


def edition_data(content: bytes) -> "dict[str, Any]":
    """Parses a file's bytes, migrating older versions. Raises ValueError or NewerEdition."""
    return _read_data(BytesIO(content), WITH_TYPED)


def _line_ends(file: "File") -> "tuple[list[int], int]":
    """Checks the CRC. Returns the offset at which each line ends, and where the settings end."""
    piece = file.read(_PIECE_BYTES)
    stated, crc = piece[:_CRC_BYTES], crc32(piece[_CRC_BYTES:])
    ends: list[int] = []
    at = settings_end = 0
    while piece:
        if not (ends or settings_end) and TYPED_MARK in piece:
            settings_end = at + piece.find(TYPED_MARK)
        found = -1
        while len(ends) < len(PACKED) and (found := piece.find(b"\n", found + 1)) >= 0:
            ends.append(at + found)
        at += len(piece)
        piece = file.read(_PIECE_BYTES)
        crc = crc32(piece, crc)
    if stated != f'{{"crc":"{crc:08x}",'.encode():
        raise ValueError("damaged")
    ends.append(at)
    return ends, min(ends[0], settings_end or at)


def _read_lines(file: "File", keep: int) -> "tuple[list[bytes], int]":
    """Returns the lines, and where the deeds start in the file (0 if no names stay in flash)."""
    ends, settings_end = _line_ends(file)
    lines, deeds_at = [], 0
    if keep == FOR_PLAY and len(ends) > len(PACKED) and ends[-1] - ends[-2] > _LARGE_TABLE_BYTES:
        deeds_at = ends[-2] + 1
        file.seek(deeds_at)
        ends[-1] = deeds_at + 1 + file.read(1)[0] * RECORD_BYTES
    # Read each line in one call, since joining pieces would need twice the heap. Go from last to
    # first, so that the longest line (the deeds) gets its heap space first.
    for line in range(len(ends) - 1, 0, -1):
        file.seek(ends[line - 1] + 1)
        lines.append(file.read(ends[line] - ends[line - 1] - 1) if keep >= WITH_ROWS else b"")
    file.seek(0)
    lines.append(file.read(ends[0] if keep == WITH_TYPED else settings_end))
    return list(reversed(lines)), deeds_at


def _read_data(file: "File", keep: int) -> "dict[str, Any]":
    lines, deeds_at = _read_lines(file, keep)
    texts = lines.pop(0).split(TYPED_MARK) if keep == WITH_TYPED else [lines.pop(0)]
    data: dict[str, Any] = json.loads(texts[0])
    del data["crc"]
    version = data.pop("version", 1)
    if version > VERSION:
        raise NewerEdition(version)
    if version == 1:
        from picoteller.rules.pack_edition_rows import from_version_1

        from_version_1(data)
    if len(texts) > 1:
        data["typed"] = json.loads(texts[1])
    data.update(zip(PACKED, lines))
    if deeds_at:
        data["names"] = deeds_at
    return data


def read_first(
    files: "Files", folders: "Sequence[str]", name: str, keep: int = WITH_ROWS
) -> "dict[str, Any]":
    """Reads `name`.json from the first folder that has it. Raises KeyError if that fails."""
    try:
        for folder in folders:
            file = open_to_read(files, f"{folder}/{name}.json")
            if file is not None:
                with file:
                    data = _read_data(file, keep)
                if "names" in data:
                    data["names"] = (f"{folder}/{name}.json", data["names"])
                data["newest"] = data["key"] | data.get("revision", 0) << KEY_BITS
                return data
    except (OSError, ValueError):
        pass
    raise KeyError(name)

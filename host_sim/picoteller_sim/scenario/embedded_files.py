"""Embeds files, such as a board file or a saved game, in a scenario (a test script).

Each file becomes `attach` lines. It is compressed with zlib, whose checksum catches a damaged copy.
It is then written in base32, which is case-insensitive like the rest of a scenario.
"""

import binascii
import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from picoteller.paths import DATA_ROOT
from picoteller_host.errors import UserError
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_sim.scenario.data_types import Scenario, Step, errors_at

HEADER_FILES = {"board": "board.toml", "edition": "edition.csv"}
GAME_FILE = re.compile(
    DATA_ROOT + r"/(snapshot|spare|recent|hot/journal|(log|shelf|hot/shelf)/[0-9]{1,10}"
    r"|editions/[0-9]{1,5}(-[0-9]{1,4})?\.json)"
)

# These two limits make the files fit a Pico's flash, even if each file wastes a whole block.
MAX_FILES = 128
MAX_UNPACKED_BYTES = 500_000

_LETTERS_PER_LINE = 64


def attachment_name(word: str) -> str:
    name = word.lower()
    if name not in HEADER_FILES.values() and not GAME_FILE.fullmatch(name):
        known = ", ".join(HEADER_FILES.values())
        raise ValueError(f"only {known} and a saved game's files can be attached")
    return name


def attach_lines(files: Mapping[str, bytes]) -> Iterator[str]:
    for name, content in sorted(files.items()):
        letters = b32encode(zlib.compress(content, 9)).decode()
        for at in range(0, len(letters), _LETTERS_PER_LINE):
            yield f"attach {name} {letters[at : at + _LETTERS_PER_LINE]}"


def unpack(path: Path, lines: Sequence[Step]) -> dict[str, bytes]:
    by_name: dict[str, list[Step]] = {}
    for line in lines:
        by_name.setdefault(line.arguments[0], []).append(line)
    files: dict[str, bytes] = {}
    for name, parts in by_name.items():
        with errors_at(path, parts[0].line, parts[0].text):
            if len(files) == MAX_FILES:
                raise ValueError(f"the limit is {MAX_FILES} attached files")
            room_bytes = MAX_UNPACKED_BYTES - sum(map(len, files.values()))
            files[name] = _content("".join(part.arguments[1] for part in parts), room_bytes)
    return files


def _content(letters: str, room_bytes: int) -> bytes:
    spoilt = ValueError("this file's lines are incomplete or changed; get the scenario again")
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(b32decode(letters.encode(), casefold=True), room_bytes + 1)
    except (binascii.Error, zlib.error):
        raise spoilt from None
    if len(content) > room_bytes:
        raise ValueError(f"the limit for attached files is {MAX_UNPACKED_BYTES:,} bytes, unpacked")
    if not stream.eof or stream.unused_data:
        raise spoilt
    return content


def game_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if GAME_FILE.fullmatch(name)}


def starting_flash(scenario: Scenario, kept: Flash | None) -> Flash | None:
    """Returns the flash to boot from: `kept` (loaded by --state), plus any attached saved game."""
    game = game_files(scenario.attached)
    if not game:
        return kept
    flash = kept or Flash()
    if game_files(read_tree(LittleFiles(flash.copy()))):
        raise UserError(
            f"{scenario.path} brings its own saved game, and the state folder already has one."
            " Leave --state out, or name a new folder"
        )
    write_tree(LittleFiles(flash), game)
    return flash

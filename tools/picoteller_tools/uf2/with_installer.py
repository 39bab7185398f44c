"""Makes the UF2 that users drag onto a Pico. It installs or upgrades, keeping any saved game.

The UF2 does not overwrite the unit's filesystem. It puts the program in a second, small filesystem
just after MicroPython, with a boot.py (from firmware/uf2_installer) that installs it at the next
start.
"""

import json
import re
import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from picoteller.board.description import Board
from picoteller.paths import (
    BUILT_IN_EDITIONS,
    DATA_ROOT,
    FIRST_START_FILE,
    HAS_PLAYED_FILE,
    OWN_EDITIONS,
    RESTORED_ROOT,
)
from picoteller.rules.edition import Edition
from picoteller.text.words import ENGLISH
from picoteller_host.boards import board_names
from picoteller_host.built_in_files import project_file
from picoteller_host.editions import DEFAULT_EDITION, load_edition
from picoteller_host.errors import UserError
from picoteller_host.flash.chip import BLOCK_BYTES
from picoteller_host.saves import plan_edition_writes
from picoteller_host.unit.setup_files import unit_files
from picoteller_tools.bundle.chunks import PROGRAM_NAME
from picoteller_tools.bundle.collect_with_imports import flattened, with_imports
from picoteller_tools.bundle.compile_firmware import firmware_files
from picoteller_tools.uf2.file_format import Uf2, encode, moved_preamble
from picoteller_tools.uf2.littlefs_image import filesystem_start
from picoteller_tools.uf2.micropython_image import RELEASES, load_image
from picoteller_tools.uf2.pico_variants import CHIPS, Chip

_MAIN = "/main.py"


class Choices(NamedTuple):
    """The options of `picoteller build`. For any left out, an upgraded unit keeps its setting."""

    has_board: bool = False
    edition: Edition | None = None
    language: str | None = None


def ready_uf2(
    board: Board,
    micropython: Path | None = None,
    choices: Choices | None = None,
    allow_untested: bool = False,
) -> bytes:
    """A new unit asks for its language and edition only if `choices` is None."""
    chip = CHIPS[board.chip]
    image = load_image(board.chip, micropython, allow_untested)
    start = -(-len(image.flash) // BLOCK_BYTES) * BLOCK_BYTES
    # An RP2350's UF2 has an extra block (for erratum E10) that erases the flash's last sector,
    # which may hold a file. So we point that block at a spare sector below the unit's filesystem.
    spare = chip.filesystem_offset - BLOCK_BYTES
    program = _starting_in(image.flash, chip, start, spare - start)
    if not program:
        raise UserError(
            f"this MicroPython cannot serve for {board.chip}: the place where it"
            f" names its filesystem was not found.\n{RELEASES[board.chip].advice}"
        )
    _, edition, language = choices or Choices()
    settings = unit_files(board, edition or load_edition(DEFAULT_EDITION), language or ENGLISH)
    files = loader_files(board, firmware_files() | settings, choices)
    loader = filesystem_start(files, (spare - start) // BLOCK_BYTES)
    # Pad MicroPython so that the installer follows it directly. The boot ROM fails to write a
    # part-filled sector if the UF2 skips addresses after it (erratum RP2040-E14).
    flash = program.ljust(start, b"\xff") + loader
    return encode(Uf2(image.family, flash, moved_preamble(image.preamble, spare)))


def loader_files(
    board: Board, files: Mapping[str, bytes], choices: Choices | None = None
) -> dict[str, bytes]:
    """Returns the installer's files: its code, its plan.json, and `files` compressed."""
    paths = [*sorted(files.keys() - {_MAIN}), _MAIN]
    packed = zlib.compress(b"".join(files[path] for path in paths), 9)
    own_edition = next((path for path in paths if path.startswith(OWN_EDITIONS)), None)
    named = zip(("board", "edition", "language"), choices or Choices(), strict=True)
    plan = {
        "files": [(path, len(files[path])) for path in paths],
        "crc": zlib.crc32(packed),
        "program": f"^{PROGRAM_NAME.pattern}$",
        "latch": board.latch,
        "other_boards": [name for name in board_names() if name != board.name],
        "chosen": [key for key, choice in named if choice],
        "first_start": None if choices else FIRST_START_FILE,
        "own_edition": own_edition,
        "editions": BUILT_IN_EDITIONS,
        "data": DATA_ROOT,
        "restored": RESTORED_ROOT,
        "has_played": HAS_PLAYED_FILE,
    }
    loader = project_file("firmware/uf2_installer").glob("*.py")
    sources = {path.name: path.read_text("utf-8") for path in loader}
    if own_edition:
        sources = flattened(sources | with_imports(plan_edition_writes.__name__))
    code = {f"/{path}": text.encode() for path, text in sources.items()}
    return code | {"/plan.json": json.dumps(plan).encode(), "/program.z": packed}


def _starting_in(program: bytes, chip: Chip, offset: int, size: int) -> bytes | None:
    """Returns MicroPython patched to mount the installer's filesystem, or None on failure.

    The patch edits rp2_flash_obj: a pointer, an offset and a size (see ports/rp2/rp2_flash.c).
    Only a plain `rp2.Flash()` uses that object. `rp2.Flash(start=0)` still opens the unit's files.
    """
    usual = struct.pack("<II", chip.filesystem_offset, chip.filesystem_blocks * BLOCK_BYTES)
    found = re.finditer(rb"(?<=\x10)" + re.escape(usual), program)
    places = [each.start() for each in found if each.start() % 4 == 0]
    if len(places) != 1:
        return None
    at = places[0]
    return program[:at] + struct.pack("<Ii", offset, size) + program[at + len(usual) :]

"""Installs or upgrades the firmware over USB, leaving the players' data alone.

The old program is kept until the new one is copied and verified, unless there is no room for both.

While the new files are swapped for the old ones, the unit has no main.py. If the power fails
then, the unit starts no program at all, so a mixture of two versions never touches the game.
"""

from collections.abc import Mapping
from contextlib import nullcontext, suppress
from typing import NamedTuple

from picoteller.board.description import UNIT_FILE, Board
from picoteller.rules.edition import Edition
from picoteller.text.words import ENGLISH, LANGUAGES_FOLDER
from picoteller_host.boards import DEFAULT_BOARD, load_board
from picoteller_host.editions import DEFAULT_EDITION, load_edition
from picoteller_host.errors import UserError
from picoteller_host.saves.assign_edition_revisions import old_revision_note, with_revisions
from picoteller_host.saves.restore import STAGING
from picoteller_host.unit.setup_files import unit_files
from picoteller_host.usb.backup_and_restore import read_description, read_files
from picoteller_host.usb.repl_files import Repl, digest_of
from picoteller_tools.bundle.chunks import CORE, PROGRAM_NAME
from picoteller_tools.bundle.viper import runs_machine_code
from picoteller_tools.device.make_room import (
    OLD_FOLDER_BLOCKS,
    blocks_lacking,
    blocks_of,
    slim_archive,
)
from picoteller_tools.uf2.pico_variants import TESTED_VERSION, untested_version

# Older versions of MicroPython return from `machine.lightsleep` too soon.
OLDEST_MICROPYTHON = (1, 26)

_MAIN = "/main.py"
_BOOT = "/boot.py"
_NO_PROGRAM = (
    "the new program did not arrive whole, and the old one had to make room for it."
    " The game is safe. Run this again"
)


class Installed(NamedTuple):
    board: Board
    written: list[str]
    removed: list[str]
    notes: list[str]


def install(
    repl: Repl,
    program: Mapping[str, bytes],
    board_name: str | None,
    edition: Edition | None,
    language: str | None = None,
    allow_untested: bool = False,
) -> Installed:
    """If the board, edition or language is None, the unit keeps its own."""
    chip = _chip(repl, allow_untested)
    names = repl.names()
    notes = []
    board, key, spoken = None, 0, ENGLISH
    if UNIT_FILE in names:
        with suppress(UserError) if board_name else nullcontext():
            board, key, spoken = read_description(repl)
    known = board is not None
    if board_name:
        board = load_board(board_name, chip)
    elif board is None:
        board = load_board(DEFAULT_BOARD, chip)
        notes.append(f"If the unit is not wired as {DEFAULT_BOARD}, run this again with --board.")

    if language and known:
        notes.append("A language that was chosen in the unit's menu stays: change it there.")
    language = language or spoken
    if edition or not known:
        files = unit_files(board, edition or load_edition(DEFAULT_EDITION), language)
    else:
        # Pass only the edition's key (its ID number), since this computer may lack the edition.
        files = unit_files(board, Edition({"key": key}), language)
    if edition and known and edition.key != key:
        notes.append("A game in progress keeps its edition: change that in the unit's menu.")
    held_files = read_files(repl) if UNIT_FILE in names else {}
    if held_files:
        files = with_revisions(files, held_files)
        if edition and (note := old_revision_note(held_files | files, edition)):
            notes.append(note)
    files |= program

    present = set(names).union(*(repl.paths(folder) for folder in _folders(files)))
    held = repl.digests(sorted(present & files.keys()))
    changed = sorted(path for path in files if held.get(path) != digest_of(files[path]))
    stale = [name for name in names if PROGRAM_NAME.fullmatch(name) and name not in files]
    if _BOOT in names:
        notes.append(f"Another program's {_BOOT} is still on the Pico, and runs before picoteller.")
    if changed or stale:
        old_main = f"{STAGING}/old{_MAIN}"
        if _MAIN in changed and _MAIN in names and CORE.encode() not in repl.read(_MAIN):
            old_main = _free_name(names)
            notes.append(f"The main.py that was on the Pico is now {old_main}.")
        arriving = [path for path in changed if path != _MAIN] + [_MAIN]
        repl.delete(STAGING)
        sizes = [len(files[path]) for path in arriving]
        is_ours = bool(held_files) and old_main.startswith(STAGING)
        old_is_gone = is_ours and _make_room(repl, sizes, changed + stale, held_files)
        try:
            repl.write_all({STAGING + path: files[path] for path in arriving})
        except UserError as error:
            raise (UserError(_NO_PROGRAM) if old_is_gone else error) from None
        repl.move(
            *([(_MAIN, old_main)] if _MAIN in names and not old_is_gone else []),
            *((name, f"{STAGING}/old{name}") for name in stale if not old_is_gone),
            *((STAGING + path, path) for path in arriving),
        )
    repl.delete(STAGING)
    return Installed(board, changed, stale, notes)


def _make_room(
    repl: Repl, sizes: list[int], outdated: list[str], held: Mapping[str, bytes]
) -> bool:
    """Frees flash for new files of these `sizes`. Returns whether the old program was deleted."""
    if blocks_lacking(repl, sizes) <= 0:
        return False
    present = {*repl.names(), *repl.paths(LANGUAGES_FOLDER)}
    program = [
        path
        for path in outdated
        if path in present and (PROGRAM_NAME.fullmatch(path) or path.startswith(LANGUAGES_FOLDER))
    ]
    files = [path for path in program if path != f"/{CORE}"]  # That path is a folder.
    freed = OLD_FOLDER_BLOCKS + blocks_of(size for size, _ in repl.digests(files).values())
    if blocks_lacking(repl, sizes) > freed:
        slim_archive(repl, held)
    if not 0 < blocks_lacking(repl, sizes) <= freed:
        return False  # Either both programs fit, or deleting the old one would not free enough.
    repl.delete(_MAIN, *program)
    return True


def _chip(repl: Repl, allow_untested: bool) -> str:
    platform, version, model = repl.value(
        "(sys.platform, sys.implementation.version[:3], os.uname().machine)"
    )
    if platform != "rp2":
        raise UserError(f"this is not a Raspberry Pi Pico: it calls itself {model!r}")
    if version < OLDEST_MICROPYTHON:
        raise UserError(
            "this Pico has MicroPython {}.{}, and picoteller needs {}.{} or later.".format(
                *version[:2], *OLDEST_MICROPYTHON
            )
            + " Copy the file from `picoteller build` onto it, which keeps any saved game"
        )
    if not runs_machine_code(repl.value("sys.implementation._mpy")):
        raise UserError(
            "this Pico's MicroPython cannot load picoteller's machine code: it is too new, or made"
            " for RISC-V. Copy the file from `picoteller build` onto it, which keeps any saved game"
        )
    if (found := ".".join(map(str, version))) != TESTED_VERSION and not allow_untested:
        raise UserError(
            f"this Pico has {untested_version(found)}.\nOr copy the file from `picoteller build`"
            f" onto it, which brings {TESTED_VERSION} and keeps any saved game"
        )
    return ("pico2" if "RP2350" in model else "pico") + ("-w" if " W with " in model else "")


def _folders(files: Mapping[str, bytes]) -> set[str]:
    return {path.rpartition("/")[0] for path in files} - {""}


def _free_name(names: list[str]) -> str:
    candidates = (f"/main-before-{number}.py" for number in range(1, len(names) + 2))
    return next(name for name in candidates if name not in names)

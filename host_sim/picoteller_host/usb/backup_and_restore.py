"""Reads a unit's data and editions for a backup, and works out what a restore must write."""

from picoteller.board.description import UNIT_FILE, Board, read_unit_file
from picoteller.paths import BUILT_IN_EDITIONS, DATA_ROOT, RESTORED_ROOT
from picoteller.typing_shim import Mapping
from picoteller_host.saves.files_to_restore import files_to_restore
from picoteller_host.saves.save_file import player_files
from picoteller_host.usb.repl_files import Repl, UnitFault


def not_installed() -> UnitFault:
    text = "this Pico holds no picoteller. Install it with: picoteller flash"
    return UnitFault(text, "not_installed")


def read_description(repl: Repl) -> tuple[Board, int, str]:
    """Returns the unit's board, and the edition key and language that it starts in."""
    try:
        return read_unit_file(repl.read(UNIT_FILE))
    except ValueError as error:
        advice = "Name its board with: picoteller flash --board BOARD"
        text = f"the unit's board description is {error}. {advice}"
        raise UnitFault(text, "not_installed") from None


def read_files(repl: Repl) -> dict[str, bytes]:
    names = repl.names()
    if RESTORED_ROOT in names and DATA_ROOT not in names:
        repl.move((RESTORED_ROOT, DATA_ROOT))  # Finish a restore that was cut short.
    paths = repl.paths(DATA_ROOT) + repl.paths(BUILT_IN_EDITIONS)
    if UNIT_FILE in names:
        paths.append(UNIT_FILE)
    elif not paths:
        raise not_installed()
    return {path: repl.read(path) for path in paths}


def restored_data(
    unit: "Mapping[str, bytes]", backup: "Mapping[str, bytes]"
) -> dict[str, bytes] | None:
    """Returns the files that restore `backup` on `unit`, or None if nothing would change."""
    if UNIT_FILE not in unit:
        raise not_installed()
    data = files_to_restore(unit, backup)
    return None if data == player_files(unit) else data

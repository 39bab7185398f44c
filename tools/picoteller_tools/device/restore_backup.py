"""Puts a backup onto a unit, after saving the unit's current data on the computer."""

from collections.abc import Mapping
from pathlib import Path

from picoteller_host.errors import UserError
from picoteller_host.saves.backups import keep_dated_copy, read_backup
from picoteller_host.saves.restore import replace_data
from picoteller_host.saves.save_file import player_files
from picoteller_host.usb.backup_and_restore import read_files, restored_data
from picoteller_host.usb.repl_files import Repl


def load_backup(source: Path) -> dict[str, bytes]:
    files = read_backup(source)
    if not player_files(files):
        raise UserError(f"{source} holds no saved game, so there is nothing to restore")
    return files


def restore_backup(repl: Repl, folder: Path, backup: Mapping[str, bytes]) -> Path | None:
    """Returns the folder in which the replaced data was saved, if any."""
    unit = read_files(repl)
    if (data := restored_data(unit, backup)) is None:
        return None
    kept = keep_dated_copy(folder, "replaced", unit) if player_files(unit) else None
    replace_data(repl, data)
    return kept

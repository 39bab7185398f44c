"""Backs up a unit to a state folder (a flash image). Reads such a folder or a saved-game file."""

import itertools
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from picoteller.text.words import ENGLISH
from picoteller_host.errors import UserError
from picoteller_host.languages import language_tables
from picoteller_host.saves.save_file import LIMIT_BYTES, BadSave, check_opens, player_files, unpack
from picoteller_host.saves.state_folder import (
    IMAGE_NAME,
    holds_state,
    memory_files,
    open_state,
    read_state_files,
    write_state_files,
)
from picoteller_host.userfiles.reading import read_bytes


def read_backup(source: Path) -> dict[str, bytes]:
    """Returns a unit's files by absolute path, from a state folder or a saved-game file."""
    if source.is_dir():
        return read_state_files(source)
    if source.name == IMAGE_NAME:
        return read_state_files(source.parent)
    try:
        files = unpack(read_bytes(source, LIMIT_BYTES))
        check_opens(memory_files(files))
    except BadSave as refusal:
        raise UserError(language_tables(ENGLISH)["page"][str(refusal)].format(source)) from None
    return files


def save_backup(folder: Path, files: Mapping[str, bytes]) -> Path | None:
    """Writes a backup. If it replaces different data, returns the path of a copy of that data."""
    kept = None
    if holds_state(folder):
        with open_state(folder):  # refuses a folder that is in use
            earlier = read_state_files(folder)
        if player_files(earlier) not in ({}, player_files(files)):
            kept = keep_dated_copy(folder, "earlier", earlier)
    write_state_files(folder, files)
    return kept


def keep_dated_copy(folder: Path, label: str, files: Mapping[str, bytes]) -> Path:
    stem = f"{label}-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    path = next(folder / name for name in names if not (folder / name).exists())
    write_state_files(path, files)
    return path

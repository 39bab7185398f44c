"""Writes a file atomically, and checks the extension of an output file's name."""

import os
from collections.abc import Sequence
from pathlib import Path

from picoteller_host.errors import UserError


def checked_suffix(path: Path, suffixes: Sequence[str]) -> str:
    if path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: the name must end in {' or '.join(suffixes)}")
    return path.suffix.lower()


def write_file(path: Path, content: bytes) -> None:
    """Writes a temporary file and renames it, so that an interruption leaves the old one whole.

    It replaces whatever is there. For a file that the user names, call
    `guard_against_overwriting.write_output` instead.
    """
    target = Path(os.path.realpath(path))  # Write to a symbolic link's target, and keep the link.
    partial = target.with_name(f".picoteller-{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except FileExistsError:
        raise UserError(f"{path}: cannot be written: {path.parent} is not a folder") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from None

"""Writes a command's output file without destroying anything of the user's.

A file that the command has read is never replaced. Any other file in the way is first copied to
NAME.1.bak, unless nothing would be lost: it is empty, it already has the new content, or the same
command wrote it there and nobody has changed it since.
"""

import hashlib
import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_cache_path

from picoteller_host.errors import UserError
from picoteller_host.userfiles.reading import inputs_of_command
from picoteller_host.userfiles.writing import write_file

_LONGEST_RECORD_BYTES = 1_000_000


def check_output(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise UserError(f"{path}: this is a folder, a pipe or a device; name an ordinary file")
    if any(each.exists() and path.samefile(each) for each in inputs_of_command()):
        raise UserError(
            f"{path}: this command reads that file, and will not replace it; name another file"
        )


def write_output(path: Path, content: bytes) -> None:
    check_output(path)
    if _would_lose_work(path, content):
        names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
        kept = shutil.copy2(path, next(name for name in names if not os.path.lexists(name)))
        click.echo(f"Kept the file that was there as {kept}")
    write_file(path, content)
    _record(_fingerprint(path, hashlib.sha256(content).hexdigest()))


def _would_lose_work(path: Path, content: bytes) -> bool:
    if not path.exists() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        held = hashlib.file_digest(file, "sha256").hexdigest()
    is_same = held == hashlib.sha256(content).hexdigest()
    return not (is_same or _is_recorded(_fingerprint(path, held)))


def _fingerprint(path: Path, content_hash: str) -> bytes:
    context = click.get_current_context(silent=True)
    facts = (context and context.command_path.split()[1:], str(path.resolve()), content_hash)
    return hashlib.sha256(ascii(facts).encode()).hexdigest().encode() + b"\n"


def _record_path() -> Path:
    """Returns the file of past outputs' fingerprints. Losing it only causes extra .bak copies."""
    return user_cache_path("picoteller") / "outputs.txt"


def _record(fingerprint: bytes) -> None:
    path = _record_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > _LONGEST_RECORD_BYTES
        with path.open("wb" if is_full else "ab") as record:
            record.write(fingerprint)


def _is_recorded(fingerprint: bytes) -> bool:
    try:
        return fingerprint in _record_path().read_bytes()
    except OSError:
        return False

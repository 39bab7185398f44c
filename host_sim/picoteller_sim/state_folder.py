"""A state folder keeps a simulated unit's flash between runs, as `flash.bin`, a littlefs image.

Every flash write goes straight to the file, so killing the program is just a power cut. An image
that cannot be read is reported and never replaced.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from picoteller_config.errors import UserError
from picoteller_sim.files import LittleFiles, read_tree, write_tree
from picoteller_sim.flash import BLOCK_BYTES, PICO_BLOCKS, Flash, Write
from picoteller_sim.image_check import has_damaged_metadata

IMAGE_NAME = "flash.bin"
LOCK_NAME = "flash.lock"
IMAGE_BYTES = PICO_BLOCKS * BLOCK_BYTES


def memory_files(files: Mapping[str, bytes], block_count: int = PICO_BLOCKS) -> LittleFiles:
    """A fresh filesystem that holds these files. `.flash.image()` gives its bytes."""
    mounted = LittleFiles(Flash(block_count=block_count))
    write_tree(mounted, files)
    return mounted


@contextmanager
def open_state(folder: str | Path) -> Iterator[Flash]:
    """The folder's flash, locked against other programs. A new folder is a blank unit."""
    path = Path(folder) / IMAGE_NAME
    with _locked(path.parent):
        if not path.exists():
            _replace_image(path, {})
        flash, _ = _load(path)
        with path.open("r+b", buffering=0) as image:

            def write_through(write: Write) -> None:
                try:
                    image.seek(write.block * BLOCK_BYTES + write.offset)
                    image.write(write.data)
                except OSError as error:
                    # As an OSError it would reach the firmware, as a fault of the unit's flash.
                    raise UserError(f"{path}: cannot save: {error.strerror}") from None

            flash.listeners.append(write_through)
            try:
                yield flash
            finally:
                flash.listeners.remove(write_through)


def read_state_files(folder: str | Path) -> dict[str, bytes]:
    """Every file on the folder's unit, by absolute path. The folder may be in use."""
    path = Path(folder) / IMAGE_NAME
    if not path.exists():
        raise UserError(f"{folder}: no saved unit here (a state folder holds {IMAGE_NAME})")
    return _load(path)[1]


def write_state_files(folder: str | Path, files: Mapping[str, bytes]) -> None:
    """Makes the folder's unit hold exactly these files, all at once."""
    path = Path(folder) / IMAGE_NAME
    with _locked(path.parent):
        if path.exists():
            _load(path)
        _replace_image(path, files)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    import filelock  # slow to import, and most runs have no state folder

    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. The state is a folder, which holds {IMAGE_NAME}")
    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / LOCK_NAME, blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise UserError(
            f"the state folder {folder} is already in use by another picoteller."
            " Stop that one, or name another folder with --state"
        ) from None
    try:
        yield
    finally:
        lock.release()


def _replace_image(path: Path, files: Mapping[str, bytes]) -> None:
    try:
        content = memory_files(files).flash.image()
    except OSError as error:
        raise UserError(f"{path}: the files do not fit a Pico's flash ({error.strerror})") from None
    draft = path.with_suffix(".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _load(path: Path) -> tuple[Flash, dict[str, bytes]]:
    def unusable(reason: str) -> UserError:
        return UserError(
            f"{path} {reason}. It has been left as it is: put a backup in its place,"
            " or name another folder with --state to start afresh"
        )

    size = path.stat().st_size
    if size != IMAGE_BYTES:
        cause = "is cut short" if size < IMAGE_BYTES else "is not a picoteller flash image"
        raise unusable(f"{cause}: it has {size} bytes instead of {IMAGE_BYTES}")
    flash = Flash(path.read_bytes())
    if flash.is_blank():
        raise unusable("is damaged: it has been wiped")
    try:
        files = read_tree(LittleFiles(flash.copy()))
    except (OSError, UnicodeError, RecursionError):
        raise unusable("is damaged, or is not a picoteller flash image") from None
    if has_damaged_metadata(flash):
        raise unusable("is damaged: part of its filesystem fails its checksum")
    if files and not any(name.startswith(("/unit.json", "/data/", "/editions/")) for name in files):
        raise unusable("holds another program's files, not a picoteller unit")
    return flash, files

"""A state folder keeps a simulated unit's flash between runs, as `flash.bin`, a littlefs image.

Every flash write goes straight to the file, so killing the program acts like a power cut. A spare
copy is made whenever a program opens or closes the folder. If the image is damaged, we report
that, use the spare copy, and keep the damaged file.
"""

import gzip
import itertools
import logging
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from picoteller.board.description import UNIT_FILE
from picoteller.paths import BUILT_IN_EDITIONS, DATA_ROOT
from picoteller_host.errors import UserError
from picoteller_host.flash.chip import BLOCK_BYTES, PICO_BLOCKS, Flash, Write
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_host.flash.find_damage import has_damaged_metadata, has_stray_bytes
from picoteller_host.userfiles.reading import inputs_of_command
from picoteller_host.userfiles.writing import write_file

IMAGE_NAME = "flash.bin"
LOCK_NAME = "flash.lock"
SPARE_NAME = "spare.bin.gz"
IMAGE_BYTES = PICO_BLOCKS * BLOCK_BYTES

_log = logging.getLogger(__name__)


class _Damaged(Exception):
    """Says what is wrong with an image, in words that follow its name, such as "is missing"."""


class _State(NamedTuple):
    flash: Flash
    files: dict[str, bytes]
    from_spare: bool = False


def memory_files(files: Mapping[str, bytes], block_count: int = PICO_BLOCKS) -> LittleFiles:
    mounted = LittleFiles(Flash(block_count=block_count))
    write_tree(mounted, files)
    return mounted


@contextmanager
def open_state(folder: str | Path) -> Iterator[Flash]:
    """Locks the folder and yields its flash."""
    path = Path(folder) / IMAGE_NAME
    with _locked(path.parent):
        if not holds_state(folder):
            _replace_image(path, {})
        flash = _load_for_writing(path)
        _keep_spare(path, flash.image())
        with path.open("r+b", buffering=0) as image:

            def write_through(write: Write) -> None:
                try:
                    image.seek(write.block * BLOCK_BYTES + write.offset)
                    image.write(write.data)
                except OSError as error:
                    # Not an OSError, which the firmware would catch and blame on the unit's flash.
                    raise UserError(f"{path}: cannot save: {error.strerror}") from None

            flash.listeners.append(write_through)
            try:
                yield flash
            finally:
                flash.listeners.remove(write_through)
                _keep_spare(path, flash.image())


def holds_state(folder: str | Path) -> bool:
    return any((Path(folder) / name).exists() for name in (IMAGE_NAME, SPARE_NAME))


def read_state_files(folder: str | Path) -> dict[str, bytes]:
    """Returns the unit's files by absolute path. It works while another program has the lock."""
    path = Path(folder) / IMAGE_NAME
    if not holds_state(folder):
        raise UserError(f"{folder}: no saved unit here (a state folder holds {IMAGE_NAME})")
    return _load(path).files


def write_state_files(folder: str | Path, files: Mapping[str, bytes]) -> None:
    """Replaces all the files of the folder's unit with these, atomically."""
    path = Path(folder) / IMAGE_NAME
    with _locked(path.parent):
        if holds_state(folder):
            _load_for_writing(path)
        _replace_image(path, files)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    import filelock  # slow to import, and most runs have no state folder

    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. The state is a folder, which holds {IMAGE_NAME}")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(folder / LOCK_NAME, blocking=False).acquire()
    except filelock.Timeout:
        raise UserError(
            f"the state folder {folder} is already in use by another picoteller."
            " Stop that one, or name another folder with --state"
        ) from None
    with held:
        yield


def _replace_image(path: Path, files: Mapping[str, bytes]) -> None:
    try:
        content = memory_files(files).flash.image()
    except OSError as error:
        raise UserError(f"{path}: the files do not fit a Pico's flash ({error.strerror})") from None
    write_file(path, content)
    _keep_spare(path, content)


def _keep_spare(path: Path, image: bytes) -> None:
    if _read_spare(path) != image:
        write_file(path.with_name(SPARE_NAME), gzip.compress(image, compresslevel=1, mtime=0))


def _read_spare(path: Path) -> bytes:
    try:
        with gzip.open(path.with_name(SPARE_NAME)) as spare:
            return spare.read(IMAGE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        return b""


def _load_for_writing(path: Path) -> Flash:
    state = _load(path)
    if state.from_spare:
        if path.exists():
            names = (path.with_name(f"damaged-{number}.bin") for number in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            _log.warning("The damaged image is kept as %s.", kept)
        write_file(path, state.flash.image())
    return state.flash


def _load(path: Path) -> _State:
    files = (path, path.with_name(SPARE_NAME))
    if odd := [each for each in files if each.exists() and not each.is_file()]:
        raise _unusable(odd[0], "is a folder, a pipe or a device")
    inputs_of_command().update(files)
    spare = _read_spare(path)
    try:
        state = _open_image(_read_image(path, spare))
    except _Damaged as damage:
        state = _fall_back(path, spare, str(damage))
    ours = (UNIT_FILE, f"{DATA_ROOT}/", f"{BUILT_IN_EDITIONS}/")
    if state.files and not any(name.startswith(ours) for name in state.files):
        raise _unusable(path, "holds another program's files, not a picoteller unit")
    return state


def _fall_back(path: Path, spare: bytes, reason: str) -> _State:
    try:
        state = _open_image(spare)
    except _Damaged:
        raise _unusable(path, f"{reason}, and there is no sound spare copy") from None
    if not any(name.startswith(f"{DATA_ROOT}/") for name in state.files):
        raise _unusable(path, f"{reason}, and the spare copy holds no game")
    made = datetime.fromtimestamp(path.with_name(SPARE_NAME).stat().st_mtime)
    _log.warning(
        "%s %s. Using the last good state, from the spare copy of %s. Check the balances.",
        path,
        reason,
        f"{made:%Y-%m-%d %H:%M}",
    )
    return state._replace(from_spare=True)


def _read_image(path: Path, spare: bytes) -> bytes:
    if not path.exists():
        raise _Damaged("is missing")
    with path.open("rb") as file:
        image = file.read(IMAGE_BYTES + 1)
    if has_stray_bytes(image, spare):
        raise _Damaged("is damaged: a few of its bytes have changed since it was saved")
    return image


def _open_image(image: bytes) -> _State:
    if len(image) < IMAGE_BYTES:
        raise _Damaged(f"is damaged: it is cut short, at {len(image)} bytes of {IMAGE_BYTES}")
    if len(image) > IMAGE_BYTES:
        raise _Damaged(f"is not a picoteller flash image: it has over {IMAGE_BYTES} bytes")
    flash = Flash(image)
    if flash.is_blank():
        raise _Damaged("is damaged: it has been wiped")
    try:
        files = read_tree(LittleFiles(flash.copy()))
    except (OSError, UnicodeError, RecursionError):
        raise _Damaged("is damaged, or is not a picoteller flash image") from None
    if has_damaged_metadata(flash):
        raise _Damaged("is damaged: part of its filesystem fails its checksum")
    return _State(flash, files)


def _unusable(path: Path, reason: str) -> UserError:
    return UserError(
        f"{path} {reason}. It has been left as it is: put a backup in its place,"
        " or name another folder to start afresh"
    )

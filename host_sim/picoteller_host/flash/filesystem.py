"""A littlefs filesystem on the flash model, which behaves like a Pico's (MicroPython's VfsLfs2).

littlefs calls back into Python to read, write and erase blocks, and an exception cannot get out of
such a callback. So the callbacks only touch the flash. Errors are raised, and the simulated clock
is advanced, after littlefs returns. The one difference from a real Pico is that files here carry no
8-byte modification time.
"""

import errno
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from littlefs import LittleFS, LittleFSError, UserContext, lfs

from picoteller_host.flash.chip import BLOCK_BYTES, PAGE_BYTES, Flash

DIRECTORY = 0x4000
REGULAR = 0x8000
NAME_MAX = 255
READ_BYTES = 32

_MODES = {lfs.LFSStat.TYPE_REG: REGULAR, lfs.LFSStat.TYPE_DIR: DIRECTORY}
# littlefs's open flags (lfs_open_flags) for each letter of the mode passed to `open`.
_OPEN_FLAGS = {"r": 0x1, "w": 0x502, "x": 0x302, "a": 0x902, "+": 0x3, "b": 0}

Result = TypeVar("Result")


class _BlockDevice(UserContext):
    def __init__(self, flash: Flash) -> None:
        self.flash = flash
        self.error: BaseException | None = None

    def read(self, config: object, block: int, offset: int, size: int) -> bytes:  # type: ignore[override]
        return self.flash.read(block, offset, size)

    def prog(self, config: object, block: int, offset: int, data: bytes) -> int:
        return self._guarded(self.flash.program, block, offset, data)

    def erase(self, config: object, block: int) -> int:
        return self._guarded(self.flash.erase, block)

    def _guarded(self, operation: Callable[..., None], *arguments: object) -> int:
        try:
            operation(*arguments)
        except BaseException as error:
            self.error = error
            return -errno.EIO
        return 0


class LittleFile:
    """An open file. Until `close`, nobody can read what was written, and a power cut loses it."""

    def __init__(self, files: "LittleFiles", handle: lfs.LFSFile, flags: int) -> None:
        self._files = files
        self._fs, self._handle = files.littlefs.fs, handle
        self._flags = flags

    def read(self, size: int = -1) -> bytes:
        self._require(_OPEN_FLAGS["r"])
        if size < 0:
            size = self._files.call(lfs.file_size, self._fs, self._handle)
        return self._files.call(lfs.file_read, self._fs, self._handle, size) if size else b""

    def seek(self, offset: int, /) -> int:
        self._require(_OPEN_FLAGS["r"])
        return self._files.call(lfs.file_seek, self._fs, self._handle, offset, os.SEEK_SET)

    def write(self, data: bytes, /) -> int:
        self._require(0x2)  # littlefs's flag for "open for writing"
        return self._files.call(lfs.file_write, self._fs, self._handle, bytes(data))

    def __enter__(self) -> "LittleFile":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._handle in self._files.open_handles:
            self._files.open_handles.remove(self._handle)
            self._files.call(lfs.file_close, self._fs, self._handle)

    def _require(self, flag: int) -> None:
        # On a closed file or in the wrong mode, a C assertion in littlefs would end the process.
        if self._handle not in self._files.open_handles or not self._flags & flag:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))


class RawBlocks:
    """Reads and writes flash blocks for the firmware, as `rp2.Flash` does on the chip."""

    def __init__(self, files: "LittleFiles") -> None:
        self._files = files

    def readblocks(self, block: int, into: bytearray, offset: int, /) -> None:
        into[:] = self._files.flash.read(block, offset, len(into))

    def writeblocks(self, block: int, data: bytes, offset: int, /) -> None:
        """Writes page by page, as the chip's ROM does, so a power cut can come between pages."""
        for at in range(0, len(data), PAGE_BYTES):
            page = data[at : at + PAGE_BYTES]
            self._files.call(self._files.flash.program, block, offset + at, page)

    def ioctl(self, request: int, argument: int, /) -> int:
        return {4: len(self._files.flash.blocks), 5: BLOCK_BYTES}[request]  # block count or size


class LittleFiles:
    """Mounts a flash, and formats it if it is blank. If it cannot mount, it raises OSError."""

    def __init__(self, flash: Flash, spend_us: Callable[[int], None] | None = None) -> None:
        self.flash = flash
        self.spend_us = spend_us
        # littlefs holds pointers to open files, so Python must not free one until it is closed.
        self.open_handles: list[lfs.LFSFile] = []
        self._mounted = False
        self._device = _BlockDevice(flash)
        self.littlefs = LittleFS(
            self._device,
            mount=False,
            block_size=BLOCK_BYTES,
            block_count=len(flash.blocks),
            read_size=READ_BYTES,
            prog_size=PAGE_BYTES,
            cache_size=4 * PAGE_BYTES,
            lookahead_size=32,
            block_cycles=100,
            name_max=NAME_MAX,
        )
        if flash.is_blank():
            self._run(self.littlefs.format)
        self._run(self.littlefs.mount)
        self._mounted = True

    @property
    def blocks(self) -> RawBlocks:
        return RawBlocks(self)

    def unmount(self) -> None:
        """Unmounts as a power cut would: nothing is written, and open files lose their changes."""
        if self._mounted:
            self._mounted = False
            self.littlefs.unmount()
            self.open_handles.clear()

    __del__ = unmount

    def open(self, path: str, mode: str, /) -> LittleFile:
        if "b" not in mode:
            raise ValueError("the Files port opens files in binary mode only")
        flags = 0
        for letter in mode:
            flags |= _OPEN_FLAGS[letter]
        handle = self.call(self._open, path, flags)
        return LittleFile(self, handle, flags)

    def ilistdir(self, path: str, /) -> Iterator[tuple[str, int, int, int]]:
        return iter(self.call(self._entries, path))

    def mkdir(self, path: str, /) -> None:
        self.call(lfs.mkdir, self.littlefs.fs, path)

    def remove(self, path: str, /) -> None:
        self.call(lfs.remove, self.littlefs.fs, path)

    def rename(self, old: str, new: str, /) -> None:
        self.call(self.littlefs.rename, old, new)

    rmdir = remove  # as in MicroPython, where both are lfs_remove

    def statvfs(self, path: str, /) -> tuple[int, ...]:
        total = len(self.flash.blocks)
        free = total - self.call(lfs.fs_size, self.littlefs.fs)
        return (BLOCK_BYTES, BLOCK_BYTES, total, free, free, 0, 0, 0, 0, NAME_MAX)

    # The next four methods implement the `UnitFilesystem` protocol of saves/restore.py.

    def names(self) -> list[str]:
        return [f"/{name}" for name, *_ in self.ilistdir("/")]

    def write_all(self, files: Mapping[str, bytes]) -> None:
        write_tree(self, files)

    def move(self, *moves: tuple[str, str]) -> None:
        for old, new in moves:
            self.rename(old, new)

    def delete(self, *paths: str) -> None:
        for path in paths:
            with suppress(FileNotFoundError):
                self.call(partial(self.littlefs.remove, recursive=True), path)

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Calls littlefs, then passes its writes to `flash.listeners` and advances the clock."""
        if not self._mounted:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return self._run(function, *arguments)

    def _open(self, path: str, flags: int) -> lfs.LFSFile:
        self.open_handles.append(lfs.file_open(self.littlefs.fs, path, lfs.LFSFileFlag(flags)))
        return self.open_handles[-1]

    def _entries(self, path: str) -> list[tuple[str, int, int, int]]:
        return [(it.name, _MODES[it.type], 0, it.size) for it in self.littlefs.scandir(path)]

    def _run(self, function: Callable[..., Result], *arguments: object) -> Result:
        try:
            with _ctrl_c_deferred():
                return function(*arguments)
        except LittleFSError as error:
            raise OSError(-error.code, error.name) from None
        finally:
            durations_us = self.flash.report()
            failure, self._device.error = self._device.error, None
            if failure:
                raise failure
            if self.spend_us:
                for us in durations_us:
                    self.spend_us(us)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Delays Ctrl-C. In a littlefs callback, the interrupt would be lost and make a read fail."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def read_file(files: LittleFiles, path: str) -> bytes:
    with files.open(path, "rb") as file:
        return file.read()


def read_tree(files: LittleFiles, folder: str = "") -> dict[str, bytes]:
    tree = {}
    for name, kind, *_ in files.ilistdir(folder or "/"):
        path = f"{folder}/{name}"
        tree.update(read_tree(files, path) if kind == DIRECTORY else {path: read_file(files, path)})
    return tree


def write_tree(files: LittleFiles, tree: Mapping[str, bytes]) -> None:
    for path, content in tree.items():
        try:
            if read_file(files, path) == content:
                continue
        except FileNotFoundError:
            files.call(partial(files.littlefs.makedirs, exist_ok=True), path.rpartition("/")[0])
        with files.open(path, "wb") as file:
            file.write(content)

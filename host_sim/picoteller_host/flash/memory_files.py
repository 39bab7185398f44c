"""A filesystem for the firmware that is just a dict of paths and contents."""

from io import BytesIO

from picoteller.store.disk import ENOENT
from picoteller.typing_shim import Callable

_DIRECTORY = 0x4000
_REGULAR = 0x8000
_BLOCK_BYTES = 4096
_BLOCKS = 352  # the size of a Pico's filesystem


class MemoryFile(BytesIO):
    def __init__(self, content: bytes, put: "Callable[[bytes], None]") -> None:
        super().__init__(content)
        self._put = put

    def __enter__(self) -> "MemoryFile":
        # In the browser's MicroPython, the inherited method returns the plain BytesIO inside this
        # object. Writes to that would never reach `put`.
        return self

    def write(self, data: bytes) -> int:  # type: ignore[override]
        written = super().write(data)
        self._put(self.getvalue())
        return written


class MemoryFiles:
    """A folder exists while any file is in it."""

    def __init__(self, tree: dict[str, bytes]) -> None:
        self.tree = tree
        self.writes = 0

    def open(self, path: str, mode: str) -> MemoryFile:
        if "w" in mode or ("a" in mode and path not in self.tree):
            self._put(path, b"")
        file = MemoryFile(self._content(path), lambda content: self._put(path, content))
        file.seek(len(self.tree[path]) if "a" in mode else 0)
        return file

    def ilistdir(self, folder: str) -> list[tuple[str, int, int, int]]:
        start = folder.rstrip("/") + "/"
        found = {}
        for path, content in self.tree.items():
            if path.startswith(start):
                name, inner, _ = path[len(start) :].partition("/")
                found[name] = (
                    (name, _DIRECTORY, 0, 0) if inner else (name, _REGULAR, 0, len(content))
                )
        return sorted(found.values())

    def mkdir(self, path: str) -> None:
        """Does nothing, because folders are not stored."""

    rmdir = mkdir

    def remove(self, path: str) -> None:
        self._content(path)
        self._put(path, None)

    def rename(self, old: str, new: str) -> None:
        content = self._content(old)
        self._put(old, None)
        self._put(new, content)

    def statvfs(self, path: str) -> tuple[int, ...]:
        free = _BLOCKS - sum(len(content) // _BLOCK_BYTES + 1 for content in self.tree.values())
        return (_BLOCK_BYTES, _BLOCK_BYTES, _BLOCKS, free, free)

    def _content(self, path: str) -> bytes:
        if path not in self.tree:
            raise OSError(ENOENT, path)  # Not errno.ENOENT, which differs on WebAssembly.
        return self.tree[path]

    def _put(self, path: str, content: bytes | None) -> None:
        if content is None:
            del self.tree[path]
        else:
            self.tree[path] = content
        self.writes += 1

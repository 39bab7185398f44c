"""A virtual folder that speeds up importing the firmware's compiled .mpy files (its chunks).

To import `name`, MicroPython looks for a folder of that name, for name.py and for name.mpy, and
then opens name.mpy. Each step takes 5 ms, as littlefs (the filesystem) reads and checks the whole
root folder. This class answers the three look-ups itself, and leaves only the opening to littlefs.
"""

from picoteller.ports import Files
from picoteller.store.disk import ENOENT

CHUNK_FOLDER = "/chunks"
_A_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)  # what `os.stat` returns for an ordinary file


class ChunkFolder:
    """As much of a filesystem as `vfs.mount` and `import` need."""

    def __init__(self, files: Files) -> None:
        self.open = files.open

    def mount(self, read_only: bool = True, format_it: bool = False) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> tuple[int, ...]:
        if not path.endswith(".mpy"):
            raise OSError(ENOENT)
        return _A_FILE

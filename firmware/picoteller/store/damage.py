"""Reads files of records, notes the damaged ones, and keeps copies of them for a backup."""

from picoteller.store.disk import list_names, read_file, replace_file
from picoteller.store.records import is_newer, split_records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.ports import Files

MAX_KEPT = 64  # a whole store's worth of files


class Damage:
    def __init__(self, files: "Files", root: str) -> None:
        self._files = files
        self._folder = root + "/damaged"
        self.paths: list[str] = []  # found damaged, and not yet mended
        self.count = 0  # files found damaged since the start
        self.newer = False  # one of them is in a later format

    def note(self, path: str) -> None:
        if path not in self.paths:
            self.paths.append(path)
            self.count += 1

    def read(self, path: str) -> list[bytes] | None:
        """The file's good records, or None if there is no such file."""
        try:
            data = read_file(self._files, path)
        except OSError:
            data = b""
        if data is None:
            return None
        records, sound = split_records(data)
        if not sound:
            self.note(path)
            self.newer = self.newer or (is_newer(data) and not records)
        return records

    def keep(self, path: str) -> None:
        """Copies a file aside, before it is mended."""
        files = self._files
        try:
            data = read_file(files, path)
        except OSError:
            return
        if data is None:
            return
        kept = sorted(name for name in list_names(files, self._folder) if name[:5].isdigit())
        number = int(kept[-1][:5]) + 1 if kept else 1
        name = path[path.rfind("/") + 1 :]
        for other in kept:
            # Mending starts over after a cut or on a full flash, which more copies would fill.
            if other[6:] == name and read_file(files, f"{self._folder}/{other}") == data:
                return
        replace_file(files, f"{self._folder}/{number:05}-{name}", data)
        if len(kept) >= MAX_KEPT:
            files.remove(f"{self._folder}/{kept[0]}")

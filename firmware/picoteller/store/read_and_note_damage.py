"""Reads files of records (see records.py), and keeps a list of the files that are damaged."""

from picoteller.ports import Files
from picoteller.store.disk import open_to_read, read_file
from picoteller.store.records import FILE_HEADER, OLD_FILE_HEADER, split_records

# Only this much of a file is read at first. A longer file in an old format may hold a snapshot
# (the whole game state) that is too large for the heap.
FIRST_READ_BYTES = 1024


class Damage:
    def __init__(self, files: "Files") -> None:
        self.files = files
        self.paths: list[str] = []  # the files that were found damaged and are not yet repaired
        self.count = 0  # how many files were found damaged since start-up
        self.newer = False  # whether one of them is in a format too new for this firmware

    def note(self, path: str, data: bytes | None = None, newest: bytes = FILE_HEADER) -> None:
        """`newest` is the latest file header that this firmware knows."""
        if path not in self.paths:
            self.paths.append(path)
            self.count += 1
        if data and data[:2] == newest[:2] and data[:3] > newest and not split_records(data)[0]:
            self.newer = True

    def mended(self) -> None:
        self.paths = []

    def read_bytes(self, path: str) -> bytes | None:
        try:
            return read_file(self.files, path)
        except OSError:
            self.note(path)
            return b""

    def read(self, path: str, newest: bytes = FILE_HEADER) -> list[bytes] | None:
        """Returns the file's undamaged records, or None if there is no such file.

        A large snapshot in an old format is left in flash: see read_old_formats.py.
        """
        try:
            file = open_to_read(self.files, path)
            if file is None:
                return None
            with file:
                data = file.read(FIRST_READ_BYTES)
                if len(data) == FIRST_READ_BYTES and data.startswith(OLD_FILE_HEADER):
                    from picoteller.store.read_old_formats import without_snapshot

                    data = without_snapshot(file, data)
                elif len(data) == FIRST_READ_BYTES:
                    data += file.read()
        except OSError:
            data = b""
        records, sound = split_records(data)
        if not sound:
            self.note(path, data, newest)
        return records

"""File operations, with two kinds of write that are safe against power loss and Ctrl-C.

`replace_file`, and `write_once` in mode "r+b", leave either the old contents or the new.
"""

from picoteller.ports import File, Files

ENOENT = 2
EIO = 5
ENOSPC = 28


def open_to_read(files: "Files", path: str) -> "File | None":
    try:
        return files.open(path, "rb")
    except OSError as error:
        if error.errno == ENOENT:
            return None
        raise


def read_file(files: "Files", path: str) -> bytes | None:
    file = open_to_read(files, path)
    if file is None:
        return None
    with file:
        return file.read()


def list_names(files: "Files", folder: str) -> list[str]:
    try:
        return [item[0] for item in files.ilistdir(folder)]
    except OSError as error:
        if error.errno == ENOENT:
            return []
        raise


def remove_file(files: "Files", path: str) -> None:
    try:
        files.remove(path)
    except OSError as error:
        if error.errno != ENOENT:
            raise


def write_once(files: "Files", path: str, mode: str, data: bytes, at: int = 0) -> None:
    """Writes `data` at offset `at`. In mode "wb", a power cut can leave the file empty."""
    with files.open(path, mode) as file:
        if at:
            file.seek(at - 1)
            if not file.read(1):
                raise OSError(EIO, path)  # The file ends before `at`, so it has lost data.
        file.write(data)


def replace_file(files: "Files", path: str, *pieces: bytes) -> None:
    """Replaces a file by way of a temporary one, so that a power cut cannot leave it empty."""
    folder = path[: path.rfind("/")]
    temporary = folder + "/new"
    try:
        file = files.open(temporary, "wb")
    except OSError as error:
        if error.errno != ENOENT:
            raise
        _make_folder(files, folder)
        file = files.open(temporary, "wb")
    with file:
        for piece in pieces:
            file.write(piece)
    files.rename(temporary, path)


def _make_folder(files: "Files", folder: str) -> None:
    try:
        files.mkdir(folder)
    except OSError as error:
        if error.errno != ENOENT:
            raise
        _make_folder(files, folder[: folder.rfind("/")])
        files.mkdir(folder)

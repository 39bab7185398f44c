"""Runs on the Pico: copies the program from a UF2 file to the filesystem, keeping saved games.

main.py is removed first and written last, so a half-installed program never runs after a power cut.
`plan` holds the list of files and the settings. picoteller_tools/uf2/with_installer.py builds it.
"""

import json
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from picoteller.ports import Files

MAIN = "/main.py"
UNIT_FILE = "/unit.json"
_TEMPORARY = "/arriving"
_FOLDER = 0x4000
_PIECE_BYTES = 4096  # Files are copied a block at a time, as the heap has no room for the largest.
# The format of the game history's archive files (docs/storage.md). store/ cannot be imported here.
_HEADER_BYTES = 3
_FRAME_BYTES = 6
_SNAPSHOT = 0


def install(files: "Files", plan: "dict[str, Any]", read: "Callable[[int], bytes]") -> None:
    """Writes the plan's files. `read(n)` returns the next n bytes of their joined contents."""
    try:
        # After a power cut during a rename, littlefs leaves a file out of its listings until the
        # next call that writes. So this call comes before any folder is listed.
        files.remove(_TEMPORARY)
    except OSError:
        pass
    _clear_the_way(files, plan)
    if files.statvfs("/")[3] * _PIECE_BYTES < sum([size for _, size in plan["files"]]):
        _slim_archive(files, plan["data"] + "/log")
    for path, size in plan["files"]:
        pieces = (read(min(_PIECE_BYTES, size - at)) for at in range(0, size, _PIECE_BYTES))
        if path == UNIT_FILE:
            put(files, path, [_merged_unit_file(files, plan, b"".join(list(pieces)))])
        elif path == plan["own_edition"]:
            _add_own_edition(files, plan, b"".join(list(pieces)))
        elif path.startswith(plan["editions"]) and b'"revision":' in _start_of(files, path):
            # Keep the unit's copy of this game edition: `picoteller flash` put a later one there.
            list(pieces)  # Skip the UF2 file's copy.
        else:
            put(files, path, pieces)


def put(files: "Files", path: str, pieces: "Iterable[bytes]" = ()) -> None:
    parent = ""
    for name in path.split("/")[1:-1]:
        if f"{parent}/{name}" not in _paths(files, parent):
            files.mkdir(f"{parent}/{name}")
        parent += "/" + name
    with files.open(_TEMPORARY, "wb") as file:
        for piece in pieces:
            file.write(piece)
    files.rename(_TEMPORARY, path)


def _add_own_edition(files: "Files", plan: "dict[str, Any]", content: bytes) -> None:
    # Imported here, since a UF2 file has this module only if it holds a user-made game edition.
    from picoteller_host.saves.plan_edition_writes import (  # type: ignore[import-not-found]
        edition_writes,
    )

    paths = _paths(files)
    if plan["restored"] in paths and plan["data"] not in paths:
        files.rename(plan["restored"], plan["data"])  # Finish a restore that was cut short.
    for path, revised in edition_writes(files, content):
        put(files, path, [revised])


def _clear_the_way(files: "Files", plan: "dict[str, Any]") -> None:
    paths = _paths(files)
    if b"picoteller" in _start_of(files, MAIN):
        files.remove(MAIN)
    elif MAIN in paths:
        number = 1
        while f"/main-before-{number}.py" in paths:
            number += 1
        files.rename(MAIN, f"/main-before-{number}.py")
    arriving = [path for path, _ in plan["files"]]
    for path, kind in paths.items():
        if re.match(plan["program"], path) and path not in arriving:
            _remove(files, path, kind)


def _slim_archive(files: "Files", folder: str) -> None:
    """Frees flash by cutting the game-state snapshot off all but the newest two archive files."""
    try:
        numbers = sorted([int(item[0]) for item in files.ilistdir(folder) if item[0].isdigit()])
    except OSError:
        return  # The unit has no archive.
    for number in numbers[:-2]:
        data, at = _start_of(files, f"{folder}/{number}"), _HEADER_BYTES
        while at + 2 < len(data) and data[at + 2] != _SNAPSHOT:
            at += _FRAME_BYTES + (data[at] | data[at + 1] << 8)
        if _HEADER_BYTES < at < len(data) - 2 and len(data) == _PIECE_BYTES:
            put(files, f"{folder}/{number}", [data[:at]])


def _merged_unit_file(files: "Files", plan: "dict[str, Any]", new: bytes) -> bytes:
    arriving, held = json.loads(new), _start_of(files, UNIT_FILE)
    try:
        kept = json.loads(held)
        board = kept["board"]
        is_sound = isinstance(kept["edition"], int) and isinstance(board["name"], str)
    except (ValueError, KeyError, TypeError):
        is_sound = False
    if not is_sound:
        if plan["first_start"]:
            put(files, plan["first_start"])
        return new
    is_newer = board.get("version", 1) > arriving["board"]["version"]
    changes = {key: arriving[key] for key in plan["chosen"]}  # settings chosen for this UF2 file
    # Replace the unit's board description if its format is too new for this program, or if it
    # names a built-in board other than the one that this UF2 file is for.
    if is_newer or board["name"] in plan["other_boards"]:
        changes["board"] = arriving["board"]
    kept.update(changes)
    return json.dumps(kept).encode() if changes else held


def _paths(files: "Files", folder: str = "") -> "dict[str, int]":
    return {f"{folder}/{item[0]}": item[1] for item in files.ilistdir(folder or "/")}


def _start_of(files: "Files", path: str) -> bytes:
    try:
        file = files.open(path, "rb")
    except OSError:
        return b""
    with file:
        return file.read(_PIECE_BYTES)


def _remove(files: "Files", path: str, kind: int) -> None:
    if kind == _FOLDER:
        for inner in _paths(files, path).items():
            _remove(files, *inner)
    files.remove(path)

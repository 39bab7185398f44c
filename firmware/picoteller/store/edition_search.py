"""Searches the editions (a file for each boxed game), to list them or to find a substitute."""

import json

from picoteller.ports import Files
from picoteller.store.disk import list_names
from picoteller.store.edition_files import KEY_BITS, KEY_MASK, SETTINGS_ONLY, TYPED_MARK
from picoteller.text.words import Text, titled
from picoteller.typing_shim import Any, Sequence

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

# A file's first line (its JSON settings) may not fit in the heap, so it is searched in pieces.
_PIECE_BYTES = 1024
_STEP_BYTES = 512  # The pieces overlap, so that no setting is missed at the end of one.
_LISTED_SETTINGS = (("name", b',"name":'), ("revision", b',"revision":'), ("title", b',"title":'))


def find_editions(
    files: "Files", folders: "Sequence[str]", checked: bool
) -> "list[tuple[Text, int]]":
    """Lists each edition's label and id. With `checked` false, it skips the CRCs to save time.

    An id combines the edition's key (the number in its file's name) with its revision.
    """
    folder_of = {}
    for folder in reversed(folders):
        for name in list_names(files, folder):
            if name.endswith(".json") and name[:-5].isdigit():
                folder_of[name[:-5]] = folder
    found = []
    for key, folder in folder_of.items():
        try:
            data = {} if checked else _read_listed_settings(files, f"{folder}/{key}.json")
            if "name" not in data:
                from picoteller.store.edition_files import read_first  # slow to load, seldom needed

                data = read_first(files, folders, key, SETTINGS_ONLY)
        except KeyError:
            continue
        newest = int(key) | data.get("revision", 0) << KEY_BITS
        found.append((data["name"], newest, data.get("title", "")))
    return [(titled(name, title), newest) for name, newest, title in sorted(found)]


def _find_or_end(piece: bytes, mark: bytes, end: int) -> int:
    at = piece.find(mark, 0, end)
    return end if at < 0 else at


def _read_listed_settings(files: "Files", path: str) -> "dict[str, Any]":
    data: dict[str, Any] = {}
    offset = 0
    try:
        with files.open(path, "rb") as file:
            while True:
                file.seek(offset)
                piece = file.read(_PIECE_BYTES)
                # Search the piece in place, since slicing it would soon force a garbage collection.
                end = _find_or_end(piece, TYPED_MARK, _find_or_end(piece, b"\n", len(piece)))
                is_last = end < _PIECE_BYTES
                for name, mark in _LISTED_SETTINGS:
                    at = piece.find(mark, 0, end)
                    if name not in data and at >= 0 and (is_last or at < _STEP_BYTES):
                        value = piece[at + len(mark) : piece.index(b',"', at + 1, end)]
                        data[name] = json.loads(value)
                if is_last:
                    return data
                offset += _STEP_BYTES
    except (OSError, ValueError):
        return {}


def nearest(files: "Files", folders: "Sequence[str]", key: int, built_key: int) -> "dict[str, Any]":
    """Reads a substitute for an unreadable revision of the edition `key`.

    It tries that edition's newest revision, its built-in copy, the default edition (`built_key`),
    and then any edition.
    """
    from picoteller.store.edition_files import read_first

    # `folders` holds the owner's folder, then the built-in one.
    for other, among in ((key, folders), (key, folders[1:]), (built_key, folders)):
        try:
            return read_first(files, among, str(other))
        except KeyError:
            pass
    return read_first(files, folders, str(find_editions(files, folders, True)[0][1] & KEY_MASK))

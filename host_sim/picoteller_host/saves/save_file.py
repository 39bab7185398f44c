"""Packs all of a unit's data into a "saved game" file, and unpacks and checks such a file.

The file moves games between the website, the simulator and a unit; docs/site.md describes it. The
website runs this module in the browser, on MicroPython.
"""

import json
from binascii import a2b_base64, b2a_base64, crc32

from picoteller.ledger.state_fields import EDITION
from picoteller.paths import BUILT_IN_EDITIONS, DATA_ROOT
from picoteller.ports import Files
from picoteller.store.books import Books
from picoteller.store.edition_files import NewerEdition
from picoteller.store.editions import EditionStore
from picoteller.typing_shim import Mapping
from picoteller_host.errors import UserError

FORMAT = "picoteller saved game"
VERSION = 2  # Version 1 is the same, but its files are in an older storage format.
LIMIT_BYTES = 1024 * 1024
MOST_FILES = 1000
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_."
_LONGEST_PATH = 80
_DATA = DATA_ROOT + "/"
_BUILT_IN = BUILT_IN_EDITIONS + "/"

NOT_A_GAME = "load_not_a_game"
DAMAGED = "load_damaged"
NEWER = "load_newer"
EMPTY = "load_empty"


class BadSave(UserError):
    """A saved-game file is refused. The text is a key in the [page] table of a language file."""


def to_base64(content: bytes) -> str:
    return b2a_base64(content).decode().strip()


def player_files(files: "Mapping[str, bytes]", edition_key: int = 0) -> dict[str, bytes]:
    edition = f"{_BUILT_IN}{edition_key}.json"
    return {path: files[path] for path in files if path.startswith(_DATA) or path == edition}


def pack(data: dict[str, bytes]) -> str:
    texts = {path: to_base64(content) for path, content in data.items()}
    return json.dumps({"format": FORMAT, "version": VERSION, "crc": _crc(data), "files": texts})


def unpack(content: bytes) -> dict[str, bytes]:
    """Returns the files in a saved-game file, by absolute path. Raises BadSave."""
    if len(content) > LIMIT_BYTES or not (FORMAT.encode() in content or _is_cut_short(content)):
        raise BadSave(NOT_A_GAME)
    try:
        saved = json.loads(content[content.find(b"{") :].decode())  # skips a byte order mark
        if saved["version"] > VERSION:
            raise BadSave(NEWER)
        files = {path: a2b_base64(text) for path, text in saved["files"].items()}
        sound = saved["crc"] == _crc(files) and _is_tree(files)
    except (ValueError, KeyError, TypeError, AttributeError, RuntimeError):
        sound = False
    if not sound:
        raise BadSave(DAMAGED)
    if not player_files(files):
        raise BadSave(EMPTY)
    return files


def check_opens(files: "Files") -> None:
    """Raises BadSave unless a unit with these files can carry on with their game."""
    books = Books(files)
    if books.damage.newer:
        raise BadSave(NEWER)
    if not books.ledger.seq:
        raise BadSave(DAMAGED if books.damaged else EMPTY)
    try:
        if edition := books.ledger.fields.get(EDITION):
            EditionStore(files).load(edition)
    except KeyError as error:
        raise BadSave(NEWER if isinstance(error, NewerEdition) else DAMAGED) from None


def _is_cut_short(content: bytes) -> bool:
    """Whether this looks like a saved-game file that is cut short, perhaps before FORMAT."""
    starts = b'{"format"', b'{"version"', b'{"crc"', b'{"files"'
    starts_right = any(content.startswith(start[: len(content)]) for start in starts)
    return starts_right and content.count(b"{") > content.count(b"}")


def _crc(files: dict[str, bytes]) -> str:
    crc = 0
    for path in sorted(files):
        crc = crc32(files[path], crc32(path.encode(), crc))
    return f"{crc:08x}"


def _is_tree(files: dict[str, bytes]) -> bool:
    """Whether all paths are valid, under _DATA or _BUILT_IN, and none is both file and folder."""
    for path in files:
        if not (path.startswith(_DATA) or path.startswith(_BUILT_IN)) or len(path) > _LONGEST_PATH:
            return False
        folder = ""
        for name in path.split("/")[1:]:
            if not name or name[0] == "." or name.strip(_NAME_LETTERS) or folder in files:
                return False
            folder += "/" + name
    return len(files) <= MOST_FILES

"""Compiles and packs the Python that runs in the browser: the firmware and the web page's logic."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from picoteller.board.description import UNIT_FILE
from picoteller_host.boards import load_board
from picoteller_host.editions import DEFAULT_EDITION, load_edition
from picoteller_host.saves.save_file import to_base64
from picoteller_host.unit.setup_files import unit_files
from picoteller_page.html_and_words import page_words
from picoteller_tools.bundle.collect_with_imports import with_imports
from picoteller_tools.bundle.compile_firmware import compile_mpy, firmware_sources

ENTRY = "picoteller_page.wasm.entry_point"
# The parts of the program that the page downloads only on first use, each with its entry module.
LATE_PARTS = {
    "editor": "picoteller_page.core.editor.requests",
    "panels": "picoteller_page.panels.requests",
}
# This module is left out of the bundle. In the browser, static/wasm/unicode.js takes its place.
LENT_BY_BROWSER = "picoteller_host.userfiles.unicode"
BOARDS = ("pico-oled", "pico-keypad")


@cache
def program() -> bytes:
    return _packed(program_sources(), entry=ENTRY, setUp=set_up())


@cache
def late_part(name: str) -> bytes:
    loaded, sources = program_sources(), program_sources(LATE_PARTS[name])
    return _packed({path: sources[path] for path in sources if path not in loaded})


def _packed(sources: dict[str, str], **about: str) -> bytes:
    """Returns one gzipped file that holds a line of JSON and then the compiled modules."""
    paths = sorted(sources)
    # Compiling the modules here, rather than in the browser, saves a slow phone half a second.
    with ThreadPoolExecutor() as pool:
        compiled = list(pool.map(compile_mpy, map(sources.__getitem__, paths), paths))
    sizes = {
        path.removesuffix(".py") + ".mpy": len(code)
        for path, code in zip(paths, compiled, strict=True)
    }
    head = json.dumps({"sizes": sizes, **about}, ensure_ascii=False) + "\n"
    return gzip.compress(head.encode() + b"".join(compiled), mtime=0)


def set_up() -> str:
    """Returns the start-up JSON for the ENTRY module: the unit's files and the page's texts."""
    edition = load_edition(DEFAULT_EDITION)
    units = {board.keys.kind: unit_files(board, edition) for board in map(load_board, BOARDS)}
    given = {
        "files": {path: to_base64(content) for path, content in units["buttons"].items()},
        "unit_files": {keys: files[UNIT_FILE].decode() for keys, files in units.items()},
        "words": page_words(),
    }
    return json.dumps(given, ensure_ascii=False, sort_keys=True)


def program_sources(entry: str = ENTRY) -> dict[str, str]:
    """Returns source code by path: the firmware's package, plus `entry` and its imports."""
    firmware = {path: text for path, text in firmware_sources().items() if "/" in path}
    return firmware | with_imports(entry, left_out=LENT_BY_BROWSER)

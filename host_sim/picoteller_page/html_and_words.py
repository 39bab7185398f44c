"""Builds the page's HTML and translated strings ("words"), for the simulator and the web site."""

import gzip
import json
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from picoteller.board.description import Board
from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller.text import ids
from picoteller.text.names import key_name
from picoteller_host.built_in_files import built_in_languages
from picoteller_host.languages import language_tables, words_of
from picoteller_page.core.controller import board_view
from picoteller_page.core.protocol import PageWords

STATIC = Path(__file__).with_name("static")
LATE_FOLDERS = ("editor", "panels")  # Folders in static/ that the page fetches only on first use.
# The dialogs in panels/ also need some strings from the [page] table of a language's TOML file:
# those whose ids start with one of these prefixes.
_FOR_PANELS = ("with_currency", "earlier_table", "load_")


def packed_json(data: object) -> bytes:
    """The data as gzipped JSON, which static/fetch-gzipped.js fetches."""
    return gzip.compress(json.dumps(data, ensure_ascii=False, sort_keys=True).encode(), mtime=0)


def static_files(home: str) -> dict[str, Path]:
    """`home` is "server" for the simulator, or "wasm" for the site."""
    folders = ".", home, "table_view", *LATE_FOLDERS
    paths = [path for folder in folders for path in (STATIC / folder).glob("*.*")]
    return {path.relative_to(STATIC).as_posix(): path for path in paths}


@cache
def late_word_files() -> dict[str, bytes]:
    """Returns the translations for the dialogs in editor/ and panels/, as {path: gzipped JSON}."""
    files = {}
    for code in built_in_languages():
        tables = language_tables(code)
        words = {"code": code, "editor": tables["editor"], "terms": tables["terms"]}
        files[f"editor/words-{code}.bin"] = packed_json(words)
        page = {key: text for key, text in tables["page"].items() if key.startswith(_FOR_PANELS)}
        for_panels = {"panels": tables["panels"], "statement": tables["statement"], "page": page}
        files[f"panels/words-{code}.bin"] = packed_json(for_panels)
    return files


@cache
def page_words() -> dict[str, PageWords]:
    return {code: {"code": code, "page": _words(code)} for code in built_in_languages()}


def _words(code: str) -> dict[str, str]:
    say = words_of(code).say
    keys = {
        f"key_{KEY_NAMES[key].lower()}": say(key_name(key)) for key in range(GO, len(KEY_NAMES))
    }
    own = {"deed": say((ids.DEED_NUMBER, "{0}")), "names": say(ids.NAMES)}
    return {**language_tables(code)["page"], **keys, **own}


def page_html(
    static: str, home: str, links: str, board: Board, words: list[PageWords], head: str = ""
) -> str:
    """Returns the text of index.html.

    `static` is the URL of the static/ folder, and `home` is its subfolder "server" or "wasm".
    `links` is HTML to add to the tool bar, and `head` is HTML to add to the <head> element.
    `words` has the strings of each language that the page may start in, with the default first.
    """
    return Template((STATIC / "index.html").read_text("utf-8")).substitute(
        board_view(board),
        static=static,
        home=home,
        links=links,
        head=head,
        art=(STATIC / "art.svg").read_text("utf-8").replace(' id="', ' id="art-'),
        language=words[0]["code"],
        words=json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"),
        needs_script="<br>".join(escape(each["page"]["needs_script"]) for each in words),
    )

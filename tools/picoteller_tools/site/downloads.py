"""Builds the site's downloads, and a page in each language that lists them."""

import io
import zipfile
from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from picoteller.text.words import ENGLISH
from picoteller_host.boards import load_board
from picoteller_host.built_in_files import project_file
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.languages import phrasebook
from picoteller_page.html_and_words import page_words
from picoteller_tools.cards.build_pdf import cards_pdf
from picoteller_tools.site.manual import framed, markdown_page, site_links
from picoteller_tools.site.uf2_files import ReadyFiles
from picoteller_tools.uf2.pico_variants import CHIPS
from picoteller_tools.wiring.markdown_lists import parts_list, pin_table
from picoteller_tools.wiring.picture import wiring_svg

FOLDER = "downloads"
HANDHELD = "handheld"
_WITH_LETTER_PAPER = ("en", "es", "fr")  # the languages of North America
_READY_TO_USE = (".zip", ".pdf", ".csv", ".3mf", ".stl", ".step")


class Downloads:
    def __init__(self, ready: ReadyFiles) -> None:
        self.files: dict[str, bytes] = {}  # each file's content, by its path in the site
        self._ready = ready
        self._wiring = {board: self._add_wiring(board) for board in ready}
        self._handheld = self._add_handheld()
        for language in page_words():
            self._add_page(language)

    def _add(self, name: str, content: bytes) -> str:
        self.files[f"{FOLDER}/{name}"] = content
        return name

    def _add_wiring(self, name: str) -> dict[str, str]:
        """Adds a board's wiring files. Returns {translation key of the link's label: file name}."""
        board = load_board(name)
        added = {"files_wiring": self._add(f"{name}-wiring.svg", wiring_svg(board).encode())}
        for word, text in ("files_parts", parts_list(board)), ("files_pins", pin_table(board)):
            page = f"{name}-{word.removeprefix('files_')}.html"
            added[word] = self._add(page, markdown_page(f"{FOLDER}/{page}", text))
        return added

    def _add_handheld(self) -> dict[str, str]:
        folder = project_file(f"boards/{HANDHELD}")
        paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
        names = sorted(name for name in paths if paths[name].is_file() and not _is_litter(name))
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as bundle:
            for name in names:
                entry = zipfile.ZipInfo(f"{HANDHELD}/{name}")
                bundle.writestr(entry, paths[name].read_bytes(), zipfile.ZIP_DEFLATED)
        self._add(f"{HANDHELD}.zip", archive.getvalue())
        to_use = (name for name in names if name.endswith(_READY_TO_USE))
        return {name: self._add(f"{HANDHELD}/{name}", paths[name].read_bytes()) for name in to_use}

    def _add_page(self, language: str) -> None:
        words = page_words()[language]["page"]
        body = [
            _tag("h1", words["downloads"]),
            *self._firmware(words),
            _tag("h2", words["files_handheld"]),
            _choices({words["files_build"]: f"../manual/docs/{HANDHELD}.html"}),
            _choices({words["files_all"]: f"{HANDHELD}.zip"} | self._handheld),
            _tag("h2", words["files_cards"]),
            _tag("p", words["files_print"]),
            self._cards(language),
        ]
        path = f"{FOLDER}/{language}.html"
        title = f"picoteller: {words['downloads']}"
        self.files[path] = framed(path, title, "\n".join(body), site_links(language), language)

    def _firmware(self, words: dict[str, str]) -> Iterable[str]:
        yield _tag("h2", words["files_firmware"])
        yield _tag("p", words["files_flash"])
        yield _choices({words["files_build"]: "../manual/docs/building.html"})
        for board, by_chip in self._ready.items():
            yield _tag("h3", board)
            yield _tag("p", _modules_of(board))
            offered = {
                f"{CHIPS[chip].title} (UF2)": self._add(f"picoteller-{board}-{chip}.uf2", uf2)
                for chip, uf2 in by_chip.items()
            }
            yield _choices(offered | {words[id]: to for id, to in self._wiring[board].items()})
            if missing := [chip.title for name, chip in CHIPS.items() if name not in by_chip]:
                yield _tag("p", words["files_missing"].format(", ".join(missing)))

    def _cards(self, language: str) -> str:
        papers = ("a4", "letter") if language in _WITH_LETTER_PAPER else ("a4",)
        sheets = {}
        for name in edition_names():
            # A country's edition, such as classic-de, is offered in its language and in English.
            if language == ENGLISH or name.partition("-")[2] in ("", language):
                edition = load_edition(name)
                title = phrasebook().wording(language, "cards").title_of(edition)
                for paper in papers:
                    pdf = cards_pdf(edition, paper, language, names={})
                    sheet = self._add(f"cards-{name}-{language}-{paper}.pdf", pdf)
                    sheets[f"{title}, {paper.title()}"] = sheet
        return _choices(sheets)


def _modules_of(name: str) -> str:
    """Names the board's display, reader and keys by part number or symbol, to avoid translation."""
    board = load_board(name)
    display = "TM1637" if board.display.digits else f"OLED {board.display.kind.upper()}"
    keys = "4 × 4" if board.keys.kind == "keypad" else "6 × ●"
    return " · ".join([display, board.reader.kind.upper(), keys])


def _is_litter(name: str) -> bool:
    return any(part.startswith((".", "__pycache__")) for part in name.split("/"))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _choices(links: dict[str, str]) -> str:
    return f'<ul class="choices">{"".join(map(_choice, links, links.values()))}</ul>'


def _choice(label: str, to: str) -> str:
    download = "" if to.endswith((".html", ".svg", ".pdf")) else " download"
    return f'<li><a href="{quote(to)}"{download}>{escape(label)}</a></li>'

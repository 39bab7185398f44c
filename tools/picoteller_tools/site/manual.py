"""Converts the README and docs/ to the site's HTML manual, with the files that they link to."""

import posixpath
import re
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from picoteller.text.words import ENGLISH
from picoteller_host.built_in_files import project_file
from picoteller_page.html_and_words import page_words

MANUAL = "manual"
FRONT_PAGE = "README.md"
CREDITS = "docs/credits.md"
QUICK_GUIDE = "docs/quick-guide.md"
# These name pages in docs/, in reading order. Any other page is listed under "For builders".
FOR_PLAYERS = (
    "quick-guide", "playing", "editions", "ultimate", "display", "site", "editor", "statements",
    "my-unit", "languages",
)  # fmt: skip
FOR_PROGRAMMERS = (
    "architecture", "contributing", "simulator", "scenarios", "storage", "performance",
)  # fmt: skip
STATIC = Path(__file__).with_name("static")

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_FRAME = Template((STATIC / "paper.html").read_text("utf-8"))


def page_path(source: str) -> str:
    name = "index.md" if source == FRONT_PAGE else source
    return f"{MANUAL}/" + re.sub(r"\.md$", ".html", name)


def site_links(language: str) -> dict[str, str]:
    places = {
        "play": "index.html",
        "downloads": f"downloads/{language}.html",
        "manual": page_path(QUICK_GUIDE),
        "credits": page_path(CREDITS),
    }
    return {page_words()[language]["page"][word]: path for word, path in places.items()}


def framed(
    path: str, title: str, body: str, links: dict[str, str], language: str = ENGLISH
) -> bytes:
    """Wraps `body` as the page at `path`. `links` maps the top bar's labels to site paths."""
    root = "../" * path.count("/")
    bar = "".join(f'<a href="{root}{to}">{escape(label)}</a>' for label, to in links.items())
    page = _FRAME.substitute(root=root, title=escape(title), bar=bar, body=body, language=language)
    return page.encode()


def markdown_page(path: str, text: str) -> bytes:
    """Makes a page from Markdown that links to no file of the project."""
    return _page(path, _MARKDOWN.parse(text))


def manual_files() -> dict[str, bytes]:
    """Returns the manual's files by path. Links to files that the site lacks become plain text."""
    files: dict[str, bytes] = {}
    wanted = [FRONT_PAGE, *(source for pages in _sections().values() for source in pages)]
    while wanted:
        source = wanted.pop()
        if page_path(source) not in files:
            files[page_path(source)], linked = _converted(source)
            wanted += linked
    return files


def players_files() -> dict[str, bytes]:
    """Returns the "For players" pages and their pictures, which browsers cache for offline use."""
    files = {}
    for source in _sections()["For players"]:
        files[page_path(source)], linked = _converted(source)
        pictures = (each for each in linked if each.endswith((".png", ".gif", ".svg")))
        files |= {page_path(each): project_file(each).read_bytes() for each in pictures}
    return files


@cache
def _sections() -> dict[str, list[str]]:
    names = sorted(path.stem for path in project_file("docs").glob("*.md"))
    for_builders = [name for name in names if name not in FOR_PLAYERS + FOR_PROGRAMMERS]
    sections = {
        "For players": FOR_PLAYERS,
        "For builders": sorted(for_builders, key=lambda name: name == "credits"),
        "For programmers": FOR_PROGRAMMERS,
    }
    return {heading: [f"docs/{name}.md" for name in each] for heading, each in sections.items()}


@cache
def _title(source: str) -> str:
    return project_file(source).read_text("utf-8").partition("\n")[0].lstrip("# ")


def _relative_url(source: str, target: str) -> str:
    return posixpath.relpath(page_path(target), posixpath.dirname(page_path(source)))


def _contents(source: str) -> str:
    def link(target: str, label: str) -> str:
        current = ' aria-current="page"' if target == source else ""
        return f'<a href="{_relative_url(source, target)}"{current}>{escape(label)}</a>'

    is_for_programmers = source in _sections()["For programmers"]
    parts = ['<nav id="contents" aria-label="Contents">']
    for heading, pages in _sections().items():
        state = " open" if (heading == "For programmers") == is_for_programmers else ""
        items = "".join(f"<li>{link(page, _title(page))}</li>" for page in pages)
        parts.append(f"<details{state}><summary>{heading}</summary>")
        parts.append(f'<ul class="choices">{items}</ul></details>')
    return "\n".join([*parts, f"<p>{link(FRONT_PAGE, 'About picoteller')}</p></nav>"])


def _converted(source: str) -> tuple[bytes, list[str]]:
    """Returns a project file's content for the site, and the paths of the files it links to."""
    content = project_file(source).read_bytes()
    if not source.endswith(".md"):
        return content, []
    tokens = _MARKDOWN.parse(content.decode())
    linked = [target for token in tokens for target in _relink(token, source)]
    return _page(page_path(source), tokens, _contents(source)), linked


def _relink(inline: Token, source: str) -> list[str]:
    """Rewrites link and image URLs to paths in the site. Returns the files that they point to."""
    needed = []
    dropping = False
    for token in inline.children or ():
        if token.type == "link_close":
            token.hidden, dropping = dropping, False
        attribute = {"link_open": "href", "image": "src"}.get(token.type)
        if not attribute:
            continue
        link = urlsplit(str(token.attrs[attribute]))
        if token.type == "link_open" and (link.netloc or not link.path):
            continue
        target = posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(link.path)))
        if (
            not link.netloc
            and not target.startswith(("..", "/"))
            and project_file(target).is_file()
        ):
            needed.append(target)
            token.attrs[attribute] = link._replace(path=_relative_url(source, target)).geturl()
        elif token.type == "image":
            token.type = "text"
        else:
            token.hidden = dropping = True
    return needed


def _label_cells(tokens: list[Token]) -> None:
    """Copies each column's heading into its cells' `data-heading`, for display on phones."""
    for at, token in enumerate(tokens):
        if token.type == "table_open":
            table, headings, column = token, [], 0
        elif token.type == "th_open":
            headings.append("".join(child.content for child in tokens[at + 1].children or ()))
            if len(headings) > 2:
                table.attrs["class"] = "wide"
        elif token.type == "td_open":
            token.attrs["data-heading"] = headings[column % len(headings)]
            column += 1


def _page(path: str, tokens: list[Token], contents: str = "") -> bytes:
    _label_cells(tokens)
    titles = []
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            titles.append(inline.content)
            token.attrs["id"] = re.sub(r"[^\w -]", "", inline.content.lower()).replace(" ", "-")
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    links = site_links(ENGLISH)
    # A phone has room for four links. "Credits" is dropped, as the table of contents links to it.
    if contents:
        links = {label: to for label, to in links.items() if to != page_path(CREDITS)}
        links["Contents"] = f"{path}#contents"
    return framed(path, titles[0] if titles else "picoteller", body + contents, links)

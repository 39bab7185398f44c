"""Builds the playable part of the site: the simulator's page and the firmware that it runs."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Mapping
from string import Template

from picoteller.text.words import ENGLISH
from picoteller_host.boards import load_board
from picoteller_page import html_and_words as page
from picoteller_tools.site.icons import icon_png
from picoteller_tools.site.manual import STATIC, players_files
from picoteller_tools.site.python_bundle import BOARDS, LATE_PARTS, late_part, program
from picoteller_tools.site.script_bundle import BUNDLE, bundled

ICON_SIZES = (192, 512)
THEME = "#1a6b6c"

_POLICY = (
    "default-src 'self'; connect-src 'self' blob:; "
    "script-src 'self' 'wasm-unsafe-eval' '{}'; base-uri 'none'"
)
_START_SCRIPT = "wasm/language-and-start-errors.js"
_MAIN_SCRIPT = "wasm/main.js"
_STYLES = "start.css"
_STYLE_LINK = re.compile(r'<link rel="stylesheet" href="[^/]+/(.+)">\r?\n')
_FAILURES = ("site_stopped", "site_incomplete", "site_old_browser", "site_on_disk")
# These links open in a new tab, because leaving the page would restart the unit.
_LINKS = """<a data-href="downloads/{0}.html" data-word="downloads" target="_blank"></a>
    <a href="manual/docs/quick-guide.html" data-word="manual" target="_blank"></a>
    <a href="manual/docs/credits.html" data-word="credits" target="_blank"></a>"""


def app_files(interpreter: Mapping[str, bytes]) -> dict[str, bytes]:
    """Returns every file that the game and the players' manual need offline, by site path."""
    code, manual = _code(interpreter), players_files()
    digest = hashlib.sha256(repr(sorted((code | manual).items())).encode())
    folder = f"app-{digest.hexdigest()[:10]}"
    # These four count towards the folder's hash, but go in the site's root or inside index.html.
    for name in "index.html", "art.svg", "sw.js", _START_SCRIPT:
        del code[name]
    files = {f"{folder}/{name}": content for name, content in code.items()}
    files |= {f"icon-{size}.png": icon_png(size) for size in ICON_SIZES}
    files |= manual
    files["manifest.json"] = _manifest()
    files["paper.css"] = (STATIC / "paper.css").read_bytes()
    files["index.html"] = _index(folder)
    worker = Template((STATIC / "sw.js").read_text("utf-8"))
    files["sw.js"] = worker.substitute(app=folder, needed=json.dumps(sorted(files))).encode()
    return files


def _code(interpreter: Mapping[str, bytes]) -> dict[str, bytes]:
    paths = page.static_files("wasm") | {"sw.js": STATIC / "sw.js"}
    code = {name: path.read_bytes() for name, path in paths.items()}
    own = [name for name in code if name.endswith(".js") and name not in ("sw.js", _START_SCRIPT)]
    scripts = bundled({name: code.pop(name).decode() for name in own}, _MAIN_SCRIPT)
    code |= {name: text.encode() for name, text in scripts.items()}
    code[_STYLES] = b"".join(map(code.pop, _STYLE_LINK.findall(code["index.html"].decode())))
    # Name the files .js and .bin, not .mjs and .gz. Some web hosts serve .mjs with the wrong MIME
    # type, and some add a Content-Encoding header to .gz, which makes the browser unpack it.
    code["wasm/micropython.js"] = interpreter["micropython.mjs"]
    code["wasm/micropython.bin"] = gzip.compress(interpreter["micropython.wasm"], mtime=0)
    code["wasm/program.bin"] = program()
    code |= {f"wasm/{name}.bin": late_part(name) for name in LATE_PARTS}
    return code | page.late_word_files()


def _index(folder: str) -> bytes:
    script = _failure_script()
    allowed = "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    lines = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY.format(allowed)}">',
        f"<script>{script}</script>",
        f'<meta name="theme-color" content="{THEME}">',
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="icon-{ICON_SIZES[0]}.png">',
        f'<link rel="stylesheet" href="{folder}/{_STYLES}">',
        f'<link rel="modulepreload" href="{folder}/wasm/micropython.js">',
    ]
    head = "".join(line + "\n" for line in lines)
    words = sorted(page.page_words().values(), key=lambda each: each["code"] != ENGLISH)
    html = page.page_html(folder, "wasm", _LINKS, load_board(BOARDS[0]), words, head)
    html = _STYLE_LINK.sub(lambda link: link[0] if link[1] == _STYLES else "", html)
    return html.replace(_MAIN_SCRIPT, BUNDLE).encode()


def _failure_script() -> str:
    languages = page.page_words().items()
    words = {code: {id: each["page"][id] for id in _FAILURES} for code, each in languages}
    script = Template((page.STATIC / _START_SCRIPT).read_text("utf-8"))
    return script.substitute(words=json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"))


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in ICON_SIZES
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": "picoteller",
        "short_name": "picoteller",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": THEME,
        "background_color": THEME,
        "icons": icons,
    }
    return json.dumps(manifest, indent=1).encode()

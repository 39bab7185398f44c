"""Lets the page's JavaScript run the firmware. Data is passed as JSON, and files as base64."""

import json
from binascii import a2b_base64

from picoteller.board.description import UNIT_FILE, read_unit_file
from picoteller.store.editions import EditionStore
from picoteller.text.words import ENGLISH
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.saves.plan_edition_writes import stands_for
from picoteller_host.saves.save_file import player_files, to_base64
from picoteller_page.core.controller import BadMessage, PageController
from picoteller_page.core.state_updates import Updates
from picoteller_page.wasm.unit import BrowserUnit
from picoteller_sim.targets.input_durations import START_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller_page.core.protocol import Input, PageWords
    from picoteller_page.panels.requests import Panels

# How many rows of the game's history each tick reads. A slow phone needs 50 ms for this many.
ROWS_A_TICK = 12


def _decoded(files: dict[str, str]) -> dict[str, bytes]:
    return {path: a2b_base64(text) for path, text in files.items()}


class Session:
    def __init__(self, set_up: str) -> None:
        """`set_up` is JSON from the site's build, with the built-in files and the translations."""
        given = json.loads(set_up)
        self._built_in = _decoded(given["files"])
        self._unit_files: dict[str, str] = given["unit_files"]  # "buttons"/"keypad" -> board JSON
        self._words: dict[str, PageWords] = given["words"]
        self._replaced: list[str] = []
        self._panels: Panels | None = None

    def call(self, method: str, arguments: str) -> str:
        return json.dumps(getattr(self, method)(*json.loads(arguments)))

    def start(self, keys: str, stored: dict[str, str], languages: list[str]) -> None:
        """Switches on a unit with `keys` ("buttons" or "keypad") and the browser's stored files."""
        # Use the first of the browser's languages that we have, unless a player has chosen one.
        known = [code for tag in languages if (code := tag.split("-")[0].lower()) in self._words]
        self._language = known[0] if known else ENGLISH
        self._describe_unit(keys)
        self._stored = _decoded(stored)
        # A saved game includes a copy of its edition (its rules and prices). Drop that copy if
        # the game would play the same with the built-in edition file of that name.
        needed = {
            path: content
            for path, content in self._stored.items()
            if not (path in self._built_in and stands_for(self._built_in[path], content))
        }
        self._switch_on(needed)
        data = player_files(needed)
        if not self._controller.record.game.joined() and data != needed:
            # Nobody is playing, so this release's built-in edition replaces the stored copy.
            self._switch_on(data)
        self._updates = Updates()

    def change_keys(self, keys: str) -> None:
        self._describe_unit(keys)
        self._unit.change_keys(read_unit_file(self._built_in[UNIT_FILE])[0])

    def tick(self, real_ms: int, messages: "list[Input]") -> dict[str, object]:
        controller = self._controller
        for message in messages:
            try:
                controller.handle(message)
            except BadMessage as error:
                print(error)  # A stale message: the keys or the game changed after it was sent.
        controller.tick(real_ms)
        self._updates.add_events(*controller.take_events())
        # The caller must store `changes` (changed files) and `replaced` (the game that "Load game"
        # overwrote) before it shows `update`.
        return {
            "changes": self._take_changes() or None,
            "replaced": self._replaced.pop() if self._replaced else None,
            "update": self._updates.take(dict(controller.state())) or None,
        }

    def answer(self, request: str, text: str) -> str:
        return self._controller.answer(request, text.encode())

    def ask_panel(self, request: str) -> str:
        from picoteller_page.panels.requests import Panels  # downloaded only on first use

        self._panels = self._panels or Panels(self._built_in, lambda: self._unit.file_contents())
        return self._panels.answer(request)

    def _describe_unit(self, keys: str) -> None:
        described = json.loads(self._unit_files[keys]) | {"language": self._language}
        self._built_in[UNIT_FILE] = json.dumps(described).encode()

    def _switch_on(self, stored: dict[str, bytes]) -> None:
        self._writes = 0
        self._unit = unit = BrowserUnit(self._built_in, stored)
        unit.set_power(True)
        unit.wait(START_MS)
        edition_key = read_unit_file(self._built_in[UNIT_FILE])[1]
        stand_in = EditionStore(MemoryFiles(self._built_in)).load(edition_key)
        self._controller = PageController(
            unit, self._words, stand_in, self._replaced.append, ROWS_A_TICK
        )

    def _take_changes(self) -> dict[str, str | None]:
        if self._writes == self._unit.writes():
            return {}
        self._writes = self._unit.writes()
        before, edition_key = self._stored, self._controller.record.game.edition.key
        now = self._stored = player_files(self._unit.file_contents(), edition_key)
        changed = [path for path in before | now if now.get(path) != before.get(path)]
        return {path: to_base64(now[path]) if path in now else None for path in changed}

"""Answers JSON requests from two dialogs: "Statements" (past games) and "My unit" (USB tasks)."""

import json
from binascii import a2b_base64

from picoteller.paths import BUILT_IN_EDITIONS, OWN_EDITIONS
from picoteller.typing_shim import Any, Callable
from picoteller_host.errors import UserError
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.languages.phrasebook import Phrasebook
from picoteller_host.saves.assign_edition_revisions import without_revision
from picoteller_host.saves.save_file import BadSave, player_files
from picoteller_host.usb.pico_scripts import HELPERS, STOP_WATCHDOG, WATCH_CABLE
from picoteller_host.usb.repl_files import UnitFault
from picoteller_page.core.edition_list import listed_editions
from picoteller_page.panels import my_unit_tasks as tasks
from picoteller_page.panels.follow_real_unit import LiveGame
from picoteller_page.panels.statements import GameList
from picoteller_page.panels.usb_task_runner import Step, Task, TaskRunner

_MOST_OPEN = 8  # Beyond this many sessions, the oldest is dropped.


class Panels:
    """Gives each open dialog a session of its own, since several tabs may share one simulator."""

    def __init__(
        self, built_in: dict[str, bytes], page_files: "Callable[[], dict[str, bytes]]"
    ) -> None:
        """`built_in` has the edition and language files.

        `page_files` returns the files stored on the simulated unit that the page shows.
        """
        self._built_in = built_in
        self._page_files = page_files
        self._open: list[tuple[str, PanelSession]] = []

    def answer(self, request: str) -> str:
        name, method, arguments = json.loads(request)
        if method == "open":
            session = PanelSession(self._built_in, self._page_files, *arguments)
            arguments = []
            self._open = self._open[1 - _MOST_OPEN :] + [(name, session)]
        session = dict(self._open)[name]
        try:
            answer = getattr(session, "on_" + method)(*arguments)
        except UserError as error:
            answer = {"fault": session.in_words(error)}
        return json.dumps(answer)


class PanelSession:
    """The state of one open dialog. A request called NAME is answered by the method `on_NAME`."""

    def __init__(
        self,
        built_in: dict[str, bytes],
        page_files: "Callable[[], dict[str, bytes]]",
        language: str,
        tables: dict[str, Any],
    ) -> None:
        """`tables` holds the dialogs' strings, translated into `language`."""
        self._built_in = built_in
        self._page_files = page_files
        self._book = book = Phrasebook([language], MemoryFiles(built_in), lambda code: tables)
        self._language = language
        self._words = book.wording(language, "panels")
        self._page_words = book.wording(language, "page")
        self._file_name = ""

    def in_words(self, error: UserError) -> str:
        if isinstance(error, UnitFault):
            return self._words(error.word, error.gap)
        if isinstance(error, BadSave):
            return self._page_words(str(error), self._file_name)
        return str(error)

    def on_open(self) -> dict[str, Any]:
        """Returns the scripts that prepare a real unit: one before a soft reset, and one after."""
        return {"scripts": [STOP_WATCHDOG, WATCH_CABLE + HELPERS]}

    def on_list_page_games(self) -> Step:
        return self._list_games(self._page_files())

    def on_list_unit_games(self) -> Step:
        return self._start(tasks.read_unit(self._list_games))

    def on_next_game(self) -> dict[str, Any]:
        return self._games.read_next()

    def on_statement(self, number: int, ending: str, today: str) -> dict[str, str]:
        return {"text": self._games.statement(number, ending, today)}

    def on_back_up(self) -> Step:
        return self._start(tasks.back_up(self._words))

    def on_restore(self, file_name: str, text: str) -> Step:
        self._file_name = file_name
        return self._start(tasks.restore(text.encode(), self._words))

    def on_editions(self) -> dict[str, Any]:
        """Lists the editions that can be sent, as (key, title, is user-made)."""
        files, say = self._editions(), self._words.unit.say
        listed = listed_editions(MemoryFiles(files))
        return {"editions": [(it.key, say(it.title), _own(it.key) in files) for it in listed]}

    def on_send_edition(self, key: int) -> Step:
        files = self._editions()
        own = files.get(_own(key))
        content = without_revision(own or files[f"{BUILT_IN_EDITIONS}/{key}.json"])
        return self._start(tasks.send_edition(content, bool(own), self._words, self._page_words))

    def on_send_file(self, stored: str) -> Step:
        """`stored` is a user-made edition in the unit's own format, in base64."""
        content = a2b_base64(stored)
        return self._start(tasks.send_edition(content, True, self._words, self._page_words))

    def on_test_hardware(self) -> Step:
        return self._start(tasks.test_hardware(self._book, self._words))

    def on_follow(self) -> Step:
        return self._start(tasks.read_unit(self._follow))

    def on_hear(self, line: str) -> dict[str, Any]:
        return self._live_game.hear(line)

    def on_next_step(self, output: str = "", traceback: str = "") -> Step:
        return self._runner.next_step(output, traceback)

    def _start(self, task: Task) -> Step:
        self._runner = TaskRunner(task)
        return self._runner.next_step()

    def _list_games(self, files: dict[str, bytes]) -> Step:
        self._games = GameList(files, self._book, self._language)
        return {}

    def _follow(self, files: dict[str, bytes]) -> Step:
        self._live_game = LiveGame(files, self._book, self._language)
        return self._live_game.show()

    def _editions(self) -> dict[str, bytes]:
        return self._built_in | player_files(self._page_files())


def _own(key: int) -> str:
    return f"{OWN_EDITIONS}/{key}.json"

"""Runs the simulated unit for all open browser tabs. Adds bug reports and crash recovery."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from picoteller.board.description import UNIT_FILE
from picoteller.rules.edition import Edition
from picoteller.text.words import ENGLISH, Files, titled
from picoteller_host.languages import Catalogues
from picoteller_page.core.controller import PageController
from picoteller_page.html_and_words import page_words
from picoteller_page.server.bug_report import Start, bug_report, start_again
from picoteller_page.server.recording_unit import RecordedUnit
from picoteller_page.server.replaced_games import ReplacedGames
from picoteller_sim.targets.simulated import SimTarget
from picoteller_sim.targets.target import FirmwareCrash


class StartNote(NamedTuple):
    """A notice for the players about how the simulator started."""

    word: str  # The message's id among the page's translated strings.
    editions: tuple[Edition, ...]  # Their names replace {0} and {1} in the message.


class ServerController(PageController):
    unit: RecordedUnit

    def __init__(
        self, target: SimTarget, start: Start, replaced: ReplacedGames, log: Callable[[str], None]
    ) -> None:
        """`log` is given the traceback of each firmware crash."""
        super().__init__(RecordedUnit(target), page_words(), target.edition, replaced.add)
        self.target = target
        self.replaced = replaced
        self.start_notes: list[StartNote] = []  # They are shown until the edition changes.
        self.follows_browser = False  # If True, the first visit to the page sets the language.
        self._start = start
        self._log = log

    def tick(self, real_ms: int) -> None:
        edition = self.record.game.edition.key
        with self._surviving_crashes():
            super().tick(real_ms)
        if self.record.game.edition.key != edition:
            self.start_notes.clear()

    def greeting(self, by_name: bool = False) -> str:
        """Returns the start notes as text. `by_name` calls editions by their command-line names."""

        def called(edition: Edition) -> str:
            return self._wording.say(titled(edition.name, "" if by_name else edition.title))

        words = self.words["page"]
        return " ".join(words[it.word].format(*map(called, it.editions)) for it in self.start_notes)

    def meet_browser(self, accepted_languages: str) -> None:
        """Sets a new unit's language from the Accept-Language header of the first visit."""
        codes = (tag.strip()[:2].lower() for tag in accepted_languages.split(","))
        code = next((code for code in codes if code in self._languages), ENGLISH)
        follows, self.follows_browser = self.follows_browser, False
        if follows and code != self.words["code"]:
            described = json.loads(self.unit.file_contents()[UNIT_FILE]) | {"language": code}
            self._start.header.append(f"language {code}")
            self._restart(
                lambda: self.unit.add_files([(UNIT_FILE, json.dumps(described).encode())])
            )

    def bug_report(self) -> str:
        state = None
        with self._surviving_crashes():
            state = self.target.probe() if self.target.powered else None
        return bug_report(self._start, self.unit.recording.steps(), state, self.unit.files())

    def _restart(self, change_files: Callable[[], None]) -> None:
        with self._surviving_crashes():
            super()._restart(change_files)
        self._start = start_again(self._start, self.unit.files())
        self.start_notes.clear()
        self.unit.recording.restart()

    def _catalogues(self) -> Files:
        """Uses this computer's language files, as a 7-segment unit lacks the full messages."""
        return Catalogues()

    @contextmanager
    def _surviving_crashes(self) -> Iterator[None]:
        try:
            yield
        except FirmwareCrash as crash:
            self._log(str(crash))
            self._switch_off()
            self._refresh()
            self._tell("crashed")

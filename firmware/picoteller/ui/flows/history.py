"""The menu's "History": shows the latest ledger entries one at a time, newest first."""

from picoteller.input.key_codes import BACK, BANK, MINUS, PLUS
from picoteller.ledger.entry import GAME_CHANGES, REVERSAL, SETTING
from picoteller.ledger.state_fields import EDITION
from picoteller.render.view import View
from picoteller.rules.describe_effects import whole_story
from picoteller.store.records import kind_of
from picoteller.text import ids
from picoteller.text.words import Text
from picoteller.ui.screen_base import CLOSED, Context, Outcome, Screen
from picoteller.ui.shared_views import message

HISTORY_LENGTH = 50  # rows
FURTHEST_BACK = 300  # entries. Searching more of them would delay the keys.
ROWS_PER_TICK = 9


class History(Screen):
    """The caller must call `read(1)` before showing this screen. `tick` reads the other rows."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.index = 0
        self._rows: list[Text] = []
        books = self.teller.books
        seq = books.ledger.seq
        self._entries = books.backwards(seq, seq - FURTHEST_BACK, self._is_wanted)
        self._edition_then = self._edition_now = self.game.get(EDITION)

    def _is_wanted(self, record: bytes) -> bool:
        if self._edition_then == self._edition_now:
            return kind_of(record) != SETTING
        # We have reached an earlier game of another edition, which History leaves out. Read only
        # the entries that start or resume a game, as the edition may change back at one of them.
        return kind_of(record) % REVERSAL in GAME_CHANGES

    def read(self, count: int) -> None:
        count = min(count, HISTORY_LENGTH)
        if len(self._rows) >= count:
            return
        for entry in self._entries:
            # Games of another edition are left out: their deeds would get the wrong names.
            is_ours = self._edition_then == self._edition_now
            for field, old, _ in entry.changes:
                if field == EDITION:
                    self._edition_then = old
            if is_ours:
                self._rows.extend(reversed(whole_story(entry, self.game, self.teller.family)))
                if len(self._rows) >= count:
                    break

    def tick(self, now_ms: int) -> Outcome | None:
        self.read(len(self._rows) + ROWS_PER_TICK)
        return None

    def labels(self) -> "list[Text]":
        return self._rows

    def view(self) -> View:
        hints = ((PLUS, ids.HINT_OLDER), (MINUS, ids.HINT_NEWER), (BACK, ids.HINT_BACK))
        title = (ids.HISTORY_BACK, str(self.index)) if self.index else ids.HISTORY_LATEST
        return message(0, self._rows[self.index], hints, title)

    def press(self, key: int, stride: int) -> Outcome | None:
        if key not in (PLUS, MINUS):
            return CLOSED if key == BANK else super().press(key, stride)
        self.read(HISTORY_LENGTH if key == MINUS and not self.index else self.index + 2)
        self.index = (self.index + (1 if key == PLUS else -1)) % len(self._rows)
        return None

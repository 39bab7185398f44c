"""Counts the time for the house rule "Time limit".

The clock starts at the first payment after the limit is set, and runs while the unit is awake.
The ledger field TIME_USED holds the seconds used plus 1, since 0 means "not started". Every action
saves it, and undo does not reverse it. A `draft` holds an action that is not yet saved.
"""

from picoteller.ledger.entry import GAME_CHANGES, HOUSE_RULE, JOIN, REMOVE_PLAYER, REVERSAL
from picoteller.ledger.state_fields import OVER, TIME_USED
from picoteller.ports import Uptime
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.game_queries import Game
from picoteller.rules.house_rules import TIME_LIMIT

MINUTE_MS = 60_000
LAST_MINUTES = 5
_NO_PAYMENTS = (JOIN, REMOVE_PLAYER, HOUSE_RULE) + GAME_CHANGES  # These never start the clock.


class GameTimer:
    def __init__(self, game: Game, uptime: "Uptime") -> None:
        self._game = game
        self._uptime = uptime
        self._saved_ms = uptime.now_ms  # when TIME_USED was last brought up to date
        self.minutes_left: int | None = None  # rounded up. None if there is no limit
        self.due_ms = 0  # the uptime at which `look` must next be called

    def _unsaved_ms(self) -> int:
        running = self._game.get(TIME_USED) and not self._game.get(OVER)
        return self._uptime.now_ms - self._saved_ms if running else 0

    def look(self) -> bool:
        """Updates `minutes_left`. Returns True when it has just reached LAST_MINUTES or 0."""
        before, limit = self.minutes_left, self._game.rule(TIME_LIMIT)
        minutes, ms = divmod(self._unsaved_ms(), MINUTE_MS)
        saved_minutes, seconds = divmod(max(0, self._game.get(TIME_USED) - 1), 60)
        carry, ms = divmod(ms + 1000 * seconds, MINUTE_MS)
        left = max(0, limit - minutes - saved_minutes - carry)
        self.minutes_left = left if limit else None
        self.due_ms = self._uptime.now_ms + MINUTE_MS - ms
        return bool(limit) and left in (0, LAST_MINUTES) and before == left + 1

    def before_action(self, draft: GameDraft) -> None:
        seconds = self._unsaved_ms() // 1000
        if seconds:
            draft.put(TIME_USED, draft.get(TIME_USED) + seconds)

    def after_action(self, draft: GameDraft) -> None:
        entry = draft.entries[draft.to_announce]
        # Keep this test above `draft.rule`. For an action that starts or resumes another game,
        # `draft.rule` would read a file, which needs too much stack here.
        if not entry.legs or entry.kind in _NO_PAYMENTS or entry.kind >= REVERSAL:
            return
        if draft.rule(TIME_LIMIT) and not draft.get(TIME_USED):
            draft.announce_latest()
            draft.put(TIME_USED, 1)
            draft.end_entry()

    def action_saved(self) -> None:
        now_ms = self._uptime.now_ms
        # Only whole seconds were saved, so carry the leftover milliseconds over.
        self._saved_ms = now_ms - (now_ms - self._saved_ms) % 1000
        self.due_ms = 0

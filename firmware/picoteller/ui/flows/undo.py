"""Shows the last action, and reverses it once BANK has been held."""

from picoteller.ledger.entry import FORCED_SALE, FORCED_SKIP
from picoteller.ledger.ledger import headline
from picoteller.render.view import View
from picoteller.rules.cards_joining_and_undo import undo_action
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.words import lines
from picoteller.ui.screen_base import CLOSED, Context, Outcome, finished
from picoteller.ui.widgets.confirm import Aside, confirm_view


class Undo(Aside):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._action = self.teller.books.last_action()
        if not self._action:
            raise Refusal(ids.NOTHING_TO_UNDO)

    def view(self) -> View:
        text = self.teller.family.describe(headline(self._action), self.game.edition)
        if any(entry.kind in (FORCED_SALE, FORCED_SKIP) for entry in self._action):
            text = lines(text, ids.WITH_ITS_AUCTIONS)
        view = confirm_view(text)
        view.title = ids.UNDO_THIS
        view.brief = (view.title,) + view.brief
        return view

    def tick(self, now_ms: int) -> Outcome | None:
        """Closes if the action shown is no longer the latest, for instance after a player joins."""
        return None if self.teller.books.ledger.head == self._action[0].seq else CLOSED

    def can_confirm(self) -> bool:
        return True

    def confirm(self) -> Outcome:
        return finished(self.teller.commit(undo_action, self._action))

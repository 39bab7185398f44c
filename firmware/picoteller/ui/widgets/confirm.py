"""Screens that ask for confirmation before an action."""

from picoteller.input.key_codes import BACK, BANK
from picoteller.ledger.entry import Entry
from picoteller.render.view import QUESTION, View
from picoteller.text import ids
from picoteller.text.words import Text
from picoteller.typing_shim import Callable
from picoteller.ui.screen_base import PASSED_ON, WENT_HOME, Context, Outcome, Screen, finished
from picoteller.ui.shared_views import message

YES_OR_NO = ((BANK, ids.HINT_YES), (BACK, ids.HINT_NO))


def confirm_view(text: "Text") -> View:
    view = message(QUESTION, text, ((BANK, ids.HINT_HOLD_YES), (BACK, ids.HINT_NO)))
    view.brief += (ids.WORD_HOLD_BANK,)
    return view


class Confirm(Screen):
    """Asks before something is lost or ended. Holding BANK says yes."""

    sound = QUESTION
    opens_armed = True
    refusal = ids.HOLD_OR_BACK

    def __init__(
        self, context: Context, text: "Text", commit: "Callable[[], Entry] | None"
    ) -> None:
        super().__init__(context)
        self._text = text
        self._commit = commit

    def view(self) -> View:
        return confirm_view(self._text)

    def can_confirm(self) -> bool:
        return True

    def confirm(self) -> Outcome:
        return finished(self._commit()) if self._commit else WENT_HOME


class Aside(Screen):
    """A question that can be ignored. Any unrelated key closes it, and acts on the screen below."""

    sound = QUESTION
    holds_player = False

    def press(self, key: int, stride: int) -> Outcome | None:
        own = key == BACK or (key == BANK and self.can_confirm())
        return super().press(key, stride) if own else PASSED_ON

    def hold(self, key: int) -> Outcome:
        return PASSED_ON

    def sticker(self, deed: int) -> Outcome:
        return PASSED_ON

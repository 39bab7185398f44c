"""The screen shown after a payment with the PLAYER key, until the payee taps their card."""

from picoteller.input.key_codes import BACK
from picoteller.render.view import View
from picoteller.rules.game_queries import Refusal
from picoteller.rules.payments import collect
from picoteller.text import ids
from picoteller.ui.flows.undo import Undo
from picoteller.ui.screen_base import Outcome, Screen, finished, opened
from picoteller.ui.shared_views import waiting_view


class Waiting(Screen):
    holds_player = False
    refusal = ids.TAP_COLLECTING_CARD

    def view(self) -> View:
        view = waiting_view(self.game)
        view.hints = ((BACK, ids.HINT_UNDO),)
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        return opened(Undo(self.context)) if key == BACK else super().press(key, stride)

    def hold(self, key: int) -> Outcome:
        raise Refusal(self.refusal)

    def card(self, player: int) -> Outcome:
        entry = self.teller.commit(collect, player)
        self.current.seat(player)
        return finished(entry)

"""Asks whether to pay the keyed amount to each other player, or to collect it from each."""

from picoteller.input.key_codes import BACK, BANK, GO, PLAYER
from picoteller.render.view import QUESTION, View
from picoteller.rules.game_queries import Refusal
from picoteller.rules.payments import collect_each, others_to_share, pay_each
from picoteller.text import ids
from picoteller.text.words import money, signed
from picoteller.ui.flows.salary import press_go
from picoteller.ui.screen_base import PASSED_ON, Context, Outcome, Screen, finished
from picoteller.ui.shared_views import balance_view, warn_of_the_end
from picoteller.ui.widgets.confirm import YES_OR_NO


class Everyone(Screen):
    sound = QUESTION
    refusal = ids.ANSWER_YES_OR_NO
    completes_the_one_beneath = True

    def __init__(self, context: Context, player: int, amount: int) -> None:
        super().__init__(context)
        if not amount:
            raise Refusal(ids.KEY_AN_AMOUNT)
        self._player, self._amount = player, amount
        self._count = len(others_to_share(self.game, player, abs(amount)))

    def view(self) -> View:
        view = balance_view(self.game, self._player)
        view.amount = self._amount * self._count
        view.title = ids.PAY_EVERYONE if self._amount < 0 else ids.GET_FROM_EVERYONE
        view.text = (ids.TIMES, str(self._count), money(abs(self._amount)))
        view.brief, view.hints = (view.text, signed(view.amount)), YES_OR_NO
        if self._amount < 0:
            return warn_of_the_end(view, self.teller, self._player, -view.amount)
        for payer in self.game.players(self._player):
            if not view.icon:
                warn_of_the_end(view, self.teller, payer, self._amount)
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key == BANK:
            rule = pay_each if self._amount < 0 else collect_each
            return finished(self.teller.commit(rule, self._player, abs(self._amount)))
        if key == GO:
            return press_go(self.context)
        return super().press(key, stride) if key in (BACK, PLAYER) else PASSED_ON

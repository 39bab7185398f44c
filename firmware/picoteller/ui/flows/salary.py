"""The GO key: pays the current player's salary, but asks before paying twice in one turn."""

from picoteller.input.key_codes import BANK, GO
from picoteller.render.view import QUESTION, View
from picoteller.rules.house_rules import SALARY
from picoteller.rules.payments import pay_salary
from picoteller.text import ids
from picoteller.ui.screen_base import ASKED_AGAIN, CLOSED, Context, Outcome, opened
from picoteller.ui.shared_views import balance_view
from picoteller.ui.widgets.confirm import YES_OR_NO, Aside


def press_go(context: Context) -> Outcome:
    player = context.current.require()
    if context.current.turn.salary_paid:
        return opened(SecondSalary(context))
    # No screen closes, so an amount that the player was keying before GO is not lost.
    return Outcome(entry=context.teller.commit(pay_salary, player))


class SecondSalary(Aside):
    def view(self) -> View:
        view = balance_view(self.game, self.current.player)
        view.icon, view.text, view.amount = QUESTION, ids.GO_AGAIN, self.game.rule(SALARY)
        view.hints, view.brief = YES_OR_NO, (ids.GO_AGAIN,)
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key == BANK:
            return Outcome(closes=1, entry=self.teller.commit(pay_salary, self.current.require()))
        return ASKED_AGAIN if key == GO else super().press(key, stride)

    def tick(self, now_ms: int) -> Outcome | None:
        return None if self.current.player else CLOSED

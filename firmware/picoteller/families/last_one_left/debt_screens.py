"""The confirmation screens that the menu items "Cancel debt" and "Bankrupt" open."""

from picoteller.families.last_one_left.bankruptcy import cancel_debt, go_bankrupt, heir_of
from picoteller.input.key_codes import BACK, BANK, MINUS, PLUS
from picoteller.ledger.state_fields import POT
from picoteller.render.view import CARD, QUESTION, View
from picoteller.rules.game_queries import Debt, Refusal
from picoteller.rules.house_rules import SHORT_GAME
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import lines, money
from picoteller.ui.screen_base import ASKED_AGAIN, Context, Outcome, Screen, finished
from picoteller.ui.shared_views import last_but_one, message
from picoteller.ui.widgets.confirm import Confirm


def ask_bankrupt(context: Context, player: int) -> Screen:
    teller = context.teller
    heir = heir_of(teller.game, player)
    question = ids.ASK_BANKRUPT_TO_POT if heir == POT else ids.ASK_BANKRUPT
    warning = ids.ENDS_THE_GAME if teller.game.rule(SHORT_GAME) else last_but_one(teller, player)
    text = lines((question, player_name(player), player_name(heir)), warning)
    return Confirm(context, text, lambda: teller.commit(go_bankrupt, player))


class CancelDebt(Screen):
    """Asks the creditor to tap their card. A debt to the bank is cancelled by holding BANK."""

    opens_armed = True
    refusal = ids.ONLY_CREDITOR

    def __init__(self, context: Context, debtor: int) -> None:
        super().__init__(context)
        self._debts = self.game.debts(debtor)
        if not self._debts:
            raise Refusal(ids.NO_DEBT)
        self._index = 0

    def _debt_to(self, player: int) -> Debt:
        """Finds a debt owed to `player`, or if that is 0, to the bank or the Free Parking pot."""
        for debt in [self._debts[self._index]] + self._debts:
            if debt.creditor == player or not (player or self.game.plays(debt.creditor)):
                return debt
        raise Refusal(self.refusal)

    def view(self) -> View:
        debt = self._debts[self._index]
        creditor = player_name(debt.creditor)
        text = (ids.ASK_CANCEL, money(debt.amount), creditor)
        if self.can_confirm():
            view = message(QUESTION, text, ((BANK, ids.HINT_HOLD),))
            view.brief += (ids.WORD_HOLD_BANK,)
        else:
            view = message(CARD, lines(text, (ids.CREDITOR_TAP, creditor)))
        if self._debts[1:]:
            view.hints += ((PLUS, ids.HINT_NEXT),)
        view.hints += ((BACK, ids.HINT_NO),)
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key in (PLUS, MINUS):
            self._index = (self._index + (1 if key == PLUS else -1)) % len(self._debts)
            return None
        if key != BANK:
            return super().press(key, stride)
        self._index = self._debts.index(self._debt_to(0))
        return ASKED_AGAIN

    def can_confirm(self) -> bool:
        return not self.game.plays(self._debts[self._index].creditor)

    def confirm(self) -> Outcome:
        return finished(self.teller.commit(cancel_debt, self._debts[self._index]))

    def card(self, player: int) -> Outcome:
        entry = self.teller.commit(cancel_debt, self._debt_to(player))
        self.current.seat(player)
        return finished(entry)

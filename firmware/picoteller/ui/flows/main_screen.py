"""The main screen: all balances, or the current player's balance and the amount being entered."""

from picoteller.input.key_codes import BACK, BANK, GO, MINUS, PLAYER, PLUS
from picoteller.ledger.state_fields import POT, THE_BANK
from picoteller.render.view import CARD, QUESTION, TABLE, View
from picoteller.rules.endings import end_game
from picoteller.rules.game_queries import Refusal
from picoteller.rules.house_rules import GO_BONUS, PARKING_POT, SALARY
from picoteller.rules.payments import pay, receive, send
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import Text, lines, money, signed, titled
from picoteller.ui.flows.salary import press_go
from picoteller.ui.flows.undo import Undo
from picoteller.ui.screen_base import (
    ASKED_AGAIN,
    SEATED,
    Context,
    Outcome,
    Screen,
    dropping,
    finished,
    opened,
)
from picoteller.ui.shared_views import balance_view, message, shortfall, time_left, warn_of_the_end
from picoteller.ui.widgets.amount import Amount, is_small_game


class Balance(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.amount = self._amount = Amount(self.game.edition, True)
        self._keyed_by = 0  # the player who entered the amount
        self.offered_to = 0  # another player who then tapped, and is asked to accept the payment

    def keeps_player(self) -> bool:
        return self._amount.is_set()

    def unfinished(self) -> "Text":
        value, player = self._amount.value, player_name(self._keyed_by)
        if self.offered_to:
            return (ids.OFFER_DROPPED, player, money(-value), player_name(self.offered_to))
        if value < 0:
            return (ids.PAYMENT_DROPPED, player, money(-value))
        return (ids.INCOME_DROPPED, player, money(value)) if value else ""

    def _has_list(self) -> bool:
        edition = self.game.edition
        listed = (self.context.shows_deeds and edition.deeds) or self.teller.family.allows_debt
        return bool(
            listed or edition.fees or self.game.rule(PARKING_POT) or self.game.rule(GO_BONUS)
        )

    def view(self) -> View:
        game, player = self.game, self.current.player
        if not player:
            return self._idle_view()
        view = balance_view(game, player)
        if self.offered_to:
            return self._offer_view(view, self._keyed_by, -self._amount.value)
        if self._amount.in_use():
            return self._amount_view(view, self._amount.value)
        if self._has_list():
            lists_deeds = self.context.shows_deeds and game.edition.deeds
            more = ids.HINT_DEEDS if lists_deeds else ids.HINT_MORE
            view.hints = ((PLUS, ids.HINT_GET), (MINUS, ids.HINT_PAY), (BANK, more))
        else:
            salary = signed(game.rule(SALARY)) if game.rule(SALARY) < 1000 else ids.HINT_CASH
            view.hints = ((GO, salary), (PLUS, ids.HINT_GET), (MINUS, ids.HINT_PAY))
        if game.side_name(player):
            view.text = lines((ids.ON_SIDE, game.side_name(player)), view.text)
        # Show a tip on entering amounts, except in a children's game with small sums.
        if not (view.text or is_small_game(game.edition)):
            view.text = self._amount.tip(self.context.has_digits)
        return view

    def _offer_view(self, view: View, payer: int, amount: int) -> View:
        question = (ids.TAKE_FROM, player_name(payer), money(amount))
        view.icon, view.amount = QUESTION, amount
        view.text = lines(question, shortfall(self.game, view.player))
        view.hints = ((PLAYER, ids.HINT_YES), (BACK, ids.HINT_NO))
        view.brief += (question,)
        return warn_of_the_end(view, self.teller, payer, amount)

    def _amount_view(self, view: View, value: int) -> View:
        view.amount, view.brief = value, (signed(value),)
        if value > 0:
            view.hints = ((BANK, ids.HINT_TAKE), (BACK, ids.HINT_CLEAR))
        else:
            view.hints = ((BANK, ids.HINT_BANK), (PLAYER, ids.HINT_PLAYER), (BACK, ids.HINT_NO))
            warn_of_the_end(view, self.teller, view.player, -value)
        bank_hint = ids.HINT_GET if value > 0 else ids.HINT_PAY if value else 0
        return self._amount.explain(view, bank_hint)

    def _idle_view(self) -> View:
        game = self.game
        if not game.joined():
            title = titled(game.edition.name, game.edition.title)
            return message(CARD, ids.EVERYONE_TAP, title=title)
        view = View(TABLE, ())
        if game.rule(PARKING_POT):
            view.title = (ids.POT_HOLDS, money(game.get(POT)))
        elif len(game.joined()) <= 6:  # With more players, the table needs the title's space.
            view.title = ids.TAP_YOUR_CARD
        view.balances = tuple((p, game.get(p) if game.plays(p) else None) for p in game.joined())
        minutes = self.teller.timer.minutes_left
        for count, player in enumerate(game.players()):
            if minutes and count and not count % 2:  # after every second player
                view.brief += (time_left(minutes),)
            view.brief += (player_name(player), money(game.get(player)))
        view.brief = view.brief or (ids.TAP_YOUR_CARD,)
        if minutes:
            left = time_left(minutes)
            with_pot = (ids.AND_THEN, (ids.MINUTES, str(minutes)), view.title)
            view.title = with_pot if game.rule(PARKING_POT) else left
            view.brief += (left,)
        elif minutes == 0:
            view.title, view.hints = ids.TIME_IS_UP, ((BANK, ids.HINT_HOLD_END),)
            view.brief = (ids.TIME_IS_UP, ids.WORD_HOLD_BANK)
        return view

    def can_confirm(self) -> bool:
        time_is_up = self.teller.timer.minutes_left == 0
        return time_is_up and not self.current.player and bool(self.game.joined())

    def confirm(self) -> Outcome:
        return self.carry_out(end_game)

    def press(self, key: int, stride: int) -> Outcome | None:
        if self.offered_to:
            return self._answer_offer(key)
        if key == BACK:
            took_back = self.current.player and self._amount.press(key, stride)
            return None if took_back else opened(Undo(self.context))
        if key == GO:
            return press_go(self.context)
        if key == BANK and self.can_confirm():
            return ASKED_AGAIN
        self._keyed_by = player = self.current.require()
        if key == PLAYER:
            return self._press_player(player)
        if key == BANK:
            return self._settle(player)
        self._amount.press(key, stride)
        return None

    def _answer_offer(self, key: int) -> Outcome:
        if key == BACK:
            return dropping(self._drop())
        if key != PLAYER:
            raise Refusal(ids.ANSWER_OFFER)
        amount = -self._amount.value
        return finished(self.teller.commit(pay, self._keyed_by, self.offered_to, amount))

    def _press_player(self, player: int) -> Outcome | None:
        amount = self._amount
        if (amount.note >= 0 or not amount.is_set()) and amount.press(PLAYER, 1):
            return None
        if amount.value >= 0:
            raise Refusal(ids.KEY_A_PAYMENT)
        return finished(self.teller.commit(send, player, -amount.value))

    def _settle(self, player: int) -> Outcome:
        value = self._amount.value
        if value > 0:
            return finished(self.teller.commit(receive, player, value))
        if value < 0:
            return finished(self.teller.commit(pay, player, THE_BANK, -value))
        if not self._has_list():
            raise Refusal(ids.KEY_AN_AMOUNT)
        from picoteller.ui.flows.player_actions import PlayerList

        self._amount.clear()
        return opened(PlayerList(self.context))

    def hold(self, key: int) -> Outcome | None:
        if key != PLAYER:
            return super().hold(key)
        if self.offered_to:
            raise Refusal(ids.ANSWER_OFFER)
        from picoteller.ui.flows.pay_everyone import Everyone

        return opened(Everyone(self.context, self.current.require(), self._amount.value))

    def card(self, player: int) -> Outcome:
        earlier = self.current.player
        self.current.seat(player)
        if player == earlier:
            return SEATED
        if self._amount.value >= 0:
            dropped = self._drop()
            return dropping(dropped) if dropped else SEATED
        self.offered_to = 0 if player == self._keyed_by else player
        return Outcome(QUESTION) if self.offered_to else SEATED

    def sticker(self, deed: int) -> Outcome:
        from picoteller.ui.flows.deed import open_deed

        return dropping(self._drop(), open_deed(self.context, deed))

    def _drop(self) -> "Text":
        dropped = self.unfinished()
        self.offered_to = 0
        self._amount.clear()
        return dropped

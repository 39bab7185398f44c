"""The screens of a trade: two players swap deeds and cash, and both tap their cards to agree."""

from picoteller.input.key_codes import BACK, BANK, MINUS
from picoteller.ledger.state_fields import OPEN_TRADE
from picoteller.render.view import CARD, DONE, LIST, View
from picoteller.rules.deeds import check_no_buildings, check_trade, trade, transfer_fee
from picoteller.rules.game_queries import Refusal, mask_of
from picoteller.text import ids
from picoteller.text.names import deed_name, player_name
from picoteller.text.words import Text, lines, money
from picoteller.ui.screen_base import CLOSED, WENT_HOME, Context, Outcome, Screen, finished, opened
from picoteller.ui.shared_views import message, warn_of_the_end
from picoteller.ui.widgets.amount import Amount
from picoteller.ui.widgets.confirm import Confirm
from picoteller.ui.widgets.deed_list import DeedList

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


class Trade(Screen):
    stays_open = True
    refusal = ids.TAP_TRADING_CARD

    def __init__(self, context: Context, player: int, deed: int) -> None:
        super().__init__(context)
        check_no_buildings(self.game, deed)
        self._first = player
        self._second = 0
        self.deeds = [deed]
        self._amount = Amount(self.game.edition, True)  # the first player's net cash gain
        self._agreed = 0  # the player who has tapped to agree to the current terms, or 0

    def unfinished(self) -> "Text":
        names = player_name(self._first), player_name(self._second)
        return (ids.TRADE_DROPPED,) + names if self._second else ""

    def _rows(self) -> "list[tuple[Text, Text]]":
        game, value = self.game, self._amount.value
        rows: list[tuple[Text, Text]] = []
        if self._amount.in_use():
            payee = self._first if value > 0 else self._second
            rows.append(((ids.IN_CASH, money(abs(value))), (ids.TO_PLAYER, player_name(payee))))
        for giver, taker in ((self._first, self._second), (self._second, self._first)):
            name, fee = player_name(taker), self._fee_for(taker)
            for deed in self.deeds:
                if game.owner(deed) == giver:
                    label = deed_name(game.edition, deed)
                    if game.mortgaged(deed):
                        label = lines(label, ids.IS_MORTGAGED)
                    rows.append((label, (ids.TO_PLAYER, name)))
            if fee:
                rows.append(((ids.FEE_FOR, name), money(fee)))
        return rows

    def _fee_for(self, taker: int) -> int:
        game = self.game
        theirs = [d for d in self.deeds if game.owner(d) != taker and game.mortgaged(d)]
        return sum(transfer_fee(game, deed) for deed in theirs)

    def view(self) -> View:
        if not self._second:
            return message(CARD, ids.TRADE_WITH_WHOM, ((BACK, ids.HINT_STOP),))
        # The display pages through a long list, and restarts when View's second argument changes.
        # Pass the deed count and the cash there, so that new terms are shown from page one.
        view = View(LIST, (str(len(self.deeds)), money(self._amount.value)))
        view.title = (ids.TRADE_BETWEEN, player_name(self._first), player_name(self._second))
        view.text = ids.TAP_BOTH
        if self._agreed:
            view.text = (ids.NOW_TAP, player_name(self._first + self._second - self._agreed))
        view.rows, view.index = tuple(self._rows()), -1
        back = ids.HINT_CLEAR if self._amount.in_use() else ids.HINT_NO
        view.hints = ((MINUS, ids.HINT_PAY), (BANK, ids.HINT_DEEDS), (BACK, back))
        if not (self._agreed or self._amount.in_use()):
            view.text = lines(view.text, self._amount.tip(self.context.has_digits))
        value = self._amount.value
        for player, pays in ((self._first, -value), (self._second, value)):
            if self._fee_for(player) and not view.icon:
                warn_of_the_end(view, self.teller, player, pays + self._fee_for(player))
        return self._amount.explain(view, ids.HINT_DEEDS)

    def press(self, key: int, stride: int) -> Outcome | None:
        if self._second and self._amount.press(key, stride):
            self._agreed = 0
            return None
        if key == BANK and self._second:
            deeds = self.game.deeds_of(self._first) + self.game.deeds_of(self._second)
            return opened(TradeDeeds(self.context, self, deeds))
        if key != BACK:
            return super().press(key, stride)
        if self._second:
            return opened(Confirm(self.context, ids.ASK_STOP_TRADE, None))
        return WENT_HOME

    def sticker(self, deed: int) -> Outcome:
        if not self._second:
            raise Refusal(self.refusal)
        if deed not in self.deeds:
            self.toggle(deed)
        return Outcome(CARD)

    def toggle(self, deed: int) -> None:
        if self.deeds == [deed]:
            raise Refusal(ids.TRADE_NEEDS_DEED)
        if deed in self.deeds:
            self.deeds.remove(deed)
        else:
            check_trade(self.game, self._first, self._second, [deed], 0)
            self.deeds.append(deed)
        self._agreed = 0

    def card(self, player: int) -> Outcome:
        if not self._second and player != self._first:
            self._second, self.refusal = player, ids.FINISH_TRADE
            self.amount = self._amount
            self.open_deal = OPEN_TRADE | mask_of([self._first, player]) << 2
            return self.seat(player)
        if not self._second or player not in (self._first, self._second):
            raise Refusal(self.refusal)
        terms = (self._first, self._second, self.deeds, self._amount.value)
        if self._agreed in (0, player):
            check_trade(self.game, *terms)
            self._agreed = player
            outcome = Outcome(DONE)
        else:
            outcome = finished(self.teller.commit(trade, *terms))
        self.current.seat(player)
        return outcome


class TradeDeeds(DeedList):
    """Both players' deeds. Choosing one puts it into the trade, or takes it out again."""

    def __init__(self, context: Context, deal: Trade, deeds: list[int]) -> None:
        super().__init__(context, ids.ADD_OR_TAKE_OUT, deeds)
        self._deal = deal

    def deed_detail(self, deed: int) -> "Text":
        return ids.IN_TRADE if deed in self._deal.deeds else super().deed_detail(deed)

    def pick(self, deed: int) -> Outcome:
        self._deal.toggle(deed)
        return CLOSED

    def sticker(self, deed: int) -> Outcome:
        self._deal.sticker(deed)
        return Outcome(CARD, closes=1)

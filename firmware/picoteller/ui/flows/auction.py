"""Screens that auction a deed, or the bank's last house or hotel. Money moves only at the end."""

from picoteller.input.key_codes import BACK, BANK, PLUS
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import OPEN_AUCTION
from picoteller.render.view import CARD, DONE, QUESTION, View
from picoteller.rules.buildings import build_for_bid, building_sites, hotel_is_next
from picoteller.rules.deeds import buy, skip_forced_sale
from picoteller.rules.edition import BUILDING_COST
from picoteller.rules.game_queries import Refusal, mask_of
from picoteller.rules.payments import check_can_spend
from picoteller.text import ids
from picoteller.text.names import deed_name, money_or_unknown, player_name
from picoteller.text.words import Text, lines, money
from picoteller.typing_shim import Callable
from picoteller.ui.screen_base import WENT_HOME, Choice, Context, Outcome, Screen, finished, opened
from picoteller.ui.shared_views import balance_view, message, number_view
from picoteller.ui.widgets.amount import Amount, is_small_game
from picoteller.ui.widgets.confirm import Confirm
from picoteller.ui.widgets.deed_list import DeedList
from picoteller.ui.widgets.lists import ListScreen

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


class Auction(Screen):
    stays_open = True
    refusal = ids.FINISH_AUCTION
    back_hint = ids.HINT_STOP
    # Records that the deed stays unsold. It is None unless a bankruptcy forced the auction.
    save_no_sale: "Callable[[], Entry] | None" = None

    def __init__(self, context: Context, title: "Text") -> None:
        super().__init__(context)
        self._title = title
        self.amount = self._keyed = Amount(self.game.edition, fine=True)
        self.leader = 0
        self.bid = 0

    def sell(self) -> Outcome:
        raise NotImplementedError

    def _leave(self) -> Outcome:
        if self.leader:
            question = (ids.ASK_STOP_AUCTION, player_name(self.leader), money(self.bid))
            return opened(Confirm(self.context, question, self.save_no_sale))
        return finished(self.save_no_sale()) if self.save_no_sale else WENT_HOME

    def unfinished(self) -> "Text":
        keyed = self._keyed.value
        unsold = (ids.AUCTION_DROPPED, player_name(self.leader), money(self.bid), self._title)
        unbid = (ids.BID_DROPPED, money(keyed))
        return lines(unsold if self.leader else "", unbid if keyed else "")

    def check_bidder(self, player: int) -> None:
        check_can_spend(self.game, player, self._keyed.value)

    def view(self) -> View:
        keyed = self._keyed
        if keyed.in_use():
            text = lines((ids.TO_BEAT, money(self.bid)) if self.leader else "", ids.BIDDER_TAP)
            view = number_view(self._title, keyed.value, text, ids.WORD_BID, ())
            view.hints = ((BACK, ids.HINT_CLEAR),)
            return keyed.explain(view, 0)
        if self.leader:
            text = (ids.AUCTION_LEADER, player_name(self.leader))
            text = lines(text, (ids.QUICK_RAISE, money(keyed.first_value - self.bid)))
            hints = ((PLUS, ids.HINT_BID), (BANK, ids.HINT_SELL), (BACK, self.back_hint))
            view = number_view(self._title, self.bid, text, ids.WORD_BID, hints)
            view.player = self.leader
            return view
        view = message(QUESTION, lines(ids.AUCTION_OPENS, keyed.tip(self.context.has_digits)))
        view.title = self._title
        view.hints = ((PLUS, ids.HINT_BID), (BANK, ids.HINT_HOLD_NO_BID))
        if self.back_hint != ids.HINT_STOP:
            view.hints += ((BACK, self.back_hint),)
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if self._keyed.press(key, stride):
            return None
        if key == BACK:
            return self._leave()
        if key == BANK and self._keyed.in_use():
            raise Refusal(ids.BID_NEEDS_CARD)
        return self.sell() if key == BANK and self.leader else super().press(key, stride)

    def can_confirm(self) -> bool:
        return not (self.leader or self._keyed.in_use())

    def confirm(self) -> Outcome:
        return self._leave()

    def card(self, player: int) -> Outcome:
        if not self._keyed.is_set():
            self.current.seat(player)
            return Outcome(CARD, balance_view(self.game, player))
        edition = self.game.edition
        if self._keyed.value <= self.bid:
            raise Refusal(ids.BID_MORE, money(self.bid))
        if self._keyed.value < edition.lowest_bid:
            raise Refusal(ids.BID_AT_LEAST, money(edition.lowest_bid))
        self.check_bidder(player)
        self.current.seat(player)
        self.leader, self.bid = player, self._keyed.value
        self.open_deal = OPEN_AUCTION | mask_of([player]) << 2
        self._keyed.clear()
        quick_raise = edition.step * (1 if is_small_game(edition) else 10)
        self._keyed.start_at(self.bid + quick_raise, quick_raise)
        return Outcome(DONE)


class DeedAuction(Auction):
    """Auctions a deed. A `forced` one follows a bankruptcy, and reopens after a power cut."""

    def __init__(self, context: Context, deed: int, forced: bool) -> None:
        super().__init__(context, deed_name(context.teller.game.edition, deed))
        self._deed = deed
        if forced:
            self.back_hint = ids.HINT_NO_SALE
            self.save_no_sale = lambda: self.teller.commit(skip_forced_sale, deed)

    def sell(self) -> Outcome:
        return finished(self.teller.commit(buy, self.leader, self._deed, self.bid))


class BuildingAuction(Auction):
    def __init__(self, context: Context, side: int, hotel: bool) -> None:
        super().__init__(context, ids.LAST_HOTEL if hotel else ids.LAST_BUILDING)
        self.side = side
        self._hotel = hotel

    def sites(self, player: int) -> list[int]:
        return building_sites(self.game, player, self.side, self._hotel)

    def check_bidder(self, player: int) -> None:
        if not self.sites(player):
            raise Refusal(ids.NOWHERE_TO_BUILD)
        super().check_bidder(player)

    def sell(self) -> Outcome:
        return opened(SitePicker(self.context, self))


class SitePicker(DeedList):
    stays_open = True
    completes_the_one_beneath = True

    def __init__(self, context: Context, auction: BuildingAuction) -> None:
        title = (ids.BUILD_WHERE, player_name(auction.leader))
        sites = auction.sites(auction.leader)
        super().__init__(context, title, sites, (ids.FOR_BID, money(auction.bid)))
        self._auction = auction

    def pick(self, deed: int) -> Outcome:
        won = self._auction
        return finished(self.teller.commit(build_for_bid, won.leader, deed, won.side, won.bid))

    def sticker(self, deed: int) -> Outcome:
        if deed not in self.deeds:
            raise Refusal(ids.NOT_ON_THAT_DEED)
        return self.pick(deed)

    def card(self, player: int) -> Outcome:
        return self.seat(player)


def offer_last_building(
    context: Context, deed: int, side: int, buy_it: "Callable[[int], Outcome]"
) -> Screen:
    game = context.teller.game

    def auction() -> Outcome:
        return opened(BuildingAuction(context, side, hotel_is_next(game, deed)))

    price = money_or_unknown(game.figure(deed, BUILDING_COST))
    choices = [Choice(ids.BUY, price, buy_it, 1), Choice(ids.AUCTION, "", auction)]
    return ListScreen(context, ids.LAST_IN_STOCK, choices, ids.ANYONE_ELSE)

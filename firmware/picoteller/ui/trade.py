"""A trade: deeds either way and one signed amount, agreed by both cards."""

from picoteller.game.deeds import check_no_buildings, check_trade, trade
from picoteller.game.state import Refusal
from picoteller.keys import BACK, BANK, MINUS
from picoteller.ui.amount import Amount
from picoteller.ui.deed_list import DeedList
from picoteller.ui.screen import Screen, short_name
from picoteller.ui.views import message
from picoteller.view import CARD, DONE, LIST, LIST_ROWS, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.ui.desk import Desk

PAGE_MS = 2_500


class Trade(Screen):
    patient = True

    def __init__(self, desk: "Desk", player: int, deed: int) -> None:
        super().__init__(desk)
        edition = desk.game.edition
        check_no_buildings(desk.game, deed)
        self._first = player
        self._second = 0
        self.deeds = [deed]
        self._amount = Amount(edition.step, edition.digit_unit, True)  # what the first one gets
        self._agreed = 0  # whose card has agreed to the terms as they stand
        self._page = 0
        self._since_ms = desk.now_ms

    def _rows(self) -> "list[tuple[str, str]]":
        game, value = self.desk.game, self._amount.value
        rows = []
        if self._amount.is_set():
            payer = short_name(self._second if value > 0 else self._first)
            rows.append((f"{payer} pays", str(abs(value))))
        for player in (self._first, self._second):
            for deed in self.deeds:
                if game.owner(deed) == player:
                    rows.append((game.edition.deed_name(deed), f"{short_name(player)} gives"))
        return rows

    def view(self) -> View:
        if not self._second:
            text = "Trade with whom? Tap their card"
            return message(CARD, text, ("Card",), ((BACK, "stop"),))
        rows = self._rows()
        first = self._page * LIST_ROWS
        view = View(LIST, ("Deal",))
        view.title = f"Trade: {short_name(self._first)} and {short_name(self._second)}"
        view.text = "Both cards agree to it"
        if self._agreed:
            view.text = f"Now {short_name(self._first + self._second - self._agreed)}'s card"
        view.rows, view.more = tuple(rows[first : first + LIST_ROWS]), len(rows) > LIST_ROWS
        view.hints = ((MINUS, "pay"), (BANK, "deeds"), (BACK, "back"))
        return view

    def tick(self, now_ms: int) -> None:
        """A long trade shows its pages in turn, since PLUS and MINUS set the amount."""
        pages = (len(self.deeds) + self._amount.is_set() + LIST_ROWS - 1) // LIST_ROWS
        page = (now_ms - self._since_ms) // PAGE_MS % pages
        if page != self._page:
            self._page = page
            self.desk.stale = True

    def _changed(self) -> None:
        self._agreed = self._page = 0
        self._since_ms = self.desk.now_ms

    def press(self, key: int, stride: int) -> None:
        desk = self.desk
        if self._second and self._amount.press(key, stride):
            self._changed()
        elif key == BACK:
            desk.home()
        elif key == BANK and self._second:
            deeds = desk.game.deeds_of(self._first) + desk.game.deeds_of(self._second)
            desk.open(TradeDeeds(desk, self, deeds))
        else:
            raise self.not_now()

    def sticker(self, deed: int) -> None:
        if not self._second:
            raise self.not_now()
        if deed not in self.deeds:
            self.toggle(deed)
        self.desk.sound = CARD

    def toggle(self, deed: int) -> None:
        if self.deeds == [deed]:
            raise Refusal("A trade needs a deed", "No")
        if deed in self.deeds:
            self.deeds.remove(deed)
        else:
            check_trade(self.desk.game, self._first, self._second, [deed], 0)
            self.deeds.append(deed)
        self._changed()

    def card(self, player: int) -> None:
        desk = self.desk
        if not self._second and player != self._first:
            self._second = player
            desk.seat(player)
            return
        if not self._second or player not in (self._first, self._second):
            raise self.not_now()
        terms = (self._first, self._second, self.deeds, self._amount.value)
        if self._agreed in (0, player):
            check_trade(desk.game, *terms)
            self._agreed = player
            desk.seat(player)
            desk.sound = DONE
        else:
            # A mortgaged deed's figure is known, so nothing can be missing.
            entry = desk.stage(trade, *terms)
            desk.save()
            desk.seat(player)
            desk.finish(entry)

    def not_now(self) -> Refusal:
        if not self._second:
            return Refusal("Tap the other player's card", "Card", CARD)
        return Refusal("Finish the trade first", "No")


class TradeDeeds(DeedList):
    """Both players' deeds. Choosing one puts it into the trade, or takes it out again."""

    def __init__(self, desk: "Desk", deal: Trade, deeds: list[int]) -> None:
        super().__init__(desk, "Add or take out a deed", deeds)
        self._deal = deal

    def detail(self, item: int) -> str:
        return "in trade" if item in self._deal.deeds else super().detail(item)

    def choose(self, item: int) -> None:
        self._deal.toggle(item)
        self.desk.close()

    def sticker(self, deed: int) -> None:
        self._deal.sticker(deed)
        self.desk.close()

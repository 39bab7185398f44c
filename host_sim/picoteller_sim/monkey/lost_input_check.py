"""Checks that the unit never drops a typed amount, offer, bid or trade without telling the players.

It reads the typed numbers directly from the open screens, so as not to rely on the code under test.
"""

import re
from typing import NamedTuple

from picoteller.app.unit import Unit
from picoteller.input.key_codes import BANK, GO
from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import OPEN_DEAL
from picoteller.text.names import player_name
from picoteller.text.words import Text, money
from picoteller.ui.flows.auction import Auction
from picoteller.ui.flows.game_over import Tally
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.trade import Trade
from picoteller.ui.screen_base import Screen
from picoteller.ui.stack import Delivery
from picoteller.ui.widgets.number_entry import NumberEntry
from picoteller_host.languages import words_of
from picoteller_sim.cuts.expected_states import entries_since
from picoteller_sim.monkey.model.judge_ledger_entry import Finding

AMOUNT, OFFER, FIGURE, BID, LEAD, TRADE = "amount", "offer", "figure", "bid", "leading bid", "trade"
# Part of the notice shown when each kind of input is discarded: (on an OLED, on 7-segment digits).
_NOTICES = {
    AMOUNT: ("did not", "Not"),
    OFFER: ("did not pay", "Not"),
    FIGURE: ("not saved", "Not"),
    BID: ("Nobody bid", "No"),
    LEAD: ("not sold", "Not"),
    TRADE: ("did not trade", "Deal"),
}


class Unconfirmed(NamedTuple):
    screen: Screen
    what: str
    value: int
    player: int  # the player that the notice must name, or 0 if it need not name anyone


def _held_by(screen: Screen, keyers: dict[Screen, int]) -> list[Unconfirmed]:
    amount = screen.amount
    value = abs(amount.sum() if isinstance(amount, Tally) else amount.value) if amount else 0
    if isinstance(screen, Trade):
        # `open_deal` has bit p + 2 set for each player p in the trade. This finds the higher p.
        partner = (screen.open_deal >> 2).bit_length() - 1
        return [Unconfirmed(screen, TRADE, 0, partner)] if screen.open_deal else []
    if isinstance(screen, Auction):
        lead = Unconfirmed(screen, LEAD, screen.bid, screen.leader)
        return [each for each in (lead, Unconfirmed(screen, BID, value, 0)) if each.value]
    if not value or (isinstance(screen, NumberEntry) and value == screen.safe_to_drop):
        return []
    what = (OFFER if screen.offered_to else AMOUNT) if isinstance(screen, Balance) else FIGURE
    return [Unconfirmed(screen, what, value, keyers.get(screen, 0))]


def _pays(entry: Entry, held: Unconfirmed) -> bool:
    if held.what == TRADE:
        return entry.kind == kinds.TRADE
    if held.what != FIGURE:
        return entry.amount == held.value or entry.kind == kinds.GO_BANKRUPT
    # A FIGURE is a number that the unit asked for. It was used if the ledger entry stores it. It
    # may also be a dice roll that multiplies a rent, so a payment of a multiple of it counts too.
    stored = [new for _, _, new in entry.changes]
    return held.value in stored or (entry.amount > 0 and entry.amount % held.value == 0)


class UnconfirmedWatcher:
    def __init__(self) -> None:
        self._unit: Unit | None = None
        self._held: list[Unconfirmed] = []
        self._keyers: dict[Screen, int] = {}  # the player who last typed on each Balance screen
        self._seq = 0
        self._finding: Finding | None = None

    def look(self, unit: Unit) -> Finding | None:
        """Returns the first lost input, if any. Call it after each pass of the firmware's loop."""
        if unit is not self._unit:
            self._watch(unit)
        self._compare(unit, None)
        return self._finding

    def _watch(self, unit: Unit) -> None:
        """Hooks into a unit that has just started, to compare its screens around each input."""
        if unit.context.teller.game.get(OPEN_DEAL) and not unit.feedback.notice:
            self._finding = Finding("a deal vanished in a power cut", unsaid=("was cut", "Lost"))
        self._unit, self._held, self._seq = unit, [], unit.books.ledger.seq
        dispatcher = unit.controls.dispatcher
        handle = dispatcher.handle

        def watched(delivery: "Delivery") -> bool:
            self._compare(unit, None)
            accepted = handle(delivery)
            arguments = delivery[1]
            key = arguments[0] if arguments and accepted else None
            self._compare(unit, key if isinstance(key, int) else None)
            return accepted

        dispatcher.handle = watched  # type: ignore[method-assign]

    def _compare(self, unit: Unit, key: int | None) -> None:
        screens, top = unit.screens.screens, unit.screens.top
        edited = top if key not in (None, GO, BANK) else None
        if edited and unit.context.current.player:
            self._keyers = {screen: self._keyers.get(screen, 0) for screen in screens}
            self._keyers[edited] = unit.context.current.player * isinstance(edited, Balance)
        before = self._held
        self._held = [held for screen in screens for held in _held_by(screen, self._keyers)]
        for held in before:
            if held not in self._held and not self._is_accounted_for(unit, held, edited):
                detail = f"{held.value} on the screen {type(held.screen).__name__}"
                kind, unsaid = f"the {held.what} vanished unsaid", _NOTICES[held.what]
                self._finding = self._finding or Finding(kind, detail, unsaid=unsaid)
        self._seq = unit.books.ledger.seq

    def _is_accounted_for(self, unit: Unit, held: Unconfirmed, edited: Screen | None) -> bool:
        if held.screen is edited and held.what in (AMOUNT, FIGURE, BID):
            return True
        successors = [now for now in self._held if now.screen is held.screen]
        if any(now.value == held.value or now.what == held.what == LEAD for now in successors):
            return True  # An amount became an offer, a bid took the lead, or the lead was outbid.
        if any(_pays(entry, held) for entry, _, _ in entries_since(unit.books, self._seq)):
            return True
        notice = unit.feedback.notice
        told = [notice.text if notice else ""]
        if held.what == FIGURE:  # A follow-up question's screen may still show the number.
            told.append(unit.screens.top.earlier_answers)
        return any(_names(text, held) for text in told)


def _names(text: "Text", held: Unconfirmed) -> bool:
    say = words_of().say
    wanted = [money(held.value)] * bool(held.value) + [player_name(held.player)] * bool(held.player)
    words = re.findall(r"\w+(?:,\d+)*", say(text))
    return all(say(each) in words for each in wanted)

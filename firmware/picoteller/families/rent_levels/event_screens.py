"""The screens for playing an event card: pick the card, then the deeds or player it affects."""

from picoteller.families.rent_levels.constants import (
    ANY_TO_LEVEL,
    COLOUR_DOWN,
    COLOUR_UP,
    GIFT,
    LOW_RENTS,
    NEIGHBOURS_DOWN,
    OWN_TO_LEVEL,
    SIDE_DOWN,
    SIDE_UP,
    SWAP,
    TAX,
    TO_JAIL,
    TO_PARKING,
    VISIT,
)
from picoteller.families.rent_levels.event_cards import check_owned, play_event
from picoteller.input.key_codes import BACK
from picoteller.render.view import CARD, DONE, LIST_ROWS, View
from picoteller.rules.edition import PRICE
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.names import deed_name
from picoteller.text.words import Text, lines, money, term
from picoteller.ui.flows.deed import open_deed
from picoteller.ui.flows.salary import press_go
from picoteller.ui.screen_base import (
    ALL_SCREENS,
    Choice,
    Context,
    Outcome,
    Screen,
    finished,
    opened,
)
from picoteller.ui.shared_views import message, warn_of_the_end
from picoteller.ui.widgets.deed_list import DeedList
from picoteller.ui.widgets.lists import ListScreen

SUMMARIES = {
    COLOUR_UP: ids.COLOUR_UP,
    COLOUR_DOWN: ids.COLOUR_DOWN,
    SIDE_UP: ids.SIDE_UP,
    SIDE_DOWN: ids.SIDE_DOWN,
    NEIGHBOURS_DOWN: ids.NEIGHBOURS_DOWN,
    OWN_TO_LEVEL: ids.OWN_TO_LEVEL,
    ANY_TO_LEVEL: ids.ANY_TO_LEVEL,
    SWAP: ids.SWAP,
    VISIT: ids.VISIT,
    TAX: ids.TAX,
    GIFT: ids.GIFT,
    LOW_RENTS: ids.LOW_RENTS,
    TO_JAIL: ids.TO_JAIL,
    TO_PARKING: ids.TO_PARKING,
}
_TOKEN_MOVES = {TO_JAIL: ids.MOVE_TO_JAIL, TO_PARKING: ids.MOVE_TO_PARKING}
_NEED_NO_DEEDS = (GIFT, TO_JAIL, TO_PARKING)


class EventList(ListScreen):
    jump = LIST_ROWS
    on_go = staticmethod(press_go)

    def __init__(self, context: Context, player: int) -> None:
        super().__init__(context, ids.EVENT_CARD, [])
        self._player = player
        self._events = self.game.edition.events
        self._cards = [
            card
            for card, event in enumerate(self._events, 1)
            if context.shows_deeds or event.effect in _NEED_NO_DEEDS
        ]
        if not self._cards:
            raise Refusal(ids.NO_EVENTS)

    def length(self) -> int:
        return len(self._cards)

    def choice(self, at: int) -> Choice:
        name, effect, number = self._events[self._cards[at] - 1]
        tax = number * len(self.game.deeds_of(self._player)) if effect == TAX else 0
        return Choice(term(name), "", self._play, self._cards[at], term(name), due=lambda: tax)

    def row(self, at: int) -> "tuple[Text, Text]":
        name, effect, number = self._events[self._cards[at] - 1]
        explained = at == self.index and self.context.shows_deeds
        return lines(term(name), (SUMMARIES[effect], money(number)) if explained else ""), ""

    def _play(self, card: int, name: "Text") -> Outcome:
        context, player = self.context, self._player
        _, effect, number = self._events[card - 1]
        owes_no_tax = effect == TAX and not self.game.deeds_of(player)
        if owes_no_tax or effect in _TOKEN_MOVES:
            text = ids.YOU_OWN_NONE if owes_no_tax else _TOKEN_MOVES[effect]
            return Outcome(DONE, message(DONE, text, title=name), ALL_SCREENS)
        if effect in (TAX, LOW_RENTS):
            return finished(self.teller.commit(play_event, player, card, []))
        if effect == GIFT:
            return opened(EventPartner(context, player, card, name, number))
        return opened(EventDeeds(context, player, card, name, effect))


class EventPartner(Screen):
    refusal = ids.TAP_TRADING_CARD

    def __init__(self, context: Context, player: int, card: int, name: "Text", gift: int) -> None:
        super().__init__(context)
        if not self.game.players(player):
            raise Refusal(ids.NO_OTHER_PLAYER)
        self._player, self._card, self._name, self._gift = player, card, name, gift

    def view(self) -> View:
        text = (ids.GIFT_WITH_WHOM, money(self._gift))
        return message(CARD, text, ((BACK, ids.HINT_BACK),), self._name)

    def card(self, player: int) -> Outcome:
        entry = self.teller.commit(play_event, self._player, self._card, [], player)
        self.current.seat(player)
        return finished(entry)


class EventDeeds(DeedList):
    """Lists the deeds that the card can act on. For a swap, `first` is the deed already picked."""

    on_go = staticmethod(press_go)

    def __init__(
        self, context: Context, player: int, card: int, name: "Text", effect: str, first: int = 0
    ) -> None:
        super().__init__(context, name, [])
        self._player, self._card, self._effect, self._first = player, card, effect, first
        game = self.game
        own = game.deeds_of(player)
        others = [deed for deed in game.edition.deeds if game.owner(deed) not in (0, player)]
        if effect == VISIT:
            self.text, self.deeds = ids.PICK_ANY_DEED, list(game.edition.deeds)
        elif effect == ANY_TO_LEVEL:
            self.text, self.deeds = ids.PICK_OWNED_DEED, others + own
        elif not own:
            raise Refusal(ids.YOU_OWN_NONE)
        elif effect == SWAP and not others:
            raise Refusal(ids.OTHERS_OWN_NONE)
        elif first in own:
            self.text, self.deeds = ids.PICK_OTHERS_DEED, others
        else:
            either = effect == SWAP and not first
            self.text, self.deeds = ids.PICK_OWN_DEED, own + others if either else own
        if not self.deeds:
            raise Refusal(ids.NOBODY_OWNS_ONE)
        if first:
            self.title = (ids.EXCHANGE_FOR, deed_name(game.edition, first))

    def view(self) -> View:
        """Warns if swapping for a cheaper deed would leave a player unable to pay their debts."""
        view, game = super().view(), self.game
        if self._first:
            cheap, dear = sorted((self._first, self.deeds[self.index]), key=self._price)
            loss = self._price(dear) - self._price(cheap)
            warn_of_the_end(view, self.teller, game.owner(dear), loss)
        return view

    def _price(self, deed: int) -> int:
        return self.game.figure(deed, PRICE)

    def pick(self, deed: int) -> Outcome:
        context, player, effect = self.context, self._player, self._effect
        if effect == VISIT:
            context.tokens.note(player, deed)
            if self.game.owner(deed) != player:
                return opened(open_deed(context, deed))
        if effect == SWAP and not self._first:
            check_owned(self.game, deed)
            return Outcome(CARD, opens=EventDeeds(context, player, self._card, "", effect, deed))
        deeds = [self._first, deed] if self._first else [deed]
        return finished(self.teller.commit(play_event, player, self._card, deeds))

    def sticker(self, deed: int) -> Outcome:
        return self.pick(deed)

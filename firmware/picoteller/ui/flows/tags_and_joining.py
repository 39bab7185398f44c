"""Handles a tag on the reader: a player's card, a deed's sticker, or the card of a new player."""

from picoteller.input.key_codes import BACK, BANK, MINUS, PLUS
from picoteller.input.presence import CHANGING_UID
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import GO_PAID, OUT, PAYER, REMOVED, STATUS, tag_number
from picoteller.render.view import QUESTION, View
from picoteller.rules.cards_joining_and_undo import (
    admit,
    check_not_a_sticker,
    deed_of_sticker,
    free_number,
    free_pictures,
    holder_of,
)
from picoteller.rules.endings import check_playing
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.player_names_and_pictures import picture_of
from picoteller.text.words import by_name
from picoteller.ui.screen_base import CLOSED, PASSED_ON, Context, Outcome, Screen, finished, opened
from picoteller.ui.shared_views import message
from picoteller.ui.stack import ScreenStack
from picoteller.ui.widgets.confirm import YES_OR_NO

ASK_MS = 10_000


class Admitted(Outcome):
    """A player has joined. ui/dispatcher.py then acts as if they had tapped their card again."""

    def __init__(self, player: int, entry: Entry, closes: int) -> None:
        super().__init__(closes=closes, entry=entry)
        self.player = player


def present(stack: ScreenStack, uid: bytes) -> Outcome | None:
    screen = stack.top
    context, game, tag = screen.context, screen.game, tag_number(uid)
    beside_a_card = context.current.presented.resting and deed_of_sticker(game, tag)
    if isinstance(screen, NewPlayer) and not beside_a_card:
        return PASSED_ON
    if not beside_a_card:  # A sticker laid beside a bank card does not replace that card.
        context.current.present(tag)
    if uid == CHANGING_UID:
        raise Refusal(ids.CHANGING_CARD)
    outcome = screen.tag(tag)
    if outcome:
        return outcome
    player = holder_of(game, tag)
    if game.plays(player):
        return screen.card(player)
    if player and game.get(STATUS + player) == OUT:
        if not stack.keeps_player():
            context.current.clear()  # Another player tapped, so the current player's turn ends.
        raise Refusal(ids.PLAYER_IS_OUT, player_name(player))
    if not player:
        deed = deed_of_sticker(game, tag) if context.shows_deeds else 0
        if deed:
            return screen.sticker(deed)
        check_not_a_sticker(game, tag)
    check_playing(game)
    if player and not (game.get(GO_PAID) or game.get(REMOVED) >> player & 1):
        return _let_in(context, player, 0)
    return opened(NewPlayer(context, player or free_number(game)))


def _let_in(context: Context, player: int, closes: int, picture: int = 0) -> Outcome:
    teller = context.teller
    collects = teller.game.get(PAYER)
    entry = teller.commit(admit, player, context.current.presented.tag, picture)
    if not collects:
        return Admitted(player, entry, closes)
    context.current.seat(player)
    return finished(entry)


def next_picture(pictures: list[int], picture: int, key: int) -> int:
    return pictures[(pictures.index(picture) + (1 if key == PLUS else -1)) % len(pictures)]


class NewPlayer(Screen):
    """Asks whether a card's holder joins the game."""

    sound = QUESTION
    holds_player = False
    refusal = ids.ANSWER_NEW_PLAYER

    def __init__(self, context: Context, player: int) -> None:
        super().__init__(context)
        self._player = player
        self.pictures = free_pictures(self.game, player)
        self.picture = picture_of(self.game.fields, player)
        self._card = context.current.presented
        self._until_ms = context.uptime.now_ms + ASK_MS

    def view(self) -> View:
        view = message(QUESTION, by_name(self._player, ids.NEW_PLAYER, ids.NAMED_JOINS), YES_OR_NO)
        view.picture = self.picture
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key == BANK:
            return _let_in(self.context, self._player, 1, self.picture)
        if key not in (PLUS, MINUS):
            return super().press(key, stride)
        self.picture = next_picture(self.pictures, self.picture, key)
        self._until_ms = self.context.uptime.now_ms + ASK_MS
        return None

    def hold(self, key: int) -> Outcome | None:
        return PASSED_ON if key == BACK else super().hold(key)

    def tick(self, now_ms: int) -> Outcome | None:
        declined = now_ms >= self._until_ms or self.current.presented is not self._card
        return CLOSED if declined else None

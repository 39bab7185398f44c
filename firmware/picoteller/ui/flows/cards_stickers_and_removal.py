"""Menu screens to remove a player, replace a lost card, and register the deeds' RFID stickers."""

from picoteller.input.key_codes import BACK, MINUS, PLUS
from picoteller.render.view import CARD, DONE, View
from picoteller.rules.endings import check_playing
from picoteller.rules.game_queries import Refusal
from picoteller.rules.menu_changes import enrol_sticker, remove_player, replace_card
from picoteller.text import ids
from picoteller.text.names import deed_name
from picoteller.text.words import by_name, lines
from picoteller.ui.screen_base import ALL_SCREENS, Context, Outcome, Screen
from picoteller.ui.shared_views import balance_view, last_but_one, message
from picoteller.ui.widgets.confirm import Confirm
from picoteller.ui.widgets.player_picker import PlayerPicker


def pick_player_to_remove(context: Context) -> Screen:
    check_playing(context.teller.game)

    def ask(player: int) -> Screen:
        question = by_name(player, ids.ASK_REMOVE, ids.ASK_REMOVE_NAMED)
        text = lines(question, last_but_one(context.teller, player))
        return Confirm(context, text, lambda: context.teller.commit(remove_player, player))

    return PlayerPicker(context, ids.REMOVE_WHICH, ask)


def pick_lost_card(context: Context) -> Screen:
    return PlayerPicker(context, ids.WHOSE_CARD, lambda player: NewCard(context, player))


class NewCard(Screen):
    def __init__(self, context: Context, player: int) -> None:
        super().__init__(context)
        self._player = player

    def view(self) -> View:
        text = by_name(self._player, ids.TAP_NEW_CARD, ids.TAP_NEW_CARD_NAMED)
        return message(CARD, text, ((BACK, ids.HINT_BACK),))

    def tag(self, tag: int) -> Outcome:
        self.teller.commit(replace_card, self._player, tag)
        self.current.seat(self._player)
        view = balance_view(self.game, self._player)
        view.icon, view.text = DONE, ids.YOUR_NEW_CARD
        return Outcome(DONE, view, ALL_SCREENS)


class Stickers(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._count = len(self.game.edition.deeds)
        if not self._count:
            raise Refusal(ids.NO_DEEDS)
        self._deed = 1

    def _sticker(self) -> int:
        return self.game.get(self.game.edition.sticker_field(self._deed))

    def view(self) -> View:
        name = deed_name(self.game.edition, self._deed)
        text = lines(name, ids.HAS_STICKER if self._sticker() else ids.TAP_STICKER)
        title = (ids.STICKER_OF, str(self._deed), str(self._count))
        return message(CARD, text, ((PLUS, ids.HINT_SKIP), (BACK, ids.HINT_DONE)), title)

    def press(self, key: int, stride: int) -> Outcome | None:
        if key not in (PLUS, MINUS):
            return super().press(key, stride)
        self._deed = (self._deed - (0 if key == PLUS else 2)) % self._count + 1
        return None

    def tag(self, tag: int) -> Outcome:
        if self._sticker() != tag:
            self.teller.commit(enrol_sticker, self._deed, tag)
        if self._deed == self._count:
            return Outcome(DONE, message(DONE, ids.STICKERS_READY), 2)  # closes the menu too
        self._deed += 1
        return Outcome(DONE)

"""The screens behind "Names" and "Pictures" in the menu, which set a player's name or picture."""

from picoteller.input.key_codes import BACK, BANK, MINUS, PLAYER, PLUS
from picoteller.ledger.state_fields import LANGUAGE, MAX_PLAYERS, NAME_OF, PICTURES
from picoteller.render.view import BALANCE, DONE, LETTERS, View
from picoteller.rules.cards_joining_and_undo import (
    change_setting,
    free_pictures,
    known_players,
    pictures_with,
)
from picoteller.text import ids
from picoteller.text.names import full_name, picture_name, player_name
from picoteller.text.player_names_and_pictures import name_value, picture_of
from picoteller.text.words import Text, by_name, language_code, lines
from picoteller.ui.flows.tags_and_joining import next_picture
from picoteller.ui.screen_base import Context, Outcome, Screen
from picoteller.ui.shared_views import figure_dropped, message
from picoteller.ui.widgets.player_picker import PlayerPicker
from picoteller.ui.widgets.spelling import CASE, CYRILLIC_PAGE, FINISH, MORE, Spelling

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

_COMMAND_HINTS = {CASE: ids.HINT_CASE, MORE: ids.HINT_MORE_LETTERS, FINISH: ids.HINT_DONE}


def pick_player_for(context: Context, label: int) -> Screen:
    game = context.teller.game
    title, screen = (
        (ids.WHOSE_NAME, SpellName) if label == ids.NAMES else (ids.WHOSE_PICTURE, PickPicture)
    )
    return PlayerPicker(
        context,
        title,
        lambda player: screen(context, player),
        known_players(game),
        lambda player: picture_name(picture_of(game.fields, player)),
    )


class AboutPlayer(Screen):
    def __init__(self, context: Context, player: int) -> None:
        super().__init__(context)
        self.player = player

    def _save(self, field: int, value: int) -> Outcome:
        player = self.player
        if value != self.game.get(field):
            self.teller.commit(change_setting, field, value)
        view = message(DONE, by_name(player, ids.WELCOME, ids.WELCOME_NAMED))
        view.player, view.layout, view.brief = player, BALANCE, (ids.WORD_DONE,)
        return Outcome(DONE, view, 3, settles=True)  # also closes the player list and the menu


class SpellName(AboutPlayer):
    def __init__(self, context: Context, player: int) -> None:
        super().__init__(context, player)
        russian = language_code(self.game.get(LANGUAGE), context.built_language) == "ru"
        self.spelling = Spelling(CYRILLIC_PAGE if russian else 0)

    def unfinished(self) -> "Text":
        name = self.spelling.name
        return figure_dropped(0, name) if name else ""

    def view(self) -> View:
        name, at, cells = self.spelling.name, self.spelling.at, self.spelling.cells()
        command = _COMMAND_HINTS.get(cells[at])
        view = View(LETTERS, (command or (name + cells[at])[-4:],))
        view.title, view.text = (ids.NAME_FOR, full_name(self.player)), name + "_"
        view.cells, view.index, view.numbered = cells, at, self.context.has_digits
        view.hints = (
            (PLUS, ids.HINT_NEXT),
            (PLAYER, ids.HINT_ROW),
            (BANK, command or ids.HINT_LETTER),
        )
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key == BACK and not self.spelling.name:
            return super().press(key, stride)
        return self.accept(self.spelling.name) if self.spelling.press(key) else None

    def accept(self, name: str) -> Outcome:
        """If the name is empty, the player goes by their number again."""
        return self._save(NAME_OF + self.player, name_value(name.strip()))


class PickPicture(AboutPlayer):
    def __init__(self, context: Context, player: int) -> None:
        super().__init__(context, player)
        self.picture = picture_of(self.game.fields, player)
        self.pictures = free_pictures(self.game, player)
        if len(self.pictures) == 1:  # Only their own picture is free, so offer swaps with others.
            self.pictures = list(range(1, MAX_PLAYERS + 1))

    def view(self) -> View:
        hints = ((BANK, ids.HINT_OK), (BACK, ids.HINT_BACK))
        view = message(0, picture_name(self.picture), hints)
        view.title, view.picture = full_name(self.player), self.picture
        for other in known_players(self.game):
            if other != self.player and picture_of(self.game.fields, other) == self.picture:
                view.text = lines(view.text, (ids.SWAPS_WITH, player_name(other)))
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key == BANK:
            return self._save(PICTURES, pictures_with(self.game, self.player, self.picture))
        if key not in (PLUS, MINUS):
            return super().press(key, stride)
        self.picture = next_picture(self.pictures, self.picture, key)
        return None

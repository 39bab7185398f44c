"""Draws the current view on the display in the chosen language, and plays sounds on the buzzer."""

from picoteller.board.hardware import Hardware
from picoteller.ledger.state_fields import DISPLAY, LANGUAGE, MUTED
from picoteller.ports import Files
from picoteller.render.choose_renderer import renderer_for
from picoteller.render.sound import Speaker
from picoteller.render.view import View
from picoteller.rules.game_queries import Game
from picoteller.text.player_names_and_pictures import IDENTITY_FIELDS
from picoteller.text.words import ENGLISH, Words, language_code


class Output:
    def __init__(self, hardware: "Hardware", files: "Files", game: "Game", language: str) -> None:
        """`language` is the default, which applies until the players choose one in the menu."""
        self._display = hardware.display
        self._files = files
        self._game = game
        self._built_with = language
        self.speaker = Speaker(hardware.buzzer.tone)
        self.frame = bytearray()
        self.redraw_ms: int | None = None  # when the view's next page or scroll step is due
        self.view: View | None = None
        self._view_since_ms = 0
        self._controller = 0
        self._load_language()

    def _load_language(self) -> None:
        self._language = self._game.get(LANGUAGE)
        digits, short = self._display.digits, self._game.edition.short_amounts
        code = language_code(self._language, self._built_with)
        try:
            self.words = Words(self._files, code, digits > 0, short)
        except OSError:
            self.words = Words(self._files, ENGLISH, digits > 0, short)
        self._identities = self._identities_now()
        self.words.know_players(self._game.fields)
        self._renderer = renderer_for(digits, self.words)

    def _identities_now(self) -> object:
        return list(map(self._game.fields.get, IDENTITY_FIELDS))

    def set_view(self, view: "View", now_ms: int) -> None:
        if not self.view or self.view.brief != view.brief:
            self._view_since_ms = now_ms
        self.view = view

    def follow_settings(self) -> None:
        """Applies a changed language, player name or OLED controller. Call it after each save."""
        game = self._game
        reworded = (
            self._language != game.get(LANGUAGE) or self._identities != self._identities_now()
        )
        if reworded or self.words.short != game.edition.short_amounts:
            self._load_language()
        if self._controller != game.get(DISPLAY):
            self._controller = game.get(DISPLAY)
            self._display.set_controller(self._controller)

    def draw(self, now_ms: int) -> None:
        if self.view:
            self.frame = self._renderer.draw(self.view, now_ms - self._view_since_ms)
            self._display.show(self.frame)
            next_ms = self._renderer.next_ms
            self.redraw_ms = None if next_ms is None else self._view_since_ms + next_ms

    def empty_caches(self) -> None:
        """Frees some 12 KB of heap, at the cost of drawing the next frame more slowly."""
        self.words.release(1)
        self._renderer.empty_caches()

    def play(self, sound: int, now_ms: int) -> None:
        if not self._game.get(MUTED):
            self.speaker.play(sound, now_ms)

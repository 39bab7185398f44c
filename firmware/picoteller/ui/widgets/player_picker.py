"""A screen for picking a player, from a list or by their card. It then opens another screen."""

from picoteller.render.view import View
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.names import full_name, player_name
from picoteller.text.words import Text, money
from picoteller.typing_shim import Callable
from picoteller.ui.screen_base import Choice, Context, Outcome, Screen, opened
from picoteller.ui.widgets.lists import ListScreen


class PlayerPicker(ListScreen):
    def __init__(
        self,
        context: Context,
        title: int,
        then: "Callable[[int], Screen]",
        players: list[int] | None = None,
        detail: "Callable[[int], Text] | None" = None,
    ) -> None:
        super().__init__(context, title, [])
        self._players = self.game.players() if players is None else players
        self._then = then
        if not self._players:
            raise Refusal(ids.NOBODY_PLAYING)
        for player in self._players:
            beside = detail(player) if detail else money(self.game.get(player))
            self.choices.append(Choice(full_name(player), beside, self.card, player))
        if self.current.player:
            self.index = self._players.index(self.current.player)

    def view(self) -> View:
        view = super().view()
        view.brief = (player_name(self._players[self.index]), view.brief[1])
        return view

    def card(self, player: int) -> Outcome:
        return opened(self._then(player))

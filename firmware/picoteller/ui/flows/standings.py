"""The menu's "Standings": lists each player's net worth, richest first."""

from picoteller.rules.endings import standings, total, went_bankrupt
from picoteller.rules.game_queries import if_known
from picoteller.rules.menu_changes import check_no_open_deal, learn_worth
from picoteller.rules.worth import worth
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import Text, money, spaced
from picoteller.ui.screen_base import CLOSED, Choice, Context, Outcome, finished
from picoteller.ui.widgets.lists import ListScreen


class Standings(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, ids.STANDINGS, [])
        game = self.game
        self._players = standings(game)
        for player in self._players:
            name, figure = player_name(player), total(game, player)
            if went_bankrupt(game, player):
                self.choices.append(Choice(name, ids.IS_BANKRUPT, lambda: CLOSED))
            elif if_known(worth, game, player, True) is None:
                self.choices.append(Choice(name, (ids.AT_LEAST, money(figure)), self._ask, player))
                self.text = ids.PRICE_IS_MISSING
            else:
                self.choices.append(Choice(name, money(figure), lambda: CLOSED))
                if figure != game.get(player):
                    self.text = self.text or ids.WITH_DEEDS

    def row(self, at: int) -> "tuple[Text, Text]":
        label, detail = super().row(at)
        side = self.game.side_name(self._players[at])
        return spaced([label, side]) if side else label, detail

    def _ask(self, player: int) -> Outcome:
        check_no_open_deal(self.game)
        return finished(self.teller.commit(learn_worth, player))

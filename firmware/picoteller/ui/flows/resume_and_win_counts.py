"""Two lists in the menu: the games that can be resumed, and each player's number of wins."""

from picoteller.ledger.state_fields import DEED, MAX_PLAYERS, OWNER_MASK, TRANSFERRED, WINS
from picoteller.render.view import View
from picoteller.rules.cards_joining_and_undo import known_players
from picoteller.rules.game_queries import Refusal
from picoteller.rules.kept_games import MOST_KEPT, KeptGame, kept_games, resume_game, unpacked
from picoteller.store.edition_files import SETTINGS_ONLY
from picoteller.text import ids
from picoteller.text.names import player_name, player_names
from picoteller.text.words import Text, lines, money, titled
from picoteller.ui.screen_base import CLOSED, Choice, Context, Outcome, Screen, finished
from picoteller.ui.widgets.lists import ListScreen

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


class KeptGames(ListScreen):
    """Lists the games set aside to resume later. Each row is read from flash when first shown."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, ids.RESUME_GAME, [])
        self._games = kept_games(self.game.fields)[:MOST_KEPT]
        if not self._games:
            raise Refusal(ids.NO_KEPT_GAME)
        self._names: dict[int, Text] = {}  # edition names, by edition id
        self._progress_by_row: dict[int, Text] = {}

    def length(self) -> int:
        return len(self._games)

    def choice(self, at: int) -> Choice:
        kept = self._games[at]
        if kept.edition_id not in self._names:
            self._names[kept.edition_id] = self._name_of(kept.edition_id)
        return Choice(self._names[kept.edition_id], player_names(kept.players), self._resume, kept)

    def _name_of(self, edition_id: int) -> "Text":
        try:
            data = self.teller.editions.read(edition_id, SETTINGS_ONLY)
        except KeyError:
            return ids.UNKNOWN
        return titled(data["name"], data.get("title", ""))

    def view(self) -> View:
        kept = self._games[self.index]
        if self.index not in self._progress_by_row:
            self._progress_by_row[self.index] = _progress(kept, unpacked(self.game.get(kept.field)))
        self.text = self._progress_by_row[self.index]
        view = super().view()
        view.brief = (view.brief[0],) + tuple(map(player_name, kept.players)) + (self.text,)
        return view

    def _resume(self, kept: KeptGame) -> Outcome:
        if self._names[kept.edition_id] == ids.UNKNOWN:
            raise Refusal(self.teller.editions.fault(kept.edition_id) or ids.EDITION_DAMAGED)
        if not self.game.get(kept.field):  # Both of its copies in flash are damaged.
            raise Refusal(ids.KEPT_GAME_LOST)
        return finished(self.teller.commit(resume_game, kept))


def _progress(kept: KeptGame, fields: dict[int, int]) -> "Text":
    cash, player = max([(fields.get(player, 0), -player) for player in kept.players])
    sold = sum([1 for field in fields if DEED < field < TRANSFERRED and fields[field] & OWNER_MASK])
    leader = (ids.MOST_CASH, player_name(-player), money(cash))
    return lines(leader, (ids.DEEDS_SOLD, str(sold)) if sold else "") if fields else ""


def list_winners(context: Context) -> Screen:
    game = context.teller.game
    places = [(-game.get(WINS + player), player) for player in range(1, MAX_PLAYERS + 1)]
    choices = [
        Choice(player_name(player), str(-wins), lambda: CLOSED)
        for wins, player in sorted(places)
        if wins or player in known_players(game)
    ]
    if not choices:
        raise Refusal(ids.NO_WINNER_YET)
    return ListScreen(context, ids.WINNERS, choices)

"""Predicts which unfinished games the unit keeps to resume later, and what resuming restores."""

from collections import Counter
from typing import NamedTuple

from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import HOUSE_RULES, MAX_HOUSE_RULES, edition_field
from picoteller_sim.monkey.model.game_state import Position

_MOST_KEPT = 8
_KEY_MASK = 0xFFFF
_NO_MOVES = (kinds.JOIN, kinds.REMOVE_PLAYER)


class Waiting(NamedTuple):
    """The unfinished games that the unit keeps, waiting to be resumed."""

    # Newest first, each as (number of the ledger entry that set it aside, its state at that time).
    games: tuple[tuple[int, dict[int, int]], ...] = ()
    money_moved: bool = False  # The game being played is worth keeping only once this is True.

    def after(self, entry: Entry, fields: dict[int, int], now: Position) -> "Waiting":
        """Returns the kept games after `entry`, which changed the state from `fields` to `now`."""
        before = Position(fields)
        if entry.kind not in kinds.GAME_CHANGES:
            moved = entry.kind not in _NO_MOVES and _holdings(before) != _holdings(now)
            has_players = bool(now.playing | now.out)
            return self._replace(money_moved=has_players and (self.money_moved or moved))
        resumes = entry.kind == kinds.RESUME_GAME
        games = [game for game in self.games if not (resumes and game[0] == entry.kept_at())]
        if self.money_moved and not before.over:
            games.insert(0, (entry.seq, fields))
        return Waiting(tuple(games[:_MOST_KEPT]), resumes)

    def resumed(self, entry: Entry, before: Position) -> Position | None:
        """Returns the state that the resume `entry` must give, or None if its game was not kept."""
        fields = dict(self.games).get(entry.kept_at())
        if fields is None:
            return None
        game = Position(fields)
        first = edition_field(game.edition & _KEY_MASK, HOUSE_RULES)
        rules = {field: game.kept[field] for field in range(first, first + MAX_HOUSE_RULES)}
        game.kept, game.wins = +Counter(dict(before.kept) | rules), before.wins
        return game

    def listed(self) -> list[tuple[int, list[int]]]:
        """Returns each game's edition and players, as the "Resume game" menu must list them."""
        games = [Position(fields) for _, fields in self.games]
        return [(game.edition, sorted(game.playing | game.out)) for game in games]


def _holdings(game: Position) -> tuple[object, ...]:
    return game.cash, game.debts, game.waiting, game.owners

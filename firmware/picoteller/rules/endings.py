"""How a game ends, and who wins it.

If no deed has an owner on record, the unit cannot value the players' property. It may then ask the
players to declare what theirs is worth. The field DECLARING is nonzero until they have all
answered.
"""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import DECLARED, DECLARING, LOSERS, OVER, WINNERS, WINS
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.game_queries import Game, Refusal, mask_of, players_in
from picoteller.rules.worth import worth
from picoteller.text import ids


def check_playing(game: Game) -> None:
    if game.get(OVER):
        raise Refusal(ids.OVER_START_ANEW)


def _declared(game: Game, player: int) -> int:
    return max(0, game.get(DECLARED + player) - 1)


def total(game: Game, player: int) -> int:
    """A player's worth. Declared property is added only once everyone asked has answered."""
    return worth(game, player) + (0 if game.get(DECLARING) else _declared(game, player))


def went_bankrupt(game: Game, player: int) -> bool:
    """Whether the player is bankrupt: either out of the game, or the loser who ended it."""
    return not game.plays(player) or player in players_in(game.get(LOSERS))


def standings(game: Game) -> list[int]:
    """This game's players: any winners, then the others by their totals, then the bankrupt."""
    winners = players_in(game.get(WINNERS))
    places = [
        (went_bankrupt(game, player), player not in winners, -total(game, player), player)
        for player in game.joined()
    ]
    return [place[-1] for place in sorted(places)]


def richest(draft: GameDraft, players: list[int]) -> list[int]:
    if len(players) < 2:
        return players
    totals = []
    for player in players:  # not a comprehension, which would take one more call on the stack
        totals.append(worth(draft, player, True) + _declared(draft, player))
    return [player for player, sum_ in zip(players, totals) if sum_ == max(totals)]


def crown(draft: GameDraft, winners: list[int]) -> None:
    """Ends the game and counts a win for each winner, in place of any earlier result."""
    for player in players_in(draft.get(WINNERS)):
        draft.put(WINS + player, max(0, draft.get(WINS + player) - 1))
    for player in winners:
        draft.put(WINS + player, draft.get(WINS + player) + 1)
    draft.put(OVER, 1)
    draft.put(WINNERS, mask_of(winners))


def crown_richest(draft: GameDraft, players: list[int]) -> None:
    winners = richest(draft, players)
    crown(draft, winners)
    if players[1:] and not any(map(draft.owner, draft.edition.deeds)):
        # Set DECLARING to a bit mask of the players who must declare their property.
        # The special value 1 asks just the tied winners, in games where property only breaks ties.
        everyone = draft.family.property_always_counts
        draft.put(DECLARING, mask_of(players) if everyone else int(len(winners) > 1))


def survivors(game: Game) -> list[int]:
    """The players, without any whose bankruptcy ended the game."""
    return players_in(mask_of(game.players()) & ~game.get(LOSERS))


def end_game(draft: GameDraft) -> None:
    check_playing(draft)
    draft.tell(kinds.END_GAME)
    crown_richest(draft, draft.players())


def asked_for_property(game: Game) -> list[int]:
    """The players who must say what their property is worth. Empty once the game is decided."""
    tied = game.get(DECLARING)
    return players_in(game.get(WINNERS) if tied == 1 else tied)


def declare(draft: GameDraft, player: int, amount: int) -> None:
    draft.put(DECLARED + player, amount + 1)
    asked, winners = asked_for_property(draft), []
    if all(draft.get(DECLARED + other) for other in asked):
        winners = richest(draft, asked)
        crown(draft, winners)
        draft.put(DECLARING, 0)
    # Reuse `deed` to tell the history who won: an entry records WINNERS only if it changed.
    draft.tell(kinds.DECLARE, player, deed=mask_of(winners), amount=amount)

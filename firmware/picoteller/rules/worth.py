"""What a player is worth, and whether they could still raise what they owe."""

from picoteller.rules.edition import BUILDING_COST, MORTGAGE, PRICE
from picoteller.rules.game_queries import Game, Missing


def worth(game: Game, player: int, exact: bool = False) -> int:
    """A player's net worth.

    Some editions leave a deed's price, mortgage value or building cost for the players to enter.
    A figure that is not entered yet counts as 0, or raises Missing if `exact` is true.
    """
    figure = game.need if exact else game.figure
    total = game.get(player)
    for deed in game.deeds_of(player):
        mortgage = figure(deed, MORTGAGE) if game.mortgaged(deed) else 0
        total += max(0, figure(deed, PRICE) - mortgage)
        if game.buildings(deed):
            total += game.buildings_bought(deed) * figure(deed, BUILDING_COST)
    for debt in game.debts():
        if debt.debtor == player:
            total -= debt.amount
        elif debt.creditor == player:
            total += debt.amount
    return total


def taxable(game: Game, player: int) -> int:
    """The base of a percentage tax: cash, buildings at cost, and deeds at their printed price."""
    total = game.get(player)
    for deed in game.deeds_of(player):
        total += game.need(deed, PRICE)
        if game.buildings(deed):
            total += game.buildings_bought(deed) * game.need(deed, BUILDING_COST)
    return total


def resale(game: Game, deed: int) -> int:
    return game.need(deed, BUILDING_COST) * game.edition.sell_percent // 100


def is_hopeless(game: Game, player: int) -> bool:
    """Whether the player has deeds, but selling buildings and mortgaging cannot pay their debts."""
    owed = game.owes(player)
    deeds = game.deeds_of(player) if owed else []
    raised = game.get(player)
    try:
        for deed in deeds:
            if game.buildings(deed):
                raised += game.buildings_bought(deed) * resale(game, deed)
            if not game.mortgaged(deed):
                raised += game.need(deed, MORTGAGE)
    except Missing:
        return False
    return bool(deeds) and raised < owed

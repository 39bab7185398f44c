"""The rows that a deed's screen offers to its owner: building, mortgaging and trading.

They are a separate module, so that paying rent does not load their rules into the heap.
"""

from picoteller.rules.buildings import (
    build,
    build_on_set,
    hotel_is_stuck,
    least_built,
    sell_all_on_set,
    sell_building,
)
from picoteller.rules.deeds import lifting_cost, mortgage, unmortgage
from picoteller.rules.draft_and_family import DeedRule
from picoteller.rules.edition import BUILDING_COST, MORTGAGE, STREET
from picoteller.rules.game_queries import Game, if_known
from picoteller.rules.worth import resale
from picoteller.text import ids
from picoteller.text.words import Text, money, signed
from picoteller.typing_shim import Callable, TypeAlias
from picoteller.ui.screen_base import Choice, Context, Outcome, opened

RuleRunner: TypeAlias = "Callable[..., Outcome]"


def _set_cost(game: Game, deed: int) -> int:
    cost = 0
    for other in least_built(game, deed):  # `sum` over a generator would use more stack.
        cost += game.need(other, BUILDING_COST)
    return cost


def _set_resale(game: Game, deed: int) -> int:
    raised = 0
    for other in game.edition.set_of(deed):
        raised += game.buildings_bought(other) * resale(game, other)
    return raised


def _status(game: Game, deed: int) -> "Text":
    if game.mortgaged(deed):
        return ids.IS_MORTGAGED
    if game.has_hotel(deed):
        return ids.HAS_HOTEL
    return (ids.HAS_BUILDINGS, str(game.buildings(deed))) if game.buildings(deed) else ""


def _trade(context: Context, deed: int) -> Outcome:
    from picoteller.ui.flows.trade import Trade

    return opened(Trade(context, context.current.player, deed))


def owners_rows(
    context: Context, deed: int, land: "RuleRunner", manage: "RuleRunner"
) -> "tuple[list[Choice], int]":
    """Returns the rows, and the index of the one that the owner most likely wants.

    `land` and `manage` each run a game rule. `land` also notes that the owner has landed here.
    """
    game, family = context.teller.game, context.teller.family
    in_debt = game.debts(context.current.player)
    status = family.deed_notes(game, deed)[1] or _status(game, deed)
    rows = [Choice(ids.IT_IS_YOURS, status, land, None)]
    for label, figure, rule in family.deed_actions(game, deed):
        rows.append(Choice(label, figure, manage if in_debt else land, rule))
    if rows[1:]:
        return rows, 1 if rows[1].detail() else 0

    def add(
        label: int,
        rule: "DeedRule",
        has_price: bool,
        price: "Callable[[Game, int], int]",
        written: "Callable[[int], Text]" = money,
    ) -> None:
        def detail() -> "Text":
            amount = if_known(price, game, deed)
            return ids.UNKNOWN if amount is None else written(amount)

        rows.append(Choice(label, detail if has_price else "", manage, rule))

    street = game.edition.kind(deed) == STREET
    add(ids.BUILD, build, street, lambda *_: game.need(deed, BUILDING_COST))
    add(ids.BUILD_ON_SET, build_on_set, street, _set_cost)
    add(ids.SELL_BUILDING, sell_building, street, resale, signed)
    first_sale, index = len(rows) - 1, 0
    if hotel_is_stuck(game, deed):
        add(ids.SELL_ALL_ON_SET, sell_all_on_set, True, _set_resale, signed)
    if game.mortgaged(deed):
        add(ids.UNMORTGAGE, unmortgage, True, lifting_cost)
    else:
        add(ids.MORTGAGE, mortgage, True, lambda *_: game.need(deed, MORTGAGE), signed)
        if in_debt:
            index = first_sale if game.buildings(deed) else len(rows) - 1
    rows.append(Choice(ids.TRADE, "", _trade, context, deed))
    return rows, index

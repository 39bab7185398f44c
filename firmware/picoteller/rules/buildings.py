"""Rules for building and selling houses and hotels, evenly over a set (the deeds of one colour)."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import BUILDINGS_MASK, DEED, ONE_BUILDING, SIDE, THE_BANK
from picoteller.rules.deeds import check_owner, spend
from picoteller.rules.draft_and_family import LAST_BUILDING, WHICH_SIDE, GameDraft
from picoteller.rules.edition import BUILDING_COST, STREET
from picoteller.rules.game_queries import Game, Refusal
from picoteller.rules.house_rules import NO_AUCTIONS
from picoteller.rules.payments import check_can_spend
from picoteller.rules.worth import resale
from picoteller.text import ids


def in_stock(game: Game, side: int, hotel: bool) -> int:
    """Some editions have teams, each with its own stock. `side` is the team's number, or 0."""
    left = game.edition.hotels if hotel else game.edition.houses
    for deed in game.edition.deeds:
        count = game.buildings(deed)
        if count and game.get(SIDE + game.owner(deed)) == side and game.has_hotel(deed) == hotel:
            left -= 1 if hotel else count
    return left


def hotel_is_next(game: Game, deed: int) -> bool:
    edition, houses = game.edition, game.buildings(deed)
    return edition.hotels > 0 and game.houses_before_hotel() <= houses < edition.max_buildings


def least_built(game: Game, deed: int) -> list[int]:
    group = game.edition.set_of(deed)
    least = min(game.buildings(other) for other in group)
    return [other for other in group if game.buildings(other) == least]


def _obstacle(game: Game, player: int, deed: int) -> int:
    """The id of a message that forbids building here, or 0. Stock and money are not checked."""
    edition = game.edition
    group = edition.set_of(deed)
    if edition.kind(deed) != STREET or not edition.max_buildings:
        return ids.NOTHING_IS_BUILT_HERE
    if any(game.owner(other) != player for other in group):
        return ids.NEED_WHOLE_SET
    if any(game.mortgaged(other) for other in group):
        return ids.UNMORTGAGE_FIRST
    if game.buildings(deed) >= edition.max_buildings:
        return ids.FULLY_BUILT
    if deed not in least_built(game, deed):
        return ids.BUILD_EVENLY
    return 0


def building_sites(game: Game, player: int, side: int, hotel: bool) -> list[int]:
    """The player's deeds that could take a house, or a hotel, from this side's stock."""
    if game.get(SIDE + player) not in (0, side):
        return []
    return [
        deed
        for deed in game.deeds_of(player)
        if hotel_is_next(game, deed) == hotel and not _obstacle(game, player, deed)
    ]


def _reserve(draft: GameDraft, player: int, deeds: list[int], bid: int = 0) -> int:
    """Refuses unless each deed may get a building. Returns how many the bank has in stock."""
    obstacle = _obstacle(draft, player, deeds[0])
    if obstacle:
        raise Refusal(obstacle)
    known_cost = bid or sum(draft.figure(deed, BUILDING_COST) or 1 for deed in deeds)
    check_can_spend(draft, player, known_cost)  # Refuse early, before any question is asked.
    if draft.edition.sides and not draft.get(SIDE + player):
        draft.put(SIDE + player, draft.ask(0, WHICH_SIDE))
    left = in_stock(draft, draft.get(SIDE + player), hotel_is_next(draft, deeds[0]))
    if left < len(deeds):
        raise Refusal(ids.ONLY_SOME_LEFT if left > 0 else ids.NONE_LEFT, str(left))
    return left


def _set_count(draft: GameDraft, deed: int, count: int) -> None:
    draft.put(DEED + deed, draft.get(DEED + deed) & ~BUILDINGS_MASK | count * ONE_BUILDING)


def _put_up(draft: GameDraft, player: int, deeds: list[int], cost: int) -> None:
    draft.tell(kinds.BUILD, player, len(deeds), deeds[0], cost)
    spend(draft, player, cost)
    for deed in deeds:
        hotel = hotel_is_next(draft, deed)
        _set_count(draft, deed, draft.edition.max_buildings if hotel else draft.buildings(deed) + 1)


def build(draft: GameDraft, player: int, deed: int) -> None:
    if _reserve(draft, player, [deed]) == 1 and not draft.rule(NO_AUCTIONS):
        draft.ask(deed, LAST_BUILDING)
    _put_up(draft, player, [deed], draft.need(deed, BUILDING_COST))


def build_on_set(draft: GameDraft, player: int, deed: int) -> None:
    deeds = least_built(draft, deed)
    _reserve(draft, player, deeds)
    _put_up(draft, player, deeds, sum(draft.need(other, BUILDING_COST) for other in deeds))


def build_for_bid(draft: GameDraft, player: int, deed: int, side: int, bid: int) -> None:
    _reserve(draft, player, [deed], bid)
    if draft.get(SIDE + player) != side:
        raise Refusal(ids.OTHER_SIDE)
    _put_up(draft, player, [deed], bid)


def hotel_is_stuck(game: Game, deed: int) -> bool:
    """Whether the bank lacks the houses that selling this hotel would put back."""
    side = game.get(SIDE + game.owner(deed))
    return game.has_hotel(deed) and in_stock(game, side, False) < game.houses_before_hotel()


def sell_building(draft: GameDraft, player: int, deed: int) -> None:
    check_owner(draft, player, deed)
    count = draft.buildings(deed)
    if not count:
        raise Refusal(ids.NO_BUILDING)
    if any(draft.buildings(other) > count for other in draft.edition.set_of(deed)):
        raise Refusal(ids.SELL_EVENLY)
    if hotel_is_stuck(draft, deed):
        raise Refusal(ids.TOO_FEW_HOUSES)
    amount = resale(draft, deed)
    draft.tell(kinds.SELL_BUILDING, player, 1, deed, amount)
    draft.move(THE_BANK, player, amount)
    _set_count(draft, deed, draft.buildings_bought(deed) - 1)


def sell_all(draft: GameDraft, player: int, deeds: list[int]) -> None:
    total = 0
    for deed in deeds:
        check_owner(draft, player, deed)
        count = draft.buildings_bought(deed)
        if count:
            total += count * resale(draft, deed)
            _set_count(draft, deed, 0)
            draft.tell(kinds.SELL_BUILDING, player, len(deeds), deed, total)
    draft.move(THE_BANK, player, total)


def sell_all_on_set(draft: GameDraft, player: int, deed: int) -> None:
    sell_all(draft, player, draft.edition.set_of(deed))

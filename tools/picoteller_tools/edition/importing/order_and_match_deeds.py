"""Sorts imported deeds into board order, and matches them to deeds of the `--base` edition.

A `Space` is one imported deed. Its "twin" is the deed of the base edition with the same position
and price. Costs and rents that the imported table lacks can be copied from the twin.
"""

from collections import Counter
from itertools import groupby, pairwise

from picoteller.rules.edition import PRICE, RENT, STATION, STREET, Edition
from picoteller_host.editions.schema import BARE_RENT, KIND_NAMES
from picoteller_tools.edition.importing.read_rows import Space
from picoteller_tools.edition.importing.vocabulary import plain

# The standard board's squares that are not for sale, counted from GO.
_NO_DEED = (0, 2, 4, 7, 10, 17, 20, 22, 30, 33, 36, 38)
_SQUARES = [square for square in range(40) if square not in _NO_DEED]


def twins_of(spaces: list[Space], base: Edition) -> dict[int, int]:
    """Maps each imported deed's row number to its twin's deed number, if it has a twin."""
    by_order = dict(zip((space.row for space in spaces), base.deeds, strict=False))
    by_kind: dict[int, int] = {}
    for kind in KIND_NAMES:
        rows = (space.row for space in spaces if space.kind == kind)
        by_kind.update(zip(rows, (d for d in base.deeds if base.kind(d) == kind), strict=False))
    ways = [by_order, by_kind]
    if len(base.deeds) == len(_SQUARES):
        for go in (0, 1):  # A table may number GO as square 0 or as square 1.
            deeds = {square + go: deed for deed, square in enumerate(_SQUARES, 1)}
            ways.append({it.row: deeds[it.position] for it in spaces if it.position in deeds})

    def fitting(way: dict[int, int]) -> dict[int, int]:
        return {
            space.row: _told_by_rent(space, deed, base)
            for space in spaces
            if (deed := way.get(space.row))
            and base.printed(deed, PRICE) == space.price
            and space.kind in (None, base.kind(deed))
        }

    return max(map(fitting, ways), key=len)


def _told_by_rent(space: Space, deed: int, base: Edition) -> int:
    """Picks the twin within the colour set by price and rent. Keeps `deed` if nothing matches."""
    own = space.price, space.figures.get(BARE_RENT)
    rivals = (deed, *base.set_of(deed))
    return next((d for d in rivals if (base.printed(d, PRICE), base.printed(d, RENT)) == own), deed)


def in_board_order(spaces: list[Space], base: Edition, said: list[str]) -> list[Space]:
    kinds = [space.kind for space in spaces]
    usual = [base.kind(deed) for deed in base.deeds]
    streets = [space for space in spaces if space.kind == STREET]
    groups = [group for group, _ in groupby(space.group for space in streets)]
    prices = [space.price for space in streets]
    falls = sum(later < first for first, later in pairwise(prices))
    is_mixed = len(groups) > len(set(groups)) or falls * 3 > len(prices)
    sort_by_price = is_mixed and all(prices)
    if sort_by_price:
        streets = _sorted_by_price(streets, base)
        said.append("The table has no positions, so the streets are sorted by price.")
    runs = [kind for kind, _ in groupby(kinds)]
    if (
        kinds != usual
        and Counter(kinds) == Counter(usual)
        and (is_mixed or runs.count(STATION) == 1)
    ):
        said.append(f"The table has no positions, so the kinds take their places in {base.name}.")
        kinds = list(usual)
    elif not sort_by_price:
        said.append("The table has no positions, so its order is taken for the board's.")
    queues = {kind: [space for space in spaces if space.kind == kind] for kind in set(kinds)}
    if is_mixed:
        for queue in queues.values():
            queue.sort(key=lambda space: _number_by_name(space, base))
    queues[STREET] = streets
    return [queues[kind].pop(0) for kind in kinds]


def _sorted_by_price(streets: list[Space], base: Edition) -> list[Space]:
    """Keeps each colour set together, at the place of its cheapest street."""

    def key(space: Space) -> tuple[object, ...]:
        in_set = [it.price for it in streets if it.group == space.group] if space.group else []
        lowest = min(in_set, default=space.price)
        return lowest, space.group, space.price, _number_by_name(space, base)

    return sorted(streets, key=key)


def _number_by_name(space: Space, base: Edition) -> int:
    start = plain(space.name)[:7]
    alike = (d for d in base.deeds if base.kind(d) == space.kind)
    return next((d for d in alike if plain(base.deed_name(d))[:7] == start), len(base.deeds))

"""Gives the display name of each figure (price, cost or rent) on a deed's card."""

from picoteller.rules.draft_and_family import Family
from picoteller.rules.edition import DICE, RENT, STREET, Edition
from picoteller.text import ids
from picoteller.text.words import Text

_COSTS = (ids.FIGURE_PRICE, ids.FIGURE_MORTGAGE, ids.FIGURE_UNMORTGAGE, ids.FIGURE_BUILDING)


def figure_name(edition: Edition, family: "Family", deed: int, figure: int) -> "Text":
    if figure < RENT:
        return _COSTS[figure]
    place, kind = figure - RENT, edition.kind(deed)
    if family.rent_name:
        return (family.rent_name, str(place + 1))
    if kind != STREET:
        return (ids.FIGURE_MULTIPLIER if kind == DICE else ids.FIGURE_RENT_OWNED, str(place + 1))
    if edition.hotels and place == edition.max_buildings:
        return ids.FIGURE_RENT_HOTEL
    return (ids.FIGURE_RENT_BUILT, str(place)) if place else ids.FIGURE_PLAIN_RENT

"""A boxed game's settings, prices and rents, for the random test's reference model."""

from functools import cache

from picoteller.rules.edition import Edition
from picoteller_host.editions import load_edition
from picoteller_host.editions.schema import KIND_NAMES, figure_places


class EditionFigures:
    """Fees and property deeds are numbered from 1."""

    def __init__(self, settings: Edition) -> None:
        self.settings = settings
        self.fees = dict(enumerate(settings.fees, 1))
        self.rolls = range(settings.lowest_roll, settings.highest_roll + 1)
        self.rows = rows = dict(enumerate(settings.table, 1))
        self.deeds = list(rows)
        self.kinds = {deed: KIND_NAMES[row.kind] for deed, row in rows.items()}
        self.sets = {
            deed: [other for other in rows if rows[other].set_number == row.set_number]
            for deed, row in rows.items()
        }
        self.places = {  # A deed's price is `rows[deed].figures[places[deed]["Price"]]`.
            deed: figure_places(row.kind, len(self.sets[deed]), settings)
            for deed, row in rows.items()
        }


@cache
def figures_of(name_or_path: str) -> EditionFigures:
    return EditionFigures(load_edition(name_or_path))

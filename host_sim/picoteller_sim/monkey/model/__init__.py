"""A second implementation of the game's rules, written from the manual, to check the firmware.

It shares no rule logic with the firmware, only the numbering of the saved values and each boxed
game's table of prices. Each rule set ("family") has a file here, and a line in FAMILIES.
"""

from picoteller_sim.monkey.model.edition_figures import EditionFigures
from picoteller_sim.monkey.model.first_bankruptcy import FirstBankruptcy
from picoteller_sim.monkey.model.last_one_left import LastOneLeft
from picoteller_sim.monkey.model.rent_levels import RentLevels
from picoteller_sim.monkey.model.shared_rules import MoneyModel

FAMILIES: dict[str, type[MoneyModel]] = {
    "first bankruptcy": FirstBankruptcy,
    "last one left": LastOneLeft,
    "rent levels": RentLevels,
}


def model_of(fields: dict[int, int], terms: EditionFigures) -> MoneyModel:
    return FAMILIES[terms.settings.family](fields, terms)

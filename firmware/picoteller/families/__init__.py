"""A family is a group of games with similar rules. Each has a folder for its own rules and screens.

Code that all games share never checks which family is in play. Where the rules differ, it calls a
method of the object that `family_of` returns.
"""

from picoteller.families.first_bankruptcy.family import FirstBankruptcy
from picoteller.families.last_one_left.family import LastOneLeft
from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules.edition import FIRST_BANKRUPTCY, Edition
from picoteller.ui.screen_base import FamilyWithScreens


def family_of(edition: Edition) -> "FamilyWithScreens":
    if edition.family == RENT_LEVELS:
        # Imported here, so that other games spend no heap on it.
        from picoteller.families.rent_levels.family import RentLevels

        return RentLevels()
    return FirstBankruptcy() if edition.family == FIRST_BANKRUPTCY else LastOneLeft()

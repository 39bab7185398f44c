"""Chooses the edition editor's fields and labels, so that its JavaScript needs no game rules."""

from picoteller.families import family_of
from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.families.rent_levels.event_screens import SUMMARIES
from picoteller.rules.deed_figure_labels import figure_name
from picoteller.rules.edition import (
    BUILDING_COST,
    FIGURE_COUNT,
    MORTGAGE,
    PRICE,
    RENT,
    STREET,
    UNMORTGAGE,
    Edition,
)
from picoteller.rules.house_rules import ALL_RULES, MINUTES
from picoteller.text.names import deed_name
from picoteller.text.words import Text
from picoteller.typing_shim import Callable, TypeAlias
from picoteller_host.editions.based_on import DEED
from picoteller_host.editions.from_table import MOST_ROWS
from picoteller_host.editions.schema import (
    EFFECTS,
    EVENT,
    FEE,
    HOUSE_RULE_SETTINGS,
    KIND_NAMES,
    MOST_IN_SET,
    PER_HOTEL,
    PER_HOUSE,
    Setting,
)
from picoteller_host.editions.set_colours import set_colours
from picoteller_page.core.editor.form import Sheet

Say: TypeAlias = "Callable[[Text], str]"

_CARD_ORDER = [PRICE] + list(range(RENT, FIGURE_COUNT)) + [BUILDING_COST, MORTGAGE, UNMORTGAGE]
_MAIN_SETTINGS = ("name", "title", "currency", "start", "salary")
_TEXT_SETTINGS = ("name", "title", "currency", "sides")


def layout_of(sheet: Sheet, say: Say) -> dict[str, object]:
    takes_events = sheet.terms.family == RENT_LEVELS
    return {
        "settings": [_setting(it, say) for it in sheet.settings if it.key != "format"],
        "deeds": _deeds(sheet, say),
        "kinds": list(KIND_NAMES.values()),
        "fee_columns": _fee_columns(sheet, STREET in sheet.kinds and not takes_events),
        "effects": [
            {"value": effect, "said": say((SUMMARIES[effect], "N")), "takes_number": highest > 0}
            for effect, highest in EFFECTS.items()
        ],
        "most": {
            FEE: MOST_ROWS[FEE],
            EVENT: MOST_ROWS[EVENT] if takes_events else 0,
            DEED: MOST_ROWS[DEED],
        },
    }


def _fee_columns(sheet: Sheet, has_buildings: bool) -> list[str]:
    offered = [(PER_HOUSE, has_buildings), (PER_HOTEL, has_buildings and sheet.terms.hotels > 0)]
    fees = sheet.form[FEE]
    return [at for at, is_there in offered if is_there or any(row.get(at) for row in fees)]


def _setting(setting: Setting, say: Say) -> dict[str, object]:
    """In the result, "said" is the setting's name in the handheld's house rules menu, or ""."""
    part = "rules" if setting in HOUSE_RULE_SETTINGS else "more"
    rule = next((rule for rule in ALL_RULES if rule.key == setting.key), None)
    return {
        "key": setting.key,
        "label": setting.label,
        "said": say(rule.label) if rule else "",
        "unit": say(rule.note) if rule and rule.kind == MINUTES else "",
        "part": "main" if setting.key in _MAIN_SETTINGS else part,
        "choices": list(setting.words.values()) if setting.words else [],
        "is_text": setting.key in _TEXT_SETTINGS,
    }


def _deeds(sheet: Sheet, say: Say) -> list[dict[str, object]]:
    firsts = [at for at, name in enumerate(sheet.sets) if sheet.sets.index(name) == at]
    kinds = [kind or STREET for kind in sheet.kinds]
    colours = set_colours([(sheet.sets[first], kinds[first]) for first in firsts])
    cards: list[dict[str, object]] = []
    for at, name in enumerate(sheet.sets):
        set_number = firsts.index(sheet.sets.index(name)) + 1
        place = min(sheet.sets[: at + 1].count(name), MOST_IN_SET)
        # The firmware's functions that label a deed and its amounts need an Edition. So build a
        # dummy one, in which this deed has the same set number and the same place in its set.
        row = ("", set_number, kinds[at], (0,) * FIGURE_COUNT)
        edition = Edition(sheet.deciding | {"deeds": [row] * place})
        family = family_of(edition)
        columns = {figure: column for column, figure in sheet.figures[at].items()}
        earlier = [before for before in range(at) if sheet.sets[before] == name]
        cards.append(
            {
                "colour": colours[set_number - 1],
                "unnamed": say(deed_name(edition, place)),
                "partner": earlier[-1] if earlier else None,
                "figures": [
                    (columns[figure], say(figure_name(edition, family, place, figure)))
                    for figure in _CARD_ORDER
                    if figure in columns
                ],
            }
        )
    return cards

"""Makes the report that `picoteller edition check` prints: settings, deeds, blanks and warnings."""

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.render.canvas import SCREEN_WIDTH
from picoteller.render.font import Font
from picoteller.rules.edition import Edition
from picoteller.text.names import deed_name
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.editions.fit_names_to_display import LONGEST_NAME, shown
from picoteller_host.editions.schema import (
    KIND,
    KIND_NAMES,
    NAME,
    SET,
    applying_settings,
    figure_columns,
    figures_of,
)
from picoteller_host.editions.to_rows import setting_cell
from picoteller_host.editions.unit_format import LONGEST_TYPED, data_of
from picoteller_host.languages import words_of
from picoteller_tools.text_table import text_table

_BLANK = "?"
# The width for a deed's name in a list on the display. The rest of the row has an owner or a price.
_NAME_IN_ROW_PIXELS = SCREEN_WIDTH * 3 // 4


def report(edition: Edition) -> str:
    parts = (_settings, _fees, _events, _deeds, _blanks, _display_changes, _lookalikes, _cuts)
    sections = [part(edition) for part in parts]
    name = edition.name
    if name in edition_names() and data_of(edition) != data_of(load_edition(name)):
        sections.append(
            [f'On a unit this replaces the built-in "{name}". To have both, change Edition name.']
        )
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _name(edition: Edition, deed: int) -> str:
    return words_of().say(deed_name(edition, deed))


def _settings(edition: Edition) -> list[str]:
    settings = applying_settings(edition)
    width = max(len(setting.label) for setting in settings)
    return [f"{it.label:{width}}  {setting_cell(edition, it)}".rstrip() for it in settings]


def _fees(edition: Edition) -> list[str]:
    lines = []
    for fee in edition.fees:
        amounts = (fee.amount, fee.percent, fee.per_house, fee.per_hotel)
        units = ("", "% of worth", " a house", " a hotel")
        parts = (f"{amount}{unit}" for amount, unit in zip(amounts, units, strict=True) if amount)
        lines.append(f"  {fee.name}: {', '.join(parts)}")
    return [f"Fees: {len(lines)}", *lines] if lines else []


def _events(edition: Edition) -> list[str]:
    lines = [f"  {it.name}: {it.effect} {it.number or ''}".rstrip() for it in edition.events]
    return [f"Event cards: {len(lines)}", *lines] if lines else []


def _deeds(edition: Edition) -> list[str]:
    if not edition.deeds:
        return ["No deeds."]
    columns = figure_columns(edition)
    rents = [column for column in columns if column.startswith("Rent")]
    costs = [column for column in columns if column not in rents]
    rows: list[list[object]] = [["No.", NAME, SET, KIND, *costs, "Rents"]]
    for deed in edition.deeds:
        figures = {name: str(value or _BLANK) for name, value in figures_of(edition, deed).items()}
        row = [deed, _name(edition, deed), edition.set_name(deed), KIND_NAMES[edition.kind(deed)]]
        row += [figures.get(column, "") for column in costs]
        row.append(" / ".join(figures[column] for column in rents if column in figures))
        rows.append(row)
    return [
        f"Deeds: {len(edition.deeds)}",
        *text_table(rows),
        "Rents go from level 1 up."
        if edition.family == RENT_LEVELS
        else "Rents: a street's go from bare up by buildings, the others' by how many of the set"
        " are owned.",
    ]


def _blanks(edition: Edition) -> list[str]:
    lines = []
    count = 0
    for deed in edition.deeds:
        blanks = [column for column, figure in figures_of(edition, deed).items() if not figure]
        count += len(blanks)
        if not edition.deed_name(deed):
            blanks.insert(0, NAME)
        if blanks:
            lines.append(f"  {deed:2} {_name(edition, deed)}: {', '.join(blanks)}")
    if not lines:
        return ["Blanks: none."]
    return [f"Blank figures: {count}. The unit asks for each when it first needs it.", *lines]


def _display_changes(edition: Edition) -> list[str]:
    on_unit = Edition(data_of(edition, shown))
    others = [edition.title or edition.name, *edition.sides, *edition.set_names]
    others += [fee.name for fee in edition.fees] + [event.name for event in edition.events]
    names = [(name, shown(name)) for name in others]
    names += [(edition.deed_name(deed), _name(on_unit, deed)) for deed in edition.deeds]
    changes = [
        f'  "{name}" will be shown as "{seen}"' for name, seen in names if name not in ("", seen)
    ]
    heading = f"The display lacks some of these letters, or the room for more than {LONGEST_NAME}:"
    return [heading, *changes] if changes else []


def _lookalikes(edition: Edition) -> list[str]:
    on_unit, font = Edition(data_of(edition, shown)), Font()
    groups: dict[bytes, list[int]] = {}
    for deed in edition.deeds:
        groups.setdefault(font.strip(_name(on_unit, deed))[:_NAME_IN_ROW_PIXELS], []).append(deed)
    lines = []
    for deeds in (deeds for deeds in groups.values() if len(deeds) > 1):
        names = " and ".join(f'{deed} "{_name(edition, deed)}"' for deed in deeds)
        always = len({_name(on_unit, deed) for deed in deeds}) < len(deeds)
        lines.append(f"  {names}" + ("" if always else ", where a list cuts them short"))
    return ["These deeds would look the same on the display:", *lines] if lines else []


def _cuts(edition: Edition) -> list[str]:
    names = (edition.title or edition.name, *(deed.name for deed in edition.table))
    lines = [f'  "{name[:LONGEST_TYPED]}"' for name in names if len(name) > LONGEST_TYPED]
    heading = f"Statements and the page cut a name at the limit of {LONGEST_TYPED} letters:"
    return [heading, *lines] if lines else []

"""Reads the rows of an edition file that hold fees and event cards."""

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules.edition import MAX_AMOUNT, Edition
from picoteller.rules.pack_edition_rows import Event, Fee
from picoteller_host.editions.fit_names_to_display import shown
from picoteller_host.editions.parse_cells import BadCell, is_blank, whole_number, word
from picoteller_host.editions.read_spreadsheet_table import EditionTable, Row
from picoteller_host.editions.schema import EFFECT, EFFECTS, KIND, NAME, PER_HOTEL, PER_HOUSE, VALUE
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.spelling_hints import hint

_EFFECTS = {word(effect): effect for effect in EFFECTS}


def read_fees(table: EditionTable, rows: list[Row], settings: Edition) -> list[Fee]:
    _check_names(table, rows)
    fees = []
    for row in rows:
        table.check_unused(row, "a fee", VALUE, PER_HOUSE, PER_HOTEL)
        percent = "%" in row[VALUE]
        value = _number(table, row, VALUE, 100 if percent else MAX_AMOUNT, percent)
        house, hotel = (_number(table, row, at, MAX_AMOUNT) for at in (PER_HOUSE, PER_HOTEL))
        _check_blanks(table, row, settings)
        if value == house == hotel == 0:
            cause = f"a fee needs an amount, a percentage of worth, or a figure under {PER_HOUSE}"
            table.fault(row, VALUE, cause)
        elif value == 0 and not (settings.max_buildings or settings.houses):
            table.remark(row, PER_HOUSE, "this edition has no buildings to charge for; not used")
            continue
        amount, share = (0, value) if percent else (value, 0)
        fees.append(Fee(row[NAME], amount, house, hotel, share))
    return fees


def _check_blanks(table: EditionTable, row: Row, settings: Edition) -> None:
    """Reports a fee's amounts that were left unfilled, so that they are not charged as 0."""
    buildings = [PER_HOUSE] if settings.max_buildings or settings.houses else []
    buildings += [PER_HOTEL] if settings.hotels else []
    is_for_buildings = not (is_blank(row[PER_HOUSE]) and is_blank(row[PER_HOTEL]))
    for column in [VALUE] + buildings:
        is_emptied = column != VALUE and is_for_buildings and not row[column]
        if is_emptied or row[column] == "?":
            table.fault(row, column, "a blank is never taken as 0; give the figure, or write 0")


def read_events(table: EditionTable, rows: list[Row], settings: Edition) -> list[Event]:
    _check_names(table, rows)
    if rows and settings.family != RENT_LEVELS:
        table.fault(rows[0], KIND, f'event cards need the Ending "{RENT_LEVELS}"')
    events = []
    for row in rows:
        effect = _EFFECTS.get(word(row[EFFECT]))
        if effect is None:
            cause = f"unknown effect {quoted(row[EFFECT])}; {hint(row[EFFECT], EFFECTS)}"
            table.fault(row, EFFECT, cause)
            continue
        highest = EFFECTS[effect]
        used = (EFFECT, VALUE) if highest else (EFFECT,)
        table.check_unused(row, "this event", *used)
        number = _number(table, row, VALUE, highest) if highest else 0
        if highest and not number:
            table.fault(row, VALUE, f'"{effect}" needs a number, from 1 to {highest:,}')
        events.append(Event(row[NAME], effect, number))
    return events


def _check_names(table: EditionTable, rows: list[Row]) -> None:
    table.check_names_differ(rows)
    for row in rows:
        if is_blank(row[NAME]) or not shown(row[NAME]):
            table.fault(row, NAME, "this needs a name in letters that the display can draw")


def _number(table: EditionTable, row: Row, column: str, highest: int, percent: bool = False) -> int:
    try:
        return 0 if is_blank(row[column]) else whole_number(row[column], 0, highest, percent)
    except BadCell as cause:
        table.fault(row, column, str(cause))
        return -1

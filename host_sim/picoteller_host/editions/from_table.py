"""Turns a spreadsheet's table into an `Edition`, or reports all of its faults in one error.

The `edition check` command uses it, and so does the web page's editor, which runs on MicroPython.
So this module and all that it imports must work there too, and must never touch a file.
"""

from picoteller.rules.edition import DICE, MAX_DEEDS, STATION, STREET, Edition, edition_key
from picoteller.typing_shim import Callable, Mapping
from picoteller_host.editions.based_on import DEED, RowsByKind, laid_over
from picoteller_host.editions.fit_names_to_display import capitalised, is_in_one_case, sentence_case
from picoteller_host.editions.parse_cells import is_blank, word
from picoteller_host.editions.read_deed_rows import read_deeds
from picoteller_host.editions.read_fee_and_event_rows import read_events, read_fees
from picoteller_host.editions.read_setting_rows import BY_LABEL, read_settings
from picoteller_host.editions.read_spreadsheet_table import EditionTable, Row
from picoteller_host.editions.schema import (
    BASED_ON,
    EVENT,
    FEE,
    KIND,
    KIND_NAMES,
    MOST_EVENTS,
    MOST_FEES,
    NAME,
    SETTING,
    SETTINGS,
    VALUE,
)
from picoteller_host.editions.unit_format import data_of, rows_of
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.spelling_hints import hint
from picoteller_host.userfiles.unicode import lower

KINDS = {name: kind for kind, name in KIND_NAMES.items()} | {
    "property": STREET,
    "location": STREET,
    "railroad": STATION,
    "utility": DICE,
    "facility": DICE,
}
MOST_ROWS = {SETTING: 4 * len(SETTINGS), FEE: MOST_FEES, EVENT: MOST_EVENTS, DEED: MAX_DEEDS}


def whole_rows(table: EditionTable, read_base: "Callable[[str], Edition]") -> "RowsByKind":
    """Returns the table's rows by kind, including any that it inherits through `Based on`."""
    rows = _sort_rows(table)
    if base := _take_base(table, rows[SETTING], read_base):
        rows = laid_over(table, rows, base)
        _check_counts(table, rows)
    return rows


def checked_edition(
    table: EditionTable, rows: "RowsByKind", built_in: "Mapping[str, str]"
) -> Edition:
    """Builds the Edition, or raises UserError. `built_in` has built-in editions' titles by name."""
    deed_rows = [(row, _kind(table, row)) for row in rows[DEED]]
    kinds = {kind for _, kind in deed_rows if kind is not None}
    values = read_settings(table, rows[SETTING], kinds, built_in)
    settings = Edition(values)
    deeds, set_names = read_deeds(table, deed_rows, settings)
    records = {
        "key": edition_key(lower(settings.name)),  # MicroPython would lower only ASCII letters.
        "set_names": tuple(set_names),
        "deeds": rows_of(deeds),
        "fees": rows_of(read_fees(table, rows[FEE], settings)),
        "events": rows_of(read_events(table, rows[EVENT], settings)),
    }
    table.problems.raise_any()
    edition = Edition(values | records)
    return _with_capitals(edition, built_in) if is_in_one_case(table.all_text()) else edition


def _sort_rows(table: EditionTable) -> "RowsByKind":
    rows: RowsByKind = {sort: [] for sort in MOST_ROWS}
    for row in table.rows():
        kind, name = word(row[KIND]), word(row[NAME])
        is_known = kind in KINDS or kind in MOST_ROWS
        if not is_known and (name in BY_LABEL or name == word(BASED_ON)):
            if kind:
                _report_kind(table, row)
            kind = SETTING
        rows.get(kind, rows[DEED]).append(row)
        _check_counts(table, rows)
    return rows


def _check_counts(table: EditionTable, rows: "RowsByKind") -> None:
    for sort, most in MOST_ROWS.items():
        if len(rows[sort]) > most:
            limit = f"there are {len(BY_LABEL)}" if sort == SETTING else f"the limit is {most}"
            raise UserError(f"{table.path}: row {rows[sort][-1].number}: too many {sort}s; {limit}")


def _kind(table: EditionTable, row: Row) -> int | None:
    kind = word(row[KIND])
    if kind in ("", DEED):
        said = f'"{DEED}" needs a base that has deeds' if kind else "empty"
        table.fault(row, KIND, f"{said}; a deed is one of: {', '.join(KIND_NAMES.values())}")
    elif kind not in KINDS:
        _report_kind(table, row)
    return KINDS.get(kind)


def _report_kind(table: EditionTable, row: Row) -> None:
    known = [SETTING, FEE, EVENT] + list(KIND_NAMES.values())
    table.fault(row, KIND, f"unknown kind {quoted(row[KIND])}; {hint(row[KIND], known)}")


def _take_base(
    table: EditionTable, settings: list[Row], read_base: "Callable[[str], Edition]"
) -> Edition | None:
    """Removes the `Based on` row from `settings`, and reads the edition that it names."""
    found = [row for row in settings if word(row[NAME]) == word(BASED_ON)]
    settings[:] = [row for row in settings if row not in found]
    for row in found[1:]:
        table.fault(row, NAME, f"{BASED_ON} is already set in row {found[0].number}")
    if not found or is_blank(found[0][VALUE]):
        return None
    try:
        return read_base(found[0][VALUE])
    except UserError as error:
        if table.is_base:
            raise  # Only the file that the user opened adds its name and row to the message.
        raise UserError(f"{table.path}: row {found[0].number}: {BASED_ON}: {error}") from None


def _with_capitals(edition: Edition, built_in: "Mapping[str, str]") -> Edition:
    """Capitalises the names of an edition whose file is all in upper case or all in lower case."""

    def mended(name: str) -> str:
        # A name in mixed case was inherited through `Based on`, and is right already.
        return capitalised(name) if is_in_one_case(name) else name

    name = edition.name if edition.name in built_in else mended(edition.name)
    fees = rows_of(edition.fees, sentence_case)
    return Edition(data_of(edition, mended) | {"name": name, "fees": fees})

"""Merges an edition file with its base: the edition that the file names in its `Based on` row."""

from picoteller.rules.edition import Edition
from picoteller.typing_shim import TypeAlias
from picoteller_host.editions.parse_cells import word
from picoteller_host.editions.read_spreadsheet_table import EditionTable, Row
from picoteller_host.editions.schema import (
    EVENT,
    FEE,
    KIND,
    KIND_NAMES,
    NAME,
    NOTES,
    REPLACES,
    SETTING,
    TITLE,
    VALUE,
)
from picoteller_host.editions.to_rows import records, text_cells
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.spelling_hints import closest
from picoteller_host.userfiles.unicode import caseless

RowsByKind: TypeAlias = "dict[str, list[Row]]"  # The keys are SETTING, FEE, EVENT and DEED.

# A deed's Kind is "street", "station" or "dice". A row may say "deed" to keep the base's Kind.
DEED = "deed"
_REMOVED = "none"


def laid_over(table: EditionTable, own: "RowsByKind", base: Edition) -> "RowsByKind":
    """An empty cell in the file's `own` rows keeps the base's value."""
    under: RowsByKind = {SETTING: [], FEE: [], EVENT: [], DEED: []}
    for record in records(base)[1:]:
        cells = text_cells(record)
        under[DEED if cells[KIND] in KIND_NAMES.values() else cells[KIND]].append(Row(0, cells))
    # The base's Title is never inherited.
    given = {word(row[NAME]) for row in own[SETTING] if row[VALUE]} | {word(TITLE)}
    settings = [row for row in under[SETTING] if word(row[NAME]) not in given]
    kept = {word(row[NAME]) for row in settings}
    return {
        SETTING: settings + [row for row in own[SETTING] if word(row[NAME]) not in kept],
        FEE: _named(table, own[FEE], under[FEE]),
        EVENT: _named(table, own[EVENT], under[EVENT]),
        DEED: _deeds(table, own[DEED], under[DEED]),
    }


def _named(table: EditionTable, own: list[Row], under: list[Row]) -> list[Row]:
    """Merges fees or events. A new name adds a row, and the Value "none" removes one."""
    rows = list(under)
    for row in own:
        index = _target(table, row, under)
        if index is not None:
            _replace(table, rows, index, row)
        elif not row[REPLACES]:
            rows.append(row)
    return [row for row in rows if word(row[VALUE]) != _REMOVED]


def _deeds(table: EditionTable, own: list[Row], under: list[Row]) -> list[Row]:
    """Replaces the base's deeds (`under`), matched by the Replaces cell or else by name."""
    if not under:
        return own
    rows = list(under)
    targets = [_target(table, row, under) for row in own]
    is_list = len(own) == len(under) and None in targets and not any(row[REPLACES] for row in own)
    for position, row in enumerate(own):
        index = targets[position]
        if is_list:  # The file lists a whole board with new names, so pair the deeds in order.
            _replace(table, rows, position, row)
        elif index is not None:
            _replace(table, rows, index, row)
        elif not row[REPLACES]:
            table.fault(
                row,
                REPLACES,
                f"give the name or number of the deed that {quoted(row[NAME])} replaces, or list"
                f" all {len(under)} deeds in board order (this file has {len(own)})",
            )
    return rows


def _target(table: EditionTable, row: Row, under: list[Row]) -> int | None:
    wanted = row[REPLACES] or row[NAME]
    for index, other in enumerate(under):
        if row[REPLACES] == str(index + 1) or "" != caseless(wanted) == caseless(other[NAME]):
            return index
    if row[REPLACES]:
        likely = closest(wanted, (other[NAME] for other in under))
        advice = f'did you mean "{likely}"?' if likely else f"give a name, or 1 to {len(under)}"
        table.fault(row, REPLACES, f"the base has no {quoted(wanted)}; {advice}")
    return None


def _replace(table: EditionTable, rows: list[Row], index: int, row: Row) -> None:
    if rows[index].number:
        table.fault(row, REPLACES, f"row {rows[index].number} replaces the same one")
    left_out = (REPLACES, NOTES, KIND) if word(row[KIND]) in ("", DEED) else (REPLACES, NOTES)
    cells = {column: text for column, text in row.cells.items() if column not in left_out}
    rows[index] = Row(row.number, rows[index].cells | cells, row.overlong)

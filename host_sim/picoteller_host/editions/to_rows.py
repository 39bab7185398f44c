"""Turns an edition into the rows of its spreadsheet, which read back as the same edition."""

from picoteller.rules.edition import Edition
from picoteller.typing_shim import TypeAlias
from picoteller_host.editions.schema import (
    COLUMNS,
    EFFECT,
    EVENT,
    FEE,
    FORMAT,
    KIND,
    KIND_NAMES,
    NAME,
    NOTES,
    PER_HOTEL,
    PER_HOUSE,
    SET,
    SETTING,
    VALUE,
    Setting,
    applying_settings,
    figure_columns,
    figures_of,
)

Cell: TypeAlias = "str | int | None"
Record: TypeAlias = "dict[str, Cell]"  # cells by column; None is a blank to fill in

NOT_APPLICABLE = "n/a"  # marks a cell that does not apply, as opposed to one still to fill in


def records(edition: Edition) -> "list[Record]":
    rows: list[Record] = [
        {KIND: SETTING, NAME: it.label, VALUE: setting_cell(edition, it), NOTES: it.note}
        for it in applying_settings(edition)
    ]
    for fee in edition.fees:
        parts: Record = {}
        if fee.percent or fee.amount:
            parts[VALUE] = f"{fee.percent}%" if fee.percent else fee.amount
        if fee.per_house or fee.per_hotel:
            parts |= {PER_HOUSE: fee.per_house, PER_HOTEL: fee.per_hotel}
        rows.append({KIND: FEE, NAME: fee.name} | parts)
    for event in edition.events:
        value: Record = {VALUE: event.number} if event.number else {}
        rows.append({KIND: EVENT, NAME: event.name, EFFECT: event.effect} | value)
    unused: Record = dict.fromkeys(figure_columns(edition), NOT_APPLICABLE)
    for number, deed in enumerate(edition.table, 1):
        figures = figures_of(edition, number)
        rows.append(
            {KIND: KIND_NAMES[deed.kind], NAME: deed.name or None, SET: edition.set_name(number)}
            | unused
            | {column: figure or None for column, figure in figures.items()}
        )
    return rows


def text_cells(record: "Record") -> dict[str, str]:
    return {at: str(cell) for at, cell in record.items() if cell not in (None, NOT_APPLICABLE)}


def grid_of(rows: "list[Record]") -> "list[list[Cell]]":
    columns = [column for column in COLUMNS if any(column in row for row in rows)]
    header: list[Cell] = list(columns)
    return [header] + [[row.get(column) for column in columns] for row in rows]


def sheet_rows(edition: Edition) -> "list[list[Cell]]":
    return grid_of(records(edition))


def setting_cell(edition: Edition, setting: Setting) -> str | int:
    value = FORMAT if setting.key == "format" else getattr(edition, setting.key, 0)
    if setting.words:
        return setting.words[value]
    if setting.key == "sides":
        return " / ".join(edition.sides) or "none"
    if setting.key == "currency":
        return edition.currency or "none"
    return value if isinstance(value, int) else str(value)

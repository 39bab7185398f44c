"""Converts an edition to the form that the page's editor shows, and a form to spreadsheet rows.

A form holds four lists of rows: settings, fees, events and deeds. A row maps columns to text.
Cells that the current settings hide are kept, so that changing a setting back restores them.
"""

from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game
from picoteller.typing_shim import TypeAlias
from picoteller_host.editions.based_on import DEED, RowsByKind
from picoteller_host.editions.from_table import KINDS
from picoteller_host.editions.parse_cells import BadCell, tidy, word
from picoteller_host.editions.read_setting_rows import setting_value
from picoteller_host.editions.schema import (
    EFFECT,
    EFFECTS,
    EVENT,
    FEE,
    FIGURE_COLUMNS,
    KIND,
    KIND_NAMES,
    MOST_IN_SET,
    NAME,
    NOTES,
    PER_HOTEL,
    PER_HOUSE,
    SET,
    SETTING,
    SETTINGS,
    VALUE,
    Value,
    applies,
    figure_places,
    figures_of,
)
from picoteller_host.editions.to_rows import (
    NOT_APPLICABLE,
    Cell,
    Record,
    grid_of,
    records,
    setting_cell,
    text_cells,
)
from picoteller_host.userfiles.unicode import caseless

# The keys are SETTING, FEE, EVENT and DEED.
Form: TypeAlias = "dict[str, list[dict[str, str]]]"

LEARNT = "Learnt "  # Column prefix: "Learnt Price" is a price that players keyed in during a game.
_DECIDE_COLUMNS = ("family", "max_buildings", "houses", "hotels")
_FIRST_ROW = 2  # The header is row 1.


def form_of_edition(game: Game) -> Form:
    """Returns the edition's form, with blank prices and rents filled in from the game."""
    edition = game.edition
    form: Form = {SETTING: [], FEE: [], EVENT: [], DEED: []}
    for record in records(edition):
        row = text_cells(record)
        form.get(row[KIND], form[DEED]).append(row)
    for deed, row in zip(edition.deeds, form[DEED]):
        places = figure_places(edition.kind(deed), len(edition.set_of(deed)), edition)
        for column, printed in figures_of(edition, deed).items():
            if not printed and (learnt := game.figure(deed, places[column])):
                row[column] = row[LEARNT + column] = str(learnt)
    return _with_every_setting(form)


def form_of_rows(rows: RowsByKind) -> Form:
    """Returns a form with the unparsed rows of a file that has errors, for the user to correct."""
    form = {sort: [row.cells for row in rows[sort]] for sort in rows}
    for row in form[DEED]:
        if word(row.get(KIND, "")) in KINDS:
            row[KIND] = KIND_NAMES[KINDS[word(row[KIND])]]
    return _with_every_setting(form)


def _with_every_setting(form: Form) -> Form:
    typed, defaults = _typed_settings(form), Edition({})
    form[SETTING] = []
    for setting in SETTINGS:
        default = str(setting_cell(defaults, setting)) if setting.optional else ""
        text = typed.get(word(setting.label), default)
        form[SETTING].append({NAME: setting.label, VALUE: text})
    return form


def _typed_settings(form: Form) -> dict[str, str]:
    return {word(row.get(NAME, "")): row.get(VALUE, "") for row in form[SETTING]}


class Sheet:
    """A form as a spreadsheet, with only the cells that apply under the form's settings."""

    def __init__(self, form: Form) -> None:
        self.form = form
        self._typed = _typed_settings(form)
        self.deciding = self._deciding_settings()
        self.terms = Edition(self.deciding)
        self.kinds = [KINDS.get(word(row.get(KIND, ""))) for row in form[DEED]]
        self.sets = [caseless(tidy(row.get(SET, ""))) for row in form[DEED]]
        kinds = {kind for kind in self.kinds if kind is not None}
        self.settings = [it for it in SETTINGS if applies(it, kinds, self.terms.family)]
        # For each deed, maps a column such as "Price" to its index in the deed's tuple of amounts.
        self.figures = [
            figure_places(kind or 0, self.sets.count(name), self.terms)
            for kind, name in zip(self.kinds, self.sets)
        ]

    def grid(self) -> list[list[Cell]]:
        """Returns the spreadsheet's rows, in the order in which `edition export` writes them."""
        rows: list[Record] = [
            {KIND: SETTING, NAME: it.label, VALUE: self._typed.get(word(it.label)), NOTES: it.note}
            for it in self.settings
        ]
        for row in self.form[FEE]:
            rows.append(_filled(row, FEE, (NAME, VALUE, PER_HOUSE, PER_HOTEL)))
        for row in self.form[EVENT]:
            takes_number = EFFECTS.get(row.get(EFFECT, ""), 1)
            columns = (NAME, EFFECT, VALUE) if takes_number else (NAME, EFFECT)
            rows.append(_filled(row, EVENT, columns))
        used = [column for column in FIGURE_COLUMNS if any(column in it for it in self.figures)]
        for row, applying in zip(self.form[DEED], self.figures):
            deed: Record = {column: row.get(column) for column in (KIND, NAME, SET)}
            for column in used:
                deed[column] = row.get(column) if column in applying else NOT_APPLICABLE
            rows.append(deed)
        return grid_of(rows)

    def cell_id(self, row_number: int, column: str) -> str:
        """Returns the page's id for a cell of the grid: "setting/Salary" or "deed/0/Price"."""
        ids = [f"{SETTING}/{setting.label}" for setting in self.settings]
        for sort in (FEE, EVENT, DEED):
            ids += [f"{sort}/{index}/{column}" for index in range(len(self.form[sort]))]
        return ids[row_number - _FIRST_ROW]

    def _deciding_settings(self) -> dict[str, Value]:
        """Returns the settings that decide which columns apply, skipping any invalid value."""
        values: dict[str, Value] = {"max_buildings": MOST_IN_SET - 1}
        for setting in SETTINGS:
            if setting.key in _DECIDE_COLUMNS:
                text = tidy(self._typed.get(word(setting.label), ""))
                try:
                    values[setting.key] = setting_value(setting, text, ())
                except BadCell:
                    continue
        return values


def _filled(row: dict[str, str], kind: str, columns: tuple[str, ...]) -> Record:
    record: Record = {column: row[column] for column in columns if row.get(column)}
    record[KIND] = kind
    return record

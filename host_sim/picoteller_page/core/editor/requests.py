"""Answers the edition editor's JSON requests. A request's "ask" key names a method of `Editor`."""

import json

from picoteller.ledger.state_fields import EDITION
from picoteller.paths import BUILT_IN_EDITIONS, OWN_EDITIONS
from picoteller.ports import Files
from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game
from picoteller.store.disk import read_file
from picoteller_host.editions.find_header_rows import SEPARATORS
from picoteller_host.editions.fit_names_to_display import shown
from picoteller_host.editions.from_table import checked_edition, whole_rows
from picoteller_host.editions.read_spreadsheet_table import EditionTable
from picoteller_host.editions.schema import figures_of
from picoteller_host.editions.unit_format import data_of, stored_edition
from picoteller_host.errors import UserError
from picoteller_host.saves.edition_with_original_names import as_typed
from picoteller_host.saves.plan_edition_writes import edition_writes, parsed_edition
from picoteller_host.saves.save_file import to_base64
from picoteller_host.userfiles.csv_text import csv_bytes, csv_rows
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.unicode import lower
from picoteller_page.core.edition_list import Listed
from picoteller_page.core.editor.form import Form, Sheet, form_of_edition, form_of_rows
from picoteller_page.core.editor.layout import Say, layout_of

_FORM_NAME = "the form"  # Error messages show this in place of a file's name.


def _table_of_csv(name: str, text: str) -> EditionTable:
    return EditionTable(name, (csv_rows(text, separator) for separator in SEPARATORS), [])


def files_to_store(edition: Edition, files: Files) -> list[tuple[str, bytes]]:
    """The caller must write each file atomically, in this order, and then restart the unit."""
    # Reset the revision and the slots (the deeds' storage ids): `edition_writes` sets them.
    data = data_of(edition) | {"revision": 0, "slots": ()}
    return edition_writes(files, stored_edition(Edition(data)))


class Editor:
    """Answers requests without writing any file."""

    def __init__(self, files: Files, editions: list[Listed], game: Game, say: Say) -> None:
        self._files = files
        self._editions = editions
        self._game = game
        self._say = say
        self._built_in: dict[str, Edition] = {}
        for listed in editions:
            content = read_file(files, f"{BUILT_IN_EDITIONS}/{listed.key}.json")
            if edition := parsed_edition(content):
                self._built_in[edition.name] = edition
        self._titles = {name: edition.title for name, edition in self._built_in.items()}

    def answer(self, request: bytes) -> str:
        arguments = json.loads(request)
        try:
            return json.dumps(getattr(self, arguments.pop("ask"))(**arguments))
        except UserError as error:
            return json.dumps({"refusal": str(error)})

    def writes(self, request: bytes) -> list[tuple[str, bytes]]:
        """Returns the files to write to save the request's `form`, or [] if it is invalid."""
        try:
            edition = self._checked(Sheet(json.loads(request)["form"]))[0]
        except UserError:  # The form has too many rows.
            return []
        return files_to_store(edition, self._files) if edition else []

    def editions(self) -> list[dict[str, object]]:
        return [self._described(listed) for listed in self._editions]

    def open(self, name: str, original: bool = False) -> dict[str, object]:
        """Returns an edition's form. With `original`, any edits to a built-in are ignored."""
        if original and name in self._built_in:
            return {"form": form_of_edition(Game({}, self._built_in[name]))}
        return {"form": form_of_edition(Game(self._game.fields, self._edition(name)))}

    def read(self, name: str, text: str) -> dict[str, object]:
        """Turns CSV text into a form. Raises UserError for a fault that the form cannot show."""
        table = _table_of_csv(name, text)
        rows = whole_rows(table, self._base)
        try:
            form = form_of_edition(Game({}, checked_edition(table, rows, self._titles)))
        except UserError:
            form = form_of_rows(rows)
            if len(self._checked(Sheet(form))[1].faulty_cells) < len(table.problems.lines()):
                raise
        return {"form": form, "remarks": table.remarks.lines()}

    def check(self, form: Form) -> dict[str, object]:
        """Returns the form's layout, and its errors (`faults`) and warnings (`remarks`) by cell."""
        sheet = Sheet(form)
        edition, table = self._checked(sheet)
        replaced = [it for it in self._editions if edition and it.key == edition.key]
        return {
            "layout": layout_of(sheet, self._say),
            "faults": [(sheet.cell_id(row, at), cause) for row, at, cause in table.faulty_cells],
            "remarks": [(sheet.cell_id(row, at), text) for row, at, text in table.odd_cells],
            "name": shown(edition.name) if edition else None,
            "replaces": self._say(replaced[0].title) if replaced else None,
        }

    def csv(self, form: Form) -> dict[str, object]:
        """Returns the form as CSV in base64, even with faults, so unfinished work can be kept."""
        return {"file": to_base64(csv_bytes(Sheet(form).grid()))}

    def stored(self, name: str, text: str) -> dict[str, object]:
        """Converts a CSV file to the unit's edition format, in base64. Faults raise UserError."""
        table = _table_of_csv(name, text)
        edition = checked_edition(table, whole_rows(table, self._base), self._titles)
        return {"stored": to_base64(stored_edition(edition))}

    def _described(self, listed: Listed) -> dict[str, object]:
        game = Game(self._game.fields, Edition(listed.data))
        edition, played = game.edition, self._game.get(EDITION)
        is_own = read_file(self._files, f"{OWN_EDITIONS}/{listed.key}.json") is not None
        is_played = edition.key == self._game.edition.key
        return {
            "name": listed.name,
            "title": self._say(listed.title),
            "is_own": is_own,
            "has_original": is_own and listed.name in self._built_in,
            "has_blanks": any(0 in figures_of(edition, deed).values() for deed in edition.deeds),
            # is_played: the current game uses the newest version of this edition.
            # was_played: the current game uses an older version, from before an edit.
            "is_played": is_played and played in (0, edition.newest),
            "was_played": is_played and played not in (0, edition.newest),
        }

    def _edition(self, name: str) -> Edition:
        for listed in self._editions:
            if lower(listed.name) == lower(name):
                return as_typed(listed.data)
        raise UserError(f"there is no edition called {quoted(name)} here")

    def _base(self, name: str) -> Edition:
        if lower(name) in self._built_in:
            return self._built_in[lower(name)]
        raise UserError(
            f"{quoted(name)} is not a built-in edition, and the page cannot reach other files."
            " Make one whole file with `picoteller edition export`, and open that"
        )

    def _checked(self, sheet: Sheet) -> tuple[Edition | None, EditionTable]:
        grid = [[str(cell or "") for cell in row] for row in sheet.grid()]
        table = EditionTable(_FORM_NAME, [grid], [])
        rows = whole_rows(table, self._base)
        try:
            return checked_edition(table, rows, self._titles), table
        except UserError:
            return None, table

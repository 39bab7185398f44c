"""Reads the setting rows of an edition file, and checks them singly and against each other."""

from picoteller.rules.edition import Edition, edition_key
from picoteller.typing_shim import Collection, Mapping
from picoteller_host.editions.fit_names_to_display import shown
from picoteller_host.editions.parse_cells import BadCell, is_blank, whole_number, word
from picoteller_host.editions.read_spreadsheet_table import EditionTable, Row
from picoteller_host.editions.schema import (
    FORMAT,
    LONGEST_CURRENCY,
    MOST_SIDES,
    NAME,
    SETTINGS,
    VALUE,
    YES_NO,
    Setting,
    Value,
    applies,
)
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.spelling_hints import hint
from picoteller_host.userfiles.unicode import lower

BY_LABEL = {word(setting.label): setting for setting in SETTINGS}

_OTHER_YES_NO: "dict[str, Value]" = {
    "true": True,
    "y": True,
    "1": True,
    "false": False,
    "n": False,
    "0": False,
}


def read_settings(
    table: EditionTable, rows: list[Row], kinds: set[int], built_in: "Mapping[str, str]"
) -> "dict[str, Value]":
    """Returns the valid settings by key. `kinds` has the kinds of deed in the edition."""
    given = _by_key(table, rows)
    values: dict[str, Value] = {}
    for setting in SETTINGS:
        row = given.get(setting.key)
        if not applies(setting, kinds, values.get("family", "")):
            continue
        if setting.optional and (not row or is_blank(row[VALUE])):
            continue
        if row is None:
            table.problems.add(setting.label, "this setting is missing; add a row for it")
            continue
        try:
            values[setting.key] = setting_value(setting, row[VALUE], built_in)
        except BadCell as cause:
            table.fault(row, VALUE, f"{setting.label}: {cause}")
    if (found := values.pop("format", FORMAT)) not in range(1, FORMAT + 1):
        raise UserError(
            f"{table.path}: row {given['format'].number}: this file has format {found}"
            f" and this picoteller reads up to {FORMAT}; install a newer picoteller"
        )
    _check_together(table, given, Edition(values))
    values["title"] = _title(table, given, Edition(values), built_in)
    return values


def _by_key(table: EditionTable, rows: list[Row]) -> dict[str, Row]:
    given: dict[str, Row] = {}
    for row in rows:
        setting = BY_LABEL.get(word(row[NAME]))
        if setting is None:
            labels = (known.label for known in SETTINGS)
            table.fault(
                row, NAME, f"unknown setting {quoted(row[NAME])}; {hint(row[NAME], labels)}"
            )
        elif (first := given.setdefault(setting.key, row)) is not row:
            table.fault(row, NAME, f"{setting.label} is already set in row {first.number}")
        table.check_unused(row, "a setting", VALUE)
    return given


def setting_value(setting: Setting, text: str, built_in: "Collection[str]") -> "Value":
    if is_blank(text):
        raise BadCell("this needs a value")
    if setting.key == "name":
        return edition_name(text, built_in)
    if setting.key == "title":
        return _showable(text)
    if setting.key == "currency":
        return _currency(text)
    if setting.key == "sides":
        return _sides(text)
    if setting.words is None:
        percent = setting.key.endswith("percent")
        return whole_number(text, setting.lowest, setting.highest, percent)
    meanings = {word(spelling): meaning for meaning, spelling in setting.words.items()}
    if setting.words is YES_NO:
        meanings |= _OTHER_YES_NO
    if word(text) not in meanings:
        raise BadCell(f"{quoted(text)} is neither {' nor '.join(setting.words.values())}")
    return meanings[word(text)]


def edition_name(text: str, built_in: "Collection[str]") -> str:
    typed, on_display = lower(text), lower(shown(text))
    for name in built_in:
        if typed == name:
            return name
        if edition_key(typed) == edition_key(name) or on_display == name:
            raise BadCell(f'the unit would mix {quoted(text)} up with "{name}"; change it')
    return _showable(text)


def _title(
    table: EditionTable, given: dict[str, Row], edition: Edition, built_in: "Mapping[str, str]"
) -> str:
    typed = lower(edition.title)
    if edition.name in built_in and typed in ("", lower(built_in[edition.name])):
        return built_in[edition.name]
    for name, title in built_in.items():
        if typed and edition.name and typed == lower(title):
            said = f'this is the title of the built-in "{name}", so the edition shows its own name'
            table.remark(given["title"], VALUE, said)
            return ""
    return edition.title


def _currency(text: str) -> str:
    if word(text) in ("none", "no"):
        return ""
    if len(text) > LONGEST_CURRENCY or any(char.isdigit() for char in text):
        raise BadCell(
            f"{quoted(text)} is not a currency sign; give up to {LONGEST_CURRENCY} characters"
            " with no digit, such as $ or kr"
        )
    return text


def _sides(text: str) -> tuple[str, ...]:
    if word(text) in ("none", "no"):
        return ()
    sides = [side.strip() for side in text.replace(",", "/").replace(";", "/").split("/")]
    sides = [side for side in sides if side]
    if not 2 <= len(sides) <= MOST_SIDES:
        raise BadCell(f"give 2 to {MOST_SIDES} names with / between them, or none")
    if len({lower(shown(_showable(side))) for side in sides}) < len(sides):
        raise BadCell("two sides have the same name")
    return tuple(sides)


def _showable(name: str) -> str:
    if not shown(name):
        raise BadCell(
            f"the display cannot draw {quoted(name)}; use Latin or Cyrillic letters, or digits"
        )
    return name


def _check_together(table: EditionTable, given: dict[str, Row], edition: Edition) -> None:
    lowest, highest = edition.lowest_roll, edition.highest_roll
    if lowest and highest and lowest > highest:
        table.fault(given["highest_roll"], VALUE, f"Highest roll: less than the lowest, {lowest}")
    if edition.hotels and edition.max_buildings == 1:
        table.fault(
            given["hotels"], VALUE, "Hotels: must be 0 with one building per deed; use Houses"
        )

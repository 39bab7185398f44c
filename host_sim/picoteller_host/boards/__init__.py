"""Reads a board file (TOML that lists a unit's parts and their pins) into a checked `Board`."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from picoteller.board.description import BOARD_VERSION, Board
from picoteller_host.built_in_files import built_in_boards, find
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_host.userfiles.reading import read_text
from picoteller_host.userfiles.spelling_hints import hint

FORMAT = 1
DEFAULT_BOARD = "pico-oled"
CHIPS = ("pico", "pico-w", "pico2", "pico2-w")

_LIMIT_BYTES = 100_000
_LONGEST_LINE = 1000  # This also limits the depth of tables and the length of numbers.
_LONGEST_NAME = 40
# Our wording for pydantic's errors, keyed by a regular expression for the error's type.
_CAUSES = {
    "missing|union_tag_not_found": "missing",
    "literal_error|union_tag_invalid": "{value} is not one of: {options}",
    "model_.*": "must be a table: a line [{place}] with its fields below it",
    "bool_.*": "{value} is not true or false",
    "list_type|too_short|too_long": "must list 4 pins, such as [2, 3, 4, 5]",
}


def board_names() -> list[str]:
    return list(built_in_boards())


def load_board(name_or_path: str | Path, chip: str | None = None) -> Board:
    """Loads a built-in board or a board file, or raises one UserError that lists its faults."""
    if chip is not None and chip.lower() not in CHIPS:
        raise UserError(f"unknown chip {quoted(chip)}; {hint(chip, CHIPS)}")
    path = find("board", name_or_path, built_in_boards())
    problems = Problems(str(path))
    file = _parse(path, problems)
    if (version := file.get("format", FORMAT)) != FORMAT:
        raise UserError(
            f"{path}: format: this picoteller reads format {FORMAT}, not {quoted(version)}"
        )
    name = _name(file, path, problems)
    board = _validated(file, problems)
    problems.raise_any()
    chosen = {"version": BOARD_VERSION, "name": name, "chip": (chip or board["chip"]).lower()}
    return Board(board | chosen)


def _validated(file: dict[str, Any], problems: Problems) -> dict[str, Any]:
    # pydantic is slow to import, and many commands read no board.
    from pydantic import ValidationError

    from picoteller_host.boards.pin_checks import Reading
    from picoteller_host.boards.wiring_schema import BoardFile

    try:
        return BoardFile.model_validate(file, context=Reading(file, problems, {})).stored()
    except ValidationError as error:
        for fault in error.errors():
            problems.add(*_place_and_cause(fault))
        return {}


def _place_and_cause(fault: Mapping[str, Any]) -> tuple[str, str]:
    names = [name for name in fault["loc"] if isinstance(name, str)]
    place = ".".join(names[:1] + names[1:][-1:])  # display.ssd1306.sda becomes display.sda.
    value, details = fault["input"], fault.get("ctx", {})
    if fault["type"].startswith("union_tag"):
        place, value = f"{place}.kind", details.get("tag")
    options = details.get("expected") or details.get("expected_tags", "")
    options = options.replace("'", "").replace(" or ", ", ")
    for pattern, cause in _CAUSES.items():
        if re.fullmatch(pattern, fault["type"]):
            return place, cause.format(value=quoted(value), options=options, place=place)
    return place, str(details.get("error", fault["msg"]))


def _normalised(value: Any, place: str, problems: Problems) -> Any:
    """Puts all keys and strings in lower case, except the board's name. "4" and "GP4" become 4."""
    if isinstance(value, dict):
        table = {}
        for key, inner in value.items():
            if key.lower() in table:
                problems.add(place + quoted(key)[1:-1], "given twice")
            table[key.lower()] = _normalised(inner, f"{place}{key.lower()}.", problems)
        return table
    if isinstance(value, list):
        return [_normalised(inner, place, problems) for inner in value]
    if not isinstance(value, str) or place == "name.":
        return value
    number = re.fullmatch(r"(?:gp|gpio)? ?([0-9]{1,4})", word := value.strip().lower())
    return int(number[1]) if number else word


def _parse(path: Path, problems: Problems) -> dict[str, Any]:
    text = read_text(path, _LIMIT_BYTES).replace("\xa0", " ")  # no-break spaces, from web pages
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE:
            raise UserError(f"{path}: line {number} is longer than {_LONGEST_LINE} characters")
    if not text.strip():
        raise UserError(f"{path}: the file is empty")
    try:
        return dict(_normalised(tomllib.loads(text), "", problems))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: not valid TOML: {error}{_line_of(error, text)}") from None
    except RecursionError:
        raise UserError(f"{path}: not a board file: its lists are nested too deeply") from None


def _line_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    """Returns the faulty line, quoted, for the message. tomllib gives only its number."""
    found = re.search(r"\(at line (\d+),", str(error))
    if not found:
        return ""
    line = text.split("\n")[int(found[1]) - 1].partition("#")[0].strip()
    if str(error).startswith("Cannot overwrite"):
        return f": {quoted(line)} sets a field for the second time"
    if str(error).startswith("Invalid value"):
        return f": in {quoted(line)}, write a pin as its number, and a word in straight quotes"
    return f": {quoted(line)}"


def _name(file: dict[str, Any], path: Path, problems: Problems) -> str:
    name = file.get("name")
    if name is None:
        return "".join(char for char in path.stem if char.isprintable())[:_LONGEST_NAME]
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
        problems.add("name", f"must be text in quotes, up to {_LONGEST_NAME} characters")
    return str(name)

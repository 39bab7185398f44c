"""Reads a language file and checks it against en.toml. A missing or faulty text stays English."""

import re
import tomllib
import unicodedata
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from picoteller.render.font import KEY_SYMBOLS, can_draw
from picoteller.text.words import THIN_SPACE
from picoteller_host.errors import UserError
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_host.userfiles.reading import read_text
from picoteller_host.userfiles.spelling_hints import closest

Tables = dict[str, Any]

_ON_THE_DISPLAY = ("name", "unit", "terms")
_MARKS = {"thousands": (",", ".", THIN_SPACE, ""), "decimal": (",", ".")}
_LONGEST_ON_THE_DISPLAY = 120  # letters; far more than a screen holds


class Language(NamedTuple):
    tables: Tables  # with the English file's keys, in its order
    faults: Problems
    missing: list[str]  # the keys that the file lacks, such as unit.menu.sound


def forms_of(message: str | list[str]) -> tuple[str, str]:
    """A message's text for the OLED, and its text for a 7-segment display."""
    return (message, message) if isinstance(message, str) else (message[0], message[1])


def read_language(path: Path, english: Tables | None) -> Language:
    """Pass None as `english` to read en.toml itself."""
    if not re.fullmatch("[a-z]{2}", path.stem):
        raise UserError(f"{path}: a language file is named by two small letters, as de.toml is")
    try:
        own = tomllib.loads(unicodedata.normalize("NFC", read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: this is not TOML: {error}") from None
    language = Language({}, Problems(str(path)), [])
    language.tables.update(_merged(own, english or own, "", language))
    if "name" in language.missing:
        language.faults.add("name", 'it is missing: give the language\'s own, as name = "Deutsch"')
    if len(set(language.tables["numbers"].values())) == 1:
        language.faults.add("numbers", "thousands and decimal need different marks")
    return language


def _merged(own: Tables, english: Tables, prefix: str, language: Language) -> Tables:
    for key in own:
        if key not in english:
            likely = closest(key, english.keys() - own.keys())
            advice = f'; did you mean "{likely}"?' if likely else ""
            language.faults.add(prefix + key, f"en.toml has no such key{advice}")
    merged = dict(english)
    for key, model in english.items():
        place, value = prefix + key, own.get(key)
        if isinstance(model, dict):
            if not isinstance(value, dict | None):
                language.faults.add(place, f"this is a table, which starts with [{place}]")
            merged[key] = _merged(
                value if isinstance(value, dict) else {}, model, place + ".", language
            )
        elif value is None:
            language.missing.append(place)
        elif fault := _fault(place, value, model):
            language.faults.add(place, fault)
        else:
            merged[key] = value
    return merged


def _fault(place: str, value: Any, model: str | list[str]) -> str | None:
    table, _, key = place.partition(".")
    if table == "numbers":
        marks = ", ".join(ascii(mark).replace("'", '"') for mark in _MARKS[key])
        return None if value in _MARKS[key] else f"give one of {marks}"
    is_pair = isinstance(value, list) and list(map(type, value)) == [str, str]
    if not ((is_pair and table == "unit") or (isinstance(value, str) and isinstance(model, str))):
        return 'give ["text", "words|for|7 segments"]' if table == "unit" else "give one text"
    forms = forms_of(value)
    if not forms[0].strip():
        return "it is empty; leave the line out to get the English"
    return _gaps_fault(forms, forms_of(model)) or (
        _letters_fault(forms) if table in _ON_THE_DISPLAY else None
    )


def _gaps_fault(forms: tuple[str, str], model: tuple[str, str]) -> str | None:
    try:
        (text, brief), (due, spare) = map(_gaps, forms), map(_gaps, model)
    except ValueError:
        return "a brace has no partner; a gap looks like {0}"
    if text != due:
        return f"its gaps are {_listed(text)}, but those of the English are {_listed(due)}"
    if unknown := brief - due - spare:
        return f"for 7 segments it has {_listed(unknown)}, which the unit does not fill"
    return None


def _gaps(text: str) -> set[str]:
    """Returns the text's placeholders, such as "{0}". Messages for translators call them gaps."""
    return {
        "{" + name + (f"!{kind}" if kind else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, kind in Formatter().parse(text)
        if name is not None
    }


def _listed(gaps: set[str]) -> str:
    return " ".join(sorted(gaps)) or "none"


def _letters_fault(forms: tuple[str, str]) -> str | None:
    if max(map(len, forms)) > _LONGEST_ON_THE_DISPLAY:
        return f"it is longer than {_LONGEST_ON_THE_DISPLAY} letters"
    for char in dict.fromkeys("".join(forms).replace("\n", "")):
        if not (" " <= char <= "~" or char in KEY_SYMBOLS or can_draw(char)):
            return f"the display's font has no {quoted(char)} (U+{ord(char):04X})"
    return None

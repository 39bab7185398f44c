"""Loads the language files, and packs them into catalogues: the binary form that a unit reads."""

from functools import cache
from io import BytesIO

from picoteller.text.words import ENGLISH, LANGUAGES_FOLDER, Words
from picoteller_host.built_in_files import built_in_languages
from picoteller_host.errors import UserError
from picoteller_host.languages.check_file import Language, Tables, read_language
from picoteller_host.languages.compile_messages import catalogue
from picoteller_host.languages.phrasebook import Phrasebook


@cache
def load_language(code: str) -> Language:
    english = None if code == ENGLISH else language_tables(ENGLISH)
    return read_language(built_in_languages()[code], english)


def language_tables(code: str) -> Tables:
    """Returns a language file's tables, with English in place of missing or faulty texts."""
    return load_language(code).tables


def checked_language(typed: str) -> str:
    """Returns the code of the language with this code or name. Refuses a file with faults."""
    wanted = typed.strip().casefold()
    codes = list(built_in_languages())
    named = (code for code in codes if language_tables(code)["name"].casefold() == wanted)
    code = wanted if wanted in codes else next(named, None)
    if code is None:
        raise UserError(f"no language {typed!r}: there are {', '.join(codes)}")
    load_language(code).faults.raise_any()
    return code


@cache
def language_files(segments: bool = False) -> dict[str, bytes]:
    """Returns the catalogues by their paths on a unit. `segments` is for a 7-segment display."""
    # English has the texts for both kinds of display, because the computer's tools read it too.
    return {
        f"{LANGUAGES_FOLDER}/{code}": _catalogue(code, None if code == ENGLISH else segments)
        for code in built_in_languages()
    }


@cache
def _catalogue(code: str, segments: bool | None) -> bytes:
    return catalogue(language_tables(code), segments)


class Catalogues:
    """A stand-in filesystem that holds only the catalogues, for the firmware's `Words`."""

    def open(self, path: str, mode: str, /) -> BytesIO:
        return BytesIO(_catalogue(path.rpartition("/")[2], None))


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook(list(built_in_languages()), Catalogues(), language_tables)


@cache
def words_of(code: str = ENGLISH, segments: bool = False, short: bool = False) -> Words:
    return Words(Catalogues(), code, segments, short)

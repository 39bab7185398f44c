"""The options that several commands share, so that their help reads the same everywhere."""

import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from picoteller.text.words import ENGLISH
from picoteller_host.boards import DEFAULT_BOARD, board_names
from picoteller_host.built_in_files import built_in_languages
from picoteller_host.editions import DEFAULT_EDITION, edition_names
from picoteller_host.languages import checked_language
from picoteller_tools.uf2.pico_variants import CHIPS

Option = Callable[[Callable[..., Any]], Callable[..., Any]]

HELP_COLUMNS = 53  # the width, in characters, to which an option's help text is wrapped
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
CHIP = click.Choice(list(CHIPS), case_sensitive=False)


# In these functions, `otherwise` is text for --help that says what the command does without the
# option. If it is given, the option defaults to None.
def board_option(purpose: str = "How the unit is wired.", otherwise: str | None = None) -> Option:
    return _name_or_file("board", board_names(), DEFAULT_BOARD, purpose, otherwise)


def edition_option(purpose: str, otherwise: str | None = None) -> Option:
    option = _name_or_file("edition", edition_names(), DEFAULT_EDITION, purpose, otherwise)
    return lambda command: option(encoding_option()(command))


def language_option(purpose: str, otherwise: str | None = None) -> Option:
    codes = ", ".join(built_in_languages())
    return click.option(
        "--language",
        default=None if otherwise else ENGLISH,
        metavar="CODE",
        type=checked_language,
        help=f"{purpose} One of {codes}.  [default: {otherwise or ENGLISH}]",
    )


def encoding_option() -> Option:
    """Applies to all the user's CSV files, even one that a test script names."""
    return click.option(
        "--encoding",
        metavar="NAME",
        expose_value=False,
        callback=_state_encoding,
        help="For a .csv file that is not UTF-8, such as windows-1252.",
    )


def _state_encoding(context: click.Context, _: click.Parameter, name: str | None) -> None:
    try:
        b"a".decode("ascii" if name is None else name, "replace")
    except (LookupError, ValueError):
        raise click.BadParameter(
            f"no encoding {name!r}; try windows-1250, windows-1251 or windows-1252"
        ) from None
    context.meta["encoding"] = name


def port_option(otherwise: str | None = "the one Pico found") -> Option:
    return click.option(
        "--port",
        metavar="PORT",
        help="The unit's serial port, such as /dev/ttyACM0 or COM5."
        + (f"  [default: {otherwise}]" if otherwise else ""),
    )


def saved_game_option(purpose: str) -> Option:
    return click.option(
        "--state", metavar="DIR|FILE", type=click.Path(path_type=Path), help=purpose
    )


def untested_option() -> Option:
    return click.option(
        "--untested-micropython",
        "allow_untested",
        is_flag=True,
        help="Accept a version of MicroPython on which a large game may run out of memory.",
    )


def output_option(what: str, kind: click.Path = FILE, required: bool = True) -> Option:
    return click.option("-o", "--output", required=required, type=kind, help=what)


def _name_or_file(
    what: str, names: list[str], default: str, purpose: str, otherwise: str | None
) -> Option:
    text = f"{purpose} One of {', '.join(names)}, or your own {what} file."
    # Wrap the text here, since click would break a name at its hyphen.
    lines = textwrap.wrap(text, HELP_COLUMNS, break_on_hyphens=False)
    return click.option(
        f"--{what}",
        default=None if otherwise else default,
        metavar="NAME|FILE",
        help="\n".join(["\b", *lines, f"[default: {otherwise or default}]"]),
    )

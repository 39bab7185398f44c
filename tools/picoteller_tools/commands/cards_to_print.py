"""`picoteller cards`: makes a PDF of card faces and labels to print."""

from pathlib import Path

import click

from picoteller.ledger.state_fields import MAX_PLAYERS
from picoteller.text.names import picture_name
from picoteller.text.player_names_and_pictures import LONGEST_NAME, name_of, picture_of
from picoteller.text.words import ENGLISH
from picoteller_host.editions import load_edition
from picoteller_host.errors import UserError
from picoteller_host.languages import words_of
from picoteller_host.userfiles.guard_against_overwriting import write_output
from picoteller_host.userfiles.writing import checked_suffix
from picoteller_tools.options import (
    edition_option,
    language_option,
    output_option,
    saved_game_option,
)

_NUMBERS = range(1, MAX_PLAYERS + 1)


@click.command()
@edition_option("The game to print for.")
@language_option("The language to print in.")
@click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of paper in your printer.",
)
@click.option(
    "--name",
    "names",
    metavar="PICTURE=NAME",
    multiple=True,
    help="Print a name on the card with that picture, as in rocket=Mia. Repeat it for each player.",
)
@saved_game_option(
    "Print the names that the players have in this backup, state folder or saved game."
)
@output_option("The .pdf file to write.")
def command(
    edition: str,
    language: str,
    paper: str,
    names: tuple[str, ...],
    state: Path | None,
    output: Path,
) -> None:
    """Make a PDF of bank cards and labels to cut out.

    The PDF has eight card faces at bank-card size (ID-1), labels for the unit's keys, and a label
    for each deed's NFC sticker if the edition has deeds. The last page is a quick guide to playing.
    """
    checked_suffix(output, (".pdf",))
    game = load_edition(edition)
    from picoteller_tools.cards.build_pdf import cards_pdf  # needs an optional package

    by_picture = (_saved_names(state) if state else {}) | dict(
        _typed_name(each, language) for each in names
    )
    write_output(output, cards_pdf(game, paper, language, by_picture))
    click.echo(f"Wrote {output}. Print it at 100% (actual size).")


def _saved_names(source: Path) -> dict[int, str]:
    from picoteller_host.saves.backups import read_backup
    from picoteller_host.unit.setup_files import built_in_edition_files
    from picoteller_tools.statement_from_saves import read_statement

    fields = read_statement(built_in_edition_files() | read_backup(source)).game.fields
    return {picture_of(fields, player): name_of(fields, player) for player in _NUMBERS}


def _typed_name(typed: str, language: str) -> tuple[int, str]:
    pictures = {
        words_of(code).say(picture_name(picture)).casefold(): picture
        for code in (language, ENGLISH)
        for picture in _NUMBERS
    }
    picture, _, name = (part.strip() for part in typed.partition("="))
    if picture.casefold() not in pictures or not name:
        raise UserError(f"--name {typed}: write PICTURE=NAME, with one of {', '.join(pictures)}")
    if len(name) > LONGEST_NAME:
        raise UserError(f"--name {typed}: a name has at most {LONGEST_NAME} letters")
    return pictures[picture.casefold()], name

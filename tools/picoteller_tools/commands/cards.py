"""`picoteller cards`: card faces and labels to print."""

from pathlib import Path

import click

from picoteller_config.editions import edition_names
from picoteller_config.editions.reader import read_sheet
from picoteller_config.output import kind_of, write_file


@click.command()
@click.option(
    "--edition",
    default="junior",
    show_default=True,
    help=f"{', '.join(edition_names())}, or the path of an edition file.",
)
@click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of paper in your printer.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .pdf file to write.",
)
def command(edition: str, paper: str, output: Path) -> None:
    """Make a PDF of bank cards and labels to cut out.

    It has eight card faces at bank-card size (ID-1), labels for the keys, and a label for each
    deed's NFC sticker if the edition has deeds.
    """
    kind_of(output, (".pdf",))
    sheet, _ = read_sheet(edition)
    from picoteller_tools.cards.document import cards_pdf  # needs an extra

    write_file(output, cards_pdf(sheet, paper))
    click.echo(f"Wrote {output}. Print it at 100% (actual size).")

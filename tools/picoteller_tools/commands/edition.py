"""`picoteller edition`: exports, imports and checks editions (a game's settings and deeds)."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from picoteller.rules.edition import MAX_AMOUNT
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.editions.parse_cells import BadCell, tidy, whole_number
from picoteller_host.editions.reader import read_edition
from picoteller_host.editions.to_rows import Record, records
from picoteller_host.userfiles.shell_quoting import shell_word
from picoteller_tools.edition.check_report import report
from picoteller_tools.edition.export import export, names_of
from picoteller_tools.options import FILE, encoding_option, output_option


@click.group(epilog=f"Built-in editions: {', '.join(edition_names())}.")
def command() -> None:
    """Make your own edition in a spreadsheet, and check it.

    \b
      picoteller edition export classic -o mine.xlsx
      (rename the deeds or fill in the blanks, and save)
      picoteller edition check mine.xlsx
      picoteller sim --edition mine.xlsx

    To start from a table of deeds in some other layout, use `import` in place of `export`.
    """


_OUTPUT = output_option("The file to write: .xlsx, or .csv with commas in UTF-8.")


@command.command("export", epilog=command.epilog)
@click.argument("name")
@_OUTPUT
@click.option("--names-only", is_flag=True, help="Write a file that only renames NAME's deeds.")
@encoding_option()
def export_command(name: str, output: Path, names_only: bool) -> None:
    """Write an edition as a spreadsheet to edit.

    NAME is a built-in edition, or an edition file to convert. If the output file already exists
    and you have edited it, your version is kept beside the new one, as a .bak file.
    """
    edition = load_edition(name)
    _write(names_of(edition, name, output) if names_only else records(edition), output)


def _amount(typed: str) -> int:
    try:
        return whole_number(tidy(typed), 1, MAX_AMOUNT)
    except BadCell as cause:
        raise click.BadParameter(str(cause)) from None


def _amounts(typed: str) -> list[int]:
    return [_amount(part) for part in typed.split("/") if typed]


@command.command("import", epilog=command.epilog)
@click.argument("file", type=FILE)
@_OUTPUT
@click.option(
    "--base",
    default="classic",
    show_default=True,
    metavar="NAME|FILE",
    help="The edition that gives the settings, and the figures that the table lacks.",
)
@click.option("--name", help="What the unit's menu calls it.  [default: the output's name]")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="OURS=THEIRS",
    help="Which column holds what, by its heading or letter: Price=Kosten, Name=B, Set=none.",
)
@click.option(
    "--ignore-column",
    "ignored_columns",
    multiple=True,
    metavar="THEIRS",
    help="A column that holds nothing that the edition needs, by its heading or letter.",
)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="WORD=KIND",
    help="What the rows with this kind, set or name are: street, station, dice or skip.",
)
@click.option(
    "--station-rents",
    metavar="N/N/...",
    type=_amounts,
    help="A station's rent with 1, 2 and more of its set owned: 25/50/100/200.",
)
@click.option(
    "--dice-rents",
    metavar="N/N",
    type=_amounts,
    help="What the roll is multiplied by with 1, 2 and more dice deeds owned: 4/10.",
)
@click.option("--starting-cash", metavar="AMOUNT", type=_amount, help="[default: the base's]")
@click.option("--salary", metavar="AMOUNT", type=_amount, help="[default: the base's]")
@encoding_option()
def import_command(file: Path, output: Path, base: str, name: str | None, **answers: Any) -> None:
    """Make an edition from a property table that you found or typed.

    FILE is an .xlsx or .csv file with a row for each deed. The command prints each assumption that
    it makes. A cost or rent that the table lacks is taken from the --base edition, if that has a
    deed with the same place on the board and the same price. Otherwise it stays blank.

    If a guess could give a wrong amount, the command says which option would settle the question,
    writes nothing and exits with 2.
    """
    from picoteller_tools.edition.importing.questions import Answers
    from picoteller_tools.edition.importing.run_import import import_table

    edition, assumed = import_table(
        file, load_edition(base), name or output.stem, Answers(**answers)
    )
    _write(records(edition), output, assumed)


def _write(rows: list[Record], output: Path, said: Iterable[str] = ()) -> None:
    export(rows, output)
    for line in said:
        click.echo(line)
    click.echo(f"Wrote {output}. Edit it, then run: picoteller edition check {shell_word(output)}")


@command.command("check")
@click.argument("file")
@encoding_option()
def check_command(file: str) -> None:
    """Print an edition as it was understood, and list its blanks.

    FILE is an .xlsx or .csv file, or a built-in edition's name. Every wrong or ambiguous value is
    reported with its row and column, and the exit code is then 2.
    """
    edition, remarks = read_edition(file)
    click.echo(report(edition))
    for remark in remarks:
        click.echo(f"Note: {remark}", err=True)

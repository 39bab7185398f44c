"""`picoteller statement`: writes a game's history as a web page or as CSV."""

from datetime import date
from pathlib import Path

import click

from picoteller_host.userfiles.guard_against_overwriting import write_output
from picoteller_host.userfiles.writing import checked_suffix
from picoteller_tools.options import language_option, output_option, port_option, saved_game_option


@click.command()
@click.argument("saved", metavar="[DIR|FILE]", required=False, type=click.Path(path_type=Path))
@saved_game_option("The same as giving DIR or FILE.")
@port_option(otherwise=None)
@click.option(
    "--game",
    metavar="N",
    type=click.IntRange(min=0),
    default=0,
    help="0 is the present game, 1 the one before it, and so on.  [default: 0]",
)
@language_option("The language to write in.", otherwise="the unit's")
@output_option("The file to write: .html or .csv.")
def command(
    saved: Path | None,
    state: Path | None,
    port: str | None,
    game: int,
    language: str | None,
    output: Path,
) -> None:
    """Write a game as a web page or as CSV.

    The web page has the standings, a chart of the balances, and every entry in the game's history.
    It needs no internet. The CSV has a row for each entry.

    The game can come from a FILE written by "Save game" in the simulator, from a DIR written by
    `picoteller sim`, `play` or `backup`, or from the unit on --port. It is never changed.
    """
    if [saved, state, port].count(None) != 2:
        raise click.UsageError(
            "say where the game is: give a saved game's FILE, or either --state DIR or --port PORT"
        )
    from picoteller_host.statement.html_page import statement_html
    from picoteller_host.statement.spreadsheet import statement_csv
    from picoteller_tools.statement_from_saves import read_statement

    is_csv = checked_suffix(output, (".html", ".htm", ".csv")) == ".csv"
    statement = read_statement(_unit_files(saved or state, port), game, language)
    today = date.today().isoformat()
    write_output(output, statement_csv(statement) if is_csv else statement_html(statement, today))
    for warning in statement.warnings:
        click.echo(f"Note: {warning}", err=True)
    click.echo(f"Wrote {output}")


def _unit_files(source: Path | None, port: str | None) -> dict[str, bytes]:
    if source:
        from picoteller_host.saves.backups import read_backup
        from picoteller_host.unit.setup_files import built_in_edition_files

        # A save file holds no built-in edition except that of its current game. Add the others,
        # since its earlier games may use them.
        return (built_in_edition_files() if source.is_file() else {}) | read_backup(source)
    from picoteller_tools.device.repl import read_unit_files  # needs an optional package

    return read_unit_files(port)

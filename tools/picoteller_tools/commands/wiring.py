"""`picoteller wiring`: what to buy and what to solder, for any board file."""

from pathlib import Path

import click

from picoteller_config.boards import board_names, load_board
from picoteller_config.output import write_file
from picoteller_tools.wiring.lists import parts_list, pin_table
from picoteller_tools.wiring.plan import READER_WARNING


@click.command()
@click.option(
    "--board",
    default="pico-oled",
    show_default=True,
    help=f"{', '.join(board_names())}, or the path of a board file.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write into.",
)
def command(board: str, output: Path) -> None:
    """Draw how to wire a unit, with a pin table and a parts list.

    Writes wiring.svg (open it in a browser), pins.md and parts.md.
    """
    description = load_board(board)
    from picoteller_tools.wiring.picture import wiring_svg  # needs an extra

    for name, make in (
        ("wiring.svg", wiring_svg),
        ("pins.md", pin_table),
        ("parts.md", parts_list),
    ):
        write_file(output / name, make(description).encode())
        click.echo(f"Wrote {output / name}")
    click.echo(READER_WARNING)

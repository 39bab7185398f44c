"""`picoteller wiring`: writes the wiring picture, pin table and parts list for a board file."""

from pathlib import Path

import click

from picoteller_host.boards import load_board
from picoteller_host.boards.card_readers import reader_modules
from picoteller_host.userfiles.guard_against_overwriting import check_output, write_output
from picoteller_tools.options import FOLDER, board_option, output_option
from picoteller_tools.wiring.markdown_lists import parts_list, pin_table


@click.command()
@board_option()
@output_option("The folder to write into.", FOLDER)
def command(board: str, output: Path) -> None:
    """Draw how to wire a unit, with a pin table and a parts list.

    Writes wiring.svg (open it in a browser), pins.md and parts.md.
    """
    description = load_board(board)
    from picoteller_tools.wiring.picture import wiring_svg  # needs an optional package

    makers = {"wiring.svg": wiring_svg, "pins.md": pin_table, "parts.md": parts_list}
    for name in makers:
        check_output(output / name)
    for name, make in makers.items():
        write_output(output / name, make(description).encode())
        click.echo(f"Wrote {output / name}")
    click.echo(reader_modules()[description.reader.kind].warning)

"""`picoteller bench`: measures speed, flash wear, heap and power on the emulated RP2040."""

import json

import click

from picoteller_tools.options import board_option, edition_option, language_option


@click.command(short_help="Measure speed, wear, heap and power on the emulated RP2040.")
@board_option()
@edition_option("The game to measure.")
@language_option("The language to measure in.")
@click.option(
    "--flatness",
    is_flag=True,
    help="Measure instead after 0, 5,000 and 50,000 payments made in the simulator.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as a JSON object.")
def command(board: str, edition: str, language: str, flatness: bool, as_json: bool) -> None:
    """Play an eight-player game on the emulated RP2040, and time it from outside the firmware.

    Each figure is printed beside its floor (what the hardware would need with no code at all) and
    its budget (the limit that a release must keep on the pico-oled board).

    Times are emulated, so they are the same on every computer. Battery life is an estimate. A run
    takes some minutes; docs/performance.md has the method.
    """
    from picoteller_host.boards import load_board
    from picoteller_host.editions import load_edition
    from picoteller_tools.benchmark.budgets import report
    from picoteller_tools.benchmark.runs import Bench

    bench = Bench(load_board(board), load_edition(edition), language)
    figures = bench.flatness() if flatness else bench.budgets()
    if as_json:
        click.echo(json.dumps({key: figure.value for key, figure in figures.items()}))
    else:
        click.echo(report(figures))

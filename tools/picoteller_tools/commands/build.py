"""`picoteller build`: makes the UF2 firmware file that a user drags onto a Pico."""

from pathlib import Path

import click

from picoteller.text.words import ENGLISH
from picoteller_host.boards import DEFAULT_BOARD, load_board
from picoteller_host.editions import DEFAULT_EDITION, load_edition
from picoteller_host.userfiles.guard_against_overwriting import write_output
from picoteller_tools.options import (
    CHIP,
    EXISTING_FILE,
    board_option,
    edition_option,
    language_option,
    output_option,
    untested_option,
)


@click.command(short_help="Make the UF2 file to drag onto a Pico.")
@board_option(otherwise=DEFAULT_BOARD)
@edition_option(
    "The edition that a new unit starts in, by name or as a file to add.", DEFAULT_EDITION
)
@language_option("The language that a new unit starts in; its menu has them all.", ENGLISH)
@click.option("--chip", type=CHIP, help="Which Pico, if not the one in the board file.")
@click.option("--micropython", type=EXISTING_FILE, help="MicroPython's own .uf2 for that chip.")
@untested_option()
@output_option("The file to write.  [default: unit.uf2]", required=False)
def command(
    board: str | None,
    edition: str | None,
    language: str | None,
    chip: str | None,
    micropython: Path | None,
    allow_untested: bool,
    output: Path | None,
) -> None:
    """Make one UF2 file that holds MicroPython and the firmware.

    Hold BOOTSEL while you plug the Pico in, and drag the file onto the drive that appears. A Pico
    that already runs picoteller keeps its game, cards and settings. It also keeps its board file
    (the description of its wiring), unless you give --board.

    MicroPython is downloaded once from micropython.org and checked against a pinned hash, unless
    --micropython or the environment variable PICOTELLER_MICROPYTHON names a file to use.
    """
    from picoteller_tools.uf2.micropython_image import RELEASES, find_image
    from picoteller_tools.uf2.with_installer import Choices, ready_uf2

    wiring = load_board(DEFAULT_BOARD if board is None else board, chip)
    game = load_edition(DEFAULT_EDITION if edition is None else edition)
    image = find_image(wiring.chip, micropython)
    choices = Choices(bool(board), game if edition else None, language)
    uf2 = ready_uf2(wiring, image, choices, allow_untested)
    output = output or Path("unit.uf2")
    write_output(output, uf2)
    click.echo(f"{output}: {wiring.name} on {wiring.chip}, {game.name}, {len(uf2) // 1024} KB")
    if not RELEASES[wiring.chip].matches(image.read_bytes()):
        click.echo(
            f"Note: {image} is not the image whose hash is pinned, and picoteller has not been"
            " started on any other.",
            err=True,
        )

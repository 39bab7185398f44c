"""`picoteller play`: runs scenario files, which are scripted games with expected results."""

from contextlib import nullcontext
from pathlib import Path

import click

from picoteller_host.boards import DEFAULT_BOARD
from picoteller_host.editions import DEFAULT_EDITION
from picoteller_host.saves.state_folder import open_state
from picoteller_host.userfiles.guard_against_overwriting import check_output, write_output
from picoteller_sim.scenario.expand_to_presses import expanded
from picoteller_sim.scenario.parser import load_scenario
from picoteller_sim.scenario.unit_setup import set_up
from picoteller_tools.options import FILE, FOLDER, board_option, edition_option, language_option
from picoteller_tools.play_scenarios import EMU, SIM, Playlist


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=Path)
@board_option("The board, whatever the scenario files say.", otherwise=DEFAULT_BOARD)
@edition_option("The edition, whatever the scenario files say.", otherwise=DEFAULT_EDITION)
@language_option("The language, whatever the scenario files say.", otherwise="en")
@click.option(
    "--target",
    default=SIM,
    metavar="sim|emu|PORT",
    help="The simulator, the emulated RP2040, or a unit on a serial port.  [default: sim]",
)
@click.option(
    "--state", type=FOLDER, metavar="DIR", help="Keeps the unit's flash between files and runs."
)
@click.option(
    "--screenshots",
    type=FOLDER,
    metavar="DIR",
    help="Saves a file's `picture` steps as PNG or, if it has none, each distinct screen.",
)
@click.option(
    "--noise",
    type=int,
    metavar="SEED",
    help="Adds bouncing keys, bad card reads, display NACKs and early returns from sleep.",
)
@click.option(
    "--cut-everywhere",
    is_flag=True,
    help="Also cuts the power at every flash write, and checks that nothing is lost.",
)
@click.option(
    "--expand",
    type=FILE,
    metavar="FILE",
    help="Saves a copy with key presses in place of `amount`, `pick`, `choose` and `spell` steps.",
)
def command(
    files: tuple[Path, ...],
    board: str | None,
    edition: str | None,
    language: str | None,
    target: str,
    state: Path | None,
    screenshots: Path | None,
    noise: int | None,
    cut_everywhere: bool,
    expand: Path | None,
) -> None:
    """Play scenario files, and check what they expect.

    A scenario lists what the players do and what should result, with one step on each line:

    \b
        players 2
        tap A
        press GO
        expect balances 20 18

    Each file starts on a blank unit, unless --state is given. The command exits with 1 at the first
    check that fails or if a power cut loses data, and with 2 if a file cannot be understood.
    """
    if target.lower() in (SIM, EMU):
        target = target.lower()
    if target != SIM and (noise is not None or cut_everywhere):
        raise click.UsageError("--noise and --cut-everywhere need --target sim")
    if state and target not in (SIM, EMU):
        raise click.UsageError("--state needs --target sim or emu")
    if expand and len(files) > 1:
        raise click.UsageError("--expand takes one scenario")
    setups = [set_up(load_scenario(path), board, edition, language) for path in files]
    with open_state(state) if state else nullcontext() as flash:
        if expand:
            check_output(expand)
        playlist = Playlist(click.echo, target, flash, screenshots, noise, cut_everywhere)
        if not playlist.play(setups):
            raise SystemExit(1)
    if expand:
        write_output(expand, expanded(setups[0].scenario, playlist.presses, expand).encode())

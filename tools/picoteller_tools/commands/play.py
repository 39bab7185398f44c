"""`picoteller play`: plays scenario files."""

from contextlib import nullcontext
from pathlib import Path

import click

from picoteller_sim.scenario.parser import load_scenario
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.scenario.screenshots import Screenshots, picture_prefixes
from picoteller_sim.scenario.script import ScenarioFailure
from picoteller_sim.scenario.setup import set_up
from picoteller_sim.state_folder import open_state
from picoteller_sim.target import FirmwareCrash
from picoteller_tools.targets import EMU, SIM, open_target

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=Path)
@click.option("--board", metavar="NAME|FILE", help="Overrides the files' own. [pico-oled]")
@click.option("--edition", metavar="NAME|FILE", help="Overrides the files' own. [junior]")
@click.option(
    "--target",
    default=SIM,
    metavar="sim|emu|PORT",
    help="The simulator, the emulated RP2040, or a unit on a serial port. [sim]",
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
def command(
    files: tuple[Path, ...],
    board: str | None,
    edition: str | None,
    target: str,
    state: Path | None,
    screenshots: Path | None,
) -> None:
    """Play scenario files, and check what they expect.

    A scenario is a game as the people at the table perform it, one step a line:

    \b
        players 2
        tap A
        press GO
        expect balances 20 18

    Exits with 0 if every check holds, 1 at the first that does not, and 2 if a file cannot be
    understood. Each file starts on a blank unit, unless --state is given.
    """
    if target.lower() in (SIM, EMU):
        target = target.lower()
    if state and target != SIM:
        raise click.UsageError("--state works only with --target sim")
    setups = [set_up(load_scenario(path), board, edition) for path in files]
    prefixes = picture_prefixes([setup.scenario for setup in setups]) if screenshots else []
    with open_state(state) if state else nullcontext() as flash:
        for index, setup in enumerate(setups):
            try:
                with open_target(target, setup.board, setup.edition, flash) as unit:
                    camera = screenshots and Screenshots(unit, screenshots, prefixes[index])
                    Runner(setup.scenario, unit, camera).run()
            except (ScenarioFailure, FirmwareCrash) as failure:
                click.echo(failure)
                raise SystemExit(1) from None
            click.echo(f"ok  {setup.scenario.path} ({setup.scenario.check_count} checks)")

"""`picoteller soak`: feeds the simulator random input, looking for crashes and money errors."""

import os
import secrets
import sys
from pathlib import Path

import click

from picoteller_host.boards import board_names, load_board
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.userfiles.guard_against_overwriting import check_output, write_output
from picoteller_sim.monkey.shrink import scenario_text, shrink
from picoteller_sim.monkey.soak import plan_rounds, play_rounds
from picoteller_tools.options import board_option, edition_option, output_option

MOST_INPUTS = 100_000_000


@click.command(short_help="Play at random in the simulator, and check the money.")
@click.option(
    "--inputs",
    type=click.IntRange(1, MOST_INPUTS),
    default=100_000,
    show_default=True,
    help="How many key presses, taps, waits and power cuts to make in all.",
)
@click.option("--seed", type=int, help="Repeats an earlier run.  [default: a new one]")
@board_option("Only this board.", otherwise="every built-in one")
@edition_option("Only this edition.", otherwise="every built-in one")
@click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes to run.  [default: one a core]"
)
@output_option("Where a failure is saved.  [default: soak-SEED.play]", required=False)
def command(
    inputs: int,
    seed: int | None,
    board: str | None,
    edition: str | None,
    jobs: int | None,
    output: Path | None,
) -> None:
    """Mash keys, wave cards and cut the power at random, and check the money.

    A run fails if the unit crashes, gets stuck, or creates or loses money. It also fails if short
    key presses alone undo a move, make a player bankrupt or wipe the game, since those should need
    a key to be held.

    The first failure is saved as a short scenario for `picoteller play`, and the exit code is 1.
    """
    boards = [board] if board else board_names()
    editions = [edition] if edition else edition_names()
    # Report a faulty --board or --edition before any round starts.
    load_board(boards[0])
    load_edition(editions[0])
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    output = output or Path(f"soak-{seed}.play")
    check_output(output)
    click.echo(f"seed {seed}")
    rounds = plan_rounds(inputs, seed, boards, editions)
    if click.get_current_context().meta.get("encoding"):
        # Stay in this process: worker processes would reread the edition file without --encoding.
        jobs = 1
    results = play_rounds(rounds, jobs or os.cpu_count() or 1)
    with click.progressbar(results, len(rounds), file=sys.stderr) as progress:
        failure = next(((round_, outcome) for round_, outcome in progress if outcome), None)
    results.close()
    if failure is None:
        click.echo(f"{inputs} inputs, 0 failures")
        return
    click.echo("Found a failure; shrinking it.")
    text = scenario_text(shrink(*failure))
    click.echo(text, nl=False)
    write_output(output, text.encode())
    click.echo(f"To replay it: picoteller play {output}")
    raise SystemExit(1)

"""Plans a long random test as rounds on every board and edition, and plays them in parallel."""

import itertools
import multiprocessing
import signal
from collections.abc import Generator
from math import ceil
from random import Random

from picoteller_sim.monkey.rounds import Outcome, Round, moves_of, play_moves

MOST_INPUTS_PER_ROUND = 2500


def plan_rounds(inputs: int, seed: int, boards: list[str], editions: list[str]) -> list[Round]:
    """Shares `inputs` among the rounds. One round in three has short presses only."""
    kinds = list(itertools.product((True, False, True), editions, boards))
    count = len(kinds) * ceil(inputs / (len(kinds) * MOST_INPUTS_PER_ROUND))
    random = Random(seed)
    return [
        Round(board, edition, random.getrandbits(32), holds, (inputs + index) // count)
        for index, (holds, edition, board) in zip(range(count), itertools.cycle(kinds))
    ]


def play_rounds(
    rounds: list[Round], jobs: int
) -> Generator[tuple[Round, Outcome | None], None, None]:
    if jobs == 1:
        yield from map(_play, rounds)
        return
    # Workers ignore Ctrl-C. The parent process handles it, and ends the workers.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_play, rounds)


def _play(round_: Round) -> tuple[Round, Outcome | None]:
    outcome = play_moves(round_, moves_of(round_))
    return round_, outcome if outcome.finding else None

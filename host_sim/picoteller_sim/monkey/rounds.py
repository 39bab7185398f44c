"""Plays one round of random moves on a new simulated unit, and records it as a test scenario."""

from typing import NamedTuple

from picoteller.ledger.entry import Entry
from picoteller_host.boards import load_board
from picoteller_host.editions import edition_names, load_edition
from picoteller_sim.monkey.auditor import Auditor
from picoteller_sim.monkey.basic_moves import Move
from picoteller_sim.monkey.model.edition_figures import figures_of
from picoteller_sim.monkey.model.game_state import Position
from picoteller_sim.monkey.model.judge_ledger_entry import Finding
from picoteller_sim.monkey.move_placeholders import TRIAL_PAYMENT
from picoteller_sim.monkey.perform_moves import Found, Performer
from picoteller_sim.monkey.pick_moves import Moves, input_count
from picoteller_sim.scenario.data_types import ScenarioFailure
from picoteller_sim.scenario.expect_steps import spell_balances
from picoteller_sim.targets.simulated import SimTarget
from picoteller_sim.targets.target import FirmwareCrash


class Round(NamedTuple):
    board: str
    edition: str
    seed: int
    holds: bool  # False for a round of short presses only
    inputs: int  # how many key presses, taps, waits and power cuts


class Outcome(NamedTuple):
    finding: Finding | None
    moves: list[Move]  # the moves played before the round ended
    lines: list[str]
    entries: list[Entry]


def moves_of(round_: Round) -> list[Move]:
    board = load_board(round_.board)
    sets = {} if board.display.digits else figures_of(round_.edition).sets
    events = [event.name for event in figures_of(round_.edition).settings.events]
    source = Moves(round_.seed, board.keys.kind == "keypad", sets, round_.holds, events)
    moves = source.opening()
    inputs = 0
    while inputs < round_.inputs:
        moves.append(source.next())
        inputs += input_count(moves[-1])
    return [*moves, (TRIAL_PAYMENT,)]


def play_moves(round_: Round, moves: list[Move]) -> Outcome:
    played = []
    editions = map(figures_of, [*edition_names(), round_.edition])
    terms = {figures.settings.key: figures for figures in editions}
    with SimTarget(load_board(round_.board), load_edition(round_.edition), on=False) as target:
        auditor = Auditor(target, terms | {0: figures_of(round_.edition)})
        auditor.allows_holds = round_.holds
        performer = Performer(target, auditor)
        try:
            target.start()
            for move in moves:
                played.append(move)
                performer.perform(*move)
            finding = None
        except Found as found:
            (finding,) = found.args
        except (ScenarioFailure, FirmwareCrash) as failure:
            finding = _failure_finding(failure)
    lines = [f"board {round_.board}", f"edition {round_.edition}", *performer.lines]
    if finding and finding.expected:
        actual = _expectations(Position(auditor.fields), auditor.terms.deeds)
        wanted = _expectations(finding.expected, auditor.terms.deeds)
        lines += [line for line in wanted if line not in actual]
    if finding and finding.unsaid:
        lines.append(f"expect shows {finding.unsaid[bool(target.board.display.digits)]}")
    return Outcome(finding, played, lines, auditor.entries)


def _expectations(game: Position, deeds: list[int]) -> list[str]:
    checks = [f"balances {spell_balances(game.balances())}".rstrip()]
    checks += [f"debt {player} {game.owed_by(player)}" for player in sorted(game.playing)]
    for deed in deeds:
        checks += [
            f"deed {deed} owner {game.owners.get(deed, 'bank')}",
            f"deed {deed} buildings {game.buildings[deed]}",
            f"deed {deed} level {game.levels.get(deed, 0)}",
            f"deed {deed} mortgaged {'yes' if deed in game.mortgaged else 'no'}",
        ]
    if not game.over:
        checks.append("playing")
    elif game.winners:
        checks.append(f"winner {spell_balances(sorted(game.winners))}")
    return [f"expect {check}" for check in checks]


def _failure_finding(failure: Exception) -> Finding:
    cause: BaseException = failure
    while cause.__cause__:
        cause = cause.__cause__
    detail = str(failure).partition("\n")[2] or str(failure)
    if isinstance(cause, ScenarioFailure):
        return Finding(f"'{cause.step.verb}' failed", detail)
    return Finding(f"the firmware crashed with {type(cause).__name__}", detail)

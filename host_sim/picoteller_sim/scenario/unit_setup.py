"""Loads a scenario's board, edition and language, and checks that the board suits its steps."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from picoteller.board.description import Board
from picoteller.rules.edition import Edition
from picoteller_host.boards import DEFAULT_BOARD, board_names, load_board
from picoteller_host.editions import DEFAULT_EDITION, edition_names, load_edition
from picoteller_host.languages import checked_language
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.scenario.data_types import Scenario, Step, errors_at
from picoteller_sim.scenario.fault_steps import wire_of

T = TypeVar("T")


class Setup(NamedTuple):
    scenario: Scenario
    board: Board
    edition: Edition
    language: str | None  # None keeps the language that the unit already has.


def set_up(
    scenario: Scenario,
    board: str | None = None,
    edition: str | None = None,
    language: str | None = None,
) -> Setup:
    if board is None and scenario.board:
        unit = _load(scenario, scenario.board, board_names(), load_board)
    else:
        unit = load_board(DEFAULT_BOARD if board is None else board)
    if edition is None and scenario.edition:
        game = _load(scenario, scenario.edition, edition_names(), load_edition)
    else:
        game = load_edition(DEFAULT_EDITION if edition is None else edition)
    for step in scenario.steps:
        with errors_at(scenario.path, step.line, step.text):
            _check_fit(step, unit)
    if not language and (header := scenario.language):
        with errors_at(scenario.path, header.line, header.text):
            language = checked_language(header.arguments[0])
    return Setup(scenario, unit, game, language)


def _load(scenario: Scenario, header: Step, names: list[str], load: Callable[[str], T]) -> T:
    (value,) = header.arguments
    name = value.lower()
    with errors_at(scenario.path, header.line, header.text):
        if name in names:
            return load(name)
        if name in scenario.attached:
            with TemporaryDirectory() as folder:
                copy = Path(folder, Path(name).name)
                copy.write_bytes(scenario.attached[name])
                return load(str(copy))
        beside = scenario.path.parent / os.path.expanduser(value)
        return load(str(beside) if beside.is_file() else value)


def _check_fit(step: Step, board: Board) -> None:
    if step.verb == "fault":
        wire_of(Circuit(board, lambda: 0), step.arguments[0])
    is_press = step.verb in ("type", "press", "hold", "down", "up")
    if is_press and step.arguments[0].isdigit() and board.keys.kind != "keypad":
        raise ValueError(f"digits need a keypad, and {board.name} has none (pico-keypad has)")

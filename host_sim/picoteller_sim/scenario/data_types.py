"""The types of a scenario (a test script for a unit), and the errors of reading or playing one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from picoteller_host.errors import UserError

SHOWS_WITHIN_MS = 4000  # how long `expect shows` waits for its text
PLAYERS_WAIT_MS = 11_000  # the pause at the end of a `players` step, once all have joined
# Steps that read the unit's state to work out which keys to press.
PLANNED_VERBS = ("amount", "pick", "choose", "spell")


class Step(NamedTuple):
    line: int
    text: str  # as written, without its comment
    verb: str  # `press`, `power off`, `expect balances`, ...
    arguments: tuple[Any, ...]


class Scenario(NamedTuple):
    path: Path
    steps: tuple[Step, ...]
    attached: Mapping[str, bytes] = {}  # the files that its `attach` lines hold, by name
    board: Step | None = None
    edition: Step | None = None
    language: Step | None = None

    @property
    def check_count(self) -> int:
        return sum(step.verb.startswith("expect") for step in self.steps)


class Mismatch(Exception):
    """The unit did not do what a step expects."""

    def __init__(self, expected: str, actual: str) -> None:
        super().__init__(f"  expected: {expected}\n  actual:   {actual}")


class ScenarioFailure(Exception):
    """A step failed, or the firmware crashed during it. The command exits with code 1."""

    def __init__(self, path: Path, step: Step, detail: str) -> None:
        super().__init__(f"{path}:{step.line}: line {step.line} failed: {step.text}\n{detail}")
        self.step = step


def line_error(path: Path, line: int, text: str, cause: object) -> UserError:
    """Returns the error for a line that cannot be understood or carried out (exit code 2)."""
    shown = text if len(text) <= 60 else text[:57] + "..."
    return UserError(f"{path}:{line}: line {line}, {shown!r}: {cause}")


@contextmanager
def errors_at(path: Path, line: int, text: str) -> Iterator[None]:
    try:
        yield
    except (UserError, OSError, ValueError) as error:
        raise line_error(path, line, text, error) from None

"""Rewrites a scenario's `amount`, `pick`, `choose` and `spell` steps as plain key presses."""

from collections.abc import Mapping
from pathlib import Path

from picoteller_host.userfiles.reading import read_bytes, read_text
from picoteller_sim.scenario.data_types import PLANNED_VERBS, Scenario
from picoteller_sim.scenario.embedded_files import HEADER_FILES, attach_lines


def expanded(scenario: Scenario, presses: Mapping[int, list[str]], destination: Path) -> str:
    lines = read_text(scenario.path).split("\n")
    for step in scenario.steps:
        if step.verb in PLANNED_VERBS:
            _, mark, comment = lines[step.line - 1].partition("#")
            keys = [f"press {key}" for key in presses[step.line]]
            lines[step.line - 1] = "\n".join([mark + comment] * bool(mark) + keys)
    if destination.resolve().parent != scenario.path.resolve().parent:
        _take_files_along(scenario, lines)
    return "\n".join(lines)


def _take_files_along(scenario: Scenario, lines: list[str]) -> None:
    """Edits `lines` so that the scenario finds its board and edition files from another folder."""
    for header in (scenario.board, scenario.edition):
        if header and (beside := scenario.path.parent / header.arguments[0]).is_file():
            name = HEADER_FILES[header.verb]
            if beside.suffix.lower() == Path(name).suffix:
                lines[header.line - 1] = f"{header.verb} {name}"
                lines += [*attach_lines({name: read_bytes(beside)}), ""]
            else:
                lines[header.line - 1] = f"{header.verb} {beside.resolve()}"

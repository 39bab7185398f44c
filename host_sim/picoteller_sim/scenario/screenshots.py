"""Saves what the display shows as PNG files."""

from io import BytesIO
from pathlib import Path

from picoteller_host.userfiles.guard_against_overwriting import write_output
from picoteller_sim.scenario.data_types import Scenario, line_error
from picoteller_sim.targets.target import Target


def picture_prefixes(scenarios: list[Scenario]) -> list[str]:
    """Returns each scenario's prefix for screenshot files. Refuses a `picture` name used twice."""
    named: dict[str, str] = {}
    for scenario in scenarios:
        for step in scenario.steps:
            if step.verb == "picture":
                place = f"{scenario.path}:{step.line}"
                first = named.setdefault(step.arguments[0].lower(), place)
                if first != place:
                    raise line_error(scenario.path, step.line, step.text, f"{first} has this name")
    stems = [scenario.path.stem for scenario in scenarios]
    return [stem if stems.count(stem) == 1 else f"{stem}-{at}" for at, stem in enumerate(stems, 1)]


class Screenshots:
    def __init__(self, target: Target, folder: Path, prefix: str) -> None:
        self._target = target
        self._folder = folder
        self._prefix = prefix
        self._seen: set[bytes] = set()

    def save(self, name: str) -> None:
        # Imported here because Pillow is slow to import.
        from picoteller_sim.scenario.display.frame_to_image import picture

        png = BytesIO()
        picture(self._target.frame(), self._target.board.display.digits).save(png, "PNG")
        write_output(self._folder / f"{name}.png", png.getvalue())

    def save_if_new(self, line: int) -> None:
        frame = bytes(self._target.frame())
        if any(frame) and frame not in self._seen:
            self._seen.add(frame)
            self.save(f"{self._prefix}-{len(self._seen):04}-line-{line}")

"""Makes the manual's screenshots from scenarios (scripted games), and detects outdated ones.

Each `picture NAME` step gives NAME.png, which shows the OLED screen. Unless the scenario names its
own board (wiring), it is played again on a 7-segment display to give NAME-7seg.png.

A scenario in `animations/` gives one GIF instead. The comment on a `picture` step is its caption.
"""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageSequence

from picoteller_host.userfiles.reading import read_text
from picoteller_sim.scenario.data_types import Scenario, Step
from picoteller_sim.scenario.display.frame_to_image import picture
from picoteller_sim.scenario.parser import load_scenario
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.scenario.screenshots import picture_prefixes
from picoteller_sim.scenario.unit_setup import set_up
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.pictures.layouts import captioned, segment_words

SEGMENT_BOARD = "pico-7seg"
OLED_SCALE = 2
FRAME_MS = 2000


def make_album(folder: Path) -> dict[str, list[Image.Image]]:
    album = {}
    scenarios = [load_scenario(path) for path in sorted(folder.glob("*.play"))]
    picture_prefixes(scenarios)  # called only to raise an error if a picture name is used twice
    for scenario in scenarios:
        for step, target in _picture_steps(scenario):
            album[f"{step.arguments[0]}.png"] = [picture(target.frame(), 0, OLED_SCALE)]
        if not scenario.board:
            for step, target in _picture_steps(scenario, SEGMENT_BOARD):
                words = segment_words(target.unit.controls.view(), target.circuit.display.digits)
                album[f"{step.arguments[0]}-7seg.png"] = [words]
    for path in sorted(folder.glob("animations/*.play")):
        comments = [line.partition("#")[2].strip() for line in read_text(path).splitlines()]
        album[f"{path.stem}.gif"] = [
            captioned(target.frame(), comments[step.line - 1])
            for step, target in _picture_steps(load_scenario(path))
        ]
    return album


def _picture_steps(
    scenario: Scenario, board: str | None = None
) -> Iterator[tuple[Step, SimTarget]]:
    setup = set_up(scenario, board)
    with SimTarget(setup.board, setup.edition, language=setup.language) as target:
        runner = Runner(scenario, target)
        for step in scenario.steps:
            runner.perform(step)
            if step.verb == "picture":
                yield step, target


def is_current(path: Path, frames: list[Image.Image]) -> bool:
    if not path.exists():
        return False
    with Image.open(path) as file:
        saved = [
            (each.size, each.convert("RGB").tobytes()) for each in ImageSequence.Iterator(file)
        ]
    # Compare pixels, since the file's bytes depend on the compression library.
    return saved == [(frame.size, frame.tobytes()) for frame in frames]


def save(path: Path, frames: list[Image.Image]) -> None:
    if path.suffix == ".gif":
        frames[0].save(path, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)
    else:
        frames[0].save(path, optimize=True)

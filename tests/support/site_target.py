"""The site's unit as a target for scenario files."""

import json
from base64 import b64decode
from pathlib import Path

from picoteller.board.description import UNIT_FILE
from picoteller_host.saves.save_file import to_base64
from picoteller_host.unit.setup_files import unit_files
from picoteller_sim.scenario.parser import load_scenario
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.scenario.unit_setup import set_up
from picoteller_sim.targets.input_durations import OFF_MS, START_MS
from picoteller_sim.targets.simulated import SimTarget
from picoteller_sim.targets.target import Target

SCENARIOS = Path(__file__).parents[1] / "scenarios"


def scenario_names(*folders):
    paths = (path for folder in folders for path in (SCENARIOS / folder).glob("*.play"))
    for_oled = (path for path in paths if "board pico-7seg" not in path.read_text("utf-8"))
    return sorted(path.relative_to(SCENARIOS).as_posix() for path in for_oled)


class SiteTarget(Target):
    """`run` takes movements to a portable_driver.Driver, and brings back its answer."""

    def __init__(self, board, run):
        self.board = board
        self._run = run
        self._cards = []
        self._due = [("set_power", True), ("wait", START_MS)]

    def set_key(self, name, down):
        self._due.append(("set_key", name, down))

    def place_card(self, uid):
        if uid.hex() not in self._cards:
            self._cards.append(uid.hex())
            self._due.append(("set_card", uid.hex(), True))

    def remove_card(self, uid):
        self._cards = [each for each in self._cards if each != uid.hex()]
        self._due.append(("set_card", uid.hex(), False))

    def remove_cards(self):
        self._due += [("set_card", uid, False) for uid in self._cards]
        self._cards = []

    def run_ms(self, ms):
        self._due.append(("wait", ms))

    def power_cycle(self):
        self._due += [
            ("set_power", False),
            ("wait", OFF_MS),
            ("set_power", True),
            ("wait", START_MS),
        ]

    def probe(self):
        return self._look()["probe"]

    def frame(self):
        return b64decode(self._look()["frame"])

    def is_dark(self):
        return not any(self.frame())

    def _look(self):
        if self._due:
            self._seen, self._due = json.loads(self._run(json.dumps(self._due))), []
            assert self._seen["crashes"] == ""
        return self._seen


def play_on_both(name, start_driver):
    """The scenario holds on the site's unit, and ends as it does in the simulator."""
    scenario, board, edition, _ = set_up(load_scenario(SCENARIOS / name))
    files = unit_files(board, edition)
    own = {path: to_base64(files[path]) for path in files if path.startswith((UNIT_FILE, "/data"))}
    site = SiteTarget(board, start_driver(json.dumps(own)))
    Runner(scenario, site).run()
    with SimTarget(board, edition) as simulator:
        Runner(scenario, simulator).run()
        assert site.probe() == json.loads(json.dumps(simulator.probe()))

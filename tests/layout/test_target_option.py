"""`pytest --target PORT` reaches the scenarios, although the port is a path that exists."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_port_outside_the_project_is_not_taken_for_a_test_file(tmp_path):
    port = tmp_path / "ttyACM0"
    port.touch()
    only_scenarios = ["-o", "testpaths=tests/scenarios", "-k", "test_scenario and tie.play"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--target", port, "--exitfirst", *only_scenarios],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert f"cannot open {port}: it is not a usable serial port" in result.stdout, result.stderr

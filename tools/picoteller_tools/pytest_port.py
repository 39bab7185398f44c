"""A pytest plugin that lets `pytest --target /dev/ttyACM0` work in this project's folder.

pytest looks for its settings before it knows any project's options, so it takes a port that exists
for a test file, looks beside that, and finds neither pyproject.toml nor conftest.py. Only an
installed plugin runs at all then. This one starts pytest again with `--target=PORT`, and does
nothing in any other project.
"""

import os
import sys
from pathlib import Path
from typing import Any

OPTION = "--target"


def pytest_addoption(pluginmanager: Any) -> None:
    invocation = pluginmanager.get_plugin("pytestconfig").invocation_params
    arguments = list(invocation.args)
    from_a_shell = arguments == sys.argv[1:]
    if not (from_a_shell and OPTION in arguments[:-1] and _in_checkout(invocation.dir)):
        return
    at = arguments.index(OPTION)
    port = arguments[at + 1]
    if "/" in port:
        arguments[at : at + 2] = [f"{OPTION}={port}"]
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *arguments])


def _in_checkout(folder: Path) -> bool:
    return any((each / "firmware/picoteller").is_dir() for each in (folder, *folder.parents))

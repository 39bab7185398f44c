"""Runs `picoteller` as its users do, and finds a browser for the simulator's page."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

PICOTELLER = shutil.which("picoteller", path=sysconfig.get_path("scripts"))
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def run_picoteller(*arguments, cwd=None):
    command = [PICOTELLER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=120)


@contextmanager
def running_simulator(*options, port=0, env=None):
    """The process, with the `address` and `port` that it printed. It is killed at the end."""
    command = [PICOTELLER, "sim", "--no-browser", "--port", str(port), *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, env=os.environ | (env or {}), **pipes) as process:
        try:
            line = process.stdout.readline()
            found = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
            assert found, line + process.stdout.read()
            process.address, process.port = found[0], int(found[1])
            yield process
        finally:
            process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    named = os.environ.get("PICOTELLER_CHROMIUM")
    found = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        if not found and (named or not Path(own).exists()):
            raise RuntimeError(
                f"No Chromium found ({named or 'on PATH'}). Install chromium, set"
                f" PICOTELLER_CHROMIUM to its program, or run: {sys.executable} -m playwright"
                " install chromium"
            )
        yield playwright.chromium.launch(executable_path=found or own)

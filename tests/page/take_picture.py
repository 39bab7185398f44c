"""Photographs the page at the end of a scenario: take_picture.py SCENARIO PICTURE."""

import io
import sys
import tempfile

from PIL import Image
from playwright.sync_api import expect

from support.simulator import chromium, run_picoteller, running_simulator

WINDOW = {"width": 1280, "height": 660}


def take_picture(scenario, picture):
    with tempfile.TemporaryDirectory() as state:
        played = run_picoteller("play", scenario, "--state", state)
        if played.returncode:
            sys.exit(played.stdout + played.stderr)
        with running_simulator("--state", state) as simulator, chromium() as browser:
            page = browser.new_page(viewport=WINDOW)
            page.goto(simulator.address)
            page.get_by_role("button", name="Lay down B").click()
            expect(page.get_by_role("status")).to_contain_text("pay")
            shot = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
    shot.quantize(method=Image.Quantize.FASTOCTREE).save(picture, optimize=True)


if __name__ == "__main__":
    take_picture(*sys.argv[1:])

"""For tests on the emulated RP2040, which are skipped without the image and never download it."""

import functools
import os

import pytest

from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_tools.bundle.compile_firmware import firmware_files, firmware_sources
from picoteller_tools.uf2.micropython_image import RELEASES, VARIABLE
from picoteller_tools.uf2.preinstalled_for_emulator import preinstalled_uf2

HAS_IMAGE = bool(os.environ.get(VARIABLE)) or RELEASES["pico"].cached.exists()
NEEDS_IMAGE = pytest.mark.skipif(
    not HAS_IMAGE,
    reason="needs the MicroPython image: `picoteller build` fetches it",
)
ON_EMULATOR = [pytest.mark.emu, NEEDS_IMAGE]


@functools.cache
def built(board="pico-oled", edition="junior"):
    """The board's description and its UF2."""
    wiring = load_board(board)
    return wiring, preinstalled_uf2(wiring, load_edition(edition))


def sources_after(lines):
    """With a main.py that begins with these lines. The bundle keeps the names that they use."""
    sources = firmware_sources()
    return sources | {"main.py": lines + sources["main.py"]}


def program_after(lines):
    return firmware_files(sources_after(lines))

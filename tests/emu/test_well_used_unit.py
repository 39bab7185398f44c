"""A unit with so many stickers that release af65f82 cannot start does so after an upgrade."""

import gzip
import json
from pathlib import Path

import pytest

from picoteller.store.books import Books
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_host.languages import language_files
from picoteller_sim.emu.pico import Pico
from picoteller_sim.targets.emulated import crash_record
from picoteller_tools.benchmark.prepare_used_flash import CARDS
from support.emu import ON_EMULATOR, built, program_after
from support.largest_game import PICO_W_BALLAST, RICH

pytestmark = ON_EMULATOR

RELEASE = Path(__file__).parents[1] / "saves/af65f82"
LONGEST_START_MS = 10_000
PAYMENTS = 2  # after each of which one edition moves to the shelf


@pytest.mark.parametrize("ballast", ["", PICO_W_BALLAST], ids=["Pico", "Pico W"])
def test_it_starts_plays_on_and_has_lost_nothing(ballast):
    flash = Flash(gzip.decompress((RELEASE / "well-used.bin.gz").read_bytes()))
    write_tree(LittleFiles(flash), program_after(ballast) | language_files())
    pico = Pico(*built("pico-pn532"), flash)
    display = pico.circuit.display
    assert pico.run_until(lambda: display.lit and any(display.frame()), LONGEST_START_MS, 100_000)
    print(f"first picture after {pico.now_us() // 1000} ms")
    pico.circuit.place_card(CARDS[RICH])
    pico.run_us(1_000_000)
    for key in ("PLUS", "BANK") * PAYMENTS:
        for down, ms in ((True, 100), (False, 1500)):
            pico.circuit.set_key(key, down)
            pico.run_us(ms * 1000)
    assert crash_record(flash) == b""
    books = Books(LittleFiles(flash.copy()))
    fields = json.loads(gzip.decompress((RELEASE / "well-used.fields.json.gz").read_bytes()))
    assert books.all_fields() == dict(fields) | {RICH: dict(fields)[RICH] + PAYMENTS}
    assert len(read_tree(LittleFiles(flash), "/data/shelf")) == PAYMENTS and not books.damaged

"""A ready file's blocks, laid over the emulated Pico's flash as its boot ROM would lay them."""

import functools
import gzip
import json
from pathlib import Path

import pytest

from picoteller.store.edition_files import edition_data
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.saves.save_file import player_files
from picoteller_sim.emu.connect_flash import FILESYSTEM_OFFSET
from picoteller_sim.emu.pico import Pico
from picoteller_sim.emu.pseudo_terminal import serial_port
from picoteller_tools.bundle.compile_firmware import firmware_files
from picoteller_tools.uf2.file_format import decode, encode
from picoteller_tools.uf2.with_installer import ready_uf2
from support.editions import edition_rows, picoteller, save_csv
from support.emu import ON_EMULATOR, built
from support.uf2 import dragged

pytestmark = ON_EMULATOR
TESTS = Path(__file__).parents[1]
RELEASED = gzip.decompress((TESTS / "saves/9532e76/unit.bin.gz").read_bytes())
OWNERS_BOARD = load_board(TESTS / "config/fixtures/board-format-1.toml", "pico")
HARBOUR_TOWN = ("Harbour Town", [[1, 820, 0], [2, 1020, 0]])


class Cut(Exception):
    pass


@functools.cache
def ready(board="pico-oled"):
    return ready_uf2(load_board(board))


def pico_with(board, flash):
    """Switched on, with these bytes in the whole of its flash."""
    program = encode(decode(ready())._replace(flash=flash[:FILESYSTEM_OFFSET]))
    pico = Pico(board, program, Flash(flash[FILESYSTEM_OFFSET:]))
    pico.circuit.usb_power = True
    return pico


def released_flash():
    return decode(built()[1]).flash[:FILESYSTEM_OFFSET] + RELEASED


def files_of(pico):
    return read_tree(LittleFiles(pico.flash.copy()))


def state_of(pico):
    assert pico.run_until(lambda: pico.circuit.display.lit, 30_000, 20_000), pico.console.received
    pico.run_us(500_000)
    pico.console.received.clear()
    pico.console.write(b"state\n")
    assert pico.run_until(lambda: b"}\r\n" in pico.console.received, 2000)
    return json.loads(pico.console.received)


def press(pico, key):
    for down in (True, False):
        pico.circuit.set_key(key, down)
        pico.run_us(300_000)


def test_a_blank_pico_installs_asks_and_remembers_across_cuts():
    pico = pico_with(load_board("handheld"), dragged(ready("handheld"), b"\xff" * 2**21))
    for label in ("English", "junior"):
        state = state_of(pico)
        assert state["labels"][state["index"]] == label
        press(pico, "BANK")
        pico.power_off()
        pico.power_on()
    erases = pico.flash.erases
    assert (state_of(pico)["screen"], pico.flash.erases, pico.resets) == ("Balance", erases, 1)

    pico.power_off()
    pico.flash.erase(0)
    pico.flash.erase(1)
    pico.power_on()
    assert state_of(pico)["damaged"]  # it would not mount: the unit starts afresh, and says so


def test_the_released_unit_keeps_its_game_through_cuts_and_still_takes_usb_commands(tmp_path):
    flash = dragged(ready(), released_flash())
    game = player_files(read_tree(LittleFiles(Flash(RELEASED))))
    for writes_before_cut in (1, 30, 150):
        pico, writes = pico_with(OWNERS_BOARD, flash), []
        cut = pico.flash.copy()

        def note(write, writes=writes, limit=writes_before_cut):
            writes.append(write)
            if len(writes) == limit:
                raise Cut

        pico.flash.listeners.append(note)
        with pytest.raises(Cut):
            pico.run_us(20_000_000)
        for write in [*writes[:-1], writes[-1].torn()]:
            cut.apply(write)
        flash = pico.program.image() + cut.image()

    pico = pico_with(OWNERS_BOARD, flash)
    state, files = state_of(pico), files_of(pico)
    assert (state["edition"], state["players"]) == HARBOUR_TOWN and not state["damaged"]
    assert player_files(files) == game
    assert {path: files[path] for path in files if path.endswith("py")} == firmware_files()
    with serial_port(pico, 5) as port:
        result = picoteller("backup", tmp_path / "saved", "--port", port)
    assert result.exit_code == 0, result.output
    assert (
        player_files(read_tree(LittleFiles(Flash((tmp_path / "saved/flash.bin").read_bytes()))))
        == game
    )


@pytest.mark.parametrize("missing_sectors", [1, 12, 29, 60])
def test_a_drag_that_is_cut_short_leaves_the_units_files_alone(missing_sectors):
    pico = pico_with(
        OWNERS_BOARD, dragged(ready()[: -missing_sectors * 16 * 512], released_flash())
    )
    pico.run_us(2_000_000)
    game = player_files(read_tree(LittleFiles(Flash(RELEASED))))
    assert player_files(files_of(pico)) == game


def test_a_built_file_keeps_the_game_and_revises_the_owners_edition(tmp_path):
    rows = [*edition_rows()[:-28], *edition_rows()[:-29:-1]]
    rows[1][2] = "Harbour Town"
    mine = save_csv(tmp_path / "mine.csv", rows)
    assert picoteller("build", "--edition", mine, "-o", tmp_path / "a.uf2").exit_code == 0
    pico = pico_with(OWNERS_BOARD, dragged((tmp_path / "a.uf2").read_bytes(), released_flash()))
    state, files = state_of(pico), files_of(pico)
    assert (state["edition"], state["players"]) == HARBOUR_TOWN and not state["damaged"]
    path = f"/data/editions/{load_edition(mine).key}"
    assert files[f"{path}-0.json"] == read_tree(LittleFiles(Flash(RELEASED)))[f"{path}.json"]
    assert edition_data(files[f"{path}.json"])["revision"] == 1

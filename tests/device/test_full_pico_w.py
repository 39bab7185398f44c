"""A Pico W whose flash the history has filled can be upgraded either way, and loses no entry."""

import io
import json
import zlib
from contextlib import suppress
from functools import cache

import installer
import pytest

from picoteller.ledger.draft import Draft
from picoteller.ledger.state_fields import DEED, FIRST_DEBT
from picoteller.store.books import Books
from picoteller.store.ledger_archive import MAX_SEGMENTS
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import read_tree, write_tree
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_tools.bundle.compile_firmware import firmware_files
from picoteller_tools.device.install import install
from picoteller_tools.uf2.with_installer import loader_files
from support.fake_pico import FakePico
from support.portable_books import receive
from support.portable_parts import MemoryFiles

PICO_W_BLOCKS = 212
OLD_FILES = 42  # as many as the program of release 1.0.0 has
BOARD = load_board("pico-oled", "pico-w")


@cache
def full_archive():
    """With a game so large that each segment takes two blocks."""
    files = MemoryFiles()
    books = Books(files)
    draft = Draft(books.ledger)
    for number in range(64):
        draft.put(DEED + 1 + number, 300)
        draft.put(FIRST_DEBT + number, 1 << 40)
    draft.end_entry()
    books.stage(draft.entries[0])
    while len(files.ilistdir("/data/log")) < MAX_SEGMENTS:
        receive(books, 5, 20)
    return files.data


@cache
def new_files():
    return firmware_files() | unit_files(BOARD, load_edition("junior"))


def full_unit(old_size):
    """Its program and languages are this fraction of the new ones' size, and little is free."""
    program = sorted(
        firmware_files(), key=lambda path: (path != "/main.py", -len(new_files()[path]))
    )
    old = {path: data for path, data in new_files().items() if path not in program[OLD_FILES:]}
    for path, content in old.items():
        if not path.endswith(".json"):
            old[path] = b"picoteller" + content[: int(len(content) * old_size)]
    files = memory_files(old | full_archive(), PICO_W_BLOCKS)
    with suppress(OSError):
        while files.statvfs("/")[3] > 4:
            write_tree(files, {f"/filler{files.statvfs('/')[3]}": bytes(4000)})
    return files


def by_cable(files):
    pico = FakePico(files, model="Raspberry Pi Pico W with RP2040")
    install(pico.repl, firmware_files(), None, None)


def by_ready_file(files):
    loader = loader_files(BOARD, new_files(), None)
    program = io.BytesIO(zlib.decompress(loader["/program.z"]))
    installer.install(files, json.loads(loader["/plan.json"]), program.read)


@pytest.mark.parametrize("upgrade", [by_cable, by_ready_file])
def test_a_larger_program_arrives_and_every_entry_stays(upgrade):
    files = full_unit(0.75)
    before = Books(files)
    fields, count = before.all_fields(), len(before.entries())
    upgrade(files)
    assert read_tree(files).items() >= firmware_files().items()
    after = Books(files)
    assert (after.all_fields(), len(after.entries()), after.damaged) == (fields, count, False)

"""The loader's hold on a handheld's cells. tests/emu runs the installs that succeed."""

import io
import json
import runpy
import sys
from unittest.mock import MagicMock, call

from picoteller_host.built_in_files import project_file

LATCH = 10


def test_a_failed_install_lets_go_of_the_cells(monkeypatch):
    machine = MagicMock()
    monkeypatch.setitem(sys.modules, "machine", machine)
    for name in ("deflate", "rp2", "vfs"):
        monkeypatch.setitem(sys.modules, name, MagicMock())
    errors = []
    monkeypatch.setattr(sys, "print_exception", errors.append, raising=False)
    held = {"/plan.json": json.dumps({"latch": LATCH, "crc": 1}).encode(), "/program.z": b"cut"}
    names = {"open": lambda path, mode="r": io.BytesIO(held[path])}

    runpy.run_path(str(project_file("firmware/uf2_installer/unpack.py")), names)["unpack"]()

    assert "not copied whole" in str(errors[0])
    holds = [made for made in machine.Pin.call_args_list if made.args[0] == LATCH]
    assert holds == [call(LATCH, machine.Pin.OUT, value=level) for level in (1, 0)]

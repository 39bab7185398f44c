"""Screens' code is split so that the unit can let go of it, and does."""

import ast
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from picoteller.app.heap import LOW_BYTES, LOWER_BYTES, Heap
from picoteller_tools.bundle.chunks import SMALLEST_CHUNK
from picoteller_tools.bundle.link import link

ROOMY = 200_000
LARGE = "[" + "0, " * 5 * SMALLEST_CHUNK + "]"


def module(name, top="", inside="pass", value=LARGE):
    screen = f"class {name.title()}(object): pass"
    return f"{top}\n{screen}\ndef {name}():\n {inside}\n return {name.title()}, {value}"


def imports(*paths):
    return "; ".join(f"from picoteller.{path} import {path.split('.')[-1]}" for path in paths)


SOURCES = {
    "main.py": imports("run"),
    "picoteller/run.py": module("run", inside=imports("ui.menu", "ui.deed", "ui.fees", "driver")),
    "picoteller/driver.py": module("driver"),
    "picoteller/ui/menu.py": module(
        "menu", "RARE = True\n" + imports("lists"), imports("ui.setup"), LARGE + ", lists"
    ),
    "picoteller/ui/setup.py": module("setup"),
    "picoteller/ui/deed.py": module("deed", imports("lists", "rent"), value=LARGE + ",lists,rent"),
    "picoteller/ui/fees.py": module("fees", imports("rent"), value=LARGE + ", rent"),
    "picoteller/lists.py": module("lists"),
    "picoteller/rent.py": module("rent", value="[" + "0, " * SMALLEST_CHUNK + "]"),
}


def test_a_small_rule_that_screens_share_stays_out_of_the_core():
    modules = link(SOURCES)
    (home,) = (name for name in modules if "def rent" in modules[name].text)
    assert home.startswith("pt_turn_")


def left_by_a_sweep(free_bytes, *kinds):
    """The screens' chunks that stay loaded, and whether the caches are to be emptied."""
    modules = {
        name: SimpleNamespace(USES=ast.literal_eval(linked.lines[-1].partition(" = ")[2]))
        for name, linked in link(SOURCES).items()
        if name.startswith("pt_")
    }
    screens = [type(kind, (), {})() for kind in ("Balance", *kinds)]
    empties = Heap(Mock(mem_free=lambda: free_bytes), modules).sweep(screens)
    assert modules.pop("pt_driver")
    return {name.rpartition("_")[2] for name in modules}, empties


@pytest.mark.parametrize(
    ("free_bytes", "open_screens", "left", "empties_caches"),
    [
        (ROOMY, [], {"deed", "fees", "lists"}, False),
        (ROOMY, ["Menu"], {"deed", "fees", "lists", "menu"}, False),
        (ROOMY, ["Menu", "Setup"], {"deed", "fees", "lists", "menu", "setup"}, False),
        (LOW_BYTES - 1, [], {"deed", "fees", "lists"}, False),
        (LOWER_BYTES - 1, [], set(), False),
        (LOW_BYTES - 1, ["Menu"], {"lists", "menu"}, True),
        (LOW_BYTES - 1, ["Deed"], {"deed", "fees", "lists"}, False),  # it has `rent`
        (LOWER_BYTES - 1, ["Deed"], {"deed", "fees", "lists"}, True),
    ],
)
def test_what_a_sweep_leaves(free_bytes, open_screens, left, empties_caches):
    assert left_by_a_sweep(free_bytes, *open_screens) == (left, empties_caches)

"""Imports point inward."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ("picoteller.keys", "picoteller.ports", "picoteller.view")
MAY_IMPORT = {
    "firmware/picoteller/game": ("picoteller.game",),
    "firmware/picoteller/store": ("picoteller.game", "picoteller.store", "picoteller.ports"),
    "firmware/picoteller/render": ("picoteller.render", *SHARED),
    "firmware/picoteller/drivers": ("picoteller.drivers", *SHARED),
    "firmware/picoteller/ui": ("picoteller.game", "picoteller.store", "picoteller.ui", *SHARED),
    "firmware": ("picoteller",),
    "tools/picoteller_config": ("picoteller", "picoteller_config"),
    "host_sim": ("picoteller", "picoteller_config", "picoteller_sim"),
}


def own_imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [node.names[0].name]
            yield from (name for name in names if name.startswith("picoteller"))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_point_inward(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    outward = [
        (path.name, name)
        for path in paths
        for name in own_imports(path)
        if not any((name + ".").startswith(allowed + ".") for allowed in MAY_IMPORT[folder])
    ]
    assert paths and outward == []

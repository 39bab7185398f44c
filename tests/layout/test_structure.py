"""What the import linter cannot see: circles between modules, and who writes whose fields."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[2]
FIRMWARE = sorted((ROOT / "firmware/picoteller").rglob("*.py"))
# An edition's data comes in as JSON, and only these two modules may see it untyped.
MAY_SAY_ANY = {"rules/edition.py", "rules/pack_edition_rows.py"}
MIDDLE = ("families", "ledger", "rules", "text", "ui", "render", "input", "selftest")


def test_no_modules_import_each_other_in_a_circle():
    """Imports for type checkers and inside functions count too."""
    packages = (
        "picoteller",
        "picoteller_host",
        "picoteller_page",
        "picoteller_sim",
        "picoteller_tools",
    )
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 200


def foreign_writes(source):
    """A View is a plain record, which its maker fills in."""
    return [
        ast.unparse(node)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) not in ("self", "view")
    ]


def test_no_firmware_class_writes_anothers_fields():
    assert foreign_writes("self.a = self.b.c = 1") == ["self.b.c"]
    found = {path.name: foreign_writes(path.read_text("utf-8")) for path in FIRMWARE}
    assert {name: writes for name, writes in found.items() if writes} == {}


def says_any(source):
    """In an import, under any alias, or as `typing.Any`."""
    nodes = ast.walk(ast.parse(source))
    return any("Any" in (getattr(node, "name", ""), getattr(node, "attr", "")) for node in nodes)


def test_the_middle_has_no_untyped_data():
    assert says_any("from typing import Any, NamedTuple") and says_any("a: typing.Any")
    assert not says_any('"""Any card will do."""')
    by_name = {path.relative_to(ROOT / "firmware/picoteller").as_posix(): path for path in FIRMWARE}
    middle = {name: path for name, path in by_name.items() if name.split("/")[0] in MIDDLE}
    assert {name for name in middle if says_any(middle[name].read_text("utf-8"))} == MAY_SAY_ANY

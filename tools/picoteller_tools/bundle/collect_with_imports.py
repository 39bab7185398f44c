"""Collects the source of a module and its imports, to run on MicroPython as separate .py files."""

import ast
import re
from importlib.util import find_spec
from pathlib import Path

from picoteller_tools.bundle.strip_types import strip


def with_imports(entry: str, left_out: str = "") -> dict[str, str]:
    """Returns {path: source} for `entry` and the picoteller modules that load along with it."""
    sources: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        name = wanted.pop()
        package = name.partition(".")[0]
        if name == left_out or not package.startswith("picoteller"):
            continue
        wanted.append(name.rpartition(".")[0])
        # `name` may be a function or class from an import. Then neither file exists: skip it.
        for path in (name.replace(".", "/") + ending for ending in (".py", "/__init__.py")):
            if path not in sources and (file := _root_of(package) / path).is_file():
                # Outside the firmware, an __init__.py may need CPython, so use an empty one.
                is_empty = package != "picoteller" and file.stem == "__init__"
                sources[path] = "" if is_empty else file.read_text("utf-8")
                for node in ast.parse(sources[path]).body:
                    if isinstance(node, ast.ImportFrom):
                        wanted += (f"{node.module}.{alias.name}" for alias in node.names)
    return sources


def flattened(sources: dict[str, str]) -> dict[str, str]:
    """Moves all modules to one folder and strips comments and types, to save flash blocks.

    The unit's filesystem, littlefs, spends two blocks on each folder and at least one on each file.
    """

    def flat_import(found: re.Match[str]) -> str:
        module, name = found.groups()
        flat = module.replace(".", "_")
        if f"{module}.{name}".replace(".", "/") + ".py" in sources:
            return f"import {flat}_{name} as {name}"
        return f"from {flat} import {name}"

    return {
        path.replace("/", "_"): re.sub(
            r"from (picoteller[\w.]*) import (\w+)",
            flat_import,
            ast.unparse(strip(ast.parse(text))),
        )
        for path, text in sources.items()
        if not path.endswith("__init__.py")
    }


def _root_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin, package
    return Path(spec.origin).parents[1]

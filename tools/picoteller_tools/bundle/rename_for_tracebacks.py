"""Gives each method in a bundled file a unique name, so that tracebacks need no line numbers.

MicroPython keeps each function's line numbers in the heap. They would take 8 KB in all, so the
build leaves them out. Every frame of a traceback then says "line 1", and only the function's name
identifies the code.

So a method that shares its name with another function in the file is defined under a unique one.
For example, `def draw` becomes `def q`, followed by `draw = q; del q`. Tracebacks show `q`, and
callers still use `draw`.
"""

import ast
from collections.abc import Collection, Iterable
from typing import NamedTuple

from picoteller_tools.bundle.parse_firmware import Definition
from picoteller_tools.bundle.scopes import class_scope
from picoteller_tools.bundle.short_names import names_used


class Place(NamedTuple):
    path: str
    first_line: int
    last_line: int


def name_functions(definitions: Collection[Definition], spare: Iterable[str]) -> dict[str, Place]:
    """Edits the syntax tree so that each method whose name clashes gets a name from `spare`.

    Returns each function's source file and lines, keyed by the name that tracebacks show.
    """
    places = {
        d.node.name: _place(d, d.node) for d in definitions if isinstance(d.node, ast.FunctionDef)
    }
    nodes = [node for definition in definitions for node in ast.walk(definition.node)]
    own_names = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    # Prefer a name that the file already uses for something other than a function. MicroPython
    # stores each distinct name once, so reusing one costs no extra heap.
    known = names_used(nodes)
    free = sorted((name for name in spare if name not in own_names), key=lambda n: n not in known)
    for definition in definitions:
        if not isinstance(owner := definition.node, ast.ClassDef):
            continue
        attributes = names_used(class_scope(owner))
        body: list[ast.stmt] = []
        for node in owner.body:
            body.append(node)
            if not isinstance(node, ast.FunctionDef):
                continue
            if node.name in places:
                name = next(name for name in free if name not in attributes)
                free.remove(name)
                moves = ast.parse(f"{node.name} = {name}; del {name}").body
                body += [ast.copy_location(move, node) for move in moves]
                node.name = name
            places[node.name] = _place(definition, node)
        owner.body = body
    return places


def _place(definition: Definition, function: ast.FunctionDef) -> Place:
    return Place(definition.path, function.lineno, function.end_lineno or function.lineno)

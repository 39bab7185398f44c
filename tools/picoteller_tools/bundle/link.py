"""Merges the firmware's modules into a few files of Python text, and notes each line's origin."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from picoteller_host.usb.pico_scripts import HARDWARE_TEST
from picoteller_tools.bundle.chunks import CORE, names_used_by, plan_chunks
from picoteller_tools.bundle.errors import BundleError
from picoteller_tools.bundle.parse_firmware import Binding, Definition, Program, Stock, Symbol
from picoteller_tools.bundle.rename_attributes import free_attributes, named_arguments
from picoteller_tools.bundle.rename_for_tracebacks import Place, name_functions
from picoteller_tools.bundle.scopes import bound_names, class_scope
from picoteller_tools.bundle.short_names import (
    most_used_first,
    names_used,
    short_names,
    shorten_arguments,
)
from picoteller_tools.bundle.viper import mark_as_viper

# At every import of one of these built-in modules, MicroPython first searches the filesystem.
# The bundle imports them with a "u" in front, as in `utime`, which skips that search.
EXTENSIBLE_MODULES = frozenset(
    ("array", "binascii", "collections", "errno", "hashlib", "heapq", "io", "json", "machine",
     "os", "random", "re", "select", "struct", "time")
)  # fmt: skip


@dataclass
class Linked:
    """One module of the bundle. `origins` maps its line numbers to (source path, line)."""

    lines: list[str] = field(default_factory=list)
    origins: dict[int, tuple[str, int]] = field(default_factory=dict)
    attributes: dict[str, set[str]] = field(default_factory=dict)  # short name -> originals
    functions: dict[str, Place] = field(default_factory=dict)  # name -> source, for tracebacks

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def add(self, node: ast.stmt, path: str | None = None) -> None:
        lines = [line for line in ast.unparse(ast.fix_missing_locations(node)).split("\n") if line]
        printed = _statements(ast.parse("\n".join(lines)))
        for statement in filter(_assigns_in_parallel, printed):
            # Drop the brackets in `a, b = (x, y)`, which make MicroPython allocate a tuple.
            at = statement.lineno - 1
            lines[at] = lines[at].replace(" = (", " = ", 1).removesuffix(")")
        if path:
            for before, after in zip(_statements(node), printed, strict=True):
                self.origins[len(self.lines) + after.lineno] = (path, before.lineno)
        self.lines += lines


def _assigns_in_parallel(statement: ast.AST) -> bool:
    match statement:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple([_, _, *_])):
            return all(isinstance(target, ast.Name | ast.Attribute) for target in targets)
    return False


def link(
    sources: Mapping[str, str], shorten: bool = False, viper: bool = False
) -> dict[str, Linked]:
    """Returns the merged modules by name: "main", CORE (always loaded) and the on-demand "chunks".

    `shorten` minifies names. With `viper`, modules that set `VIPER = True` become machine code.
    """
    program = Program(sources)
    homes = plan_chunks(program)
    words = set(re.findall(r"\w+", "\n".join(sources.values())))
    names = _global_names(program, homes, words)
    modules = {name: Linked() for name in ("main", CORE, *homes.values())}
    if shorten:
        named = named_arguments([*program.main, *homes])
        spare, attributes = _shorten(program, homes, sources, names)
        for module in modules.values():
            module.attributes = attributes
        # Line 1 later lists the most used names, as the first 128 in a file take less bytecode.
        modules[CORE].lines = ["", *_own_builtins(d for d in homes if homes[d] == CORE)]
    imported: dict[str, set[Binding]] = {name: set() for name in modules}
    placed = {**dict.fromkeys(program.main, "main"), **homes}
    rewritten = {d: _Rewriter(d, names, homes).visit(d.node) for d in placed}
    if shorten:
        for home in dict.fromkeys(homes.values()):
            modules[home].functions = name_functions([d for d in homes if homes[d] == home], spare)
    for definition, home in placed.items():
        for used in definition.reads.values():
            if isinstance(used, int) or used in imported[home]:
                continue
            if isinstance(used, Stock) or homes[used.definition] != home:
                imported[home].add(used)
                modules[home].add(_fetch(used, names[used], names, homes))
        result = rewritten[definition]
        for node in result if isinstance(result, list) else [result]:
            if shorten and home != "main":
                shorten_arguments(node, spare, named)
                _drop_class_labels(node)
            if viper and definition.viper:
                mark_as_viper(node, definition.viper)
            modules[home].add(node, definition.path)
        # If a class's name clashes with another global's, add an alias such as `Menu0 = Menu`.
        # Renaming the class would change its `__name__`, which the firmware reports.
        if isinstance(result, ast.ClassDef):
            alias = names.get(Symbol(result.name, definition), result.name)
            if alias != result.name:
                modules[home].add(ast.parse(f"{alias} = {result.name}").body[0])
    for chunk in modules.keys() - {"main", CORE}:
        modules[chunk].lines.append(f"USES = ' {' '.join(names_used_by(chunk, homes))} '")
    if shorten:
        modules[CORE].lines[0] = most_used_first(modules[CORE].text)
    return modules


def _own_builtins(definitions: Iterable[Definition]) -> list[str]:
    """Returns lines such as `len = len`, which speed up built-ins by making them globals.

    MicroPython looks for a built-in's name among the globals first. Their hash table may be full,
    so a search for a name that is not in it can visit hundreds of entries.
    """
    used = {name for definition in definitions for name in definition.builtins_used}
    return [f"{name} = {name}" for name in sorted(used - {"super"}) if name.islower()]


def _drop_class_labels(node: ast.stmt) -> None:
    """Saves heap by deleting a class's `__module__` and `__qualname__`, which nothing reads."""
    if isinstance(node, ast.ClassDef):
        drop = ast.parse("del __module__, __qualname__").body[0]
        node.body.insert(0, ast.copy_location(drop, node))


def _statements(node: ast.AST) -> list[ast.stmt | ast.ExceptHandler]:
    return [n for n in ast.walk(node) if isinstance(n, ast.stmt | ast.ExceptHandler)]


def _global_names(
    program: Program, homes: dict[Definition, str], words: set[str]
) -> dict[Symbol | Stock, str]:
    """Picks each global's name in the bundle. Globals that share a name each get an unused one."""
    builtins_used = {name for d in program.definitions for name in d.builtins_used}
    things: dict[Symbol | Stock, None] = {}
    for definition in homes:
        if isinstance(node := definition.node, ast.ClassDef) and node.name in builtins_used:
            reason = f"the class {node.name} would hide the built-in that another module uses"
            raise BundleError(definition.path, node, reason)
        things.update((Symbol(name, definition), None) for name in bound_names([node]))
        things.update((used, None) for used in definition.reads.values() if isinstance(used, Stock))
    holders = Counter([thing.name for thing in things] + list(builtins_used))
    names = {}
    for thing in things:
        name = thing.name
        if holders[name] > 1:
            name = next(f"{name}{n}" for n in range(len(words)) if f"{name}{n}" not in words)
            words.add(name)
        names[thing] = name
    return names


def _shorten(
    program: Program,
    definitions: Collection[Definition],
    sources: Mapping[str, str],
    names: dict[Symbol | Stock, str],
) -> tuple[list[str], dict[str, set[str]]]:
    """Shortens attribute names in the syntax trees, and the globals' names in the dict `names`.

    Returns the pool of short names, and a map from an attribute's short name to its old names.
    """
    outside = {*re.findall(r"\w+", HARDWARE_TEST)}
    outside.update(names_used(node for main in program.main for node in ast.walk(main.node)))
    taken = names_used(node for definition in definitions for node in ast.walk(definition.node))
    attributes = free_attributes(definitions, sources, outside)
    unused = short_names({*outside, *taken, *names.values()})
    spare = list(islice(unused, len(attributes) + len(names) + len(taken)))
    renamed = {name: old.rename(name) for old, name in zip(attributes, spare, strict=False)}
    reads = Counter(used for definition in definitions for used in definition.reads.values())
    # Globals that a class body reads outside its methods must not get an attribute's short name.
    # For example, in `class C: a = 1; b = a`, the attribute `a` would hide a global renamed to `a`.
    in_classes = {d.reads[n] for d in definitions for n in class_scope(d.node) if n in d.reads}
    entries = {used for main in program.main for used in main.deferred.values()}
    classes = [(d, d.node) for d in definitions if isinstance(d.node, ast.ClassDef)]
    # These classes keep their names, since the firmware reports screens and exceptions by name.
    reported = {d for d, node in classes if node.bases or node.name in outside}
    pool = list(spare)
    for thing in sorted(names, key=lambda thing: (thing in in_classes, -reads[thing])):
        if isinstance(thing, Symbol) and thing not in entries and thing.definition not in reported:
            names[thing] = next(n for n in pool if thing not in in_classes or n not in renamed)
            pool.remove(names[thing])
            if isinstance(thing.definition.node, ast.ClassDef):
                thing.definition.node.name = names[thing]
    return spare, renamed


def _fetch(
    binding: Binding, name: str, names: dict[Symbol | Stock, str], homes: dict[Definition, str]
) -> ast.stmt:
    if isinstance(binding, int):
        return ast.Assign([ast.Name(name, ast.Store())], _literal(binding))
    if isinstance(binding, Symbol):
        module, attribute = homes[binding.definition], names[binding]
    else:
        module = f"u{binding.module}" if binding.module in EXTENSIBLE_MODULES else binding.module
        if binding.attribute is None:
            return ast.Import([ast.alias(module, None if name == module else name)])
        attribute = binding.attribute
    return ast.ImportFrom(module, [ast.alias(attribute, None if name == attribute else name)], 0)


def _literal(value: int) -> ast.expr:
    return ast.Constant(value) if value >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-value))


class _Rewriter(ast.NodeTransformer):
    def __init__(
        self, definition: Definition, names: dict[Symbol | Stock, str], homes: dict[Definition, str]
    ) -> None:
        self._definition = definition
        self._names = names
        self._homes = homes
        node = definition.node
        if isinstance(node, ast.FunctionDef):
            node.name = names.get(Symbol(node.name, definition), node.name)
        for target in node.targets if isinstance(node, ast.Assign) else ():
            for part in ast.walk(target):
                if isinstance(part, ast.Name):
                    part.id = names.get(Symbol(part.id, definition), part.id)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        binding = self._definition.reads.get(node)
        if binding is None:
            return node
        if isinstance(binding, int):
            return _literal(binding)
        return ast.Name(self._names[binding], ast.Load())

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        fetches = (
            _fetch(self._definition.deferred[a], a.asname or a.name, self._names, self._homes)
            for a in node.names
        )
        return [ast.copy_location(fetch, node) for fetch in fetches]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        return self.visit_Import(node)

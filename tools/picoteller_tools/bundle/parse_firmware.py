"""Reads the firmware as one list of top-level definitions, and works out what each refers to.

A firmware module may hold only imports, functions, classes and assignments, and may bind each name
only once. These rules make it safe for the bundler to drop a definition, to move it to another
file, and to inline a constant.
"""

import ast
import builtins
import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from picoteller_tools.bundle.errors import BundleError
from picoteller_tools.bundle.scopes import bound_names, global_reads
from picoteller_tools.bundle.strip_types import strip
from picoteller_tools.bundle.viper import Signature, viper_signatures

PACKAGE = "picoteller"
MAIN = "main.py"

_SEES_THE_MODULE = {
    "globals",
    "locals",
    "vars",
    "eval",
    "exec",
    "__import__",
    "__name__",
    "__file__",
}
_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Name, ast.Load, ast.Constant)


@dataclass(eq=False)
class Definition:
    path: str
    node: ast.stmt
    viper: Signature | None = None  # the types of a function to be compiled to machine code
    reads: "dict[ast.Name, Binding]" = field(default_factory=dict)
    deferred: "dict[ast.alias, Binding]" = field(default_factory=dict)  # imports inside functions
    builtins_used: set[str] = field(default_factory=set)

    @functools.cached_property
    def size(self) -> int:
        """The size in syntax nodes. Three bytes of a bytes literal count as one node."""
        nodes = list(ast.walk(self.node))
        values = [node.value for node in nodes if isinstance(node, ast.Constant)]
        return len(nodes) + sum(len(value) // 3 for value in values if isinstance(value, bytes))


class Symbol(NamedTuple):
    name: str
    definition: Definition


class Stock(NamedTuple):
    """An import from outside the firmware: `from module import attribute` or `import module`."""

    name: str
    module: str
    attribute: str | None


class Constants(NamedTuple):
    """A firmware module imported whole. Only its integer constants may be read: `module.NAME`."""

    module: str


Binding = Symbol | Stock | int
Names = dict[str, Binding | Constants]


class Program:
    """All the definitions that main.py can reach. `sources` maps each path to its text."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.definitions: list[Definition] = []  # in load order: each after those that it needs
        self._sources = sources
        self._modules: dict[str, Names | None] = {}  # None while the module is being read
        self.main = [Definition(MAIN, node) for node in strip(self._parse(MAIN)).body]
        for definition in self.main:
            self._resolve_deferred(definition)
        for definition in self.definitions:  # The list grows as imports reveal more modules.
            self._resolve_deferred(definition)

    def is_rare(self, path: str) -> bool:
        return (self._modules[path] or {}).get("RARE") is True

    def _parse(self, path: str) -> ast.Module:
        try:
            return ast.parse(self._sources[path], path)
        except SyntaxError as error:
            raise BundleError(path, ast.Pass(lineno=error.lineno or 1), error.msg) from None

    def _read_module(self, path: str) -> Names:
        self._modules[path] = None
        names: Names = {}
        own = []
        tree = self._parse(path)
        signatures = viper_signatures(path, tree)
        for node in strip(tree).body:
            node = _Inliner(path, names, self._modules).visit(node)
            bound: list[tuple[str, Binding | Constants]]
            if isinstance(node, ast.Import | ast.ImportFrom):
                bound = [(a.asname or a.name, self._imported(path, node, a)) for a in node.names]
            elif (value := _constant(node, names)) is not None:
                bound = [(name, value) for name in bound_names([node])]
            else:
                _check_definition(path, node)
                own.append(Definition(path, node, signatures.get(getattr(node, "name", ""))))
                bound = [(name, Symbol(name, own[-1])) for name in bound_names([node])]
            for name, binding in bound:
                if names.setdefault(name, binding) != binding:
                    raise BundleError(path, node, f"{name} is bound twice")
        for definition in own:
            self._resolve_reads(definition, names)
        self.definitions += own
        self._modules[path] = names
        return names

    def _resolve_reads(self, definition: Definition, names: Names) -> None:
        for read in global_reads(definition.node):
            binding = names.get(read.id)
            if isinstance(binding, Constants):
                raise BundleError(definition.path, read, f"{read.id} may only be read for numbers")
            if binding is not None:
                definition.reads[read] = binding
            elif read.id in _SEES_THE_MODULE:
                raise BundleError(
                    definition.path, read, f"{read.id} depends on the module it is in"
                )
            elif hasattr(builtins, read.id):
                definition.builtins_used.add(read.id)
            else:
                raise BundleError(definition.path, read, f"{read.id} is not defined at run time")

    def _resolve_deferred(self, definition: Definition) -> None:
        for node in ast.walk(definition.node):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    binding = self._imported(definition.path, node, alias)
                    if isinstance(binding, Constants):
                        raise BundleError(definition.path, node, "import a module at the top")
                    definition.deferred[alias] = binding

    def _imported(
        self, path: str, node: ast.Import | ast.ImportFrom, alias: ast.alias
    ) -> Binding | Constants:
        whole = isinstance(node, ast.Import)
        module = alias.name if isinstance(node, ast.Import) else node.module or ""
        ours = module.partition(".")[0] == PACKAGE
        if getattr(node, "level", 0) or alias.name == "*" or (whole and "." in module):
            raise BundleError(path, node, "write imports as `from full.module.name import name`")
        if not ours:
            return Stock(alias.asname or alias.name, module, None if whole else alias.name)
        stem = module.replace(".", "/")
        if not whole and (inner := f"{stem}/{alias.name}.py") in self._sources:
            self._names_of(inner, path, node)
            return Constants(inner)
        if whole or alias.asname:
            raise BundleError(path, node, "import the firmware's names one by one, without `as`")
        source = next(
            (p for p in (f"{stem}.py", f"{stem}/__init__.py") if p in self._sources), None
        )
        if source is None:
            raise BundleError(path, node, f"there is no module {module}")
        names = self._names_of(source, path, node)
        if alias.name not in names:
            raise BundleError(path, node, f"{module} defines no {alias.name} at run time")
        return names[alias.name]

    def _names_of(self, source: str, importer: str, node: ast.stmt) -> Names:
        names = self._modules[source] if source in self._modules else self._read_module(source)
        if names is None:
            module = source.removesuffix(".py").replace("/", ".")
            raise BundleError(importer, node, f"{module} and this module import each other")
        return names


class _Inliner(ast.NodeTransformer):
    def __init__(self, path: str, names: Names, modules: Mapping[str, Names | None]) -> None:
        self._path, self._names, self._modules = path, names, modules

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self._names.get(node.value.id) if isinstance(node.value, ast.Name) else None
        if not isinstance(owner, Constants):
            return self.generic_visit(node)
        value = (self._modules[owner.module] or {}).get(node.attr)
        if not isinstance(value, int) or value < 0:
            raise BundleError(self._path, node, f"{ast.unparse(node)} is not a whole number")
        return ast.copy_location(ast.Constant(value), node)


def _constant(node: ast.stmt, names: Names) -> int | None:
    """Returns the value of `NAME = <arithmetic on integers and earlier constants>`, or None."""
    if not isinstance(node, ast.Assign) or not all(isinstance(t, ast.Name) for t in node.targets):
        return None
    known = {name: value for name, value in names.items() if isinstance(value, int)}
    for part in ast.walk(node.value):
        if not isinstance(part, _ARITHMETIC) or (
            isinstance(part, ast.Name) and part.id not in known
        ):
            return None
    value = eval(compile(ast.Expression(node.value), "", "eval"), known)
    return value if isinstance(value, int) else None


def _check_definition(path: str, node: ast.stmt) -> None:
    if isinstance(node, ast.Assign):
        parts = [part for target in node.targets for part in ast.walk(target)]
        allowed = not any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts)
    else:
        allowed = isinstance(node, ast.FunctionDef | ast.ClassDef)
    if not allowed:
        raise BundleError(path, node, "a module may only import and define names")
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.decorator_list:
        raise BundleError(path, node, "only a method may have a decorator")
    for part in ast.walk(node):
        if isinstance(part, ast.Global):
            raise BundleError(path, part, "`global` changes a module's state")
        if isinstance(part, ast.ClassDef) and part is not node:
            raise BundleError(path, part, "define a class at the top of its module")

"""Works out which attributes and arguments the bundler may rename, and which may share a name.

The bundler shortens the firmware's names to save memory. It renames an attribute only if a firmware
class defines it, no built-in object can have it, and no code names it in a string, as for getattr.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from picoteller_tools.bundle.errors import BundleError
from picoteller_tools.bundle.parse_firmware import Definition, Symbol
from picoteller_tools.bundle.rom_names import rom_names
from picoteller_tools.bundle.scopes import class_scope
from picoteller_tools.bundle.short_names import names_used

_BY_STRING = ("getattr", "setattr", "hasattr", "delattr", "dir")
# Finds the names that a class's source may define: after `self.` or `def`, or first on a line.
_DECLARED = re.compile(r"(?:self\.|^\s*(?:def )?)(\w+)", re.MULTILINE)


@dataclass
class Attribute:
    """All the uses of one attribute, or of several that will share a new name."""

    uses: list[tuple[ast.AST, str]] = field(default_factory=list)  # such as (node, "attr")
    classes: set[Definition] = field(default_factory=set)  # the classes that may have it
    defined: bool = False
    only_on_self: bool = True

    def rename(self, name: str) -> set[str]:
        """Renames every use to `name`, and returns the names that they had before."""
        before = {getattr(node, holder) for node, holder in self.uses}
        for node, holder in self.uses:
            setattr(node, holder, name)
        return before


def free_attributes(
    definitions: Collection[Definition], sources: Mapping[str, str], kept: Collection[str]
) -> list[Attribute]:
    """Returns the attributes that may be renamed, the most used first."""
    heirs: dict[Definition, set[Definition]] = defaultdict(set)
    for definition in definitions:
        for ancestor in _lineage(definition):
            heirs[ancestor].add(definition)
    found: dict[str, Attribute] = defaultdict(Attribute)
    fixed = {*kept, *rom_names()}
    for definition in definitions:
        _note_uses(definition, heirs[definition], found)
        fixed |= _fixed_names(definition)
        if _looks_itself_up(definition):
            for kin in {kin for heir in heirs[definition] for kin in _lineage(heir)}:
                lines = sources[kin.path].split("\n")[kin.node.lineno - 1 : kin.node.end_lineno]
                fixed.update(_DECLARED.findall("\n".join(lines)))
    free = (
        attribute
        for name, attribute in found.items()
        if attribute.defined and name not in fixed and not name.startswith("__")
    )
    return _by_use(_shared(_by_use(free)))


def named_arguments(definitions: Collection[Definition]) -> set[str]:
    """Returns the argument names that must not be renamed, as a call may pass them by keyword."""
    named: set[str] = set()
    for definition in definitions:
        for call in (node for node in ast.walk(definition.node) if isinstance(node, ast.Call)):
            named.update(keyword.arg for keyword in call.keywords if keyword.arg)
            if not all(keyword.arg for keyword in call.keywords):
                # A call with `**` may pass any argument of its callee by keyword.
                callee = definition.reads.get(call.func)  # type: ignore[call-overload]
                if not isinstance(callee, Symbol) or isinstance(callee.definition.node, ast.Assign):
                    reason = "use `**` only to call a top-level function or class of the firmware"
                    raise BundleError(definition.path, call, reason)
                for called in _lineage(callee.definition):
                    named.update(n.arg for n in ast.walk(called.node) if isinstance(n, ast.arg))
    return named


def _lineage(definition: Definition) -> set[Definition]:
    """Returns the definition and all the classes that it inherits from, following aliases."""
    node = definition.node
    if isinstance(node, ast.FunctionDef):
        return {definition}
    parts = node.bases if isinstance(node, ast.ClassDef) else [node]
    names = (name for part in parts for name in ast.walk(part) if isinstance(name, ast.Name))
    read = (definition.reads.get(name) for name in names)
    return {definition}.union(*(_lineage(r.definition) for r in read if isinstance(r, Symbol)))


def _own_object(definition: Definition) -> set[ast.AST]:
    """Returns each `self` and `super()` that is sure to be an instance of this class."""
    found: set[ast.AST] = set()
    for method in definition.node.body if isinstance(definition.node, ast.ClassDef) else ():
        if isinstance(method, ast.FunctionDef) and not method.decorator_list:
            nodes = list(ast.walk(method))
            selves = [n for n in nodes if isinstance(n, ast.Name) and n.id == "self"]
            arguments = [n for n in nodes if isinstance(n, ast.arg) and n.arg == "self"]
            rebound = any(isinstance(name.ctx, ast.Store) for name in selves)
            if arguments and arguments == method.args.args[:1] and not rebound:
                found.update(selves)
                calls = (n for n in nodes if isinstance(n, ast.Call) and not n.args)
                found.update(call for call in calls if getattr(call.func, "id", "") == "super")
    return found


def _note_uses(definition: Definition, heirs: set[Definition], found: dict[str, Attribute]) -> None:
    own = _own_object(definition)

    def note(node: ast.AST, holder: str, on_self: bool, defines: bool) -> None:
        attribute = found[getattr(node, holder)]
        attribute.uses.append((node, holder))
        attribute.classes |= heirs
        attribute.only_on_self &= on_self
        attribute.defined |= defines

    for node in ast.walk(definition.node):
        if isinstance(node, ast.Attribute):
            on_self = node.value in own
            note(node, "attr", on_self, on_self and isinstance(node.ctx, ast.Store))
    for node in class_scope(definition.node):
        if isinstance(node, ast.FunctionDef):
            note(node, "name", True, True)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            note(node, "id", True, True)


def _fixed_names(definition: Definition) -> set[str]:
    """Returns names that must not be renamed: words in strings, and names read in a class body."""
    strings = (node for node in ast.walk(definition.node) if isinstance(node, ast.Constant))
    read = (
        node
        for node in class_scope(definition.node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    )
    return {*names_used(strings), *names_used(read)}


def _looks_itself_up(definition: Definition) -> bool:
    """Whether a class looks up its attributes by computed names, as in `getattr(self, name)`."""
    subjects: list[ast.expr] = []
    for node in ast.walk(definition.node):
        if isinstance(node, ast.Attribute) and node.attr == "__dict__":
            subjects.append(node.value)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in _BY_STRING:
            literal = len(node.args) > 1 and isinstance(node.args[1], ast.Constant)
            subjects += [] if literal else node.args[:1]
    for subject in subjects:
        if subject not in _own_object(definition):
            reason = "only `self` may be reached by a name that is not written out"
            raise BundleError(definition.path, subject, reason)
    return bool(subjects)


def _shared(attributes: Iterable[Attribute]) -> Iterator[Attribute]:
    """Lets attributes that are used only through `self` share a name, if no class has both."""
    slots: list[Attribute] = []
    for attribute in attributes:
        if not attribute.only_on_self:
            yield attribute
        elif slot := next((s for s in slots if not s.classes & attribute.classes), None):
            slot.uses += attribute.uses
            slot.classes |= attribute.classes
        else:
            slots.append(attribute)
    yield from slots


def _by_use(attributes: Iterable[Attribute]) -> list[Attribute]:
    return sorted(attributes, key=lambda attribute: -len(attribute.uses))

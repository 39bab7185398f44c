"""Picks short replacements for the names that nothing outside the bundle refers to.

The bundle is the firmware merged into a few files. When MicroPython loads a name that is new to it,
it compares the name with all earlier ones, and then keeps it in the heap permanently. So we borrow
names that are built into MicroPython. Globals, attributes and arguments are separate namespaces, so
all three reuse the same names.
"""

import ast
import keyword
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count, product
from string import ascii_letters

from picoteller_tools.bundle.rom_names import rom_names
from picoteller_tools.bundle.scopes import global_reads

ONE_BYTE_NAMES = 128  # Bytecode indexes a file's first 128 names with one byte, the rest with two.
# These names mean something to the compiler or the runtime, so they cannot be borrowed.
_MEANINGFUL = re.compile(
    r"_.*|.*(Error|Exception|Iteration)|close|const|keys|micropython|range|send|super|throw"
)


def short_names(taken: Collection[str]) -> Iterator[str]:
    borrowed = sorted(rom_names(), key=lambda name: (len(name), name))
    made_up = ("".join(letters) for n in count(2) for letters in product(ascii_letters, repeat=n))
    for name in chain(borrowed, (name for name in made_up if name not in rom_names())):
        if not (name in taken or keyword.iskeyword(name) or _MEANINGFUL.fullmatch(name)):
            yield name


def names_used(nodes: Iterable[ast.AST]) -> Counter[str]:
    """Counts the words in each node's identifiers and strings. Child nodes are not visited."""
    texts = (
        value
        for node in nodes
        for _, field in ast.iter_fields(node)
        for value in (field if isinstance(field, list) else [field])
        if isinstance(value, str)
    )
    return Counter(re.findall(r"\w+", " ".join(texts)))


def shorten_arguments(statement: ast.AST, spare: list[str], kept: Collection[str]) -> None:
    """Gives new names from `spare` to the arguments in `statement`, except those in `kept`."""
    if not isinstance(statement, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(statement):
            shorten_arguments(child, spare, kept)
        return
    nodes = list(ast.walk(statement))
    outer = {read.id for read in global_reads(statement)}
    binders = (ast.FunctionDef, ast.ExceptHandler, ast.Nonlocal, ast.alias)
    fixed = outer | names_used(node for node in nodes if isinstance(node, binders)).keys()
    arguments = dict.fromkeys(node.arg for node in nodes if isinstance(node, ast.arg))
    free = (name for name in spare if name not in outer)
    short = {name: next(free) for name in arguments if name not in kept and name not in fixed}
    for node in nodes:
        if isinstance(node, ast.arg):
            node.arg = short.get(node.arg, node.arg)
        elif isinstance(node, ast.Name):
            node.id = short.get(node.id, node.id)


def most_used_first(text: str) -> str:
    """Returns a no-op first line that mentions the most used names, to give them 1-byte indexes."""
    uses: Counter[str] = Counter()
    for statement in ast.parse(text).body:
        nodes = list(ast.walk(statement))
        uses += names_used(global_reads(statement))
        uses += names_used(n for n in nodes if isinstance(n, ast.Attribute | ast.arg | ast.keyword))
        uses += names_used(n for n in nodes if isinstance(n, ast.FunctionDef))
    names = [name for name, _ in uses.most_common(ONE_BYTE_NAMES)]
    return "if not __name__: " + ".".join(["__name__", *names])

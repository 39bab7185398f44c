"""Decides which .mpy file each definition goes into, and drops those that nothing uses.

A definition is a top-level function, class or assignment of the firmware. The core file holds those
that main.py needs, and is always loaded. The other files, called chunks, load on demand.

An "entry" is a module that is imported inside a function. Definitions that are needed by the same
set of entries share a chunk. So if chunk A uses chunk B, then B is needed by all of A's entries and
at least one more. B therefore cannot use A, and imports between chunks are never circular.
"""

import ast
import functools
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import PurePosixPath

from picoteller.app.heap import CHUNK_PREFIX, RARE_CHUNK, TURN_CHUNK
from picoteller_tools.bundle.parse_firmware import PACKAGE, Binding, Definition, Program, Symbol

CORE = PACKAGE
# Matches the paths of the core file and the chunks. Also matches /picoteller.py and a /picoteller
# folder, either of which MicroPython would import instead of the core file.
PROGRAM_NAME = re.compile(rf"/({CORE}(\.m?py)?|{CHUNK_PREFIX}\w+\.mpy)")
SCREENS = re.compile(rf"{PACKAGE}/(ui/|families/.*_screens)")

# Sizes are in syntax nodes. Once loaded, code takes about two bytes of heap for each node.
# A chunk smaller than this would save too little heap to be worth the time to open its file.
SMALLEST_CHUNK = 130
# A chunk that several entries share must be this many times SMALLEST_CHUNK, since it is loaded more
# often, and always as an extra file beside another chunk.
SHARED_FACTOR = 2

# One chunk holds all the small, rarely used pieces of code that depend only on the core. They share
# it because each extra file on the unit makes opening any file slower.
SMALL_RARE_CHUNK = RARE_CHUNK + "small"
# A chunk is named for the first letters of its main module. Longer names slow the opening of files.
NAME_LETTERS = 6

Entries = dict[str, set[Definition]]  # for each entry's path, the definitions that it needs
Groups = dict[frozenset[str], list[Definition]]  # definitions, by the entries that load them


def plan_chunks(program: Program) -> dict[Definition, str]:
    """Maps each used definition to the name of its .mpy file. The keys are in load order."""
    core = _needed_by(d for main in program.main for d in _defined(main.deferred.values()))
    entries = _entries(core)
    rare = entries.keys() - _entries(core, program.is_rare).keys()
    screens = rare | {path for path in entries if SCREENS.match(path)}
    while small := _too_small(groups := _groups(program, entries, core)):
        users = min(small, key=lambda users: _size(groups[users]))
        needed = _needed_by(groups[users]) - core
        others = [other for other in groups if other != users and other & users]
        others = [other for other in others if other | users <= screens]
        if not others or _size(needed) < SMALLEST_CHUNK:
            core |= needed
            continue
        partner = min(others, key=functools.partial(_waste, groups, users))
        needed |= _needed_by(groups[partner])
        for path in users | partner:
            entries[path] |= needed
    homes = dict.fromkeys(core, CORE)
    for users, group in groups.items():
        is_small = _size(group) < SMALLEST_CHUNK * SHARED_FACTOR
        if users <= rare and is_small and _needed_by(group) - core == set(group):
            homes.update(dict.fromkeys(group, SMALL_RARE_CHUNK))
            continue
        path = min(users) if len(users) == 1 else max(group, key=lambda d: d.size).path
        name = RARE_CHUNK if users <= rare else TURN_CHUNK if users <= screens else CHUNK_PREFIX
        name += PurePosixPath(path).stem[:NAME_LETTERS]
        while name in homes.values():
            name += "_"
        homes.update(dict.fromkeys(group, name))
    return {d: homes[d] for d in program.definitions if d in homes}


def names_used_by(chunk: str, homes: dict[Definition, str]) -> list[str]:
    """Returns the classes that `chunk` defines or imports, and the other chunks that it needs.

    While a screen of one of those classes is open, the firmware's app/heap.py keeps `chunk` and
    those other chunks loaded.
    Classes with no base class are left out, as they cannot be screens.
    """
    own = [definition for definition, home in homes.items() if home == chunk]
    known = {*own, *(read for definition in own for read in _defined(definition.reads.values()))}
    classes = {d.node.name for d in known if isinstance(d.node, ast.ClassDef) and d.node.bases}
    return sorted(classes | {homes[definition] for definition in _needed_by(own)} - {chunk, CORE})


def _too_small(groups: Groups) -> list[frozenset[str]]:
    return [
        users
        for users, group in groups.items()
        if _size(group) < SMALLEST_CHUNK * (SHARED_FACTOR if len(users) > 1 else 1)
    ]


def _waste(groups: Groups, one: frozenset[str], other: frozenset[str]) -> int:
    """Returns how much unneeded code would be loaded if these two groups were one chunk."""
    return _size(groups[one]) * len(other - one) + _size(groups[other]) * len(one - other)


def _defined(bindings: Iterable[Binding]) -> list[Definition]:
    return [binding.definition for binding in bindings if isinstance(binding, Symbol)]


def _needed_by(start: Iterable[Definition]) -> set[Definition]:
    found = set(start)
    queue = list(found)
    while queue:
        new = set(_defined(queue.pop().reads.values())) - found
        found |= new
        queue += new
    return found


def _entries(core: set[Definition], skips: Callable[[str], bool] = lambda path: False) -> Entries:
    """Finds the entries that the core imports, directly or through other entries."""
    entries: Entries = {}
    live = set(core)
    queue = list(core)
    while queue:
        for target in _defined(queue.pop().deferred.values()):
            if skips(target.path):
                continue
            needed = _needed_by([target])
            entries.setdefault(target.path, set()).update(needed)
            queue += needed - live
            live |= needed
    return entries


def _groups(program: Program, entries: Entries, core: set[Definition]) -> Groups:
    groups: Groups = {}
    for definition in program.definitions:
        users = frozenset(path for path, needed in entries.items() if definition in needed)
        if users and definition not in core:
            groups.setdefault(users, []).append(definition)
    return groups


def _size(definitions: Collection[Definition]) -> int:
    return sum(definition.size for definition in definitions)

"""Names each imported deed's colour set, from its row or else from the --base edition's board."""

import re
from collections import Counter

from picoteller.rules.edition import DICE, STATION, STREET, Edition
from picoteller_host.editions.fit_names_to_display import capitalised
from picoteller_host.editions.schema import KIND_NAMES
from picoteller_tools.edition.importing.columns import is_code
from picoteller_tools.edition.importing.read_rows import Space
from picoteller_tools.edition.importing.vocabulary import KINDS, plain

_SET_NAMES = {STATION: "Stations", DICE: "Utilities"}


def set_names(
    spaces: list[Space], base: Edition, twins: dict[int, int], said: list[str]
) -> list[str]:
    """Returns the name of each deed's set, or "" where it cannot be worked out."""
    streets = [space for space in spaces if space.kind == STREET]
    usual = [deed for deed in base.deeds if base.kind(deed) == STREET]
    places = twins
    if len(streets) == len(usual):
        places = dict(zip((space.row for space in streets), usual, strict=True))
    in_base = {it.row: base.set_name(places[it.row]) for it in streets if it.row in places}
    names: dict[int, str] = {}
    for space in streets:
        mates = {in_base.get(it.row) for it in streets if it.group == space.group}
        if space.group and not is_code(space.group):
            names[space.row] = _spelt_out(space.group)
        elif space.group:
            own = in_base.get(space.row)
            shared = any(in_base.get(it.row) == own for it in streets if it.group != space.group)
            names[space.row] = (
                own if own and len(mates) == 1 and not shared else f"Set {space.group}"
            )
    setless = [space for space in streets if space.row not in names and space.row in in_base]
    for space in setless:
        mates_names = (
            name for row, name in names.items() if in_base.get(row) == in_base[space.row]
        )
        names[space.row] = next(mates_names, in_base[space.row])
    if setless:
        said.append(
            f"{len(setless)} streets have no set, and get that of their place in {base.name}."
        )
    for kind in (STATION, DICE):
        members = [space for space in spaces if space.kind == kind]
        groups = Counter(space.group for space in members)
        if len(groups) > 1 and all(group and size > 1 for group, size in groups.items()):
            names |= {space.row: _spelt_out(space.group) for space in members}
            continue
        name = _name_of_kind(kind, members, base, set(names.values()))
        names |= {space.row: name for space in members}
        if members:
            said.append(f'The {len(members)} "{KIND_NAMES[kind]}" deeds form the set "{name}".')
    return [names.get(space.row, "") for space in spaces]


def _name_of_kind(kind: int, members: list[Space], base: Edition, taken: set[str]) -> str:
    names = [base.set_name(deed) for deed in base.deeds if base.kind(deed) == kind]
    if len({space.group for space in members}) == 1:
        group = members[0].group
        if group and not is_code(group) and plain(group) not in KINDS[kind]:
            names.insert(0, _spelt_out(group))
    used = {name.casefold() for name in taken}
    return next((it for it in names if it.casefold() not in used), _SET_NAMES[kind])


def _spelt_out(name: str) -> str:
    """Turns light_blue or LightBlue into Light Blue."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_+", " ", name).strip()
    return capitalised(spaced) if spaced.islower() or spaced.isupper() else spaced or name

"""Infers whether an imported deed is a street, station or utility (DICE), if its row is unclear."""

from collections import Counter
from dataclasses import replace

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.rules.edition import DICE, PRICE, STATION, STREET, Edition
from picoteller_host.editions.schema import KIND_NAMES, MOST_IN_SET
from picoteller_host.userfiles.problems import Problems, quoted
from picoteller_host.userfiles.shell_quoting import shell_word
from picoteller_tools.edition.importing.headings import BUILDING_COST
from picoteller_tools.edition.importing.order_and_match_deeds import twins_of
from picoteller_tools.edition.importing.read_rows import Space, hinted_kind


def with_kinds(
    spaces: list[Space], base: Edition, said: list[str], problems: Problems
) -> list[Space]:
    twins = twins_of(spaces, base)
    uses = Counter(space.word for space in spaces)
    found: dict[tuple[int, str], list[str]] = {}
    result = []
    for space in spaces:
        has_own_word = bool(space.word) and uses[space.word] <= MOST_IN_SET
        # These deeds seem to be in the same colour set as `space`, which is one of them.
        fellows = [
            other
            for other in spaces
            if (other.group, other.word) == (space.group, space.word)
            and (space.group or has_own_word or other.price == space.price)
        ]
        if space.kind is not None:
            result.append(space)
        elif inferred := _infer(space, fellows, spaces, base, twins):
            found.setdefault(inferred, []).append(space.name or f"row {space.row}")
            result.append(replace(space, kind=inferred[0]))
        else:
            shared = space.word if has_own_word else space.group if len(fellows) > 1 else ""
            option = shell_word(f"{shared or space.name}=KIND")
            problems.add(
                f"row {space.row}",
                f"nothing tells the kind of {quoted(space.name)}. Give --kind {option}, where KIND"
                " is street, station, dice or skip",
                space.row,
            )
    for (kind, reason), names in sorted(found.items()):
        which = f"{len(names)} deeds" if len(names) > MOST_IN_SET else ", ".join(names)
        said.append(f'Took the kind to be "{KIND_NAMES[kind]}", {reason}: {which}.')
    return result


def _infer(
    space: Space, fellows: list[Space], spaces: list[Space], base: Edition, twins: dict[int, int]
) -> tuple[int, str] | None:
    if base.family == RENT_LEVELS:
        return STREET, f"as {base.name} has no other"
    if any(other.is_built_on for other in fellows if space.group or other is space):
        return STREET, "by the rents"
    in_base = {base.kind(twins[other.row]) for other in fellows if other.row in twins}
    if len(in_base) == 1:
        return in_base.pop(), f"as in {base.name} at that place and price"
    hints = Counter(hinted_kind(other.name) for other in fellows)
    for kind in (STATION, DICE):
        if hints[kind] * 2 > len(fellows):
            return kind, "by the name"
    if any(other.is_built_on for other in spaces):
        # This table gives house rents for its streets. This set has none, so it is not streets.
        prices = [other.price for other in fellows]
        for deed in (it for it in base.deeds if base.kind(it) != STREET):
            if prices == [base.printed(it, PRICE) for it in base.set_of(deed)]:
                return base.kind(deed), f"as for the set with those prices in {base.name}"
        return None
    if BUILDING_COST in space.figures:
        return STREET, "by the building cost"
    if space.group and not any(BUILDING_COST in other.figures for other in spaces):
        return STREET, "by the set"
    return None

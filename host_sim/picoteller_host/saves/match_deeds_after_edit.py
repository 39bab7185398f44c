"""Matches the deeds of an edition before and after an edit, and says if a game can carry on.

It runs on MicroPython too, because the installer inside a UF2 firmware file uses it on the Pico.
"""

from picoteller.rules.edition import MAX_DEEDS, PRICE, Edition
from picoteller.typing_shim import Callable, TypeAlias

# Given a deed's old number and a new number, says whether they are the same deed.
_Test: TypeAlias = "Callable[[int, int], bool]"


def old_numbers(old: Edition, new: Edition) -> dict[int, int]:
    """Maps each deed's number in `new` to its number in `old`, leaving out added deeds."""

    def in_its_place(was: int, now: int) -> bool:
        return was == now and len(old.deeds) == len(new.deeds) and old.kind(was) == new.kind(now)

    return _paired(old, new, _sure_tests(old, new) + [in_its_place])


def plays_alike(old: Edition, new: Edition) -> bool:
    """Whether a game that was played in the old edition can carry on in the new one.

    A deed's name may change, or its figures (price, rents, costs) may. If both change, it counts as
    a different deed, and the game cannot carry on.
    """
    return (
        _layout(old) == _layout(new)
        and _paired(old, new, _sure_tests(old, new)) == {deed: deed for deed in new.deeds}
        and [fee.name for fee in old.fees] == [fee.name for fee in new.fees[: len(old.fees)]]
        and old.events == new.events[: len(old.events)]
    )


def slots_for(new: Edition, earlier: list[Edition], is_used: "Callable[[int], bool]") -> list[int]:
    """Gives each deed its slot: the number under which the unit saves data about the deed.

    That data is the deed's RFID tag, and any prices, rents or costs that the players keyed in.

    Returns [] if every slot equals its deed's number. `earlier` has the edition's earlier
    revisions, latest first, so that a row which was deleted and put back finds its slot again. A
    new deed gets an unused slot, if there is one.
    """
    taken: dict[int, int] = {}
    for old in earlier:
        for now, was in old_numbers(old, new).items():
            if old.slot(was) not in taken.values():
                taken.setdefault(now, old.slot(was))
    free = [slot for slot in range(1, MAX_DEEDS + 1) if slot not in taken.values()]
    if len(taken) < len(new.deeds):
        free.sort(key=lambda slot: (is_used(slot), slot))
    slots = [taken.get(deed) or free.pop(0) for deed in new.deeds]
    return [] if slots == list(new.deeds) else slots


def _layout(edition: Edition) -> tuple[object, ...]:
    deeds = [(deed.set_number, deed.kind) for deed in edition.table]
    stock = (edition.max_buildings, edition.houses, edition.hotels, tuple(edition.sides))
    return edition.family, stock, deeds


def _sure_tests(old: Edition, new: Edition) -> "list[_Test]":
    """Returns the ways to recognise an old deed in the new edition, in the order to try them."""
    old_rows, new_rows = old.table, new.table

    def by_name(was: int, now: int) -> bool:
        return "" != old.deed_name(was).lower() == new.deed_name(now).lower()

    def agrees(was: int, now: int) -> bool:
        """Whether the kind and figures are the same, apart from blanks that were filled in."""
        figures = zip(old_rows[was - 1].figures, new_rows[now - 1].figures)
        return old.kind(was) == new.kind(now) and all(a in (0, b) for a, b in figures)

    def by_set(was: int, now: int) -> bool:
        same_set = "" != old.set_name(was).lower() == new.set_name(now).lower()
        return same_set and old.place(was)[1] == new.place(now)[1] and agrees(was, now)

    def by_number(was: int, now: int) -> bool:
        return was == now and agrees(was, now)

    def by_figures(was: int, now: int) -> bool:
        return old.printed(was, PRICE) > 0 and agrees(was, now)

    def unnamed_in_place(was: int, now: int) -> bool:
        return was == now and not old.deed_name(was) and not new.deed_name(now)

    return [by_name, by_set, by_number, by_figures, unnamed_in_place]


def _paired(old: Edition, new: Edition, tests: "list[_Test]") -> dict[int, int]:
    pairs: dict[int, int] = {}
    for test in tests:
        for now in new.deeds:
            for was in old.deeds:
                if now not in pairs and was not in pairs.values() and test(was, now):
                    pairs[now] = was
    return pairs

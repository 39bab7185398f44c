"""Works out the short key presses that enter an amount, spell a name or reach a list item."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from picoteller.input.key_codes import BACK, GO, KEY_NAMES
from picoteller.rules.game_queries import Refusal
from picoteller.ui.widgets.spelling import FINISH, MOVES, Spelling

Presses = list[tuple[str, int]]  # (key, how many times to press it)
SIX_KEYS = range(GO, len(KEY_NAMES))


class Keying(NamedTuple):
    """The state of the unit's amount entry, as `Target.probe` reports it."""

    value: int
    clearable: bool  # True if BACK would clear something that was keyed
    signed: bool
    step: int
    notes: Sequence[int]  # the banknotes, in the order that the PLAYER key selects them
    first: int  # the amount that PLAYER enters if it is the first key pressed, or 0 for none


def count(presses: Presses) -> int:
    return sum(times for _, times in presses)


def _moves(times: int) -> tuple[str, int]:
    return "PLUS" if times > 0 else "MINUS", abs(times)


def amount_routes(keying: Keying, wanted: int) -> Iterator[Presses]:
    """Yields several ways to enter the amount `wanted`, starting with nothing keyed."""
    if wanted < 0 and not keying.signed:
        return
    if wanted % keying.step == 0:
        yield [_moves(wanted // keying.step)] if wanted or keying.signed else [("MINUS", 1)]
    if keying.first and not keying.notes:
        yield [("PLAYER", 1), _moves(wanted - keying.first)]
    for used in range(len(keying.notes), 0, -1):
        notes = keying.notes[:used]
        for counts in _ways(sorted(set(notes), reverse=True), wanted - keying.first):
            times = [counts.pop(note, 0) for note in notes]
            if keying.signed or min(accumulate(map(mul, notes, times), initial=keying.first)) >= 0:
                counting = [press for each in times for press in (("PLAYER", 1), _moves(each))]
                yield [*counting, ("BACK", 1)]


def _ways(notes: list[int], amount: int) -> Iterator[dict[int, int]]:
    """Yields ways to make up an amount, as {banknote: count}. A negative count subtracts."""
    if not notes:
        yield from [] if amount else [{}]
        return
    for times in sorted({amount // notes[0], -(-amount // notes[0])}):
        for rest in _ways(notes[1:], amount - times * notes[0]):
            yield {notes[0]: times, **rest}


def list_route(length: int, start: int, end: int, jump: int = 0) -> Presses:
    """Returns the fewest presses between two items of a list. PLAYER moves `jump` items ahead."""
    routes = []
    for jumps in range(length if jump else 1):
        ahead = (end - start - jumps * jump) % length
        steps = ahead if ahead <= length - ahead else ahead - length
        routes.append([("PLAYER", jumps), _moves(steps)])
    return min(routes, key=count)


def spelling_route(start: Spelling, name: str, keys: Sequence[int] = SIX_KEYS) -> Presses:
    """Returns the fewest presses that spell a name and accept it, by breadth-first search."""
    first = (start.page, start.name, start.at, start.other_case)
    routes: dict[tuple[int, str, int, bool], Presses] = {first: []}
    queue = deque([first])
    while True:
        state = queue.popleft()
        for key in keys:
            spelling, route = Spelling(*state), [*routes[state], (KEY_NAMES[key], 1)]
            with suppress(Refusal):
                if spelling.press(key) and spelling.name == name:
                    return route
            after = (spelling.page, spelling.name, spelling.at, spelling.other_case)
            on_the_way = name.startswith(spelling.name) or start.name.startswith(spelling.name)
            accepted = key not in MOVES and key != BACK and spelling.cells()[spelling.at] == FINISH
            if on_the_way and not accepted and after not in routes:
                routes[after] = route
                queue.append(after)

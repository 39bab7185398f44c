"""Records key and card movements as the steps of a scenario, a script that replays them exactly.

A standard step (`press`, `hold`, `tap`, `insert`, `remove`) is written wherever it has the same
timing as the movements. Other movements are written as `down`, `up`, `lay` and `lift`.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from picoteller_sim.targets.input_durations import CARD_MS, KEY_DOWN_MS, KEY_UP_MS

# Longer pauses are cut to this. By then the unit is asleep, so more would only slow the replay.
LONGEST_WAIT_MS = 600_000


class Movement(NamedTuple):
    verb: str
    what: str
    pause_ms: int  # The time until the next movement.


class Recording:
    def __init__(self, now_ms: Callable[[], int]) -> None:
        self._now_ms = now_ms
        self.restart()

    def restart(self) -> None:
        self._timed = [("", "", self._now_ms())]

    def add(self, verb: str, what: str = "") -> None:
        self._timed.append((verb, what, self._now_ms()))

    def add_as_one(self, verb: str, work: Callable[[], None]) -> None:
        """Runs `work`, then replaces the movements that `work` made with the single step `verb`.
        If `work` raises, they are not replaced, since replaying `verb` would also fail."""
        first, began_ms = len(self._timed), self._now_ms()
        work()
        # Replaying `verb` takes about as long as `work` did, so that time needs no `wait` step.
        # Moving the earlier movements later by `took_ms` leaves that time out of the recording.
        took_ms = self._now_ms() - began_ms
        self._timed = [(v, what, ms + took_ms) for v, what, ms in self._timed[:first]]
        self.add(verb)

    def steps(self) -> list[str]:
        ends = [ms for _, _, ms in self._timed[1:]] + [self._now_ms()]
        timed = zip(self._timed, ends, strict=True)
        return steps_of([Movement(verb, what, end - ms) for (verb, what, ms), end in timed])


def steps_of(movements: list[Movement]) -> list[str]:
    steps = []
    for step, repeats in groupby(_steps(movements)):
        count = len(list(repeats))
        steps += [f"{step} x{count}"] if count > 1 and step.startswith("press") else [step] * count
    return steps


def _steps(movements: list[Movement]) -> Iterator[str]:
    cards = at = 0  # `cards` counts the cards on the reader.
    while at < len(movements):
        step, length, takes_ms = _standard_form(movements[at : at + 2], cards)
        covered = movements[at : at + length]
        cards += sum((each.verb == "lay") - (each.verb == "lift") for each in covered)
        at += length
        if step:
            yield step
        if rest_ms := covered[-1].pause_ms - takes_ms:
            yield f"wait {_duration(min(rest_ms, LONGEST_WAIT_MS))}"


def _standard_form(ahead: list[Movement], cards: int) -> tuple[str, int, int]:
    """Returns the next step, how many movements it covers, and how many ms it waits after them."""
    match ahead:
        case [("down", key, held_ms), ("up", _, pause_ms)] if pause_ms >= KEY_UP_MS:
            short = held_ms == KEY_DOWN_MS
            return f"press {key}" if short else f"hold {key} {_duration(held_ms)}", 2, KEY_UP_MS
        case [("lay", card, near_ms), ("lift", _, pause_ms)] if (
            not cards and near_ms == CARD_MS <= pause_ms
        ):
            return f"tap {card}", 2, CARD_MS
        case [("lay", card, pause_ms), *_] if pause_ms >= CARD_MS:
            return f"insert {card}", 1, CARD_MS
        case [("lift", _, pause_ms), *_] if cards == 1 and pause_ms >= CARD_MS:
            return "remove", 1, CARD_MS
    return f"{ahead[0].verb} {ahead[0].what}".strip(), 1, 0


def _duration(ms: int) -> str:
    if ms < 1000:
        return f"{ms}ms"
    return f"{ms // 1000}.{ms % 1000:03}".rstrip("0").rstrip(".") + "s"

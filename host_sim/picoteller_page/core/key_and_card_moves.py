"""Turns the page's input into key presses and card taps, with the timing that test scenarios use.

A move is a generator that acts on the unit and yields the pauses between its steps.
"""

from picoteller_page.core.input_pacer import HURRY, IN_REAL_TIME, Move
from picoteller_page.core.unit_interface import PageUnit
from picoteller_sim.targets.input_durations import CARD_MS, KEY_DOWN_MS, KEY_UP_MS, OFF_MS, START_MS

LONGEST_QUEUED_HOLD_MS = 10_000


class Moves:
    def __init__(self, unit: "PageUnit") -> None:
        self.unit = unit
        self.key: str | None = None  # The key that is down.
        self.tapping: bytes | None = None  # The UID of the card that is in the middle of a tap.
        self._down_ms = 0

    def play_at_once(self, move: "Move") -> None:
        for ms, _ in move:
            self.unit.wait(max(0, ms))

    def clear_reader(self) -> None:
        for uid in list(self.unit.cards):
            self.unit.set_card(uid, False)

    def down(self, key: str, held_ms: int = 0) -> "Move":
        yield from self.up(self.key)
        self.key, self._down_ms = key, self.unit.now_ms()
        self.unit.set_key(key, True)
        yield min(held_ms, LONGEST_QUEUED_HOLD_MS), HURRY

    def up(self, key: str | None, held_ms: int = 0) -> "Move":
        if key is None or key != self.key:
            return
        held_ms = max(KEY_DOWN_MS, min(held_ms, LONGEST_QUEUED_HOLD_MS))
        yield self._down_ms + held_ms - self.unit.now_ms(), HURRY
        self.key = None
        self.unit.set_key(key, False)
        yield KEY_UP_MS, IN_REAL_TIME

    def press(self, key: str, held_ms: int = 0) -> "Move":
        yield from self.down(key)
        yield from self.up(key, held_ms)

    def tap(self, uid: bytes, is_sticker: bool) -> "Move":
        """Taps a player's card or a deed's RFID sticker, after lifting all others off the reader.

        But if just one card lies on the reader, that card stays there while a sticker is tapped.
        """
        yield from self.lift(uid)
        if not (is_sticker and len(self.unit.cards) == 1):
            self.clear_reader()
        self.tapping = uid
        yield from self.lay(uid)
        self.tapping = None
        yield from self.lift(uid)

    def lay(self, uid: bytes) -> "Move":
        if uid not in self.unit.cards:
            self.unit.set_card(uid, True)
        yield CARD_MS, IN_REAL_TIME

    def lift(self, uid: bytes) -> "Move":
        if uid in self.unit.cards:
            self.unit.set_card(uid, False)
            yield CARD_MS, IN_REAL_TIME

    def let_go(self) -> "Move":
        self.tapping = None
        yield from self.up(self.key)
        for uid in list(self.unit.cards):
            yield from self.lift(uid)

    def power(self, on: bool) -> "Move":
        if on != self.unit.is_on():
            self.unit.set_power(on)
            yield START_MS if on else OFF_MS, IN_REAL_TIME

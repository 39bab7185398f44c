"""Turns the keys that are down into presses, repeats and holds."""

from picoteller.input.key_codes import BACK, BANK, GO, KEY_NAMES, MINUS, PLAYER, PLUS
from picoteller.typing_shim import Protocol


class KeyListener(Protocol):
    """Receives the presses and holds. A `held_ms` of None means that the key has been let go."""

    refused: bool

    def key_down(self, at_ms: int) -> None: ...
    def input_missed(self, refuses_key: bool) -> None: ...
    def key_active(self) -> None: ...
    def press(self, key: int, stride: int = 1) -> None: ...
    def hold(self, key: int) -> None: ...
    def key_stuck(self, key: int) -> None: ...
    def holding_bank(self, held_ms: int | None) -> None: ...
    def holding_go(self, held_ms: int | None) -> None: ...


HOLD_MS = 1_000
NEW_GAME_MS = 3_000
REPEAT_AFTER_MS = 450
REPEAT_MS = 120
STUCK_MS = 30_000
# The longest delay before a pressed key is noticed, with the unit awake (SCAN) or asleep (DOZE).
# It is added to a hold's measured length, so that a key held for exactly HOLD_MS counts as held.
SCAN_LAG_MS = 25
DOZE_LAG_MS = 50
# If a key press or card tap may have been missed, the next press of GO, BANK or PLAYER is refused,
# since those keys can move money. That precaution lapses once no key has gone down for this long.
MISSED_PRESS_LASTS_MS = 60_000  # as long as a wrongly typed amount can stay on screen
MISSED_TAP_LASTS_MS = 2_000  # short, since a player soon notices a tap that did nothing


def stride_of(repeats: int) -> int:
    """How many steps one repeat of a held PLUS or MINUS makes. Five seconds make 2,000 steps."""
    return 1 if repeats < 10 else 10 if repeats < 19 else 100


class Gestures:
    def __init__(self, controls: "KeyListener", down: int) -> None:
        """Keys that are `down` from the start do nothing until they have been let go."""
        self._controls = controls
        self.down = down
        self._finished = down  # keys that will do nothing more until they are let go
        self._waking = 0  # keys whose press woke the unit
        self.stuck = 0
        self._down_since_ms = [0] * len(KEY_NAMES)
        self._repeats = 0
        self._doubt_since_ms = self._doubt_lasts_ms = 0

    def press_was_missed(self, now_ms: int) -> None:
        self._doubt_since_ms, self._doubt_lasts_ms = now_ms, MISSED_PRESS_LASTS_MS
        self._controls.input_missed(False)

    def tap_may_be_missed(self, now_ms: int) -> None:
        """Notes that the reader went unpolled for so long that a card may have come and gone."""
        if not self._is_in_doubt(now_ms):
            self._doubt_lasts_ms = MISSED_TAP_LASTS_MS
        self._doubt_since_ms = now_ms

    def card_was_read(self) -> None:
        if self._doubt_lasts_ms == MISSED_TAP_LASTS_MS:
            self._doubt_lasts_ms = 0

    def _is_in_doubt(self, now_ms: int) -> bool:
        return self._doubt_lasts_ms > 0 and now_ms - self._doubt_since_ms < self._doubt_lasts_ms

    def wake(self, keys: int, now_ms: int) -> None:
        """Notes the keys that woke the unit. They count as no press, but GO can still be held."""
        self.down |= keys
        self._waking = keys
        self._finished = (self._finished | keys) & ~(keys & 1 << GO)
        for key in range(len(KEY_NAMES)):
            if keys >> key & 1:
                self._down_since_ms[key] = now_ms - DOZE_LAG_MS
        self._controls.key_down(now_ms)

    def update(self, down: int, now_ms: int) -> None:
        before, self.down = self.down, down
        keys = before | down
        key = 0
        while keys:
            if keys & 1:
                if not before >> key & 1:
                    self._went_down(key, now_ms)
                elif down >> key & 1:
                    self._held(key, now_ms - self._down_since_ms[key])
                else:
                    self._came_up(key, now_ms - self._down_since_ms[key])
            keys >>= 1
            key += 1

    def _went_down(self, key: int, now_ms: int) -> None:
        self._down_since_ms[key] = now_ms
        self._repeats = 0
        self._controls.key_down(now_ms)
        if self._is_in_doubt(now_ms):
            self._doubt_since_ms = max(now_ms, self._doubt_since_ms)
            if key in (GO, BANK, PLAYER):
                self._doubt_lasts_ms = 0
                self._finished |= 1 << key
                self._controls.input_missed(True)
                return
        if key not in (GO, PLAYER, BACK):
            self._controls.press(key)

    def _held(self, key: int, held_ms: int) -> None:
        controls, bit = self._controls, 1 << key
        if held_ms >= STUCK_MS and not self.stuck & bit:
            self.stuck |= bit
            self._finished |= bit
            controls.key_stuck(key)
        if self._finished & bit:
            return
        if key == GO:
            controls.key_active()
            controls.holding_go(held_ms)
            if held_ms >= NEW_GAME_MS:
                self._finished |= bit
        elif key == BANK:
            controls.holding_bank(held_ms)
        elif key in (PLAYER, BACK):
            if held_ms >= HOLD_MS:
                self._finished |= bit
                controls.key_active()
                controls.hold(key)
        elif key in (PLUS, MINUS):
            if controls.refused:
                self._finished |= bit
            elif held_ms >= REPEAT_AFTER_MS + REPEAT_MS * self._repeats:
                controls.key_active()
                controls.press(key, stride_of(self._repeats))
                self._repeats += 1

    def _came_up(self, key: int, held_ms: int) -> None:
        controls, bit = self._controls, 1 << key
        if key not in (PLUS, MINUS):
            self._held(key, held_ms + SCAN_LAG_MS)
        if not self.stuck & bit:
            controls.key_active()
        is_press = not (self._finished | self._waking) & bit
        self._finished &= ~bit
        self._waking &= ~bit
        self.stuck &= ~bit
        if key == BANK:
            controls.holding_bank(None)
        elif key == GO:
            controls.holding_go(None)
            if is_press and held_ms < HOLD_MS:
                controls.press(key)
        elif is_press and key in (PLAYER, BACK):
            controls.press(key)

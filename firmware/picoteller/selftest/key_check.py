"""Asks for each key in turn, and works out from the answers which wires are wrong."""

from picoteller.board.description import Board
from picoteller.board.drivers.buttons_and_keypad import key_rows
from picoteller.input.key_codes import BACK, BANK, GO, KEY_NAMES
from picoteller.selftest.check_results import FAILED, GROUND_WIRE, PASSED, Finding, Wire, wire
from picoteller.text import ids
from picoteller.text.names import key_name
from picoteller.text.words import Text

KEY_WAIT_MS = 8000


class KeyCheck:
    def __init__(self, board: "Board", now_ms: int, down: int) -> None:
        wiring = board.keys
        # Write ROW1 and COL1 for a circuit board, where R1 and C1 are a resistor and a capacitor.
        row_name, column_name = ("ROW", "COL") if board.pcb else ("R", "C")
        self.keypad = wiring.kind == "keypad"
        self._has_ground = not wiring.rows
        self._wires_of: dict[int, list[Wire]] = {}
        self._keys: list[int] = []
        for at in range(16 if wiring.rows else 6):
            if wiring.rows:
                row, column = divmod(at, 4)
                key = key_rows(wiring)[row][column]
                wires = [
                    wire(row_name + str(row + 1), wiring.rows[row]),
                    wire(column_name + str(column + 1), wiring.columns[column]),
                ]
            else:
                key = GO + at
                wires = [wire(KEY_NAMES[key], wiring.pins[KEY_NAMES[key]])]
            if key not in self._keys:  # List each key once, though it may cover several switches.
                self._keys.append(key)
            self._wires_of[key] = list(set(self._wires_of.get(key, []) + wires))
        self.heard: dict[int, int] = {}  # for each key asked for, a mask of the keys then pressed
        self.wanted: int | None = self._keys[0]  # the key to press, or None after the last one
        self._asked_ms = now_ms
        self.stuck = down  # a mask of the keys that have been down since the check began

    @property
    def percent(self) -> int:
        return 100 * len(self.heard) // len(self._keys)

    def step(self, now_ms: int, down: int, pressed: int) -> None:
        self.stuck &= down
        if self.wanted is None or not (pressed or now_ms - self._asked_ms >= KEY_WAIT_MS):
            return
        self.heard[self.wanted] = pressed
        self._asked_ms = now_ms
        asked = len(self.heard)
        # Give up if no press has been seen yet, after asking for more keys than one loose wire
        # could disable. Then either nobody is there, or no key is wired.
        hopeless = asked >= len(self._keys) // 4 + 2 and not any(self.heard.values())
        self.wanted = None if hopeless or asked == len(self._keys) else self._keys[asked]

    def can_answer(self) -> bool:
        return all(self.heard.get(key) == 1 << key for key in (BANK, BACK))

    def finding(self) -> Finding:
        heard = self.heard
        stuck = [key for key in self._keys if self.stuck >> key & 1]
        failed = stuck or [key for key in self._keys if heard.get(key) != 1 << key]
        if not failed:
            return Finding(ids.PART_KEYS, PASSED, (ids.ALL_KEYS_WORK, str(len(heard))))
        wires = self._suspects(failed)
        text: Text
        if stuck:
            text = ids.STUCK_DOWN
        elif not any(heard.values()):
            text = ids.NONE_PRESSED
            wires = [GROUND_WIRE] + wires if self._has_ground else wires
        else:
            text = ids.MIXED_UP if any(heard.get(key) for key in failed) else ids.NOT_HEARD
        if len(failed) == 1:
            text = (ids.FAULT_OF_KEY, text, key_name(failed[0]))
        return Finding(ids.PART_KEYS, FAILED, text, *wires)

    def _suspects(self, failed: list[int]) -> "list[Wire]":
        every = [each for key in failed for each in self._wires_of[key]]
        suspects = set()
        for key in failed:
            wires = self._wires_of[key]
            # Blame any wire that three or more failed keys share, or else all of this key's wires.
            suspects.update([each for each in wires if every.count(each) > 2] or wires)
        return sorted(suspects, key=str)

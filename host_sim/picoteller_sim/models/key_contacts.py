"""Models the key switches: which two terminals each one joins, and how it bounces."""

from collections.abc import Callable

from picoteller.board.description import KeyWiring

GROUND = "keys.gnd"
KEYPAD_FACE = (
    ("1", "2", "3", "GO"),
    ("4", "5", "6", "BANK"),
    ("7", "8", "9", "PLAYER"),
    ("MINUS", "0", "PLUS", "BACK"),
)
# The six-key unit has the same 4 x 4 matrix of switches. Each large key presses two of them.
LARGE_KEYS_FACE = (
    ("PLAYER", "BANK", "", "GO"),
    ("PLAYER", "", "BANK", "GO"),
    ("MINUS", "", "PLUS", "BACK"),
    ("MINUS", "PLUS", "", "BACK"),
)


class Contacts:
    def __init__(self, now_us: Callable[[], int], keys: KeyWiring) -> None:
        self._now_us = now_us
        self.terminals: dict[str, int] = {}  # the GPIO that each terminal should be wired to
        self._ends: dict[str, list[tuple[str, str]]] = {}  # terminal pairs, by key name
        if keys.kind == "buttons":
            for name, gpio in keys.pins.items():
                self.terminals[f"keys.{name}"] = gpio
                self._ends[name] = [(f"keys.{name}", GROUND)]
        else:
            for row, names in enumerate(KEYPAD_FACE if keys.kind == "keypad" else LARGE_KEYS_FACE):
                self.terminals[f"keys.row{row + 1}"] = keys.rows[row]
                self.terminals[f"keys.column{row + 1}"] = keys.columns[row]
                for column, name in enumerate(names):
                    if name:
                        ends = (f"keys.row{row + 1}", f"keys.column{column + 1}")
                        self._ends.setdefault(name, []).append(ends)
        self.names = tuple(self._ends)
        self.closed: set[str] = set()
        # If set, this returns the times of a contact's bounces, in us after a press or release.
        self.bounce: Callable[[], list[int]] | None = None
        self.rebounds: list[tuple[int, str]] = []  # (time in us, key) of pending bounces, sorted

    def set(self, name: str, down: bool) -> None:
        if name not in self._ends:
            raise ValueError(f"this board has no key {name}")
        to_come = sum(key == name for _, key in self.rebounds)
        if ((name in self.closed) ^ bool(to_come % 2)) == down:
            return
        self.rebounds = [rebound for rebound in self.rebounds if rebound[1] != name]
        (self.closed.add if down else self.closed.discard)(name)
        if self.bounce:
            self.rebounds += [(self._now_us() + after_us, name) for after_us in self.bounce()]
            self.rebounds.sort()

    def rebound(self) -> bool:
        due = self.rebounds[0][0] <= self._now_us()
        if due:
            self.closed ^= {self.rebounds.pop(0)[1]}
        return due

    def nets(self) -> list[frozenset[str]]:
        """Returns each group of terminals that the closed switches join together."""
        nets: list[frozenset[str]] = []
        # As on a real keypad, three pressed keys can make a fourth key seem pressed too.
        for ends in (frozenset(pair) for name in self.closed for pair in self._ends[name]):
            joined = ends.union(*(net for net in nets if net & ends))
            nets = [net for net in nets if not net & ends] + [joined]
        return nets

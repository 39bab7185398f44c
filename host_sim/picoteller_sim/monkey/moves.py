"""What a monkey does, as seeded scenario lines: blind mashing, mixed with half-learnt habits.

The habits (card, sticker, BANK; or BACK, then confirm) take it to the screens that mashing alone
would hardly ever reach.
"""

from collections.abc import Callable
from random import Random
from typing import Any

Move = tuple[str, ...]

SIX_KEYS = ("GO", "PLUS", "MINUS", "BANK", "PLAYER", "BACK")
MASHED_KEYS = (*SIX_KEYS, "PLUS", "MINUS", "BANK", "BANK")
PHONE = "uid:08C0FFEE"
CONFIRM = "hold BANK 1.1s"
FAVOURITE_DEEDS = 5  # so that sets get completed and rent falls due
# Stands for steps that depend on the game so far: see monkey/sober.py.
SOBER_TURN: Move = ("sober turn",)


class Moves:
    """With `holds` off, no key is ever down for as long as half a second."""

    def __init__(self, seed: int, board: dict[str, Any], deed_count: int, holds: bool) -> None:
        self._random = Random(seed)
        self._has_digits = board["keys"]["kind"] == "keypad"
        self._deed_count = deed_count
        self._player_count = self._random.choice((2, 3, 3, 4, 8))
        weights: dict[Callable[[], Move], float] = {
            self._mash: 40,
            self._chord: 2,
            self._wave: 8,
            self._lay: 2,
            lambda: ("remove",): 2,
            self._payment: 8,
            self._deed_action: 8 if deed_count else 0,
            self._power_cut: 0.8,
            lambda: (f"wait {self._random.choice(('1s', '1s', '5s', '11s'))}",): 0.4,
            lambda: ("wait 61s",): 0.02,
            lambda: ("wait 301s",): 0.01,
            lambda: SOBER_TURN: 0.3,
        }
        if holds:
            weights |= {
                self._hold: 0.8,
                lambda: (*self._press("BACK"), CONFIRM): 0.8,
                self._menu: 0.8,
                lambda: (*self._tap(), *self._press("BANK"), *self._pick(-2, 0), CONFIRM): 0.3,
                lambda: ("hold GO 3.1s",): 0.1,
            }
        self._makers, self._weights = list(weights), list(weights.values())

    def opening(self) -> list[Move]:
        """Enrols the stickers and the players."""
        cards = "ABCDEFGH"[: self._player_count]
        return [("stickers",), *((*self._tap(card), *self._press("BANK")) for card in cards)]

    def next(self) -> Move:
        return self._random.choices(self._makers, self._weights)[0]()

    def _key(self) -> str:
        if self._has_digits and self._random.random() < 0.25:
            return str(self._random.randrange(10))
        return self._random.choice(MASHED_KEYS)

    def _card(self) -> str:
        luck = self._random.random()
        if luck < 0.02:
            return self._random.choice((PHONE, "H", "uid:0123456789ABCDEF0123"))
        if luck < 0.2 and self._deed_count:
            return self._sticker()
        return self._random.choice("ABCDEFGH"[: self._player_count])

    def _sticker(self) -> str:
        reach = self._random.choice((FAVOURITE_DEEDS, FAVOURITE_DEEDS, self._deed_count))
        return f"deed:{self._random.randint(1, min(reach, self._deed_count))}"

    def _pause(self, shortest_ms: int, longest_ms: int) -> str:
        return f"wait {self._random.randint(shortest_ms, longest_ms)}ms"

    def _press(self, key: str) -> Move:
        return (f"down {key}", self._pause(25, 45), f"up {key}", self._pause(25, 45))

    def _tap(self, card: str = "") -> Move:
        card = card or self._card()
        return (f"lay {card}", self._pause(90, 130), f"lift {card}")

    def _pick(self, lowest: int, highest: int) -> Move:
        count = self._random.randint(lowest, highest)
        key = "PLUS" if count > 0 else "MINUS"
        return tuple(line for _ in range(abs(count)) for line in self._press(key))

    def _mash(self) -> Move:
        key = self._key()
        return (f"down {key}", self._pause(2, 70), f"up {key}", self._pause(2, 50))

    def _chord(self) -> Move:
        first, second = self._key(), self._key()
        return (
            f"down {first}",
            self._pause(1, 40),
            *self._press(second),
            f"up {first}",
            "wait 30ms",
        )

    def _wave(self) -> Move:
        card = self._card()
        return (f"lay {card}", self._pause(5, 150), f"lift {card}")

    def _lay(self) -> Move:
        card = self._card()
        return (f"lay {card}", self._pause(20, 150), *self._mash(), *self._mash(), f"lift {card}")

    def _payment(self) -> Move:
        amount = self._pick(-4, 3)
        if self._has_digits and self._random.random() < 0.3:
            digits = str(self._random.randrange(10 ** self._random.choice((1, 2, 3, 4, 10))))
            amount = tuple(line for digit in digits for line in self._press(digit))
        ending = self._random.choice((self._press("BANK"), self._press("PLAYER") + self._tap()))
        return (*self._tap(), *amount, *ending)

    def _deed_action(self) -> Move:
        choice = self._random.choice(((), (), self._pick(-2, 4)))
        figure = self._random.choice(((), self._pick(1, 3) + self._press("BANK")))
        return (*self._tap(), *self._tap(self._sticker()), *choice, *self._press("BANK"), *figure)

    def _power_cut(self) -> Move:
        """Often in the save that a key has just begun; sometimes again during the start."""
        key = self._random.choice(("GO", "BANK", "PLAYER"))
        cut = ("power off", self._pause(1, 50), "power on")
        again = self._random.choice(((), (self._pause(1, 60), *cut)))
        press = (f"down {key}", "wait 25ms", f"up {key}", self._pause(1, 70))
        return (*press, *cut, *again, self._pause(1, 200))

    def _hold(self) -> Move:
        return (f"hold {self._random.choice(SIX_KEYS)} {self._random.randint(500, 1600)}ms",)

    def _menu(self) -> Move:
        ending = self._random.choice(((), (CONFIRM,), (*self._press("BANK"), CONFIRM)))
        bank = self._press("BANK")
        return ("hold BACK 1.1s", *self._pick(-6, 6), *bank, *self._pick(0, 3), *ending)


def input_count(move: Move) -> int:
    """Key presses, cards, power cuts and long waits."""
    return sum(line.startswith(("down", "hold", "lay", "power off")) for line in move) or 1

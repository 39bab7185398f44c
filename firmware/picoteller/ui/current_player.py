"""Tracks the current player: whoever's card was read last, until shortly after it is removed."""

from picoteller.rules.game_queries import Refusal
from picoteller.text import ids

AFTER_PAYMENT_MS = 5_000  # how long a player stays current without their card, once money has moved
AFTER_TAP_MS = 10_000  # the same, if no money has moved


class Presentation:
    """One visit of a card to the reader, and what its holder has done since it arrived."""

    def __init__(self, tag: int) -> None:
        self.tag = tag
        self.resting = bool(tag)  # the card still lies on the reader
        self.salary_paid = False
        self._lasts_ms = AFTER_TAP_MS
        self._first_key_ms: int | None = None  # when a key was first pressed with the card there

    def key_pressed(self, now_ms: int) -> None:
        if self.resting and self._first_key_ms is None:
            self._first_key_ms = now_ms

    def card_left(self, left_ms: int) -> None:
        """`left_ms` is when the card left the reader, which may be before the latest key press."""
        self.resting = False
        if self._first_key_ms is not None and self._first_key_ms <= left_ms:
            self._lasts_ms = 0  # They pressed a key and then took their card: their turn is over.

    def money_moved(self, is_salary: bool) -> None:
        self._lasts_ms = min(self._lasts_ms, AFTER_PAYMENT_MS)
        self.salary_paid = self.salary_paid or is_salary

    def is_over(self, quiet_ms: int) -> bool:
        return not self.resting and quiet_ms >= self._lasts_ms


class CurrentPlayer:
    def __init__(self) -> None:
        self.card_left_ms = 0
        self.present(0)
        self.clear()

    def clear(self) -> None:
        self.player = 0
        self.turn = Presentation(0)

    def present(self, tag: int) -> None:
        """Notes a card's arrival (0: no card). Its holder is current only after `seat`."""
        self.presented = Presentation(tag)

    def seat(self, player: int) -> None:
        """Makes the holder of the card just presented the current player."""
        self.player = player
        self.turn = self.presented

    def require(self) -> int:
        if not self.player:
            raise Refusal(ids.NO_CURRENT_PLAYER)
        return self.player

    def key_pressed(self, now_ms: int) -> None:
        self.turn.key_pressed(now_ms)
        self.presented.key_pressed(now_ms)

    def card_left(self, tag: int, left_ms: int) -> None:
        for each in (self.turn, self.presented):
            if each.tag == tag and each.resting:
                each.card_left(left_ms)
                self.card_left_ms = left_ms

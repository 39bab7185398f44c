"""Who the current player is, and for how long they stay so once their card is gone."""

AFTER_PAYMENT_MS = 5_000
AFTER_TAP_MS = 10_000


class Turn:
    """One presentation of a card."""

    def __init__(self, player: int = 0, tag: int = 0, resting: bool = False) -> None:
        self.player = player
        self.tag = tag
        self.resting = resting  # the card still lies on the reader
        self.money_moved = False
        self.salary_paid = False
        self._first_key_ms: int | None = None  # while the card seemed to be in place
        self._handed_on = False

    def key_pressed(self, now_ms: int) -> None:
        if self.resting and self._first_key_ms is None:
            self._first_key_ms = now_ms

    def card_left(self, left_ms: int) -> None:
        """A card is known to be gone only later, so a key after `left_ms` was not with it."""
        self.resting = False
        self._handed_on = self._first_key_ms is not None and self._first_key_ms <= left_ms

    def is_over(self, quiet_ms: int) -> bool:
        if self.resting:
            return False
        limit_ms = AFTER_PAYMENT_MS if self.money_moved else AFTER_TAP_MS
        return self._handed_on or quiet_ms >= limit_ms

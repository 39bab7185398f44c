"""Reports one arrival and one departure for each RFID tag, even if some polls fail to read it.

A tag is a player's bank card, or a sticker on a property's deed. It is known by its UID. One card
and one sticker may lie on the reader together, but two of a kind are reported as `crowded`.
"""

from picoteller.input.poll_results import COLLISION, NO_CARD, Reading
from picoteller.typing_shim import Protocol


class CardListener(Protocol):
    def card_arrived(self, uid: bytes) -> None: ...
    def card_left(self, uid: bytes, left_ms: int) -> None: ...
    def crowded(self, crowded: bool) -> None: ...
    def is_sticker(self, uid: bytes) -> bool: ...
    def awaits_card(self) -> bool: ...


# A 4-byte UID that starts with 08 is random at every read. This value stands for all such UIDs.
CHANGING_UID = b"\x08"
# A card has left once both of these times have passed. Slow polling can use up much of GONE_MS
# before the first miss, so MISSED_MS leaves enough time for retries.
GONE_MS = 300  # since the card was last read
MISSED_MS = 260  # since the first poll that missed the card
# A busy main loop seldom polls. So a card has also left if a single poll has missed it, and
# LONG_GONE_MS have passed since its last read.
LONG_GONE_MS = 380
# Collisions (tags answering at once) must last this long to count as two bank cards, because one
# card beside a deed's RFID sticker causes brief collisions too.
UNSOLVED_MS = 150

# The time between two polls of the reader:
IN_USE_POLL_MS = 27
AWAITED_POLL_MS = 17  # while a payment waits for the payee's card, so that it is saved sooner
RESTING_POLL_MS = 80  # while a card lies on the reader
MISSED_POLL_MS = 36  # while a card seems to have gone
QUIET_POLL_MS = 59  # after QUIET_MS with no key or card
QUIET_MS = 60_000
# Polls are slow for HAND_BUSY_MS after a key press, as the player cannot present a card so soon.
HAND_BUSY_POLL_MS = 76
HAND_BUSY_MS = 500

_CROWD = b""  # Two bank cards at once are tracked as if they were one more card, with this UID.


def _stable_uid(uid: bytes) -> bytes:
    return CHANGING_UID if len(uid) == 4 and uid[0] == 8 else uid


class Presence:
    def __init__(self, controls: "CardListener") -> None:
        self._controls = controls
        self._read_ms: dict[bytes, int] = {}  # the cards in range, and when each last answered
        self._missed_ms: dict[bytes, int] = {}  # the cards that a poll has missed, and since when
        self._collided_ms: int | None = None  # when the present run of collisions began
        self._pair: tuple[bytes, ...] = ()  # a card and a sticker, if they were the last tags read

    def forget(self) -> None:
        """Forgets all cards, so that whatever lies on the reader counts as newly presented."""
        crowded = _CROWD in self._read_ms
        self._read_ms = {}
        self._missed_ms = {}
        self._collided_ms = None
        self._pair = ()
        if crowded:
            self._controls.crowded(False)

    def holds_card(self) -> bool:
        return bool(self._read_ms)

    def poll_interval_ms(self, idle_ms: int) -> int:
        """`idle_ms` is the time since the last key or new card."""
        if self._read_ms:
            return MISSED_POLL_MS if self._missed_ms else RESTING_POLL_MS
        if idle_ms + HAND_BUSY_POLL_MS <= HAND_BUSY_MS:
            return HAND_BUSY_POLL_MS
        if idle_ms >= QUIET_MS:
            return QUIET_POLL_MS
        return AWAITED_POLL_MS if self._controls.awaits_card() else IN_USE_POLL_MS

    def report_long_gone(self, now_ms: int) -> bool:
        """Reports at most one missed card as gone, and returns whether it did."""
        if self._missed_ms:
            for uid in sorted(self._missed_ms):
                if now_ms - self._read_ms[uid] >= LONG_GONE_MS:
                    self._leave(uid)
                    return True
        return False

    def update(self, reading: "Reading", now_ms: int) -> None:
        if reading == NO_CARD:
            self._collided_ms = None
            if self._read_ms:
                self._miss_all_but((), now_ms)
        elif isinstance(reading, bytes):
            self._read((_stable_uid(reading),), now_ms)
        elif isinstance(reading, int):
            if reading == COLLISION:
                self._collide(UNSOLVED_MS, now_ms)
            self._assume_still_there(now_ms)
        else:
            one, other = reading
            is_sticker = self._controls.is_sticker(one)
            if is_sticker == self._controls.is_sticker(other):
                self._pair = ()
                self._collide(0, now_ms)
                self._assume_still_there(now_ms)
            else:
                card, sticker = (other, one) if is_sticker else reading
                self._read((_stable_uid(card), sticker), now_ms)

    def _read(self, uids: tuple[bytes, ...], now_ms: int) -> None:
        self._collided_ms = None
        self._pair = uids if len(uids) > 1 else ()
        self._miss_all_but(uids, now_ms)
        for uid in uids:
            if uid in self._read_ms:
                self._saw(uid, now_ms)
            elif _CROWD not in self._read_ms:
                self._saw(uid, now_ms)
                self._controls.card_arrived(uid)

    def _collide(self, patience_ms: int, now_ms: int) -> None:
        """Reports two cards if collisions persist. A lone collision may be noise or a card swap."""
        if self._collided_ms is None:
            self._collided_ms = now_ms
        elif now_ms - self._collided_ms >= patience_ms:
            self._pair = ()
            if _CROWD not in self._read_ms:
                self._saw(_CROWD, now_ms)
                self._controls.crowded(True)

    def _assume_still_there(self, now_ms: int) -> None:
        """Counts the known cards as still there, after a reply that could not be read."""
        for uid in list(self._read_ms):
            # If the last tags read were a card and a sticker, count only those two. A pair is often
            # misread, and each misread would otherwise keep an earlier, removed tag "present".
            if uid in self._pair or not self._pair:
                self._saw(uid, now_ms)

    def _saw(self, uid: bytes, now_ms: int) -> None:
        self._read_ms[uid] = now_ms
        self._missed_ms.pop(uid, 0)

    def _miss_all_but(self, answered: tuple[bytes, ...], now_ms: int) -> None:
        for uid in sorted(self._read_ms):
            if uid in answered:
                continue
            missed_ms = self._missed_ms.setdefault(uid, now_ms)
            if now_ms - self._read_ms[uid] >= GONE_MS and now_ms - missed_ms >= MISSED_MS:
                self._leave(uid)

    def _leave(self, uid: bytes) -> None:
        del self._read_ms[uid]
        missed_ms = self._missed_ms.pop(uid)
        if uid == _CROWD:
            self._controls.crowded(False)
        else:
            self._controls.card_left(uid, missed_ms)

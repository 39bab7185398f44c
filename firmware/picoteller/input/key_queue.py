"""Queues key moves (presses and releases), with their times, until the main loop handles them.

An interrupt calls `add`, so that method allocates nothing. Only `add` changes `_head`, and only the
main loop changes `_tail`, so no lock is needed.
"""

from picoteller.ports import Clock

# A move is stored as the bit mask of the keys that are down after it.
# PRESS_MISSED is added to the mask if a press may have been missed just before the move.
PRESS_MISSED = 1 << 16
# The queue's size. A keystroke is two moves, so it holds three seconds of quick typing.
QUEUE_MOVES = 32


class KeyQueue:
    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._moves = [0] * QUEUE_MOVES
        self._ticks = [0] * QUEUE_MOVES
        self._head = self._tail = self._newest = 0
        self.stalled = False  # set by the key driver when a slow flash erase has held up its scans

    def note_stall(self, stalled: bool) -> None:
        self.stalled = stalled

    def clear(self, down: int) -> None:
        self._tail, self._newest = self._head, down

    def add(self, down: int, ago_ms: int = 0) -> None:
        if down == self._newest:
            return
        self._newest = down & ~PRESS_MISSED
        at = self._head
        after = (at + 1) % QUEUE_MOVES
        if after == self._tail:
            # The queue is full, so this move takes the place of the newest one.
            after = at
            at -= 1
            down |= PRESS_MISSED
        self._moves[at] = down
        self._ticks[at] = self._clock.ticks_ms() - ago_ms
        self._head = after

    def is_empty(self) -> bool:
        return self._head == self._tail

    def oldest_ticks_ms(self) -> int:
        return self._ticks[self._tail]

    def take(self) -> int:
        down = self._moves[self._tail]
        self._tail = (self._tail + 1) % QUEUE_MOVES
        return down

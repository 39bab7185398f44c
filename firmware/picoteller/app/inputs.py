"""Hands key moves (presses and releases) and card readings to ui/input_handlers.py, oldest first.

An interrupt scans the keys, but only the main loop can poll the card reader. So that no tap of a
card goes unseen, the loop calls `keep_reading` between slow jobs such as saving and drawing.
"""

from picoteller.app.uptime import AwakeTime
from picoteller.board.hardware import Hardware
from picoteller.input.gestures import Gestures
from picoteller.input.key_queue import PRESS_MISSED, KeyQueue
from picoteller.input.poll_results import NO_CARD, Reading
from picoteller.input.presence import Presence
from picoteller.ui.input_handlers import Controls

READER_OVERDUE_MS = 140  # A poll counts as overdue this long after the last reading.
READER_ROUND_MS = 60  # the longest that the loop waits for an overdue reading
HIDES_A_TAP_MS = 380  # If two polls are this far apart, a card can come and go unseen between them.


class Inputs:
    def __init__(self, hardware: "Hardware", time: "AwakeTime", controls: "Controls") -> None:
        self._hardware = hardware
        self._time = time
        self._controls = controls
        self._key_moves = KeyQueue(time.clock)
        self._readings: list[tuple[int, Reading]] = []  # not handled yet, each with its time
        self._last_reading: Reading = NO_CARD
        self._last_reading_ms = 0
        self.gestures = Gestures(controls, hardware.keys.scan())
        self.presence = Presence(controls)

    def start(self) -> None:
        self._last_reading, self._last_reading_ms = NO_CARD, self._time.now_ms
        self._hardware.keys.watch(self._key_moves)

    def are_waiting(self) -> bool:
        return bool(self._readings) or not self._key_moves.is_empty()

    def gather(self, now_ms: int) -> bool:
        hardware = self._hardware
        hardware.keys.glance()
        if self._is_reader_overdue(now_ms):
            self._await_reading(now_ms)
        # A poll takes some milliseconds, so it is put off while a key waits to be handled.
        elif now_ms >= hardware.reader.due_ms and self._key_moves.is_empty():
            self._poll(now_ms)
            hardware.keys.glance()
        return self.are_waiting()

    def keep_reading(self) -> None:
        if self._is_reader_overdue(self._time.read()):
            self._await_reading(self._time.now_ms)

    def _is_reader_overdue(self, now_ms: int) -> bool:
        return now_ms - self._last_reading_ms >= READER_OVERDUE_MS and self._hardware.reader.ok

    def _await_reading(self, began_ms: int) -> None:
        """Some readers need several polls to give one reading."""
        time, reader, before = self._time, self._hardware.reader, self._last_reading
        hid_a_tap = self._key_moves.stalled and began_ms - self._last_reading_ms >= HIDES_A_TAP_MS
        while max(reader.due_ms, time.read()) < began_ms + READER_ROUND_MS:
            time.clock.sleep_ms(max(0, reader.due_ms - time.now_ms))
            if self._poll(time.read()):
                break
        same_card_rests = before != NO_CARD and self._last_reading == before
        if hid_a_tap and not same_card_rests:
            self.gestures.tap_may_be_missed(began_ms)

    def _poll(self, now_ms: int) -> bool:
        interval_ms = self.presence.poll_interval_ms(now_ms - self._controls.last_input_ms)
        reading = self._hardware.reader.poll(now_ms, interval_ms)
        if reading is None:
            return False
        if reading != NO_CARD or self._last_reading != NO_CARD or self.presence.holds_card():
            self._readings.append((now_ms, reading))
        self._last_reading = reading
        self._last_reading_ms = now_ms
        self._key_moves.note_stall(False)
        return True

    def handle_oldest(self, now_ms: int) -> bool:
        """Handles the oldest input, if any. Returns True if it was from the card reader."""
        key_ms = self._oldest_key_ms()
        if key_ms is not None:
            if self.presence.report_long_gone(key_ms):
                return True
            down = self._key_moves.take()
            if down & PRESS_MISSED:
                self.gestures.press_was_missed(key_ms)
            self.gestures.update(down & ~PRESS_MISSED, key_ms)
        elif self._readings:
            if not self.presence.report_long_gone(self._readings[0][0]):
                read_ms, reading = self._readings.pop(0)
                if reading != NO_CARD:
                    self.gestures.card_was_read()
                self.presence.update(reading, read_ms)
            return True
        elif self.gestures.down:
            self.gestures.update(self.gestures.down, now_ms)
        return False

    def _oldest_key_ms(self) -> int | None:
        if self._key_moves.is_empty():
            return None
        key_ms = self._time.at(self._key_moves.oldest_ticks_ms())
        return None if self._readings and self._readings[0][0] < key_ms else key_ms

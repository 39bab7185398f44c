"""Plays tunes on the buzzer without blocking: the main loop calls `step` to start each note."""

from picoteller.render.fonts_icons_and_tunes import TUNE_NOTES, TUNE_SIZES
from picoteller.typing_shim import Callable


class Speaker:
    def __init__(self, tone: "Callable[[int], None]") -> None:
        self.due_ms: int | None = None  # when the note ends; None in silence
        self._tone = tone  # sounds a frequency in hertz, or silence for 0
        self._at = 0  # the next note's offset in TUNE_NOTES, which holds all the tunes in a row
        self._end = 0

    def play(self, sound: int, now_ms: int) -> None:
        """Starts a tune, in place of any that is playing. `sound` is a constant from view.py."""
        self._at = sum(TUNE_SIZES[: sound - 1])
        self._end = self._at + TUNE_SIZES[sound - 1]
        self.due_ms = now_ms
        self.step(now_ms)

    def step(self, now_ms: int) -> None:
        if self.due_ms is None or now_ms < self.due_ms:
            return
        at = self._at
        if at == self._end:
            self.stop()
            return
        # A note is its frequency in hertz (2 bytes, low first), then its length in 10 ms units.
        self._tone(TUNE_NOTES[at] | TUNE_NOTES[at + 1] << 8)
        # Time the note from now, so that a slow flash write delays the tune but skips no notes.
        self.due_ms = now_ms + 10 * TUNE_NOTES[at + 2]
        self._at = at + 3

    def stop(self) -> None:
        self.due_ms = None
        self._tone(0)

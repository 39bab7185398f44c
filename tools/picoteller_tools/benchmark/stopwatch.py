"""Times an emulated unit's answer to a key or card, by watching its display and its flash."""

from collections.abc import Callable
from typing import NamedTuple

from picoteller.ledger.ledger import Ledger
from picoteller.store.books import Books
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles
from picoteller_sim.emu.pico import Pico
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.display.text_over_time import Watcher
from picoteller_tools.benchmark.errors import BenchError

LOOK_US = 1000


class Timing(NamedTuple):
    ms: float
    floor_ms: float  # the part of `ms` spent waiting for the buses, the flash and the RFID radio


class Picture(NamedTuple):
    """A complete frame. `timing` and `flash` are taken when its last byte reaches the display."""

    timing: Timing
    frame: bytes
    flash: Flash


def saved_ledger(flash: Flash) -> Ledger:
    """Returns the game saved in `flash`, which is what the unit would resume after a power cut."""
    return Books(LittleFiles(flash.copy())).ledger


class Stopwatch:
    """Starts timing when it is made, so make it at the moment of the key press or the tap."""

    def __init__(self, pico: Pico) -> None:
        self._pico = pico
        self._display = pico.circuit.display
        self._before = self._display.frame()
        self._start_us = self._written_us = pico.now_us()
        self._stalled_ns = pico.cpu.stalled_ns
        self._pictures: list[Picture] = []
        self._unfinished: Picture | None = None

    def watch(self, ms: float) -> None:
        """Runs the emulated Pico for `ms`, and records each frame that it draws."""
        pico, display = self._pico, self._display
        end_us = pico.now_us() + round(ms * 1000)
        while (left_us := end_us - pico.now_us()) > 0:
            pico.run_us(min(left_us, LOOK_US))
            if display.last_write_us > self._written_us:
                self._written_us = display.last_write_us
                self._unfinished = Picture(self._timing(), display.frame(), pico.flash.copy())
            if self._unfinished and pico.is_resting():  # An idle CPU means the frame is complete.
                if display.lit:
                    self._pictures.append(self._unfinished)
                self._unfinished = None

    def until_shown(
        self, number: int | None, saved: Callable[[Flash], bool] = lambda flash: True
    ) -> Timing:
        """Returns the time until the display first showed new text that contains `number`.

        Any new text counts if `number` is None, or on a 7-segment display, which shows a message
        piece by piece. Raises BenchError if `saved` rejects the flash as it was at that moment.
        """
        digits = self._display.digits
        before = display_text(self._before, digits)
        texts = []
        for picture in self._pictures:
            watcher = Watcher(digits)
            watcher.see(picture.frame)
            texts.append(watcher.text)
            holds_it = number is None or digits or watcher.shows(str(number))
            if watcher.text != before and holds_it:
                if not saved(picture.flash):
                    raise BenchError("a payment was shown before it was in flash")
                return picture.timing
        raise BenchError(f"the display went from {before!r} to {texts}, and never showed {number}")

    def until_changed(self) -> Timing | None:
        return next((each.timing for each in self._pictures if each.frame != self._before), None)

    def _timing(self) -> Timing:
        stalled_ns = self._pico.cpu.stalled_ns - self._stalled_ns
        return Timing((self._written_us - self._start_us) / 1000, stalled_ns / 10**6)

"""Leads the emulated unit through its screens, and times its answer to each key.

The emulated unit runs the UF2 image on an emulated RP2040. Asking it what it shows would load its
USB code and skew the results. So the same keys and cards also go to a twin, which is asked instead.
The twin is the simulator: the same firmware, run under CPython.
"""

from picoteller.input.gestures import HOLD_MS, NEW_GAME_MS
from picoteller.rules.edition import Edition
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.benchmark.errors import BenchError
from picoteller_tools.benchmark.stopwatch import Stopwatch, Timing, saved_ledger

AFTER_KEY_MS = 300
PATIENCE_MS = 5000
LOOK_AGAIN_MS = 100
# These keys act on release, since only then can the unit tell a short press from a long one.
ACT_WHEN_LET_GO = ("GO", "PLAYER", "BACK")
ACT_WHEN_HELD_MS = {"GO": NEW_GAME_MS, "PLAYER": HOLD_MS, "BACK": HOLD_MS, "BANK": HOLD_MS}


class Twin(SimTarget):
    def __init__(self, pico: Pico, edition: Edition, gauge: HeapGauge) -> None:
        self.pico, self._gauge = pico, gauge
        self.lowest_free_bytes = gauge.bare_free_bytes
        self.answers: list[Timing] = []
        self._watch: Stopwatch | None = None  # started when the current key takes effect
        self._frame_before = b""
        self._key_down = ""
        super().__init__(pico.circuit.board, edition, pico.flash.copy())

    def set_key(self, name: str, down: bool) -> None:
        self._set_both(name, down)
        if not self._watch and down != (name in ACT_WHEN_LET_GO):
            self._start_watch()
        if not down:
            self.run_ms(AFTER_KEY_MS)
            self._note_answer(name)

    def press_untimed(self, name: str, down_ms: int, up_ms: int) -> None:
        for down, ms in ((True, down_ms), (False, up_ms)):
            self._set_both(name, down)
            self._run_both(ms)

    def place_card(self, uid: bytes) -> None:
        super().place_card(uid)
        self.pico.circuit.place_card(uid)

    def remove_cards(self) -> None:
        super().remove_cards()
        self.pico.circuit.remove_cards()

    def run_ms(self, ms: int) -> None:
        held_ms = ACT_WHEN_HELD_MS.get(self._key_down, ms)
        if ms > held_ms:
            self._run_both(held_ms)
            self._start_watch()
            ms -= held_ms
        self._run_both(ms)
        # Measure the free heap only while no key is down: it takes time, and would prolong a press.
        if not self._key_down:
            self.lowest_free_bytes = min(self.lowest_free_bytes, self._gauge.free_bytes(self.pico))

    def check_same_game(self, after: str) -> None:
        if saved_ledger(self.pico.flash).fields != saved_ledger(self.files.flash).fields:
            raise BenchError(f"the chip and the simulator disagree after {after}")

    def _set_both(self, name: str, down: bool) -> None:
        super().set_key(name, down)
        self.pico.circuit.set_key(name, down)
        self._key_down = name if down else ""

    def _run_both(self, ms: int) -> None:
        super().run_ms(ms)
        if self._watch:
            self._watch.watch(ms)
        else:
            self.pico.run_us(ms * 1000)

    def _start_watch(self) -> None:
        self._watch, self._frame_before = Stopwatch(self.pico), self.frame()

    def _note_answer(self, key: str) -> None:
        if self._watch and self.frame() != self._frame_before:
            for _ in range(PATIENCE_MS // LOOK_AGAIN_MS):
                if answer := self._watch.until_changed():
                    self.answers.append(answer)
                    break
                self._run_both(LOOK_AGAIN_MS)
            else:
                raise BenchError(f"{key} changed the simulator's display, but not the chip's")
        self._watch = None

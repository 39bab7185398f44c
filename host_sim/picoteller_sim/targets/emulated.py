"""Runs scenarios on the emulated RP2040. Keys and cards act on its pins; state is read over USB."""

import json
from collections.abc import Callable
from typing import Any

from picoteller.app.crash import CRASH_FILE
from picoteller.board.description import Board
from picoteller_host.errors import UserError
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_file, read_tree, write_tree
from picoteller_host.saves.assign_edition_revisions import with_revisions
from picoteller_sim.emu.cpu import EmulatorError
from picoteller_sim.emu.fast_forward import wait_ms
from picoteller_sim.emu.pico import Pico, unpack_uf2
from picoteller_sim.targets.target import HUNG_AFTER_MS, CircuitTarget, FirmwareCrash

SETTLE_MS = 300  # a wait after start-up, so that the unit notices a card already on the reader


def crash_record(flash: Flash) -> bytes:
    try:
        return read_file(LittleFiles(flash.copy()), CRASH_FILE)
    except OSError:
        return b""


class EmuTarget(CircuitTarget):
    """An emulated unit. It runs as if on batteries, with only USB's data lines connected.

    If `flash` is given, the UF2's files are added to it and its saved data stays, as with
    `picoteller flash`. `explain` turns a crash record into a readable traceback.
    """

    def __init__(
        self,
        board: Board,
        uf2: bytes,
        flash: Flash | None = None,
        explain: Callable[[str], str] = str,
    ) -> None:
        if flash:
            held = LittleFiles(flash)
            write_tree(
                held, with_revisions(read_tree(LittleFiles(unpack_uf2(uf2)[1])), read_tree(held))
            )
        self.board = board
        self.pico = Pico(board, uf2, flash)
        self.circuit = self.pico.circuit
        self._explain = explain
        self._programs_seen = self.pico.flash.programs
        self._old_crashes = crash_record(self.pico.flash)
        self._await_start()

    @property
    def powered(self) -> bool:
        return self.pico.powered or self.self_off

    def _run_ms(self, ms: int) -> None:
        try:
            wait_ms(self.pico, ms)
        except EmulatorError as error:
            raise FirmwareCrash(f"the emulated chip stopped: {error}") from error
        self._check_for_crash()

    def _cut_power(self) -> None:
        self.pico.power_off()

    def _restore_power(self) -> None:
        self.pico.power_on()

    def _probe(self) -> dict[str, Any]:
        if not self.pico.powered:
            raise UserError("the unit is switched off")
        console = self.pico.console
        self._await(lambda: console.connected, "USB did not start")
        console.write(b"state\n")
        self._await(lambda: b"}\r\n" in console.received, "the firmware does not answer")
        before, brace, reply = bytes(console.received).partition(b"{")
        console.received.clear()
        if before.strip():
            raise FirmwareCrash(f"the firmware printed:\n{self._readable(before)}")
        state: dict[str, Any] = json.loads(brace + reply)
        # The unit reads no keys while replying. Wait until it is idle, so that it misses no press.
        self._await(self.pico.is_resting, "the firmware never sleeps")
        return state

    def frame(self) -> bytes:
        self._await(self.pico.is_resting, "the firmware never sleeps")
        return self.circuit.display.frame()

    def _await_start(self) -> None:
        self.probe()
        self.run_ms(SETTLE_MS)

    def _await(self, done: Callable[[], object], failure: str) -> None:
        if not self.pico.run_until(done, HUNG_AFTER_MS):
            self._check_for_crash()
            printed = self._readable(self.pico.console.received)
            raise FirmwareCrash(f"{failure} after {HUNG_AFTER_MS} ms\n{printed}".strip())

    def _check_for_crash(self) -> None:
        """A new crash record in flash may be the only sign of a crash."""
        if self._programs_seen != self.pico.flash.programs:
            self._programs_seen = self.pico.flash.programs
            if (crashes := crash_record(self.pico.flash)) != self._old_crashes:
                self._old_crashes = crashes
                raise FirmwareCrash(f"the firmware crashed:\n{self._readable(crashes)}")

    def _readable(self, output: bytes | bytearray) -> str:
        return self._explain(output.decode(errors="replace").strip())

"""Simulates a unit by running the firmware under CPython, on chip models and a virtual clock.

The firmware runs in a greenlet that the clock can suspend, even during a flash erase. So a key
press lasts as long as the caller says, and the power can be cut at any moment.

Use each SimTarget from one thread only. When the firmware crashes, the caller gets FirmwareCrash.
If the caller then lets more time pass, the firmware recovers as it would on a real unit.
"""

import traceback
from collections.abc import Callable
from typing import Any

from greenlet import getcurrent, greenlet

from picoteller.app.runtime import Runtime
from picoteller.app.unit import Unit
from picoteller.board.description import Board
from picoteller.debuglink.probe import probe
from picoteller.rules.edition import Edition
from picoteller_host.errors import UserError
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from picoteller_host.saves.assign_edition_revisions import with_revisions
from picoteller_host.unit.setup_files import built_with, unit_files
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.hardware.clock import VirtualClock
from picoteller_sim.hardware.machine import Lockup, Machine, Reset
from picoteller_sim.targets.input_durations import START_MS
from picoteller_sim.targets.target import HUNG_AFTER_MS, CircuitTarget, FirmwareCrash

# The clock advances by this much after a step of the firmware's main loop that asks for no sleep.
# Running code takes no virtual time, so a loop that never sleeps would otherwise stop the clock.
SHORTEST_STEP_US = 100


class SimTarget(CircuitTarget):
    """`on=False` leaves the unit off, so that a test can first add a fault."""

    def __init__(
        self,
        board: Board,
        edition: Edition,
        flash: Flash | None = None,
        *,
        on: bool = True,
        language: str | None = None,  # None keeps the language that is already set in `flash`.
    ) -> None:
        self.board = board
        self.edition = edition
        self.flash = flash or Flash()
        self.clock = VirtualClock()
        self.circuit = Circuit(board, lambda: self.clock.now_us)
        self.resets = 0  # counts resets by the watchdog or by the firmware
        # Each is called when the firmware has started, and after every step of its main loop.
        self.step_listeners: list[Callable[[Unit], None]] = []
        self._files = LittleFiles(self.flash)
        held = read_tree(self._files)
        self.language = language or built_with(held)
        write_tree(self._files, with_revisions(unit_files(board, edition, self.language), held))
        self._firmware: greenlet | None = None
        self._unit: Unit | None = None
        self._in_step = self._pause_after_step = False
        self._deadline_us = 0
        self._frame, self._frame_changes = b"", -1
        self._keep_frame()
        if on:
            self.start()

    @property
    def powered(self) -> bool:
        return self._firmware is not None or self.self_off

    @property
    def unit(self) -> Unit:
        """Reading this property may let time pass: see `finish_step`."""
        self.finish_step()
        if self._firmware is None:
            raise UserError("the unit is switched off")
        if self._unit is None:
            raise FirmwareCrash("the firmware has halted after its crashes, and waits for a key")
        return self._unit

    @property
    def files(self) -> LittleFiles:
        """The unit's filesystem. It can be read even while the unit is switched off."""
        self.finish_step()
        return self._files

    def _run_ms(self, ms: int) -> None:
        if self._firmware is None:
            self.clock.advance_us(ms * 1000)
        elif ms > 0:
            self._resume(ms)

    def _cut_power(self) -> None:
        firmware, self._firmware = self._firmware, None
        self._files.unmount()
        if firmware:
            firmware.parent = getcurrent()
            firmware.throw()
        self._unit, self._in_step = None, False
        self.circuit.power_cycle()
        self._files = LittleFiles(self.flash)

    def _restore_power(self) -> None:
        if self._firmware is None:
            self._firmware = greenlet(self._run)
            self._in_step = True
            self._keep_frame()

    def _await_start(self) -> None:
        self.run_ms(START_MS)

    def _probe(self) -> dict[str, Any]:
        return probe(self.unit)

    def frame(self) -> bytes:
        """Returns the last complete picture, even in the middle of a redraw. No time passes."""
        return self._frame if self._in_step else self.circuit.display.frame()

    def is_dark(self) -> bool:
        self.finish_step()
        return super().is_dark()

    def close(self) -> None:
        self.power_off()

    def finish_step(self) -> None:
        """Lets time pass until the firmware's main loop ends its current step, unless asleep."""
        dozing = self._unit is not None and self._unit.asleep
        if not self._in_step or dozing or getcurrent() is self._firmware:
            return
        self._pause_after_step = True
        try:
            self._resume(HUNG_AFTER_MS)
        finally:
            self._pause_after_step = False
        if self._in_step:
            raise FirmwareCrash(f"the firmware hung: a step took over {HUNG_AFTER_MS} ms")

    def _resume(self, ms: int) -> None:
        firmware = self._firmware
        assert firmware is not None
        self._deadline_us = self.clock.now_us + ms * 1000
        self.clock.call_at(self._deadline_us, self._pause_if_due)
        firmware.parent = getcurrent()
        try:
            error = firmware.switch()
        except (Exception, Lockup) as fatal:
            self.power_off()
            error = fatal
        if isinstance(error, UserError):  # The flash could not be saved to the computer's disk.
            self.power_off()
            raise error
        if error:
            report = "".join(traceback.format_exception(error)).rstrip()
            raise FirmwareCrash(f"the firmware crashed:\n{report}") from error

    def _pause_if_due(self) -> None:
        # `clock.call_at` cannot be cancelled, so this call may be left from an earlier `_resume`.
        if self.clock.now_us >= self._deadline_us and getcurrent() is self._firmware:
            _pause()

    def _run(self) -> None:
        while True:
            try:
                self._start_and_loop()
            except Reset:
                self.resets += 1
                self._unit, self._in_step = None, True

    def _start_and_loop(self) -> None:
        clock = self.clock
        self._files.unmount()
        machine = Machine(self.circuit, clock)
        self._files = LittleFiles(self.flash, machine.wait_for_flash)
        runtime = Runtime(machine.system(self._files))
        while True:
            self._in_step = True
            wait_ms = runtime.step()
            if runtime.unit is not self._unit or machine.crashes:
                self._unit = runtime.unit
                self._tell_listeners()
                if machine.crashes:
                    _pause(machine.crashes.pop())
                continue
            # While key presses or card taps still wait to be handled, treat the step as unfinished.
            self._in_step = bool(self._unit and self._unit.inputs.are_waiting())
            self._keep_frame()
            self._tell_listeners()
            if self._pause_after_step and not self._in_step:
                _pause()
            if wait_ms:
                runtime.rest(wait_ms)
            else:
                clock.advance_us(SHORTEST_STEP_US)

    def _tell_listeners(self) -> None:
        if unit := self._unit:
            for listener in self.step_listeners:
                listener(unit)

    def _keep_frame(self) -> None:
        display = self.circuit.display
        if display.changes != self._frame_changes:
            self._frame, self._frame_changes = display.frame(), display.changes


def _pause(crash: Exception | None = None) -> None:
    script = getcurrent().parent
    assert script is not None
    script.switch(crash)

"""Restarts a unit that is stopped at the REPL, once its USB cable is unplugged.

A unit left at the REPL would drain its batteries.
"""

from picoteller.board.drivers.naps_and_watchdog import USB_FRAME
from picoteller.ports import Machine

CABLE_LOOK_MS = 1000
# Seconds with no USB traffic before the reset. The delay lets an upgrade finish renaming its files.
SILENT_LOOKS = 10


class CableWatch:
    """Watches USB from a timer, which stops at a soft reset or if this object is not kept."""

    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._frame = self._silent_looks = 0
        self._timer = machine.Timer()
        self._timer.init(period=CABLE_LOOK_MS, callback=self._look)

    def _look(self, timer: object) -> None:
        frame = self._machine.mem32[USB_FRAME]
        self._silent_looks = self._silent_looks + 1 if frame == self._frame else 0
        self._frame = frame
        if self._silent_looks >= SILENT_LOOKS:
            self._machine.reset()

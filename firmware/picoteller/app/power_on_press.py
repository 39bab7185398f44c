"""Lets one long press of the GO key both switch the unit on and start a new game.

This is for boards that switch their own power off. At power-on, the chip cannot tell a key that has
just been pressed from one that is stuck. So the unit leaves a marker file when it switches off with
every key up. A key that is down at power-on counts as a new press only if that file exists.
"""

from picoteller.board.drivers.latch import Latch
from picoteller.board.hardware import Hardware
from picoteller.input.gestures import HOLD_MS, Gestures
from picoteller.input.key_codes import GO
from picoteller.ports import Files
from picoteller.store.disk import write_once
from picoteller.typing_shim import Callable


class PowerOnPress:
    def __init__(
        self, latch: "Latch", files: "Files", root: str, may_write: "Callable[[], bool]"
    ) -> None:
        self._latch = latch
        self._files = files
        self._path = root + "/self-off"
        self._may_write = may_write
        self._has_marker = False

    def start(self, hardware: "Hardware", gestures: Gestures) -> None:
        """If GO switched the unit on, counts that press toward holding GO for a new game."""
        if self._take_marker() and gestures.down == 1 << GO and not hardware.power.look_for_usb():
            start_ms = hardware.clock.ticks_ms()  # The clock started when GO was pressed.
            gestures.wake(1 << GO, -start_ms if start_ms < 2 * HOLD_MS else 0)

    def dozed(self, down: int) -> None:
        going_off = not (self._latch.held or down)
        if going_off != self._has_marker:
            self._has_marker = going_off
            if going_off:
                self._write_marker()
            else:
                self._take_marker()

    def _write_marker(self) -> None:
        try:
            if self._may_write():
                write_once(self._files, self._path, "wb", b"")
        except OSError:
            pass  # Without the marker, holding GO switches the unit on but starts no new game.

    def _take_marker(self) -> bool:
        try:
            self._files.remove(self._path)
        except OSError:
            return False
        return True

"""Starts a unit, keeps it going and restarts it after a crash."""

from picoteller.app.unit import Unit
from picoteller.board.description import UNIT_FILE, read_unit_file
from picoteller.paths import DATA_ROOT, RESTORED_ROOT
from picoteller.store.disk import read_file
from picoteller.text import ids

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.app.crash import Halt
    from picoteller.app.pico_platform import Host
    from picoteller.board.description import Board
    from picoteller.board.hardware import Hardware

# Every third crash halts the unit until a key is pressed, however far apart the crashes are. Each
# restart resets the idle timer, so without the halt a unit that kept crashing would never sleep.
CRASHES_PER_HALT = 3


class Runtime:
    def __init__(
        self, host: "Host", root: str = DATA_ROOT, built_as: "tuple[Board, int, str] | None" = None
    ) -> None:
        """`built_as` replaces unit.json: a board, a game edition's number and a language code."""
        self._host, self._root = host, root
        self.board, self._edition_key, self._built_with = built_as or read_unit_file(
            read_file(host.files, UNIT_FILE) or b""
        )
        self.unit: Unit | None = None  # none until the first step, and just after a crash
        self._hardware: Hardware | None = None
        self._halt: Halt | None = None
        self._crashes = host.take_hang()
        self._unrecorded = "The watchdog ended a hang.\n" if self._crashes else ""
        self._crash_untold = False
        try:
            # Restoring a backup moves the old data away, then does this rename. Finish a restore
            # that lost power in between. On an ordinary start, the call fails and writes nothing.
            host.files.rename(RESTORED_ROOT, DATA_ROOT)
        except OSError:
            pass  # No restore was cut short, or one stopped before it moved the old data away.

    def step(self) -> int:
        """Does what is due, and returns the milliseconds until the next step."""
        try:
            return self.unit.step() if self.unit else self.recover_and_start()
        except Exception as error:
            self.crashed(error)
            return 0

    def rest(self, ms: int) -> None:
        """Waits until the next step. A caller that must not block, like a web page, skips this."""
        if self.unit and ms:
            self.unit.rest()
        elif self._hardware and ms:
            self._hardware.power.rest(ms)

    def crashed(self, error: Exception) -> None:
        if self._unrecorded or self._halt:
            raise error  # The recovery from a crash has crashed too.
        self.unit = None
        self._unrecorded = self._host.traceback(error)
        self._crashes += 1

    def start(self) -> Unit:
        host, hardware = self._host, self._fresh_hardware()
        if host.heap:
            # Free the garbage left by imports first, or the game's objects would fragment the heap.
            host.heap.prepare_start()
        unit = Unit(host, hardware, self._root, self._edition_key, self._built_with)
        if self._crash_untold:
            unit.feedback.warn(ids.CRASHED)
        self.unit, self._crash_untold = unit, False
        return unit

    def stop(self) -> None:
        """Switches every part of the hardware off until the next step. Nothing needs saving."""
        hardware, self._hardware, self.unit = self._hardware, None, None
        if hardware:
            self._host.switch_off(hardware)

    def _fresh_hardware(self) -> "Hardware":
        """Makes new drivers. Old ones hold wrong deadlines, as a new Unit counts time from 0."""
        self.stop()
        self._hardware = self._host.hardware(self.board)
        return self._hardware

    def recover_and_start(self) -> int:
        if self._unrecorded:
            from picoteller.app.crash import Halt, chosen_language, record_crash

            hardware = self._fresh_hardware()
            record_crash(self._host.files, hardware, self._unrecorded)
            if self._crashes % CRASHES_PER_HALT == 0:
                language = chosen_language(self._host.files, self._root, self._built_with)
                self._halt = Halt(hardware, self._host.files, language)
            self._unrecorded, self._crash_untold = "", True
        wait_ms = self._halt.step() if self._halt else None
        if wait_ms is None:
            self._halt = None
            self.start()
        return wait_ms or 0

"""Records a crash in flash, and after repeated crashes halts the unit to save its batteries."""

from picoteller.board.drivers.battery import EMPTY
from picoteller.board.hardware import Hardware
from picoteller.ledger.state_fields import LANGUAGE
from picoteller.paths import DATA_ROOT
from picoteller.ports import Files
from picoteller.render.choose_renderer import renderer_for
from picoteller.render.view import FAULT
from picoteller.store.books import Books
from picoteller.store.disk import read_file, replace_file
from picoteller.text import ids
from picoteller.text.words import Words, language_code
from picoteller.ui.shared_views import message

CRASH_FILE = DATA_ROOT + "/crashes.txt"
CRASHES_KEPT = 4
REPORT_LIMIT_BYTES = 900
_HALT_SHOWN_MS = 20_000
_HALT_POLL_MS = 20
# A nap is one light sleep. Calling `Halt.step` costs as much energy as a nap, so grouping several
# naps into one call saves the batteries.
_NAPS_PER_STEP = 8


def record_crash(files: "Files", hardware: "Hardware", report: str) -> None:
    """Adds a report to the crash file, which keeps the last few different ones, oldest first."""
    try:
        lines = [line for line in report.encode().split(b"\n") if line.strip()]
        # Keep the end of a long report, since a traceback's last line names the error.
        new = b"\n".join(lines)[-REPORT_LIMIT_BYTES:].strip()
        record = (read_file(files, CRASH_FILE) or b"").strip()
        old = record.split(b"\n\n") if record else []
        if new not in old and hardware.battery.level(0, True) != EMPTY:
            replace_file(files, CRASH_FILE, b"\n\n".join((old + [new])[-CRASHES_KEPT:]) + b"\n")
    except Exception:
        pass  # The unit must restart even if a full flash or a faulty driver loses the record.


def chosen_language(files: "Files", root: str, otherwise: str) -> str:
    """Reads the language setting from flash, as the crash may have come before the game loaded."""
    try:
        return language_code(Books(files, root).ledger.fields.get(LANGUAGE, 0), otherwise)
    except Exception:
        return otherwise  # Opening the saved game may be the very thing that crashes.


class Halt:
    """Shows a fault message for a while, then sleeps. Pressing and releasing a key ends it."""

    def __init__(self, hardware: "Hardware", files: "Files", language: str) -> None:
        self._files, self._language = files, language
        self._hardware = hardware
        self._stuck = hardware.keys.scan()  # A key that is already down does not end the halt.
        self._pressed = 0
        self._shown_ms = 0

    def step(self) -> int | None:
        """Returns the milliseconds until the next step, or None once the halt is over."""
        hardware = self._hardware
        hardware.feed()
        if self._shown_ms < _HALT_SHOWN_MS:
            self._show_fault()
            down, wait_ms = hardware.keys.scan(), _HALT_POLL_MS
            self._shown_ms += wait_ms
            if self._shown_ms >= _HALT_SHOWN_MS:
                hardware.sleep()
        else:
            down, wait_ms = hardware.doze(_NAPS_PER_STEP), 0
        self._stuck &= down
        if self._pressed & ~down:
            return None
        self._pressed = down & ~self._stuck
        return wait_ms

    def _show_fault(self) -> None:
        display = self._hardware.display
        try:
            if not self._shown_ms:
                view = message(FAULT, ids.HALTED, title=ids.HALTED_TITLE)
                words = Words(self._files, self._language, display.digits > 0)
                display.show(renderer_for(display.digits, words).draw(view, 0))
            display.service(self._shown_ms)
        except Exception:
            pass  # Drawing may be the very thing that crashes.

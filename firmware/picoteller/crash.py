"""After a crash: a bounded record in flash, and a halt that spares the cells."""

from picoteller.drivers.battery import EMPTY
from picoteller.render.oled import OledRenderer
from picoteller.render.segments import SegmentRenderer
from picoteller.runtime import DATA_ROOT
from picoteller.view import FAULT, MESSAGE, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.hardware import Hardware
    from picoteller.ports import Clock, Files

CRASH_FILE = DATA_ROOT + "/crashes.txt"
_CRASH_DRAFT = DATA_ROOT + "/crashes.new"
CRASHES_KEPT = 4
REPORT_LIMIT_BYTES = 900
_HALT_SHOWN_MS = 20_000
_HALT_POLL_MS = 20


def record_crash(files: "Files", hardware: "Hardware", report: str) -> None:
    """Keeps the last few different reports, oldest first, with an empty line between them."""
    if hardware.battery.level(0, True) == EMPTY:
        return
    # The end of a traceback names the fault.
    entry = report.encode().strip().replace(b"\n\n", b"\n")[-REPORT_LIMIT_BYTES:]
    try:
        file = files.open(CRASH_FILE, "rb")
        entries = file.read().strip().split(b"\n\n")
        file.close()
    except OSError:
        entries = []
    if entry in entries:
        return
    try:
        files.mkdir(DATA_ROOT)
    except OSError:
        pass  # It exists, or the write below fails too.
    try:
        file = files.open(_CRASH_DRAFT, "wb")
        try:
            file.write(b"\n\n".join((entries + [entry])[-CRASHES_KEPT:]) + b"\n")
        finally:
            file.close()
        files.rename(_CRASH_DRAFT, CRASH_FILE)
    except OSError:
        pass  # A full filesystem costs the record, not the restart.


def halt(hardware: "Hardware", clock: "Clock") -> None:
    """Shows the fault, then sleeps. Returns once a key has been pressed and let go."""
    frame = _fault_frame(hardware.display.digits)
    if frame:
        hardware.display.show(frame)
    stuck = hardware.keys.scan()  # A key that is down all along is nobody's answer.
    pressed = waited_ms = 0
    while True:
        if waited_ms < _HALT_SHOWN_MS:
            hardware.display.service(waited_ms)
            clock.sleep_ms(_HALT_POLL_MS)
            down = hardware.keys.scan()
            waited_ms += _HALT_POLL_MS
            if waited_ms >= _HALT_SHOWN_MS:
                hardware.sleep()
        else:
            down = hardware.doze(stuck)
        stuck &= down
        if pressed & ~down:
            return
        pressed = down & ~stuck


def _fault_frame(digits: int) -> "bytes | None":
    view = View(MESSAGE, ("Err",))
    view.title = "Fault"
    view.icon = FAULT
    view.text = "The game is saved. Press a key."
    try:
        return bytes((SegmentRenderer(digits) if digits else OledRenderer()).draw(view, 0))
    except Exception:
        return None  # Drawing may be the very thing that crashes.

"""Scans the keys even while the unit is busy, and queues each debounced press or release (a move).

While the main loop works, a hard timer interrupt scans, even inside a garbage collection or a
file operation, so it must not allocate. While the loop waits, the timer is off and `wait` checks
the pins between naps (light sleeps). Only a flash erase stops both kinds of scan. Such a pause is
called a stall. Most stalls are too short to hide a press. After a long one, the edge flags tell
whether a key moved: they are the chip's own record of which pins have risen and fallen.

The interrupt uses the stack of whatever it interrupts, so its calls are kept shallow.
"""

from picoteller.board.description import Board
from picoteller.board.drivers.buttons_and_keypad import UNCLEAR, Buttons
from picoteller.board.drivers.key_pins import KeyPins
from picoteller.input.key_codes import MINUS, PLUS
from picoteller.input.key_queue import PRESS_MISSED, KeyQueue
from picoteller.ports import Clock, Machine
from picoteller.typing_shim import Callable

CONFIRM_US = 400  # a move must last this long, which filters out electrical spikes
BOUNCE_MS = 20  # after a move, that key is ignored for this long
TIMER_SCAN_MS = 12
# For this long after a move, a keypad's rows are scanned only if a column's pin has changed, so
# that the scans do not delay handling the key. A second key in the same column changes no pin, but
# a press lasts longer than this, so a later scan finds it.
JUST_MOVED_MS = 40
REPEATING_KEYS = 1 << PLUS | 1 << MINUS

# Thresholds for the time between two scans. A press lasts about 80 ms and bounces for up to 10 ms.
STALL_MS = 30  # This long without a scan means a stall, though one too short to hide a press.
HIDES_A_PRESS_MS = 65
HIDES_A_PRESS_AND_A_MOVE_MS = 100


class KeyScanner:
    def __init__(self, machine: "Machine", clock: "Clock", board: "Board") -> None:
        self._clock = clock
        self._pins = KeyPins(machine, clock, board)
        if board.keys.rows:
            from picoteller.board.drivers.buttons_and_keypad import Keypad

            self._switches: Keypad | Buttons = Keypad(machine, clock, board.keys)
        else:
            self._switches = Buttons(board.keys)
        self.mask = self._switches.mask  # the keys that this board has
        self._queue: KeyQueue | None = None
        self._timer = machine.Timer()
        self._callback = self._on_timer  # bound once, since binding allocates
        self._timer_runs = self._scanning = self._ctrl_c = False
        self._settled = False  # whether the contacts matched `_down` at the last scan
        self._down = self._bouncing = self._low_pins = 0
        self._moved_ticks_ms = self._scanned_ticks_ms = 0

    def watch(self, queue: "KeyQueue | None") -> None:
        """Sends every later move to `queue`. If it is None, nothing is queued and no timer runs."""
        self._stop_timer()
        self._queue = queue
        if queue:
            queue.clear(self._down)
            self._pins.forget_edges()
            self._scanned_ticks_ms = self._clock.ticks_ms()
            self.scan_while_busy()

    def scan_while_busy(self) -> None:
        """Starts the timer, which scans until the next `wait`. Call it before any slow work."""
        if self._queue and not self._timer_runs:
            if not self._down:  # Scan now. If a key is down, the main loop has just done so.
                self.scan()
            self._timer.init(period=TIMER_SCAN_MS, callback=self._callback, hard=True)
            self._timer_runs = True

    def _stop_timer(self) -> None:
        self._timer.deinit()
        self._timer_runs = False

    def _on_timer(self, timer: object) -> None:
        """Repeats the body of `scan`, since calling `scan` would need more of the stack."""
        try:
            if not (self._scanning or self._ctrl_c):
                ticks_ms = self._clock.ticks_ms()
                if self._needs_closer_look(ticks_ms, self._pins.low()):
                    self._find_moves(ticks_ms)
                self._pins.forget_edges()
                self._scanned_ticks_ms = ticks_ms
        except KeyboardInterrupt:
            # MicroPython would swallow a Ctrl-C here, so the next `scan` raises it again.
            self._ctrl_c = True
            self._settled = False
        except RuntimeError:
            pass  # The stack was full. The next tick tries again.

    def wait(self, ms: int, look_ms: int, sleep: "Callable[[int], None]") -> None:
        """Sleeps for up to `ms`, waking every `look_ms` to check whether a key has moved."""
        if self._timer_runs:
            self._stop_timer()
        if not self._settled:
            sleep(min(ms, look_ms))  # A key is bouncing, so the pins cannot be trusted yet.
        elif self._queue and self._queue.is_empty():
            # This has to poll, since `lightsleep` stops the clock that the pins' interrupts need.
            self._pins.sleep_while_low(self._low_pins, ms, look_ms, sleep)
        self._pins.forget_edges()
        self._scanned_ticks_ms = self._clock.ticks_ms()

    def doze(self, ms: int, look_ms: int, sleep: "Callable[[int], None]") -> None:
        """Replaces `wait` while the unit is in standby, when its display and reader are off."""
        # If a key is held, return after one nap so that the caller can scan. A second key in the
        # same keypad column would change no pin.
        self._pins.sleep_while_low(self._low_pins, look_ms if self._down else ms, look_ms, sleep)

    def has_moved(self) -> bool:
        return self._pins.low() != self._low_pins

    def glance(self) -> int:
        """The same answer as `scan`, at a lower cost while no key is touched."""
        at_rest = self._settled and not (self._down or self._low_pins or self._pins.low())
        return 0 if at_rest else self.scan()

    def scan(self) -> int:
        """Returns the mask of the keys that are down."""
        if self._ctrl_c:
            self._ctrl_c = False
            raise KeyboardInterrupt
        self._scanning = True
        ticks_ms = self._clock.ticks_ms()
        if self._needs_closer_look(ticks_ms, self._pins.low()):
            self._find_moves(ticks_ms)
        self._pins.forget_edges()
        self._scanned_ticks_ms = ticks_ms
        self._scanning = False
        return self._down

    def _needs_closer_look(self, ticks_ms: int, low_pins: int) -> bool:
        if self._clock.ticks_diff(ticks_ms, self._scanned_ticks_ms) >= STALL_MS:
            return True
        if self._down or low_pins:
            quiet_ms = self._clock.ticks_diff(ticks_ms, self._moved_ticks_ms)
            if self._settled and low_pins == self._low_pins and 0 <= quiet_ms < JUST_MOVED_MS:
                return False
            # Skip the full read if the only low pin belongs to the one button known to be down.
            # A keypad never matches here: its low pin could mean several keys in that column.
            return self._switches.key_of_pin.get(low_pins) != self._down or not self._settled
        self._low_pins = 0
        self._settled = True
        return False

    def _find_moves(self, ticks_ms: int) -> None:
        clock = self._clock
        pins = self._pins
        queue = self._queue
        gap_ms = clock.ticks_diff(ticks_ms, self._scanned_ticks_ms) if queue else 0
        # The edge flags are read first, since scanning a keypad sets them too.
        toggled = pins.rose_and_fell() if gap_ms >= STALL_MS else 0
        low_pins = pins.low()
        closed = self._switches.read(low_pins) if low_pins else 0
        if closed == UNCLEAR:
            closed = self._down
        quiet_ms = clock.ticks_diff(ticks_ms, self._moved_ticks_ms)
        if not 0 <= quiet_ms < BOUNCE_MS:
            self._bouncing = 0
        moved = (closed ^ self._down) & ~self._bouncing
        if moved:
            clock.sleep_us(CONFIRM_US)
            again = self._switches.read(pins.low())
            moved &= 0 if again == UNCLEAR else ~(closed ^ again)
        # A move during a stall is seen late, so it is backdated to the stall's start. Otherwise a
        # short press could count as a long one, or a long press as a short one.
        stall_ms = gap_ms if gap_ms >= STALL_MS else 0
        if moved & self._down:  # Queue releases before presses, as some keys act on release.
            if queue:
                queue.add(self._down & ~moved, stall_ms)
            self._note_move(moved & self._down)
        pressed = moved & closed
        if stall_ms and queue:
            if gap_ms < HIDES_A_PRESS_AND_A_MOVE_MS:
                # In so short a stall, a key cannot be pressed, released and then pressed again.
                # So if a pin's level has changed, its edge flags are only bounce: ignore them.
                # Ignore every pin's flags if a key was still bouncing when the stall began.
                was_bouncing = 0 <= quiet_ms - gap_ms < BOUNCE_MS
                toggled &= 0 if was_bouncing else ~(low_pins ^ self._low_pins)
            self._after_stall(queue, gap_ms, toggled, pressed)
        if pressed:
            if queue:
                # Do not backdate PLUS or MINUS, or they could seem held and start to auto-repeat.
                queue.add(self._down ^ pressed, 0 if pressed & REPEATING_KEYS else stall_ms)
            self._note_move(pressed)
        self._low_pins = low_pins
        self._settled = closed == self._down

    def _after_stall(self, queue: "KeyQueue", gap_ms: int, toggled_pins: int, pressed: int) -> None:
        """Queues a press that a flash erase hid, or PRESS_MISSED if the edge flags are unclear."""
        # Edge flags show neither the number of presses nor their order, so only one is recovered.
        # On a keypad none is recovered, since the flags do not show the key's row.
        missed = toggled_pins or pressed & (pressed - 1)
        key = self._switches.key_of_pin.get(toggled_pins, 0)
        if key and not (pressed or self._down or self._bouncing & key):
            queue.add(key)
            self._note_move(key)  # A later scan finds it released.
            missed = gap_ms >= HIDES_A_PRESS_AND_A_MOVE_MS
        if gap_ms >= HIDES_A_PRESS_MS:
            queue.note_stall(True)
            if missed:
                queue.add(self._down | PRESS_MISSED)

    def _note_move(self, keys: int) -> None:
        self._down ^= keys
        self._bouncing |= keys
        self._moved_ticks_ms = self._clock.ticks_ms()

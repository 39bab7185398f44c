"""Runs the processor's naps (light sleeps) and its watchdog. Neither starts while USB is in use.

A computer cannot connect during a nap, because a nap stops USB's clock unless a connection is
already set up. So the unit looks for a computer before it naps. On every board, incoming USB frames
prove that one is there. USB power (VBUS) shows sooner, but is only a hint: a Pico W senses it only
through its radio, and on a clone the sensing pin may be unconnected or wired to a button.
"""

from picoteller.board.description import Board
from picoteller.board.drivers.buzzer import Buzzer
from picoteller.ports import Clock, Machine, Watchdog
from picoteller.typing_shim import Callable

DOZE_MS = 50  # the length of a sleeping unit's naps. Longer ones would miss quick presses.
WATCHDOG_MS = 8000
FEEDS_BEFORE_ARMING = 200  # calls of `feed` (15 to 80 ms apart) before the watchdog is started
VBUS_SENSE_GPIO = 24
USB_FRAME = 0x50110048  # SOF_RD on the RP2040 and RP2350: the last USB frame's number
USB_FRAME_US = 1000
DOZES_PER_LISTEN = 20
# How long to avoid naps so that USB can connect: after start-up, and after a sign of a computer.
USB_START_MS = 1000
USB_PATIENCE_MS = 5000


class Power:
    def __init__(
        self, machine: "Machine", clock: "Clock", board: "Board", buzzer: "Buzzer"
    ) -> None:
        self._machine = machine
        self._memory = machine.mem32
        self._clock = clock
        # Switch the peripherals to the processor's faster clock now. Otherwise the first nap would
        # make that switch, and any bus that was already open would then run too fast.
        machine.freq(machine.freq(), machine.freq())
        pin = machine.Pin
        self._vbus = None if board.has_radio else pin(VBUS_SENSE_GPIO, pin.IN, pin.PULL_DOWN)
        self._naps_between_polls = board.naps
        self._buzzer = buzzer
        self._usb_allows_naps = False  # as of the last `may_nap`
        self._had_vbus = 0
        self._frame = self._dozes = 0
        self._usb_ms = USB_START_MS  # the waiting time that is left before naps may begin
        self._met_computer = False
        # True if a computer has been unplugged. USB's clock then stays on until the chip is reset.
        self.usb_lingers = False
        self._watchdog: Watchdog | None = None
        self._feeds_left = FEEDS_BEFORE_ARMING

    def feed(self) -> None:
        if self._watchdog:
            self._watchdog.feed()
        elif self._feeds_left:
            self._feeds_left -= 1
        # With a computer connected, the watchdog could reset the chip in the middle of an upload.
        elif not self._usb_is_due(0):
            self._watchdog = self._machine.WDT(timeout=WATCHDOG_MS)

    def may_nap(self, ms: int) -> bool:
        """Whether the coming wait of `ms` may be a nap. A nap would cut a beep short."""
        # Avoid naps on USB power too, since a power bank may switch off under a light load.
        on_usb = self._usb_is_due(ms) or self._had_vbus
        self._usb_allows_naps = self._naps_between_polls and not on_usb
        if self._watchdog:
            self._watchdog.feed()  # If the watchdog expired during a nap, the chip would lock up.
        return self._usb_allows_naps and not self._buzzer.sounding

    def rest(self, ms: int) -> None:
        self.may_nap(ms)
        self.rest_in_poll(ms)

    def rest_in_poll(self, ms: int) -> None:
        """Like `rest`, but reuses the last USB check, since one card poll has many short waits."""
        if self._usb_allows_naps and not self._buzzer.sounding:
            if self._watchdog:
                self._watchdog.feed()
            self._machine.lightsleep(ms)  # may return early
        else:
            self._clock.sleep_ms(ms)

    def doze(self, naps: int, nap_for: "Callable[[int], None]") -> None:
        """Naps for `naps` * DOZE_MS. If USB is in use, waits one DOZE_MS without napping."""
        self._dozes += naps
        if self._dozes >= DOZES_PER_LISTEN:
            self._dozes = 0
            self._clock.sleep_us(USB_FRAME_US)  # Listen for a USB frame, which naps would miss.
        if self._usb_is_due(DOZE_MS):
            self.usb_lingers = False
            self._clock.sleep_ms(DOZE_MS)
        else:
            self.usb_lingers = self._met_computer and not self._had_vbus
            nap_for(naps * DOZE_MS)

    def _usb_is_due(self, ms: int) -> bool:
        frame = self._memory[USB_FRAME]
        vbus = self._vbus() if self._vbus else 0
        if frame != self._frame:
            self._frame, self._met_computer = frame, True
            self._usb_ms = USB_PATIENCE_MS
        elif vbus > self._had_vbus:
            self._usb_ms = USB_PATIENCE_MS
        self._had_vbus = vbus
        if self._usb_ms <= 0:
            return False
        self._usb_ms -= ms
        return True

    def look_for_usb(self) -> bool:
        frame = self._memory[USB_FRAME]
        self._clock.sleep_ms(2)
        return frame != self._memory[USB_FRAME] or bool(self._vbus and self._vbus())

"""The MCU's own naps and watchdog, which both depend on whether USB is plugged in."""

from picoteller.drivers.battery import VSYS_GPIO, measure_mv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from picoteller.ports import Clock

NAP_MS = 50  # any longer misses quick presses
WATCHDOG_MS = 8000
# Steps and naps are 5 to 50 ms apart, so this is well inside WATCHDOG_MS.
CALLS_PER_FEED = 20
FEEDS_BEFORE_ARMING = 25
VBUS_SENSE_GPIO = 24
USB_VSYS_MV = 4600


class Power:
    def __init__(self, machine: "Any", clock: "Clock", chip: str) -> None:
        self._machine = machine
        self._clock = clock
        # A Pico W senses USB on its radio chip, which would draw 12 mA from then on.
        self._vbus = not chip.endswith("-w") and machine.Pin(VBUS_SENSE_GPIO, machine.Pin.IN)
        self._watchdog: Any = None
        self._calls_left = CALLS_PER_FEED
        self._feeds_on_battery = 0
        self._look_for_usb()

    def feed(self) -> None:
        """Nearly always one subtraction, since it is most of the work done while asleep."""
        self._calls_left -= 1
        if self._calls_left:
            return
        self._calls_left = CALLS_PER_FEED
        on_usb = self._look_for_usb()
        if self._watchdog:
            self._watchdog.feed()
        elif not on_usb:
            self._feeds_on_battery += 1
            if self._feeds_on_battery > FEEDS_BEFORE_ARMING:
                self._watchdog = self._machine.WDT(timeout=WATCHDOG_MS)

    def _look_for_usb(self) -> bool:
        if self._vbus:
            on_usb = bool(self._vbus())
        else:
            on_usb = measure_mv(self._machine, VSYS_GPIO, 3, True) > USB_VSYS_MV
        # Called with NAP_MS, and may return early. Lightsleep would keep USB from enumerating.
        self.nap = self._clock.sleep_ms if on_usb else self._machine.lightsleep
        return on_usb

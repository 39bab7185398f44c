"""Models the power latch, which keeps the unit on until a capacitor has run down."""

from collections.abc import Callable

from picoteller_sim.models.power_state_times import Meter

RUN_DOWN_US = 8_000_000  # the shortest time that a charge lasted in a simulation of the circuit
CURRENTS_MA = {"on": 3, "off": 0.001}


class Latch:
    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        # The meter counts all time as "on". The "off" current is only for estimating battery life.
        self.meter = Meter(now_us, CURRENTS_MA)
        self._held = False
        self.charge()

    def charge(self) -> None:
        """Charges the capacitor, as a key press does."""
        self._charged_us = self._now_us()
        self._ran_down = False

    def hold(self, high: bool, on_usb: bool) -> None:
        """Sets the GPIO that keeps the capacitor charged."""
        self._ran_down = not (self.conducts or on_usb)  # The GPIO works only if the Pico has power.
        if high or self._held:
            self._charged_us = self._now_us()
        self._held = high

    @property
    def conducts(self) -> bool:
        if self._ran_down:
            return False
        return self._held or self._now_us() - self._charged_us < RUN_DOWN_US

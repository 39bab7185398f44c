"""Measures the voltage of the three AA cells, and rates it as GOOD, LOW or EMPTY."""

from picoteller.board.description import BatteryWiring
from picoteller.ports import Adc, Clock, Machine

GOOD = 0
LOW = 1
EMPTY = 2

# Millivolts at VSYS, the Pico's supply pin: the cells' voltage less 0.3 V lost in a series diode.
LOW_MV = 3150  # 1.15 V a cell: hours of play are left
EMPTY_MV = 2600  # under 1 V a cell: a flash erase could make the voltage collapse
RECOVERY_MV = 150  # hysteresis: the voltage must rise this far past a limit to end LOW or EMPTY
LEAST_PLAUSIBLE_MV = 1700  # the Pico does not run below 1.8 V
# With its pull-up on, the battery pin reads this high only if it floats (nothing is wired to it).
FLOATING_MV = 3100
MEASURE_MS = 5000
SETTLE_US = 600  # nine time constants of the Pico's filter on VSYS (Pico data sheet, 4.4)
VSYS_GPIO = 29
RADIO_SELECT_GPIO = 25


class Battery:
    def __init__(
        self, machine: "Machine", clock: "Clock", wiring: "BatteryWiring | None", has_radio: bool
    ) -> None:
        self._machine = machine
        self._clock = clock
        self._wiring = wiring
        self._has_radio = has_radio
        self._adc: Adc | None = None  # None until the pin has settled with no pull resistor on
        self.mv = 0  # the last reading; 0 if the board has no battery pin, or the pin floats
        self._floats: bool | None = None  # whether the pin floats; None until a low reading
        self._level = GOOD
        self._due_ms = 0

    def level(self, now_ms: int, fresh: bool = False) -> int:
        wiring = self._wiring
        if wiring and (fresh or now_ms >= self._due_ms):
            self._due_ms = now_ms + MEASURE_MS
            mv = self.mv = self._measure_mv(wiring.pin, wiring.divider)
            if mv < LEAST_PLAUSIBLE_MV:
                self._level = GOOD  # A false EMPTY would stop the unit from saving.
            elif mv < EMPTY_MV + (RECOVERY_MV if self._level == EMPTY else 0):
                self._level = EMPTY
            else:
                self._level = LOW if mv < LOW_MV + (RECOVERY_MV if self._level else 0) else GOOD
        return self._level

    def _measure_mv(self, gpio: int, divider: int) -> int:
        """Returns 0 if the pin floats, as it does on some Pico clones."""
        mv = self._pin_mv(gpio, False) * divider
        if mv < LOW_MV and self._floats is None:
            self._floats = self._pin_mv(gpio, True) >= FLOATING_MV
        return 0 if self._floats else mv

    def _pin_mv(self, gpio: int, pulled_up: bool) -> int:
        pin = self._machine.Pin
        # A Pico W shares VSYS_GPIO with its radio. Deselect the radio, so that the pin reads VSYS.
        gate = self._has_radio and gpio == VSYS_GPIO and pin(RADIO_SELECT_GPIO, pin.OUT, value=1)
        adc = self._adc
        if not adc or gate or pulled_up:
            adc = self._adc = self._machine.ADC(pin(gpio))  # This also removes any pull resistor.
            if pulled_up:
                pin(gpio, pin.IN, pin.PULL_UP)
            self._clock.sleep_us(SETTLE_US)
        # Take the highest of three samples, since a burst of current can make one read low.
        counts = max(adc.read_u16(), adc.read_u16(), adc.read_u16())
        if pulled_up:
            pin(gpio, pin.IN)
            self._adc = None
        if gate:
            gate(0)
        return counts * 3300 // 65535

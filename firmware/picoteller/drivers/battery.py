"""How the three AA cells are doing. A reading that cannot be true never blocks a payment."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GOOD = 0
LOW = 1
EMPTY = 2

# At VSYS, which is the cells less 0.3 V in the diode.
LOW_MV = 3150  # 1.15 V a cell: hours of play are left
EMPTY_MV = 2600  # under 1 V a cell: the current of an erase could collapse them
RECOVERY_MV = 150
LEAST_PLAUSIBLE_MV = 1700  # the Pico does not run below 1.8 V
MEASURE_MS = 5000
SAMPLES = 3
VSYS_GPIO = 29
RADIO_SELECT_GPIO = 25


def measure_mv(machine: "Any", gpio: int, divider: float, has_radio: bool) -> int:
    pin = machine.Pin
    # A Pico W shares this pin with its radio, and connects VSYS only while the radio is deselected.
    gate = has_radio and gpio == VSYS_GPIO and pin(RADIO_SELECT_GPIO, pin.OUT, value=1)
    adc = machine.ADC(pin(gpio))
    # The highest sample: the first ones read low, and so does one taken during a pulse of load.
    counts = max(adc.read_u16() for _ in range(SAMPLES))
    if gate:
        gate(0)
    return int(counts * 3300 // 65535 * divider)


class Battery:
    def __init__(self, machine: "Any", wiring: "dict[str, int] | None", has_radio: bool) -> None:
        self._machine = machine
        self._wiring = wiring
        self._has_radio = has_radio
        self.mv = 0  # the last reading; 0 with no battery pin
        self._level = GOOD
        self._due_ms = 0

    def level(self, now_ms: int, fresh: bool = False) -> int:
        wiring = self._wiring
        if wiring and (fresh or now_ms >= self._due_ms):
            self._due_ms = now_ms + MEASURE_MS
            mv = self.mv = measure_mv(
                self._machine, wiring["pin"], wiring["divider"], self._has_radio
            )
            if mv < LEAST_PLAUSIBLE_MV:
                self._level = GOOD
            elif mv < EMPTY_MV + (RECOVERY_MV if self._level == EMPTY else 0):
                self._level = EMPTY
            else:
                self._level = LOW if mv < LOW_MV + (RECOVERY_MV if self._level else 0) else GOOD
        return self._level

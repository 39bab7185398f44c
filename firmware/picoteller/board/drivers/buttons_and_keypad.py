"""Six buttons or a 4x4 keypad: works out from the pins which contacts are closed.

`read` returns the mask of the keys that are down. An interrupt calls it, so it allocates nothing
and calls no other Python function.
"""

from picoteller.board.description import KeyWiring
from picoteller.board.drivers.key_pins import GPIO_IN
from picoteller.input.key_codes import BACK, BANK, GO, KEY_NAMES, MINUS, PLAYER, PLUS
from picoteller.ports import Clock, Machine

UNCLEAR = -1  # a reading that does not tell which keys are down
ROW_SETTLE_US = 20
KEYPAD_ROWS = ((1, 2, 3, GO), (4, 5, 6, BANK), (7, 8, 9, PLAYER), (MINUS, 0, PLUS, BACK))
# The handheld unit can have six large key caps over the same 16 switches. Each cap covers two rows.
LARGE_KEY_ROWS = ((PLAYER, BANK, BANK, GO),) * 2 + ((MINUS, PLUS, PLUS, BACK),) * 2


class Buttons:
    """Each button joins a pin of its own to ground."""

    def __init__(self, wiring: "KeyWiring") -> None:
        # For example, a GO button on GPIO 5 gives {1 << 5: 1 << GO}.
        self.key_of_pin = {
            1 << gpio: 1 << KEY_NAMES.index(name) for name, gpio in wiring.pins.items()
        }
        self.mask = sum(self.key_of_pin.values())

    def read(self, low_pins: int) -> int:
        closed = 0
        for pin in self.key_of_pin:
            if low_pins & pin:
                closed |= self.key_of_pin[pin]
        return closed


class Keypad:
    """A 4x4 key matrix. Between reads every row is low, so that any key pulls its column low."""

    def __init__(self, machine: "Machine", clock: "Clock", wiring: "KeyWiring") -> None:
        self._clock = clock
        # The rows are open-drain, so two keys cannot short a high row to a low one.
        self._rows = [machine.Pin(gpio, machine.Pin.OPEN_DRAIN, value=0) for gpio in wiring.rows]
        self._words = machine.mem32
        self._column_pins = sum([1 << gpio for gpio in wiring.columns])
        self._column_gpios = wiring.columns
        self._keys = key_rows(wiring)
        self.key_of_pin: dict[int, int] = {}  # empty, since every pin serves several keys
        self.mask = sum({1 << key for keys in self._keys for key in keys})

    def read(self, low_pins: int) -> int:
        """Pulls one row low at a time, to find the rows of the keys that are down."""
        rows = self._rows
        for row in rows:
            row(1)
        closed = earlier_pins = rectangle = 0
        for index in range(4):
            rows[index](0)
            self._clock.sleep_us(ROW_SETTLE_US)
            low_pins = self._column_pins & ~self._words[GPIO_IN]
            rows[index](1)
            if low_pins:
                shared = low_pins & earlier_pins
                rectangle |= shared & (shared - 1)
                earlier_pins |= low_pins
                for column in range(4):
                    if low_pins >> self._column_gpios[column] & 1:
                        closed |= 1 << self._keys[index][column]
        for row in rows:
            row(0)
        # Three closed switches at the corners of a rectangle make the fourth look closed too.
        # But a rectangle that belongs to only one or two keys is real: large key caps closed it.
        all_but_one = closed & (closed - 1)
        return UNCLEAR if rectangle and all_but_one & (all_but_one - 1) else closed


def key_rows(wiring: "KeyWiring") -> "tuple[tuple[int, ...], ...]":
    return KEYPAD_ROWS if wiring.kind == "keypad" else LARGE_KEY_ROWS

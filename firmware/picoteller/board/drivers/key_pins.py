"""The input pins of the keys, read straight from the chip's registers.

Each pin has two edge flags: one says that the pin has risen, the other that it has fallen (RP2040
data sheet, 2.19.3). The chip sets them even while the processor is stopped for a flash erase.
Reading the pins and the flags allocates nothing, so an interrupt may do it.
"""

from picoteller.board.description import Board
from picoteller.board.drivers.naps_and_watchdog import VBUS_SENSE_GPIO
from picoteller.ports import Clock, Machine
from picoteller.typing_shim import Callable

GPIO_IN = 0xD0000004
# The address of IO_BANK0's register INTR0. Each pin has four bits, and the upper two are its flags.
EDGE_FLAGS_RP2040 = 0x400140F0
EDGE_FLAGS_RP2350 = 0x40028230
BOTH_EDGES = 0xC
EVERY_EDGE = 0xCCCCCCCC


class KeyPins:
    def __init__(self, machine: "Machine", clock: "Clock", board: "Board") -> None:
        self._clock = clock
        self._words, self._half_words = machine.mem32, machine.mem16
        self._gpios = board.keys.columns or list(board.keys.pins.values())
        self._mask = self._expected = 0
        for gpio in self._gpios:
            # Use pull-ups, since an RP2350's pin can stick high against a pull-down (erratum E9).
            machine.Pin(gpio, machine.Pin.IN, machine.Pin.PULL_UP)
            self._mask |= 1 << gpio
        # Watch USB's power pin too, so that plugging in a computer ends the sleep loop at once.
        self._watched = self._mask if board.has_radio else self._mask | 1 << VBUS_SENSE_GPIO
        # MicroPython allocates for numbers over 30 bits. So the addresses are worked out now, and
        # the flags are read 16 bits at a time.
        first = EDGE_FLAGS_RP2350 if board.chip.startswith("pico2") else EDGE_FLAGS_RP2040
        self._flags_at = {gpio // 4: first + gpio // 4 * 2 for gpio in self._gpios}
        self._flag_words = tuple({first + gpio // 8 * 4 for gpio in self._gpios})

    def low(self) -> int:
        """The pins that a key is pulling low, as a mask in which bit n stands for GPIO n."""
        return self._mask & ~self._words[GPIO_IN]

    def sleep_while_low(
        self, low_pins: int, ms: int, look_ms: int, sleep: "Callable[[int], None]"
    ) -> None:
        """Sleeps for `ms`, or until a key's pin or USB power changes. Checks every `look_ms`."""
        self._expected = (self._words[GPIO_IN] & self._watched | self._mask) ^ low_pins
        self._sleep_until_change(ms, look_ms, sleep)

    def _sleep_until_change(self, ms: int, look_ms: int, sleep: "Callable[[int], None]") -> None:
        # The unit spends most of its life here. With one more local variable, MicroPython would
        # allocate this call's frame on the heap.
        end = self._clock.ticks_diff(self._clock.ticks_ms(), -ms)  # now + ms, wrapping as ticks do
        while ms > 0 and self._words[GPIO_IN] & self._watched == self._expected:
            # Near the end, sleep all the remaining time at once. Splitting it would leave too
            # little: waking takes nearly 1 ms, and a light sleep must last over 1 ms.
            if ms <= look_ms + 2:
                sleep(ms)
                return
            sleep(look_ms)
            ms = self._clock.ticks_diff(end, self._clock.ticks_ms())

    def rose_and_fell(self) -> int:
        """The mask of the pins that have both risen and fallen since `forget_edges`."""
        pins = 0
        for gpio in self._gpios:
            flags = self._half_words[self._flags_at[gpio // 4]] >> gpio % 4 * 4
            if flags & BOTH_EDGES == BOTH_EDGES:
                pins |= 1 << gpio
        return pins

    def forget_edges(self) -> None:
        for address in self._flag_words:
            self._words[address] = EVERY_EDGE

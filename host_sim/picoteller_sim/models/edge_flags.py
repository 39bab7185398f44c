"""Models the RP2040's flags that record a pin's rise or fall (data sheet, 2.19.3).

They are set whether or not interrupts are on, and stay set until a 1 is written to them.
"""

LEVEL_LOW, LEVEL_HIGH, FELL, ROSE = 1, 2, 4, 8
PINS_PER_WORD = 8
WORDS = 4


class EdgeFlags:
    def __init__(self) -> None:
        self._levels = 0
        self._flags = 0  # four bits for each pin

    def sample(self, levels: int) -> None:
        """Records rises and falls. Do not call it in a lightsleep, when the chip sets no flags."""
        changed, self._levels = levels ^ self._levels, levels
        while changed:
            gpio = changed.bit_length() - 1
            self._flags |= (ROSE if levels >> gpio & 1 else FELL) << 4 * gpio
            changed ^= 1 << gpio

    def read(self, word: int, levels: int) -> int:
        bits = self._flags >> 32 * word & 0xFFFFFFFF
        for pin in range(PINS_PER_WORD):
            gpio = word * PINS_PER_WORD + pin
            bits |= (LEVEL_HIGH if levels >> gpio & 1 else LEVEL_LOW) << 4 * pin
        return bits

    def clear(self, word: int, bits: int) -> None:
        self._flags &= ~(bits << 32 * word)

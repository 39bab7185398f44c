"""The result of one check of the hardware test, with the wires that could have caused a fault."""

from picoteller.board.drivers.reader_base import TO_3V3, TO_GND
from picoteller.text import ids
from picoteller.text.words import Text
from picoteller.typing_shim import TypeAlias

Wire: TypeAlias = "tuple[Text, Text]"

PASSED = ids.PASSED
FAILED = ids.FAILED
UNCHECKED = ids.UNCHECKED

# The Pico's physical pin for each GPIO, or 0 for a GPIO that has no pin.
HEADER_PIN_OF_GPIO = (
    1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19,
    20, 21, 22, 24, 25, 26, 27, 29, 0, 0, 0, 31, 32, 34, 0,
)  # fmt: skip
SUPPLY_PLACE = (ids.ON_PIN, "36")
GROUND_WIRE = ("GND", ids.ANY_GROUND)


def wire(label: "Text", gpio: int) -> "Wire":
    """Describes a wire by its two ends: the `label` printed on the part, and the Pico's pin."""
    if gpio == TO_3V3:
        return label, SUPPLY_PLACE
    if gpio == TO_GND:
        return label, ids.ANY_GROUND
    return label, (ids.ON_PIN, str(HEADER_PIN_OF_GPIO[gpio]))


class Finding:
    def __init__(self, part: int, verdict: int, text: "Text", *wires: "Wire") -> None:
        self.part = part
        self.verdict = verdict
        self.text = text
        self.wires = wires  # the wires to check, with the likeliest cause of the fault first

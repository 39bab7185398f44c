"""What each pin of a Pico can do. The pins are the same on all four Pico models."""

# Physical pins 1 to 40: down the left side from the USB socket, and up the right.
HEADER = (
    "GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7",
    "GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15",
    "GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN",
    "GP26", "GP27", "AGND", "GP28", "ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS",
)  # fmt: skip

GPIOS = tuple(int(name[2:]) for name in HEADER if name.startswith("GP"))
VSYS_SENSE_GPIO = 29  # The Pico itself wires this pin to VSYS, through a divider.
VSYS_DIVIDER = 3
ADC_GPIOS = (26, 27, 28, VSYS_SENSE_GPIO)

# The signal that a pin can carry, indexed by its GPIO number % 4 (RP2040 data sheet, 1.4.3).
_SIGNALS = {
    "i2c": ("sda", "scl", "sda", "scl"),
    "spi": ("miso", "cs", "sck", "mosi"),
}
# The signals whose pin must match _SIGNALS. SPI's cs can be any pin, as the firmware switches it.
BUS_PINS = {"i2c": ("sda", "scl"), "spi": ("sck", "mosi", "miso")}
_PINS_PER_BLOCK = {"i2c": 2, "spi": 8}


def bus_number(bus: str, gpio: int) -> int:
    """Which of the chip's two "i2c" or "spi" buses this pin belongs to."""
    return gpio // _PINS_PER_BLOCK[bus] % 2


def gpios_for(bus: str, signal: str) -> list[int]:
    return [gpio for gpio in GPIOS if _SIGNALS[bus][gpio % 4] == signal]

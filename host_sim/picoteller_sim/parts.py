"""What a board description asks the builder for: which display, and where each wire goes."""

from collections.abc import Callable
from typing import Any

from picoteller_sim.models.contacts import GROUND
from picoteller_sim.models.oled import Oled
from picoteller_sim.models.tm1637 import Tm1637

VCC, GND = -1, -2  # in place of a GPIO, for a supply or ground wire


def display_model(display: dict[str, Any], now_us: Callable[[], int]) -> Oled | Tm1637:
    if display["kind"] == "tm1637":
        return Tm1637(now_us, display["order"])
    return Oled(now_us, display["kind"], display["address"], display.get("column_offset"))


def intended_wires(board: dict[str, Any]) -> dict[str, int]:
    wires = {"reader.vcc": VCC, "reader.gnd": GND, "display.vcc": VCC, "display.gnd": GND}
    for part in ("reader", "display", "buzzer", "battery"):
        for line, gpio in (board[part] or {}).items():
            if line in ("sck", "mosi", "miso", "cs", "rst", "sda", "scl", "clk", "dio", "pin"):
                wires[f"{part}.{line}"] = gpio
    if board["buzzer"]:
        wires["buzzer.gnd"] = GND
    if board["keys"]["kind"] == "buttons":
        wires[GROUND] = GND
    return wires

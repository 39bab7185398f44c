"""Turns a board's description into the models of its reader and display, and a list of wires."""

from collections.abc import Callable
from importlib import import_module

from picoteller.board.description import Board, DisplayWiring
from picoteller_host.boards.card_readers import reader_modules
from picoteller_sim import models
from picoteller_sim.models.key_contacts import GROUND
from picoteller_sim.models.oled import Oled
from picoteller_sim.models.reader_base import ReaderModel
from picoteller_sim.models.tm1637 import Tm1637

VCC, GND = -1, -2  # used in place of a GPIO number for a supply or ground wire


def reader_model(kind: str, now_us: Callable[[], int]) -> ReaderModel:
    """Builds the reader's model. For the chip "pn532", that is `Pn532` in models/pn532.py."""
    chip = reader_modules()[kind].chip
    model: ReaderModel = getattr(import_module(f"{models.__name__}.{chip}"), chip.title())(now_us)
    return model


def display_model(display: DisplayWiring, now_us: Callable[[], int]) -> Oled | Tm1637:
    if display.kind == "tm1637":
        return Tm1637(now_us, display.order, display.colon)
    return Oled(now_us, display.kind, display.address, display.column_offset)


def intended_wires(board: Board) -> dict[str, int]:
    wires = {"reader.vcc": VCC, "reader.gnd": GND, "display.vcc": VCC, "display.gnd": GND}
    wires |= {f"reader.{line}": gpio for line, gpio in board.reader.pins.items()}
    wires |= {f"display.{line}": gpio for line, gpio in board.display.pins.items()}
    if board.buzzer is not None:
        wires |= {"buzzer.pin": board.buzzer, "buzzer.gnd": GND}
    if board.latch is not None:
        wires["latch.pin"] = board.latch
    if board.battery:
        wires["battery.pin"] = board.battery.pin
    if board.keys.kind == "buttons":
        wires[GROUND] = GND
    return wires

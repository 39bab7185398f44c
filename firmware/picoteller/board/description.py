"""Reads /unit.json, the file that tells a unit how it is wired. Pins are GPIO numbers."""

import json

from picoteller.typing_shim import Any

UNIT_FILE = "/unit.json"
# The version of the board description's format. If a field's meaning changes, increase this and
# extend `_migrate`. A new field needs only a default value.
BOARD_VERSION = 2


class DisplayWiring:
    """An OLED has the pins sda and scl, and `digits` is 0. A 7-segment TM1637 has clk and dio."""

    def __init__(
        self,
        kind: str,
        i2c: int = 0,
        address: int = 0x3C,
        column_offset: int | None = None,  # None means the usual offset for this `kind` of OLED
        digits: int = 0,
        order: list[int] | None = None,
        colon: bool = False,
        **pins: int,
    ) -> None:
        self.kind = kind
        self.i2c = i2c
        self.address = address
        self.column_offset = column_offset
        self.digits = digits
        self.order = order or list(range(digits))
        self.colon = colon  # whether a 7-segment display has a colon instead of decimal points
        self.pins = pins


class ReaderWiring:
    """The pins are sck, mosi, miso and cs, and rst if this kind of reader has one."""

    def __init__(self, kind: str, spi: int, **pins: int) -> None:
        self.kind = kind
        self.spi = spi
        self.pins = pins


class KeyWiring:
    """Separate buttons use `pins`, by key name. Keys wired as a matrix use `rows` and `columns`."""

    def __init__(
        self,
        kind: str,
        pins: dict[str, int] | None = None,
        rows: list[int] | None = None,
        columns: list[int] | None = None,
    ) -> None:
        self.kind = kind
        self.pins = pins or {}
        self.rows = rows or []
        self.columns = columns or []


class BatteryWiring:
    def __init__(self, pin: int, divider: int = 3) -> None:
        self.pin = pin
        self.divider = divider


class NewerBoard(Exception):
    """The board description is in a format from a later release of picoteller."""


def _migrate(stored: "dict[str, Any]") -> "dict[str, Any]":
    version = stored.get("version", 1)
    if version > BOARD_VERSION:
        raise NewerBoard
    if version == 1:  # Version 1 did not name the reader, since it was always an RC522.
        stored = dict(stored, version=2, reader=dict(stored["reader"], kind="rc522"))
    return stored


class Board:
    def __init__(self, stored: "dict[str, Any]") -> None:
        self.stored = stored = _migrate(stored)  # the description as parsed JSON
        self.name: str = stored["name"]
        self.chip: str = stored["chip"]
        self.has_radio = self.chip.endswith("-w")
        self.naps: bool = stored.get("naps", True)  # whether to light-sleep between input polls
        self.display = DisplayWiring(**stored["display"])
        self.reader = ReaderWiring(**stored["reader"])
        self.keys = KeyWiring(**stored["keys"])
        buzzer, battery = stored.get("buzzer"), stored.get("battery")
        self.buzzer: int | None = buzzer["pin"] if buzzer else None
        self.battery = BatteryWiring(**battery) if battery else None
        latch = stored.get("latch")
        self.latch: int | None = latch["pin"] if latch else None
        self.pcb: str | None = stored.get("pcb")  # the circuit board's name; None for loose wires


def read_unit_file(content: bytes) -> tuple[Board, int, str]:
    """Returns the board, the default game edition's number and the default language."""
    try:
        stored = json.loads(content)
        board, edition_key = Board(stored["board"]), stored["edition"]
        if isinstance(board.name, str) and isinstance(edition_key, int):
            return board, edition_key, str(stored.get("language", "en"))
    except NewerBoard:
        raise ValueError("from a newer picoteller")
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise ValueError("damaged")

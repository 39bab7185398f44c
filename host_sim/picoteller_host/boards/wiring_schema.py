"""The tables of a board file, as pydantic models. `stored()` gives the form that a unit keeps."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationInfo, field_validator, model_validator

from picoteller_host.boards.card_readers import DEFAULT_READER, reader_modules
from picoteller_host.boards.pico_pins import VSYS_DIVIDER, VSYS_SENSE_GPIO, bus_number
from picoteller_host.boards.pin_checks import AnaloguePin, BusPin, Pin, reading_of
from picoteller_host.userfiles.problems import quoted
from picoteller_host.userfiles.spelling_hints import hint

_OLED_ADDRESSES = (0x3C, 0x3D)  # 7-bit I2C addresses. Labels on displays double them: 0x78, 0x7A.


class TomlTable(BaseModel, defer_build=True):
    @model_validator(mode="before")
    @classmethod
    def _report_unknown_keys(cls, values: Any, info: ValidationInfo) -> Any:
        reading, table = reading_of(info)
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                place = f"{table}.{quoted(key)[1:-1]}".removeprefix("file.")
                reading.problems.add(place, f"unknown key; {hint(key, cls.model_fields)}")
        return values

    def stored(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class Oled(TomlTable, title="display"):
    kind: Literal["ssd1306", "sh1106"]
    sda: BusPin
    scl: BusPin
    address: int = _OLED_ADDRESSES[0]
    column_offset: Literal[0, 1, 2, 3, 4] | None = None

    @field_validator("address", mode="plain")
    @classmethod
    def _address(cls, given: Any) -> int:
        for address in _OLED_ADDRESSES:
            if given in (address, hex(address), address * 2, hex(address * 2)):
                return address
        raise ValueError("must be 0x3C or 0x3D, which modules print as 0x78 and 0x7A")

    def stored(self) -> dict[str, Any]:
        return self.model_dump() | {"i2c": bus_number("i2c", self.sda)}


class Segments(TomlTable, title="display"):
    kind: Literal["tm1637"]
    clk: Pin
    dio: Pin
    digits: Literal[4, 6]
    order: Any = Field(None, validate_default=True)
    colon: bool | None = None

    @field_validator("order")
    @classmethod
    def _order(cls, order: Any, info: ValidationInfo) -> Any:
        in_order = list(range(info.data.get("digits", 0)))
        if order is None or not in_order:
            return in_order
        is_numbers = isinstance(order, list) and all(type(place) is int for place in order)
        if not is_numbers or sorted(order) != in_order:
            raise ValueError(f"must list each of {in_order} once")
        return order


class Reader(TomlTable, title="reader"):
    kind: Literal[tuple(reader_modules())] = DEFAULT_READER  # type: ignore[valid-type]
    sck: BusPin
    mosi: BusPin
    miso: BusPin
    cs: Pin | None = Field(None, validate_default=True)
    rst: Pin | None = Field(None, validate_default=True)

    @field_validator("cs", "rst")
    @classmethod
    def _as_the_module_needs(cls, pin: int | None, info: ValidationInfo) -> int | None:
        module = reader_modules()[info.data.get("kind", DEFAULT_READER)]
        has_terminal = info.field_name in module.terminals.values()
        if pin is None and has_terminal and info.field_name not in module.optional:
            raise ValueError("missing")
        if pin is not None and not has_terminal:
            raise ValueError(f"the {module.name} has no such wire")
        return pin

    def stored(self) -> dict[str, Any]:
        return super().stored() | {"spi": bus_number("spi", self.sck)}


class Buttons(TomlTable, title="keys"):
    kind: Literal["buttons"]
    go: Pin
    plus: Pin
    minus: Pin
    bank: Pin
    player: Pin
    back: Pin

    def stored(self) -> dict[str, Any]:
        pins = self.model_dump(exclude={"kind"})
        return {"kind": self.kind, "pins": {name.upper(): pin for name, pin in pins.items()}}


class Keypad(TomlTable, title="keys"):
    kind: Literal["keypad", "large-keys"]
    rows: Annotated[list[Pin], Field(min_length=4, max_length=4)]
    columns: Annotated[list[Pin], Field(min_length=4, max_length=4)]


class Buzzer(TomlTable, title="buzzer"):
    pin: Pin


class Latch(TomlTable, title="latch"):
    pin: Pin


class Battery(TomlTable, title="battery"):
    pin: AnaloguePin
    divider: Literal[2, 3, 4, 5, 6, 7, 8, 9, 10] | None = Field(None, validate_default=True)

    @field_validator("divider")
    @classmethod
    def _divider(cls, divider: int | None, info: ValidationInfo) -> int:
        is_vsys = info.data.get("pin") == VSYS_SENSE_GPIO
        if is_vsys and divider not in (None, VSYS_DIVIDER):
            raise ValueError(f"the Pico's own divider on GP{VSYS_SENSE_GPIO} is {VSYS_DIVIDER}")
        if not (is_vsys or divider):  # With no divider, a 4.5 V battery would feed a 3.3 V pin.
            raise ValueError("missing")
        return divider or VSYS_DIVIDER


class BoardFile(TomlTable, title="file"):
    # `load_board` checks `format` before the rest, as another format may have other tables.
    format: Any = None
    name: Any = None
    chip: Literal["pico", "pico-w", "pico2", "pico2-w"] = "pico"
    # False keeps the processor awake between polls of the keys and the card reader.
    naps: bool | None = None
    display: Oled | Segments = Field(discriminator="kind")
    reader: Reader
    keys: Buttons | Keypad = Field(discriminator="kind")
    buzzer: Buzzer | None = None
    battery: Battery | None = None
    latch: Latch | None = None
    pcb: Literal["handheld"] | None = None

    def stored(self) -> dict[str, Any]:
        given = ((key, value) for key, value in self if value is not None and key != "format")
        parts = {
            key: value.stored() if isinstance(value, TomlTable) else value for key, value in given
        }
        return {"buzzer": None, "battery": None} | parts

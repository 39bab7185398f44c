"""Lists the soldering steps, one for each part: which of its terminals goes to which Pico pin."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from picoteller.board.description import BatteryWiring, Board, DisplayWiring, KeyWiring
from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller_host.boards.card_readers import reader_modules
from picoteller_host.boards.pico_pins import HEADER, VSYS_SENSE_GPIO

PIN_3V3 = HEADER.index("3V3") + 1
PIN_VSYS = HEADER.index("VSYS") + 1
PIN_BATTERY_GND = PIN_VSYS - 1
DIVIDER_KOHM = 10  # the resistor to GND in the voltage divider that measures the batteries
_TRACK_NOTES = {
    "oled": "The links at JP1 swap GND and VCC, for a module that has them the other way round.",
    "reader": "The reader stands parts up, on a straight header.",
    "keypad": "Rows run from the top. Columns run from the left, through D3 to D6.",
    "buzzer": "The + pin goes through R7.",
    "latch": "HOLD goes through R4 and D2. The cells reach VSYS through F1, D1 and Q1.",
}


class Wire(NamedTuple):
    label: str  # as printed on the part
    pin: int | None  # the Pico's physical pin; None for a terminal that stays free

    @property
    def pin_name(self) -> str:
        return HEADER[self.pin - 1] if self.pin else ""


class Step(NamedTuple):
    part: str  # which picture to draw
    title: str
    wires: list[Wire]  # in the order of the part's terminals
    notes: list[str]
    warning: str = ""


def plan(board: Board) -> list[Step]:
    grounds = [pin for pin, name in enumerate(HEADER, 1) if name == "GND"]
    grounds.remove(PIN_BATTERY_GND)
    power = _power(board.battery) if board.latch is None else _latch(board.latch)
    steps = [*_parts(board, grounds), power]
    return [_as_tracks(step) for step in steps] if board.pcb else steps


def _as_tracks(step: Step) -> Step:
    note = _TRACK_NOTES.get(step.part, "")
    if step.part == "keypad":
        # R1 and C1 become ROW1 and COL1, since R1 on a circuit board means a resistor.
        names = {"R": "ROW", "C": "COL"}
        wires = [wire._replace(label=names[wire.label[0]] + wire.label[1]) for wire in step.wires]
        return Step("keys", "Keys", wires, [note])
    return step._replace(notes=[note], warning="")


def upper_resistor_kohm(battery: BatteryWiring | None) -> int:
    """Returns the resistance between the batteries and the measuring pin, or 0 for no resistor."""
    if not battery or battery.pin == VSYS_SENSE_GPIO:
        return 0
    return (battery.divider - 1) * DIVIDER_KOHM


def _pin(gpio: int) -> int:
    return HEADER.index(f"GP{gpio}") + 1


def _wires(terminals: Mapping[str, int | str], grounds: list[int]) -> list[Wire]:
    """Returns a wire for each terminal, given as {label: GPIO number, "3V3" or "GND"}."""
    signals = [_pin(gpio) for gpio in terminals.values() if isinstance(gpio, int)]
    pins: dict[str, int] = {"3V3": PIN_3V3}
    # Use the GND pin that is nearest to the part's signal pins, and let no other part use it.
    if "GND" in terminals.values():
        pins["GND"] = min(grounds, key=lambda ground: sum(abs(ground - pin) for pin in signals))
        grounds.remove(pins["GND"])
    return [
        Wire(label, _pin(to) if isinstance(to, int) else pins.get(to))
        for label, to in terminals.items()
    ]


def _parts(board: Board, grounds: list[int]) -> Iterator[Step]:
    yield _display(board.display, grounds)
    module = reader_modules()[board.reader.kind]
    ends = {label: board.reader.pins.get(end, end) for label, end in module.terminals.items()}
    yield Step(
        "reader",
        f"Card reader ({module.name})",
        _wires(ends, grounds),
        [
            f"Pin {PIN_3V3} feeds both the reader and the display: join their two wires there.",
            module.note,
        ],
        module.warning,
    )
    yield _keys(board.keys, grounds)
    if board.buzzer is not None:
        yield Step(
            "buzzer",
            "Buzzer",
            _wires({"+": board.buzzer, "-": "GND"}, grounds),
            ["Use a passive piezo. An active buzzer has one note; a coil one draws too much."],
        )


def _display(display: DisplayWiring, grounds: list[int]) -> Step:
    if display.kind == "tm1637":
        terminals: dict[str, int | str] = {
            "CLK": display.pins["clk"],
            "DIO": display.pins["dio"],
            "VCC": "3V3",
            "GND": "GND",
        }
        return Step(
            "segments",
            f"Display (TM1637, {display.digits} digits)",
            _wires(terminals, grounds),
            [f"VCC goes to 3V3 (pin {PIN_3V3}), even if the module prints 5V beside it."],
        )
    terminals = {"GND": "GND", "VCC": "3V3", "SCL": display.pins["scl"], "SDA": display.pins["sda"]}
    return Step(
        "oled",
        f"Display ({display.kind.upper()} OLED)",
        _wires(terminals, grounds),
        [
            "Some modules swap GND and VCC, or print VDD and SCK. Go by the labels on yours.",
            "The Pico prints its pin names on its underside, where everything is mirrored.",
        ],
    )


def _keys(keys: KeyWiring, grounds: list[int]) -> Step:
    if keys.kind == "buttons":
        return Step(
            "buttons",
            "Buttons",
            _wires({name: keys.pins[name] for name in KEY_NAMES[GO:]} | {"GND": "GND"}, grounds),
            [
                "One leg of each button goes to its pin. One wire joins all the other legs to GND.",
                "On a button with four legs, use two that are diagonally opposite.",
            ],
        )
    lines = {f"R{number}": gpio for number, gpio in enumerate(keys.rows, 1)}
    lines |= {f"C{number}": gpio for number, gpio in enumerate(keys.columns, 1)}
    return Step(
        "keypad",
        "Keypad (4 x 4)",
        _wires(lines, grounds),
        [
            "Keypads seldom have labels. With the keys facing you and the ribbon hanging down,",
            "the wires from the left are rows R1 to R4, then columns C1 to C4.",
        ],
    )


def _latch(gpio: int) -> Step:
    return Step(
        "latch",
        "Cells and self-off switch",
        [Wire("HOLD", _pin(gpio)), Wire("VSYS", PIN_VSYS), Wire("GND", PIN_BATTERY_GND)],
        ["Build it as in docs/handheld-circuit.md. It takes the place of a power switch."],
    )


def _power(battery: BatteryWiring | None) -> Step:
    wires = [Wire("diode band", PIN_VSYS), Wire("black lead", PIN_BATTERY_GND)]
    notes = ["The holder's red lead goes to the switch, and the switch to the diode's plain end."]
    if battery is None:
        notes.append("This board does not measure the cells. On USB power alone, skip this step.")
    elif upper_kohm := upper_resistor_kohm(battery):
        wires.insert(1, Wire("resistor joint", _pin(battery.pin)))
        notes.append(
            f"{upper_kohm} k goes from the diode's band to the {DIVIDER_KOHM} k,"
            " and that to the black lead."
        )
    return Step(
        "power",
        "Battery holder, power switch and Schottky diode",
        wires,
        notes,
        "The diode's band points to the Pico. Without the diode, USB would charge the cells.",
    )

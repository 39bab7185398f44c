"""Lists the parts to buy for a unit, with rough prices from parts.toml or a PCB's parts.csv."""

import csv
import tomllib
from functools import cache
from typing import Any, NamedTuple

from picoteller.board.description import Board, DisplayWiring
from picoteller_host.boards.card_readers import reader_modules
from picoteller_host.built_in_files import project_file
from picoteller_tools.uf2.pico_variants import CHIPS
from picoteller_tools.wiring.soldering_steps import DIVIDER_KOHM, plan, upper_resistor_kohm

GUESS = "Our guess, 2026"
OPTIONAL = "optional"  # used in place of a quantity; such a part is left out of the total
# The columns of a circuit board's parts.csv, in the order of the fields of Line.
COLUMNS = (
    "Quantity", "References", "Value", "Maker", "Part number", "Description",
    "Estimated US$ each", "Price from", "Part number checked against",
)  # fmt: skip


class Line(NamedTuple):
    quantity: str
    references: str = ""  # the designators printed on the circuit board, such as R1
    name: str = ""
    maker: str = ""
    number: str = ""
    when_buying: str = ""
    usd_each: float = 0
    price_from: str = GUESS
    checked: str = ""

    @property
    def usd(self) -> float:
        return self.usd_each * (1 if self.quantity == OPTIONAL else int(self.quantity))


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    return tomllib.loads(project_file("boards/shopping/parts.toml").read_text("utf-8"))


def line(quantity: int | str, entry: str, **blanks: object) -> Line:
    """`entry` names a part in parts.toml, and `blanks` fill in its {placeholders}."""
    part = _catalogue()[entry]
    texts = {key: text.format(**blanks) for key, text in part.items() if key != "usd"}
    return Line(str(quantity), usd_each=part["usd"], **texts)


def for_every_unit(with_deeds: bool) -> list[Line]:
    needed = [line(3, "cell"), line(1, "usb-cable"), line(1, "cards")]
    return [*needed, line(OPTIONAL, "stickers")] if with_deeds else needed


def shopping_list(board: Board) -> list[Line]:
    return _for_circuit_board(board.pcb) if board.pcb else _for_wiring_by_hand(board)


def total_usd(lines: list[Line]) -> int:
    """The total is rounded to five dollars, since the prices are rough."""
    return 5 * round(sum(each.usd for each in lines if each.quantity != OPTIONAL) / 5)


def _for_circuit_board(pcb: str) -> list[Line]:
    _, *rows = csv.reader(project_file(f"boards/{pcb}/parts.csv").read_text("utf-8").splitlines())
    return [Line._make([*row[:6], float(row[6]), *row[7:]]) for row in rows]


def _for_wiring_by_hand(board: Board) -> list[Line]:
    reader = reader_modules()[board.reader.kind]
    lines = [
        line(1, "pico", chip=CHIPS[board.chip].title),
        _display(board.display),
        Line("1", name=reader.part, when_buying=reader.when_buying, usd_each=reader.usd),
        line(6, "button") if board.keys.kind == "buttons" else line(1, "keypad"),
    ]
    if board.buzzer is not None:
        lines.append(line(1, "buzzer"))
    switch = "power-switch" if board.latch is None else "self-off-switch"
    lines += [line(1, "holder"), line(1, switch), line(1, "diode")]
    if upper_kohm := upper_resistor_kohm(board.battery):
        lines += [line(1, "resistor", kohm=kohm) for kohm in (upper_kohm, DIVIDER_KOHM)]
    wires = sum(bool(wire.pin) for step in plan(board) for wire in step.wires)
    lines += [line(1, "wire", pieces=wires), line(1, "box")]
    return lines + for_every_unit(with_deeds=board.display.kind != "tm1637")


def _display(display: DisplayWiring) -> Line:
    if display.kind == "tm1637":
        marks = "a colon" if display.colon else "dots, not a clock's colon"
        return line(1, "segments", digits=display.digits, marks=marks)
    return line(1, "oled", kind=display.kind.upper(), address=display.address)

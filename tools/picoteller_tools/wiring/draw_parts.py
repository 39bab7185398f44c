"""Draws each part in the wiring picture. A part's terminals run in a row, starting at (0, 0)."""

from collections.abc import Callable

from picoteller.board.description import Board
from picoteller_host.boards.card_readers import reader_modules
from picoteller_tools.wiring.draw_pico import PITCH
from picoteller_tools.wiring.soldering_steps import DIVIDER_KOHM, Step, upper_resistor_kohm
from picoteller_tools.wiring.svg_pen import INK, METAL, QUIET, RED, WHITE, Pen

_SPACING = 2 * PITCH
_POWER_WIDTH = 16 * PITCH
_PCB = "#1f55a5"
_KEYPAD_LEGENDS = ("123A", "456B", "789C", "*0#D")


def terminal_offsets(step: Step) -> list[int]:
    last = len(step.wires) - 1
    if step.part == "power":
        return [index * _POWER_WIDTH // last for index in range(last + 1)]
    return [index * _SPACING for index in range(last + 1)]


def _labels(pen: Pen, step: Step, colour: str) -> None:
    for x, wire in zip(terminal_offsets(step), step.wires, strict=True):
        pen.text(x, 26, wire.label, 13, colour, bold=True)


def _draw_circuit_board(pen: Pen, step: Step, height: int) -> int:
    """Returns the x of the circuit board's centre."""
    width = terminal_offsets(step)[-1]
    pen.box(-36, -10, width + 72, height + 10, _PCB)
    _labels(pen, step, WHITE)
    return width // 2


def _oled(pen: Pen, step: Step, board: Board) -> int:
    middle = _draw_circuit_board(pen, step, 124)
    pen.box(middle - 100, 38, 200, 76, "#0b0e13", round_=2)
    pen.text(middle, 90, "1500", 40, "#9fe3ff", bold=True)
    return 124


def _segments(pen: Pen, step: Step, board: Board) -> int:
    middle = _draw_circuit_board(pen, step, 104)
    pen.box(middle - 105, 38, 210, 56, "#0b0e13", round_=2)
    pen.text(middle, 81, "8" * board.display.digits, 42, "#ff4b3a", bold=True)
    return 104


def _reader(pen: Pen, step: Step, board: Board) -> int:
    middle = _draw_circuit_board(pen, step, 124)
    for inset in (0, 6, 12):
        pen.box(
            middle - 170 + inset, 40 + inset, 340 - 2 * inset, 74 - 2 * inset, "none", "#a9c4ee"
        )
    pen.text(middle, 83, reader_modules()[board.reader.kind].printed, 16, WHITE, bold=True)
    return 124


def _buttons(pen: Pen, step: Step, board: Board) -> int:
    *keys, ground_x = terminal_offsets(step)
    pen.line([(ground_x, 0), (ground_x, 88), (0, 88)])
    pen.text(ground_x + 10, 50, "GND", anchor="start", bold=True)
    for x, wire in zip(keys, step.wires, strict=False):
        pen.line([(x, 0), (x, 88)], METAL)
        pen.box(x - 26, 22, 52, 46, "#2b313a")
        pen.dot(x, 38, 10, "#f0b429")
        pen.text(x, 63, wire.label, 11, WHITE, bold=True)
        pen.dot(x, 88, 5, INK)
    return 96


def _keypad(pen: Pen, step: Step, board: Board) -> int:
    width = terminal_offsets(step)[-1]
    pen.box(-24, -10, width + 48, 46, "#2b313a")
    _labels(pen, step, WHITE)
    # The ribbon cable loops round to the keypad's bottom edge, so that the keypad stays upright.
    pen.line([(width // 2, 36), (width // 2, 160), (70, 160), (70, 146)], "#c9ced6", 14)
    pen.text(
        width // 2 + 16, 100, "ribbon: R1 is its leftmost wire at the keys", 13, QUIET, "start"
    )
    pen.box(16, 44, 108, 104, "#2b313a")
    for row, legends in enumerate(_KEYPAD_LEGENDS):
        for column, legend in enumerate(legends):
            pen.box(
                22 + column * 25, 49 + row * 24, 21, 21, _PCB if legend.isdigit() else RED, round_=3
            )
            pen.text(32 + column * 25, 64 + row * 24, legend, 12, WHITE, bold=True)
    return 168


def _buzzer(pen: Pen, step: Step, board: Board) -> int:
    for x in terminal_offsets(step):
        pen.line([(x, 0), (x, 40)], METAL)
    pen.dot(PITCH, 60, 42, "#2b313a")
    pen.dot(PITCH, 66, 6, METAL)
    for x, wire in zip((10, _SPACING - 10), step.wires, strict=True):
        pen.text(x, 50, wire.label, 20, WHITE, bold=True)
    return 104


def _tracks(pen: Pen, step: Step, board: Board) -> int:
    pen.text(_draw_circuit_board(pen, step, 70), 56, step.title, 13, WHITE)
    return 70


def _power(pen: Pen, step: Step, board: Board) -> int:
    y = 84
    pen.line([(0, 0), (0, y), (250, y)], RED)
    pen.line([(_POWER_WIDTH, 0), (_POWER_WIDTH, y), (400, y)])
    pen.box(34, y - 11, 58, 22, "#2b313a", round_=4)
    pen.box(39, y - 11, 9, 22, "#e8ebef", round_=0)
    pen.text(43, y - 17, "band", 12, bold=True)
    pen.text(63, y + 46, "Schottky diode")
    pen.box(140, y - 12, 56, 24, "#d5dae0", QUIET, 3)
    pen.box(148, y - 22, 16, 10, "#2b313a", round_=2)
    pen.text(168, y + 46, "power switch")
    pen.text(168, y + 61, "(of 3 legs: middle and one end)", 11, QUIET)
    pen.text(228, y - 8, "red +", 12, RED, bold=True)
    pen.box(250, y - 32, 150, 64, "#2b313a")
    for row in range(3):
        pen.box(258, y - 27 + row * 19, 134, 16, "#d99a3d", round_=3)
    pen.text(325, y + 46, "battery holder, 3 x AA")
    pen.text(_POWER_WIDTH + 8, y + 4, "black -", 12, anchor="start", bold=True)
    if upper_kohm := upper_resistor_kohm(board.battery):
        middle = _POWER_WIDTH // 2
        pen.line([(0, 28), (_POWER_WIDTH, 28)], METAL)
        pen.line([(middle, 0), (middle, 28)], METAL)
        for x in (0, middle, _POWER_WIDTH):
            pen.dot(x, 28, 5, INK)
        for x, kohm in ((middle // 2, upper_kohm), (middle * 3 // 2, DIVIDER_KOHM)):
            pen.box(x - 28, 18, 56, 20, "#ecd9b0", QUIET)
            pen.text(x, 33, f"{kohm} k", 12, bold=True)
    return y + 64


# Each function draws one kind of part, and returns its height.
PICTURES: dict[str, Callable[[Pen, Step, Board], int]] = {
    "oled": _oled,
    "segments": _segments,
    "reader": _reader,
    "buttons": _buttons,
    "keypad": _keypad,
    "buzzer": _buzzer,
    "power": _power,
    "keys": _tracks,
    "latch": _tracks,
}

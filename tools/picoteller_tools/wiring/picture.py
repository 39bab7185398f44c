"""Draws the wiring picture as SVG, with a panel for each part so that few wires show at once."""

import drawsvg

from picoteller.board.description import Board
from picoteller_tools.wiring.draw_parts import PICTURES, terminal_offsets
from picoteller_tools.wiring.draw_pico import LEFT_X, PITCH, draw_wired_pico
from picoteller_tools.wiring.soldering_steps import Step, plan
from picoteller_tools.wiring.svg_pen import INK, METAL, QUIET, RED, WHITE, Pen

_WIDTH = 1060
_MARGIN = 20
_CHECKLIST_X = 756
_MIDDLE_PITCHES = 9  # a part is centred about this many pin spacings right of the Pico's pin 1
_SUPPLY_COLOURS = {"GND": INK, "3V3": RED, "VSYS": RED}
# Wire colours, dark enough for a white pin number on top. Red and black are kept for power wires.
_SIGNAL_COLOURS = (
    "#1565c0", "#c25e00", "#1b7f3b", "#8e24aa", "#00838f", "#8d6e00", "#c2418c", "#6d4c41",
)  # fmt: skip
_INTRODUCTION = (
    "Solder one part at a time, with the USB cable and the cells out. Circled numbers are the"
    " Pico's physical pins.",
    "Wires that cross do not touch. Colours are only there to follow. Afterwards, run the unit's"
    " Hardware test.",
)
_PCB_INTRODUCTION = (
    "There are no wires to solder: these are the circuit board's tracks, for tracing a fault."
    " Circled numbers are the Pico's physical pins.",
    "To build it, follow docs/handheld.md.",
)


def wiring_svg(board: Board) -> str:
    pen = Pen()
    pen.text(_MARGIN, 42, f"Wiring for {board.name}", 26, anchor="start", bold=True)
    for index, line in enumerate(_PCB_INTRODUCTION if board.pcb else _INTRODUCTION):
        pen.text(_MARGIN, 68 + 20 * index, line, 14, QUIET, "start")
    y = 108
    for number, step in enumerate(plan(board), 1):
        y += _draw_panel(pen.at(_MARGIN, y), number, step, board) + _MARGIN
    drawing = drawsvg.Drawing(_WIDTH, y, font_family="Helvetica, Arial, sans-serif")
    drawing.append(drawsvg.Rectangle(0, 0, _WIDTH, y, fill=WHITE))
    drawing.append(pen.group)
    return f"{drawing.as_svg()}\n"


def _draw_panel(pen: Pen, number: int, step: Step, board: Board) -> int:
    """Returns the panel's height."""
    width = _WIDTH - 2 * _MARGIN
    pen.text(16, 30, f"{number}. {step.title}", 19, anchor="start", bold=True)
    top = 44
    if step.warning:
        pen.box(16, top, width - 32, 30, "#fdecec", RED)
        pen.text(28, top + 20, step.warning, 14, "#a31515", "start", bold=True)
        top += 44
    signals = iter(_SIGNAL_COLOURS)
    colours = [_SUPPLY_COLOURS.get(wire.pin_name) or next(signals) for wire in step.wires]
    offsets = terminal_offsets(step)
    first_x = LEFT_X + (_MIDDLE_PITCHES - offsets[-1] // PITCH // 2) * PITCH + PITCH // 2
    links = [
        (wire.pin, first_x + offset, colour)
        for wire, offset, colour in zip(step.wires, offsets, colours, strict=True)
        if wire.pin
    ]
    terminals_y = draw_wired_pico(pen, top, links)
    part = pen.at(first_x, terminals_y)
    y = terminals_y + PICTURES[step.part](part, step, board) + 8
    for wire, offset, colour in zip(step.wires, offsets, colours, strict=True):
        part.dot(offset, 0, 11 if wire.pin else 5, colour if wire.pin else METAL, WHITE)
        if wire.pin:
            part.text(offset, 4, str(wire.pin), 12, WHITE, bold=True)
    _checklist(pen.at(_CHECKLIST_X, top + 26), step, colours)
    for note in step.notes:
        y += 20
        pen.text(16, y, note, 14, anchor="start")
    pen.box(0, 0, width, y + 16, "none", METAL, 10)
    return y + 16


def _checklist(pen: Pen, step: Step, colours: list[str]) -> None:
    pen.text(22, 0, "On the part", 13, QUIET, "start")
    pen.text(146, 0, "On the Pico", 13, QUIET, "start")
    for row, (wire, colour) in enumerate(zip(step.wires, colours, strict=True), 1):
        y = row * 27
        pen.text(22, y, wire.label, 14, colour if wire.pin else QUIET, "start", bold=True)
        if wire.pin:
            pen.box(0, y - 12, 13, 13, WHITE, QUIET, 2)
        goes_to = f"pin {wire.pin} ({wire.pin_name})" if wire.pin else "leave free"
        pen.text(146, y, goes_to, 14, INK if wire.pin else QUIET, "start")

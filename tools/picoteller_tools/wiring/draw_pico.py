"""Draws the Pico from above with its USB socket on the left, and wires from it to a part below."""

from picoteller_host.boards.pico_pins import HEADER
from picoteller_tools.wiring.svg_pen import INK, METAL, QUIET, WHITE, Pen, Point

PITCH = 28  # the distance between neighbouring pins, in pixels
LEFT_X = 126  # the x of pins 1 and 40
LANE = 12  # the distance between wires that run side by side

_PER_ROW = len(HEADER) // 2
_RIGHT_X = LEFT_X + (_PER_ROW - 1) * PITCH
_ROWS_APART = 138
_PAST_USB, _PAST_END = 50, 34
_PIXELS_FOR_WIRES_AT_END = 56

# A wire: (Pico pin number, x of the part's terminal, colour). The terminal's x must be midway
# between two Pico pins, so that a wire going down to it never overlaps one coming down from a pin.
Link = tuple[int, int, str]


def draw_wired_pico(pen: Pen, top: int, links: list[Link]) -> int:
    """Returns the y at which the wires end."""
    over_top = [link for link in links if link[0] > _PER_ROW]
    upper_y = top + 22 + len(over_top) * LANE
    lower_y = upper_y + _ROWS_APART
    end_y = lower_y + 44 + len(links) * LANE
    _draw_board(pen, upper_y, lower_y)
    paths = {link: [(_pin_x(link[0]), lower_y)] for link in links} | _round_ends(over_top, upper_y)
    for lane, link in enumerate(sorted(links, key=lambda link: _turn(paths[link][-1][0], link[1]))):
        lane_y = lower_y + 32 + lane * LANE
        paths[link] += [(paths[link][-1][0], lane_y), (link[1], lane_y), (link[1], end_y)]
    for (_, _, colour), path in paths.items():
        pen.line(path, WHITE, 7)  # A white edge shows that crossing wires do not touch.
        pen.line(path, colour)
    colours = {pin: colour for pin, _, colour in links}
    for pin, name in enumerate(HEADER, 1):
        upper = pin > _PER_ROW
        _draw_pin(pen.at(_pin_x(pin), upper_y if upper else lower_y), pin, name, colours.get(pin))
    return end_y


def _pin_x(pin: int) -> int:
    return LEFT_X + (pin - 1 if pin <= _PER_ROW else len(HEADER) - pin) * PITCH


def _turn(from_x: int, to_x: int) -> tuple[bool, int]:
    """Returns a sort key that orders the wires so that those going the same way do not cross."""
    return (True, -from_x) if from_x < to_x else (False, from_x)


def _round_ends(links: list[Link], upper_y: int) -> dict[Link, list[Point]]:
    """Returns each wire's path from its pin in the upper row to one end of the Pico."""
    left = [link for link in links if _pin_x(link[0]) + link[1] < LEFT_X + _RIGHT_X]
    right = [link for link in links if link not in left]
    paths = {}
    for side, end_x, outward in ((left, LEFT_X - _PAST_USB, -1), (right, _RIGHT_X + _PAST_END, 1)):
        gap = min(LANE, _PIXELS_FOR_WIRES_AT_END // max(len(side), 1))
        for lane, link in enumerate(sorted(side, key=lambda link: link[0] * outward)):
            x, lane_x = _pin_x(link[0]), end_x + outward * lane * gap
            lane_y = upper_y - 27 - lane * LANE
            paths[link] = [(x, upper_y), (x, lane_y), (lane_x, lane_y)]
    return paths


def _draw_board(pen: Pen, upper_y: int, lower_y: int) -> None:
    middle_y = (upper_y + lower_y) // 2
    pen.box(
        LEFT_X - 22, upper_y - 16, _RIGHT_X - LEFT_X + 44, _ROWS_APART + 32, "#d9efdc", "#2f7d43"
    )
    pen.box(LEFT_X - 40, middle_y - 17, 46, 34, "#d5dae0", METAL, 3)
    pen.text(LEFT_X - 17, middle_y + 4, "USB", 12, bold=True)
    pen.text(_RIGHT_X - 190, middle_y + 5, "Raspberry Pi Pico, chip side up", 14, "#2f7d43")


def _draw_pin(pen: Pen, pin: int, name: str, colour: str | None) -> None:
    used = colour is not None
    pen.dot(0, 0, 12, colour or WHITE, "none" if used else METAL)
    pen.text(0, 4, str(pin), 12, WHITE if used else QUIET, bold=used)
    y, anchor = (16, "end") if pin > _PER_ROW else (-16, "start")
    pen.text(4, y, name, 11, INK if used else QUIET, anchor, bold=used, upright=True)

"""The schematic against boards/handheld.toml, pin by pin."""

import pytest

from hardware.design import footprints, parts
from picoteller.board.drivers.buttons_and_keypad import KEYPAD_ROWS
from picoteller.input.key_codes import KEY_NAMES
from picoteller_host.boards import load_board
from picoteller_host.boards.pico_pins import HEADER, VSYS_SENSE_GPIO

pytestmark = pytest.mark.hardware

BOARD = load_board("handheld")


def pico(name):
    return parts()["A1"].nets[HEADER.index(name if isinstance(name, str) else f"GP{name}") + 1]


def nets_of(reference):
    part = parts()[reference]
    return {part.pin_names[pin]: net for pin, net in part.nets.items()}


def beyond(net, kind):
    """The far end of the one resistor ("R") or diode ("D") that starts on this net."""
    [far] = [
        far
        for name, part in parts().items()
        if name.rstrip("0123456789") == kind and net in part.nets.values()
        for far in set(part.nets.values()) - {net}
        if kind == "R" or nets_of(name)["A"] == net
    ]
    return far


def test_the_reader():
    labels = {"cs": "SDA", "sck": "SCK", "mosi": "MOSI", "miso": "MISO", "rst": "RST"}
    wanted = {labels[line]: pico(gpio) for line, gpio in BOARD.reader.pins.items()}
    found = nets_of("A2")
    assert found.pop("IRQ").startswith("unconnected")
    assert found == wanted | {"3.3V": pico("3V3"), "GND": pico("GND")}


def test_the_display_and_both_ways_of_linking_its_supply():
    first, second, scl, sda = map(parts()["A3"].nets.get, (1, 2, 3, 4))
    assert [scl, sda] == [pico(BOARD.display.pins[line]) for line in ("scl", "sda")]

    def links(axis):
        lines = {}
        for pad in footprints()["JP1"].pads:
            lines.setdefault(pad.place[axis], set()).add(parts()["JP1"].nets[pad.number])
        return list(lines.values())

    across, down = links(1), links(0)
    assert {first, pico("GND")} in across and {second, pico("3V3")} in across
    assert {first, pico("3V3")} in down and {second, pico("GND")} in down


def test_each_key_joins_its_row_to_its_columns_diode():
    wanted = {
        KEY_NAMES[key]: {pico(row), beyond(pico(column), "D")}
        for row, keys in zip(BOARD.keys.rows, KEYPAD_ROWS, strict=True)
        for column, key in zip(BOARD.keys.columns, keys, strict=True)
    }
    switches = [part for name, part in parts().items() if name.startswith("SW")]
    assert {part.value: set(part.nets.values()) for part in switches} == wanted


def test_the_buzzer_the_latch_and_the_gauge():
    assert nets_of("BZ1") == {"+": beyond(pico(BOARD.buzzer), "R"), "-": pico("GND")}
    assert beyond(beyond(pico(BOARD.latch), "R"), "D") == nets_of("Q2")["G"]
    assert nets_of("Q1")["C"] == pico("VSYS")
    assert BOARD.battery.pin == VSYS_SENSE_GPIO


def test_no_other_gpio_is_connected():
    used = {*BOARD.reader.pins.values(), *BOARD.display.pins.values(), BOARD.buzzer, BOARD.latch}
    used |= {*BOARD.keys.rows, *BOARD.keys.columns}
    gpios = [name for name in HEADER if name.startswith("GP")]
    connected = {name for name in gpios if not pico(name).startswith("unconnected")}
    assert connected == {f"GP{gpio}" for gpio in used}

"""The hardware test on miswired models: it must blame the right part and name the right wire."""

import pytest

from picoteller.selftest.check_results import HEADER_PIN_OF_GPIO
from picoteller_host.boards import load_board
from picoteller_host.boards.pico_pins import HEADER
from picoteller_host.languages import words_of
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.hardware.models_and_wires import GND, VCC
from support.builder import A, Tester, Workbench

BOARDS = ["pico-oled", "pico-7seg", "pico-keypad"]
EVERY_WIRE = [
    (board, wire)
    for board in BOARDS
    for wire in Circuit(load_board(board), lambda: 0).wires
    if wire != "battery.pin"  # a track on the Pico, tested with the battery
] + [
    ("pico-pn532", f"reader.{line}") for line in ("vcc", "gnd", "sck", "mosi", "miso", "cs", "rst")
]
LIKELY_SWAPS = [
    ("pico-oled", "display.sda", "display.scl"),
    ("pico-oled", "display.vcc", "display.gnd"),
    ("pico-7seg", "display.clk", "display.dio"),
    ("pico-7seg", "display.vcc", "display.gnd"),
    ("pico-oled", "reader.mosi", "reader.miso"),
    ("pico-oled", "reader.sck", "reader.mosi"),
    ("pico-oled", "reader.sck", "reader.cs"),
    ("pico-oled", "reader.cs", "reader.miso"),
    ("pico-oled", "reader.cs", "reader.rst"),
    ("pico-oled", "reader.rst", "reader.gnd"),
    ("pico-pn532", "reader.mosi", "reader.miso"),
    ("pico-pn532", "reader.cs", "reader.rst"),
    ("pico-oled", "keys.PLUS", "keys.MINUS"),
    ("pico-oled", "keys.BANK", "keys.BACK"),
    ("pico-7seg", "keys.GO", "keys.BACK"),
    ("pico-keypad", "keys.row1", "keys.row2"),
    ("pico-keypad", "keys.column3", "keys.column4"),
    ("pico-keypad", "keys.row4", "keys.column1"),
]


def run_test(bench, attended=True):
    """The findings by part. It is opened from inside, since the keys may be what is wrong."""
    bench.target.start()
    opened = []

    def open_once(unit):
        bench.target.step_listeners.remove(open_once)
        opened.append(unit.hardware_test())
        unit.screens.change(0, opened[0])

    bench.target.step_listeners.append(open_once)
    tester, prompt = Tester(bench.circuit, bench.target.clock.call_at), None
    for _ in range(1000):
        bench.person.wait(150)
        if not opened:
            continue
        findings, asked, _ = opened[0].report(words_of())
        if opened[0].finished:
            return {part: [verdict, text, tuple(wires)] for part, verdict, text, wires in findings}
        if attended and asked != prompt:
            prompt = asked
            tester.follow(prompt)
    raise AssertionError("the test never ended")


def faults(findings):
    return {part: found[1:] for part, found in findings.items() if found[0] == "FAULT"}


def place_of(circuit, wire):
    gpio = circuit.wires[wire]
    return {VCC: "pin 36", GND: "any GND"}.get(gpio) or f"pin {HEADER.index(f'GP{gpio}') + 1}"


def blamed(bench, part):
    found = faults(run_test(bench))
    assert list(found) == [part.title()]
    return [place for _, place in found[part.title()][1]]


def test_the_units_pin_numbers_are_the_picos():
    assert {f"GP{gpio}": pin for gpio, pin in enumerate(HEADER_PIN_OF_GPIO) if pin} == {
        name: pin for pin, name in enumerate(HEADER, 1) if name.startswith("GP")
    }


@pytest.mark.parametrize("board", [*BOARDS, "pico-pn532"])
def test_a_sound_unit_passes_and_keeps_its_game(board):
    bench = Workbench(board).with_game()
    findings = run_test(bench)
    absent = {"Battery", "Buzzer"} if board == "pico-keypad" else set()
    assert len(findings) == 8
    assert {part for part, found in findings.items() if found[0] != "ok"} == absent
    bench.person.remove()
    bench.person.press("BACK")
    bench.salary(A)
    assert bench.balances() == [22, 18]


@pytest.mark.parametrize(("board", "wire"), EVERY_WIRE)
def test_an_open_wire_is_named(board, wire):
    bench = Workbench(board)
    place = place_of(bench.circuit, wire)
    bench.circuit.cut(wire)
    places = blamed(bench, wire.partition(".")[0])
    assert place in places
    if wire.startswith(("keys", "display", "reader.rst")) and not wire.endswith(("vcc", "gnd")):
        assert places == [place]


@pytest.mark.parametrize(("board", "one", "other"), LIKELY_SWAPS)
def test_swapped_wires_are_both_named(board, one, other):
    bench = Workbench(board)
    swapped = {place_of(bench.circuit, one), place_of(bench.circuit, other)}
    bench.circuit.swap(one, other)
    places = set(blamed(bench, one.partition(".")[0]))
    assert places == swapped if one.startswith("keys") else places >= swapped


def test_a_new_unit_asks_about_the_switches_of_a_pn532_that_is_set_for_another_bus():
    bench = Workbench("pico-pn532")
    bench.circuit.reader.switched_to_spi = False
    bench.target.start()
    assert bench.shows("Reader", "Switches", "SPI")
    bench.circuit.reader.switched_to_spi = True
    bench.person.wait(2500)
    bench.person.players(1)
    assert bench.balances() == [18]


def test_a_keypad_plugged_in_backwards_has_all_its_wires_named():
    bench = Workbench("pico-keypad")
    for number in range(1, 5):
        bench.circuit.swap(f"keys.row{number}", f"keys.column{5 - number}")
    assert len(blamed(bench, "keys")) == 8


def test_an_open_wire_is_named_on_an_rp2350_too():
    bench = Workbench(chip="pico2")
    bench.circuit.cut("display.scl")
    assert blamed(bench, "display") == ["pin 2"]


def test_a_stuck_key_is_named():
    bench = Workbench()
    bench.circuit.set_key("PLAYER", True)
    bench.circuit.contacts.set = lambda name, down, real=bench.circuit.contacts.set: real(
        name, down or name == "PLAYER"
    )
    assert faults(run_test(bench)) == {"Keys": ["Stuck down: PLAYER", (("PLAYER", "pin 19"),)]}


def test_a_display_at_the_other_address_is_found():
    bench = Workbench()
    bench.circuit.display.address = 0x3D
    assert "0x3d" in faults(run_test(bench))["Display"][0]


@pytest.mark.parametrize(("mv", "text"), [(2900, "2.8 V: change"), (90, "clone")])
def test_the_battery_is_judged(mv, text):
    bench = Workbench()
    bench.circuit.battery_mv = mv - 10
    assert text in faults(run_test(bench))["Battery"][0]


def test_a_floating_battery_pin_points_to_a_clone_board():
    bench = Workbench()
    bench.circuit.cut("battery.pin")
    assert "clone" in faults(run_test(bench))["Battery"][0]


def test_an_open_battery_divider_is_named():
    bench = Workbench(battery={"pin": 26, "divider": 2})
    bench.circuit.cut("battery.pin")
    assert blamed(bench, "battery") == ["pin 31"]


def test_a_full_flash_is_a_fault():
    bench = Workbench()
    with pytest.raises(OSError):
        for number in range(1000):
            file = bench.target.files.open(f"/filler{number}", "wb")
            try:
                file.write(bytes(16_000))
            finally:
                file.close()
    assert faults(run_test(bench))["Flash"][0].startswith("Full")


def test_with_nobody_there_it_ends_by_itself():
    assert list(faults(run_test(Workbench("pico-keypad"), attended=False))) == ["Keys", "Card"]


@pytest.mark.parametrize(("built_for", "fitted"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_builder_switches_controller_and_it_is_remembered(built_for, fitted):
    bench = Workbench(display={"kind": built_for})
    bench.circuit.display.fit(fitted)
    assert run_test(bench)["Picture"][:2] == ["ok", fitted.upper()]
    bench.target.power_cycle()
    assert bench.target.frame() == bench.target.unit.output.frame


@pytest.mark.parametrize("board", BOARDS)
def test_it_opens_from_the_menu(board):
    bench = Workbench(board).with_game()
    bench.person.hold("BACK", 1200)
    bench.person.choose("Hardware test")
    assert bench.shows("Push", "GO") if board == "pico-7seg" else bench.shows("Press")
    bench.person.hold("BACK", 1200)
    assert bench.screen() == "Menu"


@pytest.mark.parametrize("board", BOARDS)
def test_a_new_unit_names_its_missing_reader_and_goes_on_once_it_is_mended(board):
    bench = Workbench(board)
    bench.circuit.cut("reader.mosi")
    before = bench.target.flash.image()
    bench.target.start()
    assert bench.shows("Reader", "MOSI", "10", within_ms=9000)
    assert bench.target.flash.image() == before
    bench.circuit.mend("reader.mosi")
    bench.person.wait(2500)
    bench.person.players(1)
    assert bench.balances() == [18]


def test_a_new_unit_without_a_display_sounds_and_goes_on_once_it_is_mended():
    bench = Workbench()
    bench.circuit.cut("display.sda")
    bench.target.start()
    assert bench.screen() == "MissingPart" and any(bench.tones)
    bench.circuit.mend("display.sda")
    bench.person.wait(2500)
    assert bench.screen() == "Balance" and bench.target.frame() == bench.target.unit.output.frame


def test_a_unit_with_a_game_does_not_open_the_test():
    bench = Workbench().with_game()
    bench.circuit.cut("reader.vcc")
    bench.target.power_cycle()
    assert bench.shows("reader") and bench.screen() == "Balance"


def test_the_handheld_shows_that_it_stays_on():
    findings = run_test(Workbench("handheld").with_game())
    assert [verdict for verdict, _, _ in findings.values()] == ["ok"] * 9
    assert findings["Self-off"][1] == "It stays on"


def test_a_broken_hold_switches_the_handheld_off_under_a_prompt_that_names_the_parts():
    bench = Workbench("handheld").with_game()
    shown = []

    def break_the_hold(unit):
        if not shown and (report := getattr(unit.screens.top, "report", None)):
            prompt = report(words_of())[1]
            if "D2" in prompt:
                shown.append(prompt)
                bench.circuit.cut("latch.pin")

    bench.target.step_listeners.append(break_the_hold)
    with pytest.raises(AssertionError, match="never ended"):
        run_test(bench)
    assert shown and bench.target.self_off


def test_on_usb_the_handhelds_hold_is_left_untested():
    bench = Workbench("handheld")
    bench.circuit.usb_power = True
    assert run_test(bench)["Self-off"][0] == "untested"


def test_the_handhelds_key_lines_are_not_named_like_its_parts():
    bench = Workbench("handheld")
    bench.circuit.cut("keys.column2")
    assert faults(run_test(bench))["Keys"][1] == (("COL2", "pin 10"),)


def test_the_six_key_front_is_asked_for_its_six_keys_only():
    bench = Workbench("handheld-six")
    assert run_test(bench)["Keys"][:2] == ["ok", "All 6 work"]
    bench = Workbench("handheld-six")
    bench.circuit.cut("keys.column1")
    assert ("COL1", "pin 9") in faults(run_test(bench))["Keys"][1]

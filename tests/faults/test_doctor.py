"""`picoteller doctor`: the code that it sends runs on the chip models."""

import ast
import builtins
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from picoteller.app.pico_platform import System
from picoteller.app.runtime import Runtime
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import read_tree
from picoteller_host.languages import phrasebook
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_page.panels import my_unit_tasks
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.hardware.clock import VirtualClock
from picoteller_sim.hardware.machine import Machine
from picoteller_tools.bundle.chunks import CORE
from picoteller_tools.bundle.compile_firmware import firmware_sources
from picoteller_tools.bundle.link import link
from picoteller_tools.commands.doctor_hardware_test import command
from support.builder import Tester


class StoppedUnit:
    """What the doctor uses of a Repl, with a builder who reads the terminal."""

    def __init__(self, board="pico-oled"):
        board = load_board(board)
        self.contents = unit_files(board, load_edition("junior")) | {f"/{CORE}.mpy": b""}
        self.files = memory_files(self.contents)
        self.clock = VirtualClock()
        self.circuit = Circuit(board, lambda: self.clock.now_us)
        self.circuit.usb_power = True
        self.follow = Tester(self.circuit, self.clock.call_at).follow
        modules = {
            "machine": Machine(self.circuit, self.clock),
            "time": self.clock,
            "vfs": SimpleNamespace(mount=lambda: [(self.files, "/")]),
            CORE: SimpleNamespace(Runtime=Runtime, System=System),
        }
        importer = {"__import__": lambda name, *_: modules[name]}
        sys = SimpleNamespace(implementation=SimpleNamespace(_machine="Pico with RP2040"))
        self._globals = {"__builtins__": vars(builtins) | importer, "sys": sys}

    def names(self):
        return list(self.contents)

    def read(self, path):
        return self.contents[path]

    def run(self, code):
        exec(code, self._globals)

    def value(self, expression):
        return ast.literal_eval(repr(eval(expression, self._globals)))


@pytest.fixture
def doctor(monkeypatch):
    def doctor(unit):
        def echo(text):
            print(text)
            if text.startswith("  > "):
                unit.follow(text)

        monkeypatch.setattr(
            "picoteller_tools.device.repl.stopped_unit", lambda _: nullcontext(unit)
        )
        monkeypatch.setattr("click.echo", echo)
        result = CliRunner().invoke(command, ["--port", "fake"])
        result.words = " ".join(result.output.split())
        return result

    return doctor


@pytest.mark.parametrize("board", ["pico-oled", "pico-7seg", "pico-keypad"])
def test_a_sound_unit_passes_and_its_files_stay_as_they_were(doctor, board):
    unit = StoppedUnit(board)
    result = doctor(unit)
    assert result.exit_code == 0, result.output
    for part in ("Display", "Reader", "Flash", "Keys", "Card", "Picture"):
        assert f"{part} ok" in result.words
    assert read_tree(unit.files) == unit.contents and not unit.circuit.reader.field_on


def test_with_the_display_dead_the_other_parts_are_still_tested(doctor):
    unit = StoppedUnit()
    unit.circuit.cut("display.scl", "keys.MINUS")
    result = doctor(unit)
    assert result.exit_code == 1
    for expected in ("check SCL to pin 2", "check MINUS to pin 16", "Card ok", "Buzzer ok"):
        assert expected in result.words
    assert "Faults found: display, keys." in result.words


def test_the_pages_test_reports_in_the_pages_language():
    unit = StoppedUnit()
    unit.paths = lambda folder: list(unit.contents)
    unit.circuit.cut("keys.MINUS")
    task = my_unit_tasks.test_hardware(phrasebook(), phrasebook().wording("de", "panels"))
    result = shown = asked = None
    with pytest.raises(StopIteration) as end:
        while True:
            step, result = task.send(result), None
            if callable(step):
                result = step(unit)
                continue
            shown = step["show"]
            if (english := unit.value("test.report(unit.english())[1]")) != asked:
                unit.follow(asked := english)
    (fault,) = [each for each in shown["findings"] if each["kind"] == "failed"]
    assert (fault["part"], fault["wires"][0]) == ("Tasten", "Draht prüfen: MINUS \u2013 Pin 16")
    assert "Fehler gefunden" in end.value.value["said"]


def test_leaving_the_test_on_the_unit_ends_the_command(doctor):
    unit = StoppedUnit()
    unit.follow = lambda prompt: unit.circuit.set_key("BACK", True)
    assert "left on the unit" in str(doctor(unit).exception)


@pytest.mark.parametrize("description", [None, b"", b"[]", b'{"board": 3, "edition": 1}'])
def test_a_pico_without_a_sound_install_is_told_to_flash(doctor, description):
    unit = StoppedUnit()
    del unit.contents["/unit.json"]
    if description is not None:
        unit.contents["/unit.json"] = description
    assert "picoteller flash" in str(doctor(unit).exception)


def test_the_bundle_keeps_the_names_that_the_doctor_imports():
    core = ast.parse(link(firmware_sources())[CORE].text)
    assert {"Runtime", "System"} <= {getattr(node, "name", "") for node in core.body}

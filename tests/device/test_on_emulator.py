"""The real commands, through mpremote and a pseudo-terminal, against the emulated RP2040."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from picoteller.app.crash import CRASH_FILE
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.saves.save_file import player_files
from picoteller_host.saves.state_folder import memory_files, read_state_files
from picoteller_host.unit.serial_link import SerialLink
from picoteller_sim.emu.pico import Pico
from picoteller_sim.emu.pseudo_terminal import serial_port
from picoteller_sim.hardware.named_cards import uid_of
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_tools.bundle.compile_firmware import firmware_files, firmware_sources
from support.emu import ON_EMULATOR, built
from support.usb_unit import FAMILY_PLAYERS

pytestmark = ON_EMULATOR

ROOT = Path(__file__).parent.parent.parent
PICOTELLER = [sys.executable, "-c", "from picoteller_tools.cli import main; main()"]
PATIENCE_S = 1500


@pytest.fixture(scope="module")
def program():
    return firmware_files()


@pytest.fixture(scope="module")
def older():
    return changed_program("picoteller/app/runtime.py", "The watchdog ended a hang", "Oh dear")


def start(files, usb_power=True):
    pico = Pico(*built(), memory_files(files).flash)
    pico.circuit.usb_power = usb_power
    pico.run_us(1_500_000)
    return pico


def changed_program(path, old, new):
    sources = firmware_sources()
    assert old in sources[path]
    return firmware_files(sources | {path: sources[path].replace(old, new)})


def files_of(pico):
    return read_tree(LittleFiles(pico.flash.copy()))


def run(pico, *command, option="--port", speed=1.0):
    """Runs a command, and gives it the emulated unit's port in this option."""
    with serial_port(pico, speed) as port:
        return subprocess.run(
            [*map(str, command), f"{option}={port}"],
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            cwd=ROOT,
        )


def succeed(pico, *arguments):
    result = run(pico, *PICOTELLER, *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def players(pico):
    with serial_port(pico) as port, SerialLink(port) as link:
        return link.ask("state")["players"]


def is_dark(pico):
    return not (pico.circuit.display.lit or pico.circuit.reader.field_on or pico.circuit.buzzer_hz)


def test_the_hardware_in_the_loop_suite_passes_and_leaves_the_family_game(family, program):
    pico = start(family | program)
    suite = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/hil", "-m", "hil"]
    result = run(pico, sys.executable, *suite, option="--target", speed=20)
    assert result.returncode == 0 and "skipped" not in result.stdout, result.stdout
    assert pico.resets >= 2 and files_of(pico) == family | program


def test_an_upgrade_in_mid_game_resumes_it_despite_an_armed_watchdog(family, program, older):
    pico = start(family | older | {"/pt_gone.mpy": b"stale"}, usb_power=False)
    assert pico.run_until(lambda: pico.cpu.rp2040.watchdog.timer.enable, 60_000, 500_000)
    pico.circuit.usb_power = True
    assert "Removed: 1" in succeed(pico, "flash")
    assert files_of(pico) == family | program and not pico.resets
    assert players(pico) == FAMILY_PLAYERS
    assert "up to date" in succeed(pico, "flash")


def begin_flashing(pico, port):
    """The running command, once it is in the middle of a file."""
    writes, midway = [], threading.Event()

    def count(write):
        writes.append(write)
        if len(writes) == 40:
            midway.set()

    pico.flash.listeners.append(count)
    flashing = subprocess.Popen([*PICOTELLER, "flash", "--port", port], stderr=subprocess.PIPE)
    assert midway.wait(PATIENCE_S)
    return flashing


def test_a_pulled_cable_loses_no_game_and_flashing_again_repairs_the_unit(family, program, older):
    pico = start(family | older)
    with serial_port(pico) as port:
        flashing = begin_flashing(pico, port)
    complaint = flashing.communicate(timeout=PATIENCE_S)[1].decode()
    assert flashing.returncode == 2 and "run the same command again" in complaint, complaint
    pico.circuit.usb_power = False  # and the cells keep it on
    assert pico.run_until(lambda: pico.resets, 15_000, 100_000)
    pico.circuit.usb_power = True
    assert players(pico) == FAMILY_PLAYERS
    succeed(pico, "flash")
    assert files_of(pico) == family | program


def test_a_flash_that_is_stopped_or_killed_in_mid_file_can_be_run_again(family, program, older):
    pico = start(family | older)
    with serial_port(pico) as port:
        stopped = begin_flashing(pico, port)
        stopped.send_signal(signal.SIGINT)
        assert b"Traceback" not in stopped.communicate(timeout=PATIENCE_S)[1]
        with SerialLink(port) as link:
            assert link.ask("state")["players"] == FAMILY_PLAYERS
        killed = begin_flashing(pico, port)
        killed.kill()
        killed.communicate()
    succeed(pico, "flash")
    assert files_of(pico) == family | program


def test_a_bare_pico_is_flashed_and_given_another_units_game(family, program, tmp_path):
    extras = {"/data/damaged/1": bytes(range(256)) * 9, CRASH_FILE: b"ValueError: old\n"}
    assert "ValueError: old" in succeed(start(family | extras | program), "backup", tmp_path)
    own = {path: content for path, content in family.items() if "/languages/" not in path}
    assert read_state_files(tmp_path) == own | extras
    pico = start({})
    assert "picoteller flash" in run(pico, *PICOTELLER, "restore", tmp_path).stderr
    succeed(pico, "flash", "--board", "pico-oled")
    assert players(pico) == []
    succeed(pico, "restore", tmp_path)
    assert players(pico) == FAMILY_PLAYERS
    expected = family | extras | program
    del expected["/editions/played"]  # The unit writes this marker only at its next action.
    assert files_of(pico) == expected


def test_ctrl_c_in_mid_tune_reaches_the_repl_with_the_game_saved(family, program):
    pico = start(family | program, usb_power=False)
    assert pico.run_until(lambda: pico.cpu.rp2040.watchdog.timer.enable, 60_000, 500_000)
    pico.circuit.place_card(uid_of("B"))
    pico.run_us(600_000)
    pico.circuit.set_key("GO", True)
    pico.run_us(80_000)
    pico.circuit.set_key("GO", False)
    assert pico.run_until(lambda: pico.circuit.buzzer_hz, 500)
    pico.circuit.usb_power = True
    pico.console.write(b"\x03")
    pico.run_us(10_000_000)
    assert pico.console.received.endswith(b">>> ") and is_dark(pico) and not pico.resets
    assert players(pico) == [[1, 20, 0], [2, 17, 0]]


def test_a_crash_at_every_start_is_recorded_shown_and_slept_on(family, tmp_path):
    faulty = changed_program(
        "picoteller/debuglink/main_loop_with_usb.py", "= unit.step()", "= unit.step() // 0"
    )
    pico = start(family | faulty, usb_power=False)
    assert pico.run_until(
        lambda: "Fault" in display_text(pico.circuit.display.frame(), 0), 5000, 200_000
    )
    pico.run_us(25_000_000)
    busy_ns = pico.cpu.busy_ns
    pico.run_us(20_000_000)
    assert is_dark(pico) and not pico.resets and pico.cpu.busy_ns - busy_ns < 0.01 * 20e9
    pico.circuit.usb_power = True
    assert "ZeroDivisionError" in succeed(pico, "backup", tmp_path)
    assert player_files(read_state_files(tmp_path)).keys() == {*player_files(family), CRASH_FILE}


def test_a_hang_ends_in_a_restart_into_the_same_game(family):
    on_usb_power = "self._system.machine.Pin(24)()"
    hang = f"= unit.hardware.clock.sleep_ms(60_000) if {on_usb_power} else unit.step()"
    pico = start(
        family
        | changed_program("picoteller/debuglink/main_loop_with_usb.py", "= unit.step()", hang),
        False,
    )
    assert pico.run_until(lambda: pico.cpu.rp2040.watchdog.timer.enable, 60_000, 500_000)
    pico.circuit.usb_power = True
    assert pico.run_until(lambda: pico.resets, 10_000, 50_000)
    pico.circuit.usb_power = False
    pico.run_us(1_500_000)
    assert "went" in display_text(pico.circuit.display.frame(), 0)
    assert b"hang" in files_of(pico)[CRASH_FILE] and players(pico) == FAMILY_PLAYERS


def test_a_damaged_program_rests_and_is_repaired(family, program):
    pico = start(family | program | {"/picoteller.mpy": b"M"})
    pico.run_us(40_000_000)
    assert b">>> " not in pico.console.received
    succeed(pico, "flash")
    assert players(pico) == FAMILY_PLAYERS

"""The firmware's own loop under CPython: on chip models, with a USB console."""

import os
import select
import threading
import tty
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from unittest.mock import Mock

from picoteller.app.heap import Heap
from picoteller.debuglink.main_loop_with_usb import Server
from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.hardware.clock import VirtualClock
from picoteller_sim.hardware.machine import Machine, Reset
from picoteller_sim.hardware.named_cards import uid_of
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.simulated import SimTarget

FAMILY_PLAYERS = [[1, 20, 0], [2, 15, 0]]


def family_game():
    """Every file of a unit whose game stands at FAMILY_PLAYERS."""
    with SimTarget(load_board("pico-oled"), load_edition("junior")) as target:
        person = Person(target)
        person.players(2)
        person.tap(uid_of("A"))
        person.press("GO")
        person.tap(uid_of("B"))
        person.press("MINUS", 3)
        person.press("BANK")
        person.wait(5000)
        assert target.probe()["players"] == FAMILY_PLAYERS
        return read_tree(target.files)


class UsbUnit:
    """Script it with `at` and `type_at`; `run_until` then ends with Ctrl-C."""

    def __init__(self, files=None, board="pico-oled"):
        self.board = load_board(board)
        self.flash = memory_files(files or unit_files(self.board, load_edition("junior"))).flash
        self.clock = VirtualClock()
        self.circuit = Circuit(self.board, lambda: self.clock.now_us)
        self.typed = bytearray()
        self.said = bytearray()
        self.resets = 0
        self.on_collect = lambda: None
        self.listen = lambda: None  # called whenever the firmware finds no input

    def at(self, ms, action):
        self.clock.call_at(ms * 1000, action)

    def type_at(self, ms, data):
        self.at(ms, lambda: self.typed.extend(data))

    def press_at(self, ms, key):
        self.at(ms, lambda: self.circuit.set_key(key, True))
        self.at(ms + 80, lambda: self.circuit.set_key(key, False))

    def sample_at(self, ms, look):
        """A list that will hold what `look` returns at that time."""
        seen = []
        self.at(ms, lambda: seen.append(look()))
        return seen

    def text(self):
        display = self.circuit.display
        return " ".join(display_text(display.frame(), display.digits).split())

    def files(self):
        return read_tree(LittleFiles(self.flash.copy()))

    def run_until(self, ms):
        self.at(ms, ctrl_c)
        self.run()

    def run(self):
        with suppress(KeyboardInterrupt):
            while True:
                with suppress(Reset):
                    self._server().run()
                    raise AssertionError("only Ctrl-C may end the firmware")
                self.resets += 1

    def restarts_within(self, ms):
        """For a unit that is stopped at the REPL."""
        try:
            self.clock.sleep_ms(ms)
        except Reset:
            return True
        return False

    def _server(self):
        self.machine = Machine(self.circuit, self.clock)
        system = self.machine.system(LittleFiles(self.flash, self.machine.wait_for_flash))
        system.heap = Heap(Mock(collect=lambda: self.on_collect(), mem_free=int), {})
        console = SimpleNamespace(ipoll=self._waiting, read=self._read, write=self.said.extend)
        return Server(system, console, console, console)

    def _waiting(self, timeout_ms):
        assert timeout_ms == 0
        if not self.typed:
            self.listen()
        return self.typed[:1]

    def _read(self, size):
        assert len(self.typed) >= size, "this read would block"
        data = bytes(self.typed[:size])
        del self.typed[:size]
        return data


def ctrl_c():
    raise KeyboardInterrupt


@contextmanager
def on_pty(unit):
    """Runs the unit in a thread, behind a new pseudo-terminal, and gives that port's path."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    leaving = threading.Event()

    def listen():
        del unit.said[: os.write(ours, unit.said)]
        if select.select([ours], [], [], 0.005)[0]:
            unit.typed.extend(os.read(ours, 4096))
        elif leaving.is_set():
            ctrl_c()

    def sleep_ms(ms):
        del unit.said[: os.write(ours, unit.said) if unit.said else 0]
        unit.clock.advance_us(ms * 1000)

    unit.listen, unit.clock.sleep_ms = listen, sleep_ms
    thread = threading.Thread(target=unit.run, daemon=True)
    thread.start()
    try:
        yield os.ttyname(theirs)
    finally:
        leaving.set()
        thread.join(10)
        os.close(ours)
        os.close(theirs)
    assert not thread.is_alive(), "the unit no longer listens to USB"

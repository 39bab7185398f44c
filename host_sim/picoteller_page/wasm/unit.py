"""Runs the firmware in the browser, on a virtual clock that `BrowserUnit.wait` moves forward."""

from picoteller.app.runtime import Runtime
from picoteller.app.unit import Unit
from picoteller.board.description import UNIT_FILE, Board, read_unit_file
from picoteller.render.canvas import SCREEN_PAGES, SCREEN_WIDTH
from picoteller.render.view import View
from picoteller.store.disk import replace_file
from picoteller.typing_shim import Callable
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_page.wasm.hardware import PageHardware, PageKeys
from picoteller_sim.hardware.clock import VirtualClock

_DARK = bytes(SCREEN_PAGES * SCREEN_WIDTH)


class Halted(Exception):
    """The firmware has crashed so often that it has stopped restarting."""


class BrowserHost:
    """Gives the firmware its clock, files and hardware. See Host in app/pico_platform.py."""

    heap = None
    blocks = None

    def __init__(self, clock: VirtualClock, files: MemoryFiles, hardware: PageHardware) -> None:
        self.clock = clock
        self.files = files
        self._hardware = hardware

    def traceback(self, error: Exception) -> str:
        print("The firmware crashed:", repr(error))
        return repr(error)

    def hardware(self, board: "Board") -> PageHardware:
        return self._hardware

    def switch_off(self, hardware: PageHardware) -> None:
        hardware.sleep()

    def take_hang(self) -> int:
        return 0


class BrowserUnit:
    """The simulated banking unit that the page controls. See PageUnit in core/unit_interface.py."""

    def __init__(self, built_in: dict[str, bytes], stored: dict[str, bytes]) -> None:
        self._built_in = built_in
        self._files = MemoryFiles(built_in | stored)
        self.board = read_unit_file(built_in[UNIT_FILE])[0]
        self.cards: list[bytes] = []
        self._clock = VirtualClock()
        self._hardware = PageHardware(self.board, self._clock, self.cards)
        self.tones = self._hardware.buzzer.tones
        self._runtime: Runtime | None = None
        # The total time passed to `wait`. `_clock` may be ahead by one pass of the firmware's loop.
        self._now_ms = 0

    def change_keys(self, board: "Board") -> None:
        """Switches between buttons and keypad. There is no restart, so a typed amount is kept."""
        self.board = self._hardware.board = board
        self._hardware.keys.mask = PageKeys(board.keys.kind == "keypad").mask
        if unit := self._running():
            unit.context.has_digits = board.keys.kind == "keypad"
            unit.feedback.redraw()

    def set_key(self, key: str, down: bool) -> None:
        self._hardware.keys.set(key, down)

    def set_card(self, uid: bytes, on_reader: bool) -> None:
        (self.cards.append if on_reader else self.cards.remove)(uid)

    def set_power(self, on: bool) -> None:
        if self._runtime:
            self._runtime.stop()
        host = BrowserHost(self._clock, self._files, self._hardware)
        self._runtime = Runtime(host) if on else None  # type: ignore[arg-type]

    def wait(self, ms: int) -> None:
        self._now_ms += ms
        clock, end_us = self._clock, self._now_ms * 1000
        while clock.now_us < end_us:
            clock.sleep_ms(max(1, self._runtime.step()) if self._runtime else ms)

    def now_ms(self) -> int:
        return self._now_ms

    def is_on(self) -> bool:
        return self._runtime is not None

    def is_asleep(self) -> bool:
        unit = self._running()
        return bool(unit and unit.asleep)

    def frame(self) -> bytes:
        return self._hardware.display.frame or _DARK

    def view(self) -> "View | None":
        unit = self._running()
        return unit.output.view if unit else None

    def firmware(self) -> "Unit":
        if self._runtime and not self._runtime.unit:
            self._runtime.step()  # This starts the firmware, or restarts it after a crash.
        if unit := self._running():
            return unit
        raise Halted

    def writes(self) -> int:
        return self._files.writes

    def files(self) -> MemoryFiles:
        return self._files

    def file_contents(self) -> dict[str, bytes]:
        return self._files.tree

    def replace_files(self, files: dict[str, bytes]) -> None:
        self._files.tree = self._built_in | files
        self._files.writes += 1

    def add_files(self, files: list[tuple[str, bytes]]) -> None:
        for path, content in files:
            replace_file(self._files, path, content)

    def as_one_step(self, line: str, work: "Callable[[], None]") -> None:
        work()

    def _running(self) -> "Unit | None":
        return self._runtime.unit if self._runtime else None

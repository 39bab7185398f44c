"""The simulated unit behind the page. It records key presses and card taps for bug reports."""

from collections.abc import Callable

from picoteller.app.unit import Unit
from picoteller.render.view import View
from picoteller.store.disk import replace_file
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.saves.files_to_restore import files_to_restore
from picoteller_host.saves.restore import replace_data
from picoteller_host.saves.save_file import player_files
from picoteller_page.core.card_uids import scenario_name
from picoteller_page.server.input_recording import Recording
from picoteller_sim.targets.simulated import SimTarget


class RecordedUnit:
    """Implements the PageUnit protocol. core/unit_interface.py describes the methods."""

    def __init__(self, target: SimTarget) -> None:
        self.board = target.board
        self.cards: list[bytes] = []
        self.tones: list[tuple[int, int]] = []
        self._target = target
        self.recording = Recording(self.now_ms)
        self._view: View | None = target.unit.output.view
        target.circuit.tone_listeners.append(lambda hz: self.tones.append((self.now_ms(), hz)))
        target.step_listeners.append(self._note_view)

    def set_key(self, key: str, down: bool) -> None:
        self.recording.add("down" if down else "up", key)
        self._target.set_key(key, down)

    def set_card(self, uid: bytes, on_reader: bool) -> None:
        self.recording.add("lay" if on_reader else "lift", scenario_name(uid))
        (self.cards.append if on_reader else self.cards.remove)(uid)
        (self._target.place_card if on_reader else self._target.circuit.remove_card)(uid)

    def set_power(self, on: bool) -> None:
        self.recording.add("power", "on" if on else "off")
        self._view = None
        (self._target.power_on if on else self._target.power_off)()

    def wait(self, ms: int) -> None:
        self._target.run_ms(ms)

    def now_ms(self) -> int:
        return self._target.clock.now_us // 1000

    def is_on(self) -> bool:
        return self._target.powered

    def is_asleep(self) -> bool:
        return (
            self.is_on() and not self._target.circuit.display.lit and self._target.probe()["asleep"]
        )

    def frame(self) -> bytes:
        return self._target.frame()

    def view(self) -> View | None:
        return self._view

    def firmware(self) -> Unit:
        return self._target.unit

    def writes(self) -> int:
        return self._target.flash.programs

    def files(self) -> LittleFiles:
        """Returns a copy, so that reading it changes neither the unit's flash nor its clock."""
        return LittleFiles(self._target.flash.copy())

    def file_contents(self) -> dict[str, bytes]:
        return read_tree(self.files())

    def replace_files(self, files: dict[str, bytes]) -> None:
        held = self.file_contents()
        built_in = {path: held[path] for path in held.keys() - player_files(held)}
        replace_data(self._target.files, files_to_restore(built_in, files))

    def add_files(self, files: list[tuple[str, bytes]]) -> None:
        for path, content in files:
            replace_file(self._target.files, path, content)

    def as_one_step(self, line: str, work: Callable[[], None]) -> None:
        self.recording.add_as_one(line, work)

    def _note_view(self, unit: Unit) -> None:
        self._view = unit.output.view

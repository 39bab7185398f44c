"""The interface of the simulated unit behind the web page."""

from picoteller.app.unit import Unit
from picoteller.board.description import Board
from picoteller.ports import Files
from picoteller.render.view import View
from picoteller.typing_shim import Callable, Protocol


class PageUnit(Protocol):
    board: Board
    cards: list[bytes]  # The UIDs of the cards and stickers on the reader.
    tones: list[tuple[int, int]]  # Buzzer pitch changes, as (ms, Hz). The caller empties this list.

    def set_key(self, key: str, down: bool) -> None: ...
    def set_card(self, uid: bytes, on_reader: bool) -> None: ...
    def set_power(self, on: bool) -> None: ...
    def now_ms(self) -> int: ...
    def is_on(self) -> bool: ...
    def is_asleep(self) -> bool: ...
    def frame(self) -> bytes: ...

    def wait(self, ms: int) -> None:
        """Runs the unit for `ms` on its simulated clock, without really sleeping."""

    def view(self) -> View | None:
        """What the firmware drew last."""

    def firmware(self) -> Unit:
        """Returns the running firmware. Call this only while the unit is on.

        The desktop simulator records keys and cards for bug reports. Changes made directly to the
        returned object are missing from that recording.
        """

    def writes(self) -> int:
        """A count that changes whenever one of the unit's files does."""

    def files(self) -> Files:
        """The unit's files, for reading only."""

    def file_contents(self) -> dict[str, bytes]: ...

    def replace_files(self, files: dict[str, bytes]) -> None:
        """Replaces the players' data with a loaded game's files. The unit must be off."""

    def add_files(self, files: list[tuple[str, bytes]]) -> None:
        """Writes each file atomically, in this order. The unit must be off."""

    def as_one_step(self, line: str, work: "Callable[[], None]") -> None:
        """Runs `work`, which may press many keys.

        The desktop simulator records all play as a scenario, for bug reports. There this step is
        written as the single `line`, such as "spell Ann", and its key presses are left out.
        """

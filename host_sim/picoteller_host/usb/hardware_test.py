"""Starts a unit's hardware test from MicroPython's prompt, and reads its questions and results."""

from picoteller.board.description import UNIT_FILE, Board
from picoteller.text.words import ENGLISH, LANGUAGES_FOLDER
from picoteller_host.usb.backup_and_restore import not_installed, read_description
from picoteller_host.usb.pico_scripts import HARDWARE_TEST, TEST_LANGUAGE
from picoteller_host.usb.repl_files import Repl, UnitFault


class Finding:
    def __init__(self, part: str, verdict: str, text: str, wires: list[tuple[str, str]]) -> None:
        self.part = part
        self.verdict = verdict
        self.text = text
        self.wires = wires  # Each is a pin label on the part, and the Pico pin it should reach.


class Report:
    """The test's state. Creating a Report waits up to 2 s for progress since the `earlier` one."""

    def __init__(self, repl: Repl, earlier: "Report | None") -> None:
        progress, (found, prompt, hints) = repl.value(f"watch({earlier and earlier.progress!r})")
        self.progress: tuple[int, bool] = progress
        self.is_over = not progress[1]
        self.findings = [Finding(*each) for each in found]
        self.prompt: str = prompt
        self.hints: list[tuple[int, str]] = hints  # Each is a key on the unit, and its meaning.


def start_test(repl: Repl, language: str = ENGLISH) -> tuple[Board, str]:
    """Starts the test. Returns the unit's board, and the language of its reports."""
    if not {UNIT_FILE, "/picoteller.mpy"} <= set(repl.names()):
        raise not_installed()
    board = read_description(repl)[0]
    repl.run(HARDWARE_TEST.format(processor=repl.value("sys.implementation._machine")))
    # A unit with a 7-segment display stores the full messages only in English.
    if language == ENGLISH or board.display.digits:
        return board, ENGLISH
    if f"{LANGUAGES_FOLDER}/{language}" not in repl.paths(LANGUAGES_FOLDER):
        return board, ENGLISH
    repl.run(TEST_LANGUAGE.format(language=language))
    return board, language


def finish_test(repl: Repl) -> None:
    if not repl.value("finish()"):
        raise UnitFault("the test was left on the unit before its end. Run it again", "test_left")

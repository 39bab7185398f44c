"""Presses keys as fast as a quick child does, and counts the presses that the firmware misses."""

from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.input_durations import KEY_DOWN_MS, KEY_UP_MS
from picoteller_tools.benchmark.errors import BenchError
from picoteller_tools.benchmark.prepare_used_flash import CARDS, priced_deeds
from picoteller_tools.benchmark.stopwatch import saved_ledger
from picoteller_tools.benchmark.time_keys_on_emulator import Twin
from picoteller_tools.benchmark.visit_screens import from_menu, leave_screens

STEPS = 3  # presses of PLUS in each payment
MOST_ROWS = 20
CATCH_UP_MS = 1000


def lost_in_lists(twin: Twin) -> int:
    """Counts the presses lost while scrolling the history and a player's list of deeds."""
    if twin.board.display.digits:
        return 0  # 7-segment text keeps moving, so comparing frames cannot identify a list's row.
    person = Person(twin)
    from_menu(person, "History")
    lost = _lost_in_list(person, twin, MOST_ROWS)
    if deeds := priced_deeds(twin.board, twin.edition):
        person.tap(CARDS[1])
        person.press("BANK")
        lost += _lost_in_list(person, twin, min(MOST_ROWS, len(deeds) - 1))
    return lost


def _lost_in_list(person: Person, twin: Twin, rows: int) -> int:
    """Counts how many of `rows` quick presses of PLUS are lost, by stepping back with MINUS."""
    display = twin.pico.circuit.display
    first = display.frame()
    for _ in range(rows):
        twin.press_untimed("PLUS", KEY_DOWN_MS, KEY_UP_MS)
    person.wait(CATCH_UP_MS)
    for lost in range(rows, -1, -1):
        if display.frame() == first:
            leave_screens(person)
            return lost
        person.press("MINUS")
    raise BenchError("a list never came back to its first row")


def lost_in_payments(twin: Twin, payments: int) -> int:
    """Pays quickly, and counts lost presses from the final balance and the number of payments."""
    person = Person(twin)
    person.insert(CARDS[1])
    before = saved_ledger(twin.pico.flash)
    for key in (*["PLUS"] * STEPS, "BANK") * payments:
        twin.press_untimed(key, KEY_DOWN_MS, KEY_UP_MS)
    person.wait(CATCH_UP_MS)
    person.remove()
    after = saved_ledger(twin.pico.flash)
    steps: int = (after.fields.get(1, 0) - before.fields.get(1, 0)) // twin.edition.step
    return abs(payments * STEPS - steps) + abs(payments - (after.seq - before.seq))

"""Opens the screens that plain payments never reach, so the benchmark sees their heap use too.

A `Twin` sends each input both to the emulated unit, which is measured, and to a simulated unit,
which tells us what is on the screen. The two must stay in the same state.
"""

from picoteller.input.gestures import NEW_GAME_MS
from picoteller.rules.edition import DICE, LAST_ONE_LEFT, RENT
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.input_durations import MENU_HOLD_MS
from picoteller_tools.benchmark.errors import BenchError
from picoteller_tools.benchmark.prepare_used_flash import CARDS, priced_deeds, sticker
from picoteller_tools.benchmark.time_keys_on_emulator import Twin

TURN_ENDS_MS = 11_000
FIRST_CHECKS_MS = 1000
CONFIRM_HOLD_MS = 1200
ROWS_PAGED = 5  # enough to reach a list's second page
MOST_SCREENS = 8


def tour(twin: Twin) -> None:
    """Visits the menu and the deed screens. Call this last, since it may bankrupt a player."""
    person, edition = Person(twin), twin.edition
    person.wait(TURN_ENDS_MS)
    _look_into_menu(person)
    _pay_everyone_and_undo(person)
    if deeds := priced_deeds(twin.board, edition):
        _page_through_deeds(person)
        if edition.family == LAST_ONE_LEFT:
            _trade(person, deeds[0])
        rolled = [
            deed for deed in deeds if edition.kind(deed) == DICE and edition.printed(deed, RENT)
        ]
        if rolled:
            _pay_for_a_roll(person, rolled[0], edition.lowest_roll)
        if edition.family == LAST_ONE_LEFT:
            _go_bankrupt(person, _owner(person, deeds[0]))
        from_menu(person, "History")
        person.press("BACK", 2)
    twin.check_same_game("the tour of the screens")


def open_hardware_test(twin: Twin) -> None:
    person = Person(twin)
    from_menu(person, "Hardware test")
    person.wait(FIRST_CHECKS_MS)


def end_and_begin(twin: Twin) -> None:
    person = Person(twin)
    from_menu(person, "End game")
    person.hold("BANK", CONFIRM_HOLD_MS)
    person.press("PLUS", 2)
    person.hold("GO", NEW_GAME_MS + 200)
    twin.check_same_game("the end of a game")


def from_menu(person: Person, label: str) -> None:
    person.hold("BACK", MENU_HOLD_MS)
    person.choose(label)


def leave_screens(person: Person) -> None:
    _back_to(person, "Balance")


def _back_to(person: Person, screen: str) -> None:
    for _ in range(MOST_SCREENS):
        if person.target.probe()["screen"] == screen:
            return
        person.press("BACK")
    raise BenchError(f"BACK did not lead to the screen {screen}")


def _look_into_menu(person: Person) -> None:
    person.hold("BACK", MENU_HOLD_MS)
    menu = person.target.probe()
    for label in menu["labels"]:
        if label not in ("Sound", "Hardware test"):
            person.choose(label)
            if person.target.probe()["labels"]:
                person.press("MINUS")  # wraps round to the last row
                person.press("PLUS", 1 + ROWS_PAGED)
            _back_to(person, menu["screen"])
    leave_screens(person)


def _pay_everyone_and_undo(person: Person) -> None:
    person.tap(CARDS[1])
    person.press("PLUS")
    person.press("BANK")
    person.press("PLUS")
    person.hold("PLAYER", CONFIRM_HOLD_MS)
    person.hold("BANK", CONFIRM_HOLD_MS)
    leave_screens(person)
    person.press("BACK")
    person.hold("BANK", CONFIRM_HOLD_MS)
    leave_screens(person)


def _page_through_deeds(person: Person) -> None:
    person.tap(CARDS[1])
    # The list of deeds opens just past the one where the player last landed. That position is not
    # saved, so the simulated unit, which started from a copy of the emulated unit's flash, may not
    # know it. Pressing GO resets the position, so both units open the same row.
    person.press("GO")
    person.press("BANK")
    person.press("PLUS", ROWS_PAGED)
    person.press("PLAYER", 3)
    person.press("BANK")
    person.press("PLUS", 2)
    leave_screens(person)


def _owner(person: Person, deed: int) -> int:
    return int(person.target.probe()["deeds"][deed - 1][0])


def _next(player: int) -> int:
    return player % len(CARDS) + 1


def _trade(person: Person, deed: int) -> None:
    giver = _owner(person, deed)
    person.tap(CARDS[giver])
    person.tap(sticker(deed))
    person.choose("Trade")
    for player in (_next(giver), giver, _next(giver)):
        person.tap(CARDS[player])


def _pay_for_a_roll(person: Person, deed: int, roll: int) -> None:
    person.tap(CARDS[_next(_owner(person, deed))])
    person.tap(sticker(deed))
    person.choose("Pay rent")
    person.press("PLUS", roll)
    person.press("BANK")


def _go_bankrupt(person: Person, player: int) -> None:
    person.tap(CARDS[player])
    person.press("GO")  # so both units open the same row: see `_page_through_deeds`
    person.press("BANK")
    person.choose("Bankrupt")
    person.hold("BANK", CONFIRM_HOLD_MS)
    person.press("PLUS")
    person.tap(CARDS[_next(player)])
    person.press("BANK")

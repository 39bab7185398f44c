"""Turns clicks in the table view (the page's touch layout) into keys and cards on the unit.

Because the input arrives as a person's would, the firmware applies all its rules, and a bug report
can replay the game. Two inputs go straight into the firmware instead: typed names, and the page's
number pad when the simulated unit has no digit keys.
"""

from picoteller.input.key_codes import KEY_NAMES
from picoteller.text.words import Text
from picoteller.ui.flows.names_and_pictures import SpellName
from picoteller.ui.screen_base import Screen
from picoteller.ui.widgets.amount import Amount
from picoteller.ui.widgets.spelling import PAGES
from picoteller_page.core.input_pacer import Move
from picoteller_page.core.key_and_card_moves import Moves
from picoteller_page.core.menu_navigation import WAKE_MS, NoSuchRow, move_to_row
from picoteller_sim.targets.input_durations import KEY_UP_MS, MENU_HOLD_MS

MOST_BACKS = 30  # Enough presses of BACK to delete any name or number and to leave every list.


def keyed(amount: Amount) -> int:
    """Returns the amount being typed. On a screen that adds up amounts, returns the total."""
    return amount.sum() if hasattr(amount, "sum") else amount.value


class Operator:
    """Operates the unit. Each action advances the unit's clock until the unit has responded."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self.unit = moves.unit

    def top(self) -> Screen:
        return self.unit.firmware().screens.top

    def play(self, move: Move) -> None:
        """Runs a key or card sequence without real-time pauses. Drops earlier, unplayed beeps."""
        self.unit.tones[:] = [(self.unit.now_ms(), 0)]
        self.moves.play_at_once(move)

    def press(self, key: str, held_ms: int = 0) -> None:
        self.play(self.moves.press(key, held_ms))

    def choose(self, label: Text, row: int | None = None) -> None:
        self.play(move_to_row(self.moves, label, row))
        self.press("BANK")

    def lay(self, uid: bytes) -> None:
        """Clears the reader and lays this card on it, so that its player stays selected."""
        self.play(self.moves.lift(uid))
        self.moves.clear_reader()
        self.play(self.moves.lay(uid))

    def lift(self) -> None:
        """Releases any held key and lifts all cards. Unlike `play`, it drops no beeps."""
        self.moves.play_at_once(self.moves.let_go())

    def wake(self) -> None:
        if self.unit.is_asleep():
            self.moves.clear_reader()  # A card read on waking could place a bid or accept a trade.
            self.press("BACK")
            self.unit.wait(WAKE_MS)

    def go_home(self) -> None:
        for _ in range(MOST_BACKS):
            screens = self.unit.firmware().screens
            if len(screens.screens) == 1 or screens.top.stays_open:
                return
            self.press("BACK")

    def use_menu(self, label: int) -> None:
        self.press("BACK", MENU_HOLD_MS)
        self.choose(label)

    def clear_amount(self) -> None:
        amount = self.top().amount
        for _ in range(MOST_BACKS):
            if amount and amount.in_use():
                self.pad("BACK")

    def pad(self, key: str) -> None:
        unit, firmware = self.unit, self.unit.firmware()
        amount = firmware.screens.top.amount
        if key == "BACK" and not (amount and amount.in_use()):
            return  # With nothing to delete, BACK would close the unit's screen.
        if unit.board.keys.kind == "keypad":
            self.press(key)
        elif amount:
            firmware.controls.key_down(firmware.context.uptime.now_ms)
            firmware.controls.press(KEY_NAMES.index(key))
            firmware.feedback.redraw()  # makes the firmware's loop handle the key in its next step
            unit.wait(KEY_UP_MS)
            if not firmware.controls.refused:
                unit.as_one_step(f"amount {keyed(amount)}", lambda: None)

    def give_sign(self, sign: int) -> None:
        """Makes the typed amount positive if `sign` is 1, or negative if it is -1."""
        screen = self.top()
        value = screen.amount.value if screen.amount else 0
        if value * sign < 0:
            self.clear_amount()
            for digit in str(abs(value) // screen.game.edition.digit_unit):
                self.pad(digit)
            self.pad("PLUS" if sign > 0 else "MINUS")

    def write_name(self, name: str) -> None:
        screen = self.top()
        if not isinstance(screen, SpellName):
            raise NoSuchRow
        spelling = screen.spelling
        spelling.name, spelling.at = name, len(spelling.cells()) - 1  # Cursor on "OK".
        # A bug report replays the name key by key. A letter that the unit lacks becomes "?".
        letters = "".join(["".join(page) for page in PAGES]).replace("_", " ")
        spelt = "".join([letter if letter in letters else "?" for letter in name])
        self.unit.as_one_step(f"spell {spelt or '?'}", lambda: self.press("BANK"))

"""Turns key presses into an amount of money: by steps, by digits, or counted out in banknotes.

PLUS and MINUS add or remove one step (a sum that the game's edition sets), or the banknote that
the PLAYER key has picked. So a unit with only six keys can enter any amount, with no key held down.
"""

from picoteller.input.key_codes import BACK, BANK, MINUS, PLAYER, PLUS
from picoteller.render.view import View
from picoteller.rules.draft_and_family import check_limit
from picoteller.rules.edition import Edition
from picoteller.text import ids
from picoteller.text.words import Text, lines, money

# The banknotes, as multiples of the edition's step, in the order that PLAYER picks them.
NOTES = (100, 50, 10, 5, 1, 5000, 1000, 500)
SMALL_GAME_STEPS = 200  # If starting cash is below this many steps, the 5-step note comes first.
NO_NOTES_STEPS = 25  # If starting cash is below this many steps (Junior edition), notes are off.


def is_small_game(edition: Edition) -> bool:
    return edition.start < SMALL_GAME_STEPS * edition.step


def notes_of(edition: Edition) -> list[int]:
    step = edition.step
    if edition.start < NO_NOTES_STEPS * step:
        return []
    small = is_small_game(edition)
    largest = edition.start if small else 4 * edition.start
    notes = []
    for note in NOTES:  # A comprehension would be slower, and delay the display after a payment.
        if note * step <= largest:
            notes.append(note * step)
    if edition.digit_unit < step:
        notes.append(edition.digit_unit)
    first = notes.index(5 * step) if small else 0
    return notes[first:] + notes[:first] if first else notes


class Amount:
    """The amount being keyed. With no edition it is a plain number, such as a dice roll."""

    def __init__(
        self, edition: Edition | None, signed: bool = False, value: int = 0, fine: bool = False
    ) -> None:
        """If `fine` is true, as for a bid, PLUS and MINUS step by the edition's `digit_unit`."""
        self._digit_unit = self.step = 1  # With a digit unit of 1000, typing 25 enters 25,000.
        self.notes: list[int] = []
        self.first_note = 0
        if edition:
            self._digit_unit = edition.digit_unit
            self.step = edition.digit_unit if fine else edition.step
            self.notes = notes_of(edition)
        self.signed = signed
        self.first_value = 0  # the value that PLAYER enters if nothing is keyed yet
        self.clear()
        self.value = value

    def count_in(self, notes: list[int]) -> None:
        self.notes = notes

    def start_at(self, value: int, note: int = 0) -> None:
        """Sets what the first press of PLAYER does: it enters `value`, and picks `note`."""
        self.first_value = value
        self.first_note = self.notes.index(note) if note in self.notes else 0

    def is_set(self) -> bool:
        return bool(self.value or self._typed_sign)

    def in_use(self) -> bool:
        return self.note >= 0 or self.is_set()

    def clear(self) -> None:
        self.value = 0
        self._typed_sign = 0  # 1 or -1 once a digit is typed
        self.note = -1  # the picked note's index in `notes`, or -1
        self._note_is_new = False

    def press(self, key: int, stride: int) -> bool:
        """Returns whether the key was used. A held key moves `stride` steps."""
        if key <= 9:  # Keys 0 to 9 are the digits.
            self._type(key)
        elif key in (PLUS, MINUS):
            self._move(1 if key == PLUS else -1, stride)
        elif key == PLAYER and (self.notes or self.first_value):
            self._next_note()
        elif key == BACK and self.in_use():
            self._take_back()
        else:
            return False
        self._note_is_new = key == PLAYER
        return True

    def _next_note(self) -> None:
        self._typed_sign = 0
        if self.note >= 0:
            self.note = (self.note + 1) % len(self.notes)
            return
        self.value = self.value or self.first_value
        if self.notes:
            self.note = self.first_note

    def _take_back(self) -> None:
        if self.note >= 0:
            self.note = -1
            return
        digits = abs(self.value) // self._digit_unit // 10
        self.value = digits * self._digit_unit * self._typed_sign
        if not self.value:
            self.clear()

    def _type(self, digit: int) -> None:
        size = digit * self._digit_unit
        sign = self._typed_sign
        if sign:
            size += abs(self.value) * 10
        else:
            sign = -1 if self.signed and self.value <= 0 else 1
        check_limit(size)
        self.value, self._typed_sign, self.note = size * sign, sign, -1

    def _move(self, sign: int, stride: int) -> None:
        if self._typed_sign and self.signed:
            self.value, self._typed_sign = abs(self.value) * sign, sign
            return
        size = self.step * stride if self.note < 0 else self.notes[self.note]
        value = self.value + size * sign
        if stride > 1 and self.note < 0:
            value = value * sign // size * size * sign  # A held key lands on round numbers.
        if value < 0 and not self.signed:
            value = 0
        check_limit(abs(value))
        self.value, self._typed_sign = value, 0

    def tip(self, has_digits: bool) -> "Text":
        """A hint that tells the quickest way to key the amount."""
        if has_digits:
            return (ids.DIGITS_COUNT, money(self._digit_unit)) if self._digit_unit > 1 else ""
        if self.notes:
            return (ids.COUNT_IN_NOTES, money(self.notes[self.first_note]))
        starts = self.first_value and not self.value
        return (ids.START_AT, str(self.first_value)) if starts else ""

    def explain(self, view: View, bank_hint: int) -> View:
        """Adds text and key hints to the view, for the digits or note in use. Returns the view."""
        if self._typed_sign:
            view.text = lines(view.text, self.tip(True))
        elif self.note >= 0:
            note = (ids.PICKED_NOTE, money(self.notes[self.note]))
            coming = money(self.notes[(self.note + 1) % len(self.notes)])
            view.text = lines(view.text, note)
            view.hints = ((PLAYER, coming), (BANK, bank_hint), (BACK, ids.HINT_DONE))
            if not bank_hint:
                view.hints = view.hints[:1] + view.hints[2:]
            if self._note_is_new:
                view.brief = (note,) + view.brief
        return view

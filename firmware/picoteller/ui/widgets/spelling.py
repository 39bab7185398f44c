"""Tracks a name being spelt from on-screen pages of letters. The simulator's scripts use it too.

PLUS and MINUS move along the letters, PLAYER and GO move down and up, and BANK takes a letter.
On a keypad, the digits 1 to 9 and 0 take the first to tenth letter of the cursor's line.
"""

from picoteller.input.key_codes import BACK, BANK, GO, MINUS, PLAYER, PLUS
from picoteller.render.view import LETTERS_ACROSS
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.player_names_and_pictures import LONGEST_NAME

# Each page in small letters and in capitals, since MicroPython can only change ASCII's case.
# A page plus the cells CASE, MORE and FINISH fills whole lines. "_" stands for a space.
PAGES = (
    ("abcdefghijklmnopqrstuvwxyz_", "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"),
    ("àáâãäåæçèéêëìíîïñòóôõöøœßùúûüýÿšžðþ-'", "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØŒßÙÚÛÜÝŸŠŽÐÞ-'"),
    ("ąćęłńóśźż.0123456789-_!?&+*", "ĄĆĘŁŃÓŚŹŻ.0123456789-_!?&+*"),
    ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЇЄҐ"),
)
CYRILLIC_PAGE = 3
CASE = "Aa"
MORE = "»"
FINISH = "OK"
MOVES = {PLUS: 1, MINUS: -1, PLAYER: LETTERS_ACROSS, GO: -LETTERS_ACROSS}


class Spelling:
    def __init__(self, page: int, name: str = "", at: int = 0, other_case: bool = False) -> None:
        self.page, self.name, self.at = page, name, at
        # By default only a word's first letter is a capital. This swaps the next letter's case.
        self.other_case = other_case

    def cells(self) -> list[str]:
        capital = (self.name[-1:] in ("", " ", "-")) != self.other_case
        letters = PAGES[self.page][capital]
        # Use slices. Iterating over a str makes MicroPython intern each letter and never free it.
        return [letters[at : at + 1] for at in range(len(letters))] + [CASE, MORE, FINISH]

    def press(self, key: int) -> bool:
        """Returns whether the name is finished."""
        cells = self.cells()
        if key == BACK:
            self.name = self.name[:-1]
        elif key in MOVES:
            self.at = (self.at + MOVES[key]) % len(cells)
        else:
            if key != BANK:
                self.at += (key - 1) % 10 - self.at % LETTERS_ACROSS
            return self._take(cells[self.at], len(cells))
        return False

    def _take(self, cell: str, count: int) -> bool:
        if cell == CASE:
            self.other_case = not self.other_case
        elif cell == MORE:
            self.page = (self.page + 1) % len(PAGES)
            self.at += len(self.cells()) - count  # The cursor stays on MORE.
        elif cell != FINISH:
            if len(self.name) == LONGEST_NAME:
                raise Refusal(ids.NAME_IS_FULL)
            self.name += " " if cell == "_" else cell
            self.other_case = False
            # After an accented letter or a symbol, go back to a-z: the next letter is likely there.
            if 0 < self.page < CYRILLIC_PAGE and not cell.isdigit():
                self.page, self.at = 0, self.at % (2 * LETTERS_ACROSS)
        return cell == FINISH

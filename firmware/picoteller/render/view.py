"""What a screen wants shown and heard. Screens fill in a View; renderers draw it."""

from picoteller.text.words import Text
from picoteller.typing_shim import Sequence, TypeAlias

Hints: TypeAlias = "tuple[tuple[int, Text], ...]"

# Layouts, and the fields of View that each one draws besides `title` and `hints`.
BALANCE = 0  # player, icon, number in large digits, amount, text (two short lines at most)
MESSAGE = 1  # picture, icon, amount, text (wrapped, about 60 letters), progress
LIST = 2  # text (a heading), rows, index
TABLE = 3  # balances of up to eight players
PATTERN = 4  # the display test: `text` inside a border on an OLED, or else every segment lit
LETTERS = 5  # text (the name so far), cells, index, numbered

LETTERS_ACROSS = 10
LIST_ROWS = 4

# What just happened, or is being asked. Each number names an icon (`View.icon`) and a sound.
MONEY_IN = 1
MONEY_OUT = 2
NOT_PAID = 3
REFUSED = 4
UNDONE = 5
VICTORY = 6
JOINED = 7
BANKRUPT = 8
DEBT = 9
NEW_GAME = 10
DONE = 11
LOW_BATTERY = 12
FAULT = 13
CARD = 14  # the icon asks for a card, and the sound says that one was read
QUESTION = 15
TWO_CARDS = 16
# These have a sound but no icon.
CLICK = 17
TIME_RUNS_OUT = 18
# This has an icon but no sound.
PRESS_MINUS = 19


class View:
    title: "Text" = ""  # the top line
    player = 0  # 1 to 8, or 0 for nobody
    icon = 0
    picture = 0  # the picture that a player is choosing, drawn above a MESSAGE, or 0 for none
    number: int | None = None  # a balance, or a number being typed
    amount: int | None = None  # a signed sum of money: one being typed, on offer or just paid
    text: "Text" = ""
    rows: "tuple[tuple[Text, Text], ...]" = ()  # label and detail of at most LIST_ROWS items
    cells: "Sequence[str]" = ()  # letters to choose from, LETTERS_ACROSS to a line
    numbered = False  # whether to show the keypad's digits above the columns of letters
    index = 0  # the highlighted row or cell, or -1 for none
    more = False  # whether the list has items besides those in `rows`
    balances: "tuple[tuple[int, int | None], ...]" = ()  # player and balance (None: bankrupt)
    progress: int | None = None  # a bar, 0 to 100
    hints: "Hints" = ()  # up to three pairs of a key's code and a word for what that key does
    low_battery = False  # adds a small battery symbol, in every layout
    lasts_ms = 0  # how long to show this view if it is a brief notice, or 0 for the usual time

    def __init__(self, layout: int, brief: "tuple[Text, ...]") -> None:
        self.layout = layout
        # A 7-segment display shows only `brief`: its words and numbers in turn, over and over.
        self.brief = brief

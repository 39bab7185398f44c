"""The types of the messages between the page's JavaScript and the Python that runs its unit.

The "unit" is a simulated board-game bank with keys, a display and a card reader. The page shows it
in one of two views: as a picture of the device, or as tiles to tap (the "table view").

The page sends `Input`, and gets back the parts of `State` that have changed.
MicroPython never imports this module, as it has no TypedDict.
"""

from typing import TypedDict


class Seat(TypedDict):
    card: str
    name: str


class Input(TypedDict, total=False):
    """One user action. server/message_schemas.py lists the fields that go with each `type`."""

    type: str
    key: str
    held_ms: int
    card: str
    on: bool
    name: str
    row: int
    players: list[Seat]


class PageWords(TypedDict):
    code: str
    page: dict[str, str]


class PlayerInWords(TypedDict):
    """A player's name and amounts of money, formatted as the unit would write them."""

    name: str
    balance: str
    worth: str
    debt: str
    bankrupt: str  # The translated word for "bankrupt". Empty if the player is not bankrupt.


class Card(TypedDict):
    picture: int  # Which picture stands for the player, from 1 to 8. It also decides the colour.
    picture_name: str
    player: int  # The number of the card's owner, in this game or an earlier one. 0 for nobody.
    name: str  # That player's name, if they have one.
    called: str  # That player's name, or else a label such as "P1".


class Player(TypedDict):
    number: int
    card: str | None  # Which of the page's cards, "A" to "H", this player uses.
    picture: int
    balance: int | None  # None after the player has left the game.
    debt: int
    said: PlayerInWords
    winner: bool
    worth: list[int | None]  # Cash plus property, after each line of `GameView.history`.


class Deed(TypedDict):
    number: int
    name: str
    kind: int
    colour: str  # The colour of the group of properties that the deed belongs to.
    owner: int
    buildings: int
    level: int
    hotel: bool
    mortgaged: bool
    figure: str  # The deed's price if nobody owns it, a dash if it is mortgaged, or else its rent.
    figure_is: str  # The label for `figure`: "rent" or "mortgaged", translated. Empty for a price.


class Line(TypedDict):
    text: str
    undone: bool


class GameView(TypedDict):
    edition: str  # The name of the game variant being played, such as "junior".
    title: str
    editions: list[tuple[str, str]]  # The name and the title of each edition on the unit.
    settled: bool  # The game is over, and nobody still has to enter the value of their property.
    pot: str  # The money in the shared pot, as text. An empty string if the pot holds nothing.
    cards: dict[str, Card]  # The keys are the cards' letters.
    players: list[Player]
    ranking: list[int]  # Player numbers in order of joining, or by rank once the game is over.
    deeds: list[Deed]
    history: list[Line]


class BoardView(TypedDict):
    keys: str
    pcb: str  # The ready-made circuit board whose key layout the page copies, or "".
    digits: int


class Display(TypedDict):
    frame: str  # The display's memory, in base64.
    digits: int


class Screen(TypedDict):
    text: str
    rows: list[str]  # The labels of the rows, if the unit's screen shows a list.


class Button(TypedDict):
    id: str  # A tap sends this back in an `Input` of type "act". Empty if the button is disabled.
    label: str
    detail: str
    look: str  # A style name, such as "yes" or "back", which decides the button's colour and icon.


class Panel(TypedDict):
    """The unit's current screen, as the table view draws it."""

    stage: str  # Which layout fills the middle of the view, such as "deeds", "pad" or "list".
    title: str
    text: str
    icon: str
    player: int  # The number of the player that the screen is about, or 0.
    question: str | None  # The prompt above the number pad, or None to show no prompt.
    figure: str  # The amount or number that the screen shows, as text.
    coins: int | None  # How many coins to draw for `figure`, in games for small children.
    current: int
    pays: bool  # Tapping another player pays that player the amount typed on the number pad.
    asks_card: bool  # The unit waits for a card. Tapping a player's picture presents their card.
    adds: bool  # The number pad has a plus key, for adding up amounts.
    deeds: list[int] | None  # The numbers of the deeds that can be tapped. None means all of them.
    marked: list[int]  # Deeds to highlight: the one that the screen is about, or those in a trade.
    rows: list[Button]  # `rows` go in the middle of the view, and `buttons` in the bar beside it.
    buttons: list[Button]
    notice: Button | None  # A brief message, which cannot be tapped.
    time: str  # The game's remaining playing time, in words. Empty if no time limit is running.
    time_is_up: bool
    is_menu: bool
    can_undo: bool
    can_resume: bool


class NameRules(TypedDict):
    letters: str
    longest: int


class Reader(TypedDict):
    near: list[str]  # The cards ("A" to "H") and deeds' RFID stickers ("deed:3") on the reader.
    lying: list[str]  # The same as `near`, but without a card or sticker that is only being tapped.


class State(TypedDict):
    words: PageWords
    board: BoardView
    power: bool
    asleep: bool
    display: Display
    screen: Screen
    reader: Reader
    game: GameView
    table: Panel | None
    names: NameRules
    languages: list[tuple[str, str]]  # Each language's code, and its name in that language.

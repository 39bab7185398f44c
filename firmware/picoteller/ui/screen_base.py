"""The base class of screens, the Context that they work in, and the Outcome that they return."""

from picoteller.input.key_codes import BACK, BANK
from picoteller.ledger.entry import Entry
from picoteller.ports import Files, Uptime
from picoteller.render.view import CARD, QUESTION, View
from picoteller.rules.draft_and_family import Family
from picoteller.rules.game_queries import Game, Refusal
from picoteller.text import ids
from picoteller.text.words import Text
from picoteller.typing_shim import Callable
from picoteller.ui.commit_actions import Teller
from picoteller.ui.current_player import CurrentPlayer
from picoteller.ui.token_positions import TokenPositions
from picoteller.ui.widgets.amount import Amount


class FamilyWithScreens(Family):
    """A Family (the rules that similar editions of the game share) with its own screen content."""

    def player_choices(self, context: "Context", player: int) -> "list[Choice]":
        """The rows that this family adds to the list that BANK opens for a player."""
        return []

    def receipt(self, entry: "Entry", game: "Game") -> "tuple[int, View] | None":
        """The sound and receipt for one of this family's own kinds of entry, or else None."""
        return None


ALL_SCREENS = 99  # a value for `Outcome.closes` that closes every screen


class Context:
    def __init__(
        self,
        teller: "Teller",
        uptime: "Uptime",
        shows_deeds: bool,
        has_digits: bool,
        hardware_test: "Callable[[], Screen]",
        files: "Files",
        asks_first: bool,
        built_language: str,
    ) -> None:
        self.teller = teller
        self.current = CurrentPlayer()
        self.uptime = uptime
        self.shows_deeds = shows_deeds  # the display has room for deeds' names
        self.has_digits = has_digits  # the keypad has digit keys
        self.tokens = TokenPositions()
        self.hardware_test = hardware_test
        self.files = files  # to list the languages
        self.asks_first = asks_first  # a new unit asks for its language and edition
        self.built_language = built_language  # used until one is chosen in the menu

    def family(self) -> "FamilyWithScreens":
        return self.teller.family  # type: ignore[return-value]


class Choice:
    """A row of a list, which carries its own action: choosing it calls `act(*arguments)`."""

    def __init__(
        self,
        label: "Text",
        detail: "Text | Callable[[], Text]",
        act: "Callable[..., Outcome | None]",
        *arguments: object,
        due: "Callable[[], int | None] | None" = None,
    ) -> None:
        self.label = label
        self._detail = detail  # a function, if it can change or is slow to work out
        self.act, self.arguments = act, arguments
        self.due = due  # returns what the row costs, to warn if paying would end the game

    def detail(self) -> "Text":
        return self._detail() if callable(self._detail) else self._detail


class Outcome:
    """What a screen did with a key or card. Returning None instead just clicks and redraws."""

    def __init__(
        self,
        sound: int = 0,
        notice: View | None = None,
        closes: int = 0,
        opens: "Screen | None" = None,
        entry: "Entry | None" = None,
        settles: bool = False,
        dropped: "Text" = "",
    ) -> None:
        self.sound = sound
        self.notice = notice  # covers the screen for a moment
        self.closes = closes  # how many screens to close before `opens` opens
        self.opens = opens
        self.entry = entry  # a ledger entry that was saved, and whose receipt is to be shown
        self.settles = settles  # the closing screen's input was used, so do not report it as lost
        self.dropped = dropped  # names input that the screen threw away, such as a keyed amount


CLOSED = Outcome(closes=1)
WENT_HOME = Outcome(closes=ALL_SCREENS)
ASKED_AGAIN = Outcome(QUESTION)
SEATED = Outcome(CARD)  # a card made its holder the current player, and did no more
PASSED_ON = Outcome()  # the screen closes, and the key or card goes to the one beneath
WANTS_MENU = Outcome()


def opened(screen: "Screen", in_place_of: int = 0) -> Outcome:
    return Outcome(screen.sound, None, in_place_of, screen)


def finished(entry: "Entry") -> Outcome:
    """The outcome of a saved action: closes all screens, and shows the entry's receipt."""
    return Outcome(0, None, ALL_SCREENS, None, entry, True)


def dropping(text: "Text", opens: "Screen | None" = None) -> Outcome:
    return Outcome(CARD, opens=opens, dropped=text)


class Screen:
    """One screen. To reject a key or card, a method raises Refusal before it changes anything."""

    sound = 0  # played as it opens
    stays_open = False  # if true, it never times out, and stays open while the unit sleeps
    holds_player = True  # what `keeps_player` returns, unless it is overridden
    # If true, keeping BANK down after the press that opened this screen also confirms it.
    opens_armed = False
    refusal = ids.NOT_NOW  # shown for a key or card that it has no use for
    amount: "Amount | None" = None  # the amount that is being keyed here, if any
    # If this screen is an auction or a trade: a number that encodes which, and between whom.
    # It is saved, so that after a power cut the unit can say whose deal was lost.
    open_deal = 0
    completes_the_one_beneath = False
    # An action may ask several questions in a row, such as a rent and then a dice roll. Cancelling
    # a later question shows this message, which lists the answers that are lost.
    earlier_answers: "Text" = ""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.teller = context.teller
        self.game = context.teller.game
        self.current = context.current

    def view(self) -> View:
        raise NotImplementedError

    def keeps_player(self) -> bool:
        """Whether the current player stays current for an idle minute after their card is removed.

        If no open screen keeps the player, they are forgotten within a few seconds.
        """
        return self.holds_player

    def unfinished(self) -> "Text":
        """The message about what would be lost if this screen closed now, or "" if nothing."""
        return self.earlier_answers

    def become_a_question(self, earlier_answers: "Text") -> None:
        self.completes_the_one_beneath = True
        self.earlier_answers = earlier_answers

    def labels(self) -> "list[Text]":
        return []

    def press(self, key: int, stride: int) -> Outcome | None:
        """`stride` is how many steps a held PLUS or MINUS moves at once."""
        if key == BACK:
            return CLOSED
        if key == BANK and self.can_confirm():
            return ASKED_AGAIN  # only holding it confirms
        raise Refusal(self.refusal)

    def hold(self, key: int) -> Outcome | None:
        """Called when the PLAYER or BACK key has been held for a second."""
        if key != BACK:
            raise Refusal(self.refusal)
        return WANTS_MENU

    def can_confirm(self) -> bool:
        return False

    def confirm(self) -> Outcome | None:
        """Called when BANK has been held for a second, if `can_confirm` was true all along."""
        raise NotImplementedError

    def tag(self, tag: int) -> Outcome | None:
        """Sees each RFID tag before `card` or `sticker` does. Returning an outcome skips those."""
        return None

    def card(self, player: int) -> Outcome | None:
        return PASSED_ON

    def sticker(self, deed: int) -> Outcome | None:
        raise Refusal(self.refusal)

    def tick(self, now_ms: int) -> Outcome | None:
        """Called on the top screen at least a few times a second. Returns None for no change."""
        return None

    def seat(self, player: int) -> Outcome:
        self.current.seat(player)
        return SEATED

    def carry_out(self, rule: "Callable[..., None]", *arguments: object) -> Outcome:
        return finished(self.teller.commit(rule, *arguments))

"""Handles input from the table view (the page's touch layout), and works out what it shows."""

from picoteller.text import ids
from picoteller.typing_shim import Callable
from picoteller_page.core.input_pacer import Move
from picoteller_page.core.key_and_card_moves import Moves
from picoteller_page.core.menu_navigation import NoSuchRow
from picoteller_page.core.table_view import button_actions
from picoteller_page.core.table_view.key_operator import Operator
from picoteller_page.core.table_view.rewording import Speech
from picoteller_page.core.table_view.screen_to_buttons import NO_ASIDE, Offer, Tap
from picoteller_sim.targets.input_durations import MENU_HOLD_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller_page.core.protocol import Input, Panel

TABLE_MESSAGES = ("act", "pad", "name", "players", "language")

# Buttons that do the same on every screen of the unit, as id: (Operator method, *arguments).
_STANDING: "dict[str, Tap]" = {
    "menu": (Operator.press, "BACK", MENU_HOLD_MS),
    "resume": (Operator.use_menu, ids.RESUME_GAME),
    "end": (Operator.use_menu, ids.END_GAME),
}


class TableView:
    def __init__(
        self,
        moves: Moves,
        card: "Callable[[str], tuple[bytes, int]]",
        tap_sticker: "Callable[[str], Move]",
    ) -> None:
        """`card(letter)` returns the UID and the picture number of one of the page's cards."""
        self._operator = Operator(moves)
        self._card = card
        self._tap_sticker = tap_sticker
        # A number pad or yes/no question that only the page shows, in place of the unit's screen.
        # The page closes it when the unit's screen or current player changes.
        self._aside = NO_ASIDE
        self._aside_over: object = None
        self._taps: dict[str, Tap] = {}
        self.panel: Panel | None = None  # None while the unit is switched off.

    def refresh(self, speech: Speech) -> None:
        unit = self._operator.unit
        self.panel, self._taps = None, {}
        if unit.is_on() and (unit.view() or unit.is_asleep()):
            if self._aside_over != self._situation():
                self._aside = NO_ASIDE
            offer = Offer(unit.firmware(), speech, self._aside)
            self.panel, self._taps = offer.panel, offer.taps
            if offer.panel["can_undo"]:
                self._taps["undo"] = (button_actions.ask_undo,)

    def play(self, message: "Input") -> None:
        """A tap on a button that is no longer offered does nothing."""
        if not self.panel:
            return
        operator, kind = self._operator, message["type"]
        operator.wake()
        try:
            if kind == "pad":
                operator.pad(message["key"])
            elif kind == "name":
                operator.write_name(message["name"])
            elif kind == "language":
                button_actions.choose_language(operator, message["name"])
            elif kind == "players":
                for seat in message["players"]:
                    uid, picture = self._card(seat["card"])
                    button_actions.seat_player(operator, uid, picture, seat["name"])
            else:
                self._act(message["name"])
        except NoSuchRow:
            pass  # The unit did not offer an expected choice. Its own message tells the user why.
        if "Menu" in [type(screen).__name__ for screen in operator.unit.firmware().screens.screens]:
            # A card left on the reader would join any new game that is started from the menu.
            operator.lift()

    def _act(self, button: str) -> None:
        operator, tap = self._operator, self._taps.get(button) or _STANDING.get(button)
        kind, _, which = button.partition(":")
        if isinstance(tap, str):
            self._aside, self._aside_over = tap, self._situation()
            return
        if tap:
            tap[0](operator, *tap[1:])
        elif kind == "card":
            button_actions.tap_player(operator, *self._card(which))
        elif kind != "deed":
            return
        elif not button_actions.pick_listed_deed(operator, int(which)):
            operator.play(self._tap_sticker(button))
        self._aside = NO_ASIDE

    def _situation(self) -> object:
        screen = self._operator.top()
        return screen, screen.current.player

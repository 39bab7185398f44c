"""Turns the unit's current screen into text and buttons for the table view (the touch layout).

Each row of a list becomes a button. So does each "hint", the caption with which a screen says what
one of the unit's keys does. The firmware therefore decides which buttons there are, and a new
screen needs code here only if it has controls that its hints do not mention.
"""

from picoteller.app.unit import Unit
from picoteller.input.key_codes import BACK, BANK, GO, KEY_NAMES, MINUS, PLAYER, PLUS
from picoteller.ledger.state_fields import DECLARING, OVER
from picoteller.render import view as signs
from picoteller.render.view import View
from picoteller.rules.game_queries import Refusal
from picoteller.rules.house_rules import SALARY
from picoteller.rules.kept_games import kept_games
from picoteller.text import ids
from picoteller.text.names import key_name, picture_name, player_name
from picoteller.text.player_names_and_pictures import name_of
from picoteller.text.words import Text, lines, money, signed, titled
from picoteller.typing_shim import Any, Callable, TypeAlias
from picoteller.ui.flows.deed import DeedActions
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.player_actions import PlayerList
from picoteller.ui.shared_views import warn_of_the_end
from picoteller.ui.widgets.amount import is_small_game
from picoteller.ui.widgets.deed_list import DeedList
from picoteller.ui.widgets.lists import ListScreen
from picoteller_page.core.menu_navigation import CONFIRM_MS
from picoteller_page.core.table_view import button_actions
from picoteller_page.core.table_view.key_operator import Operator, keyed
from picoteller_page.core.table_view.rewording import Speech

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller_page.core.protocol import Button, Panel

# A button's action. A tuple (function, *args) calls function(operator, *args). A string opens the
# "aside" of that name (see below), and the empty string disables the button.
Tap: TypeAlias = "tuple[Any, ...] | str"

# An "aside" is a number pad or a question that the page shows without telling the unit.
PAD = "pad"
ASK_NEW_GAME = "new game"
ASK_TO_HOLD = "hold"
NO_ASIDE = ""

DOCK_SLOTS = 9  # How many buttons fit in the button bar.
DOCK_SLOTS_UNDER_PAD = 6
MOST_COINS = 20

_WAIT_FOR_A_CARD = ("BuildingAuction", "CancelDebt", "DeedAuction", "EventPartner", "Waiting")
_ICONS = {
    signs.MONEY_IN: "money-in",
    signs.MONEY_OUT: "money-out",
    signs.NOT_PAID: "not-paid",
    signs.REFUSED: "refused",
    signs.UNDONE: "back",
    signs.VICTORY: "victory",
    signs.JOINED: "done",
    signs.BANKRUPT: "bankrupt",
    signs.DEBT: "warning",
    signs.NEW_GAME: "go",
    signs.DONE: "done",
    signs.LOW_BATTERY: "warning",
    signs.FAULT: "warning",
    signs.CARD: "player",
    signs.QUESTION: "question",
    signs.TWO_CARDS: "refused",
    signs.PRESS_MINUS: "refused",
}


class Offer:
    """One screen in the table view: `panel` is drawn, and `taps` maps button ids to actions."""

    def __init__(self, firmware: Unit, speech: Speech, aside: str) -> None:
        self._speech, self._say, self._aside = speech, speech.say, aside
        self._screens = firmware.screens.screens
        self._screen = screen = firmware.screens.top
        self._game = screen.game
        self._view = view = screen.view()
        self.taps: dict[str, Tap] = {}
        is_on = screen.game.joined() and not screen.game.get(OVER)
        minutes = screen.teller.timer.minutes_left if is_on else None
        left = (ids.MINUTES_LEFT, str(minutes)) if minutes else ids.TIME_IS_UP
        self.panel: Panel = {
            "stage": "message",
            "title": self._say(view.title),
            "text": self._say(view.text),
            "icon": _ICONS.get(view.icon, ""),
            "player": view.player,
            "question": None,
            "figure": self._figure(view),
            "coins": None,
            "current": screen.current.player,
            "pays": False,
            "asks_card": False,
            "adds": False,
            "deeds": None,
            "marked": [],
            "rows": [],
            "buttons": [],
            "notice": self._notice(firmware.feedback.notice),
            "time": "" if minutes is None else self._say(left),
            "time_is_up": minutes == 0,
            "is_menu": type(screen).__name__ == "Menu" and not aside,
            "can_undo": self._can_undo(),
            "can_resume": bool(kept_games(screen.game.fields)),
        }
        self._fill()

    def _fill(self) -> None:
        # Most screens are matched by class name, so that their modules need not be imported here.
        screen, kind = self._screen, type(self._screen).__name__
        special: dict[str, Callable[[], None]] = {
            "GameOver": self._game_over,
            "HardwareTest": self._hardware_test,
            "History": self._history,
            "NewCard": self._new_card,
            "NewPlayer": self._pictures,
            "PickPicture": self._pictures,
            "SpellName": self._name,
            "Stickers": self._among_deeds,
            "Trade": self._trade,
            "WhoseTurn": self._whose_turn,
        }
        if self._aside == ASK_NEW_GAME:
            edition = self._game.edition
            question = (ids.ASK_EDITION, titled(edition.name, edition.title))
            self.panel["title"] = ""
            self._ask(self._say(question), (button_actions.start_new_game,))
        elif self._aside == ASK_TO_HOLD:
            self._ask(self._speech.page["ask_no_bid"], (Operator.press, "BANK", CONFIRM_MS))
        elif isinstance(screen, Balance) and not screen.offered_to:
            self._balance()
        elif isinstance(screen, ListScreen):
            self._list(screen)
        elif kind in special:
            special[kind]()
        else:
            if screen.amount and not isinstance(screen, Balance):
                self._pad()
            self.panel["asks_card"] = self._view.icon == signs.CARD or kind in _WAIT_FOR_A_CARD
            self._hints()

    # Parts that several screens share

    def _add(self, place: str, label: str, tap: Tap, look: str = "", detail: str = "") -> None:
        buttons = self.panel["rows"] if place == "rows" else self.panel["buttons"]
        about = self.panel["text"] if look == "yes" and not self._screen.amount else ""
        button: Button = {
            # The id includes the label, so a late tap on a button that has changed is ignored.
            "id": f"{place} {len(buttons)} {label} {about}"[:150] if tap else "",
            "label": label,
            "detail": detail,
            "look": look,
        }
        buttons.append(button)
        if tap:
            self.taps[button["id"]] = tap

    def _button(self, label: str, tap: Tap, look: str = "", detail: str = "") -> None:
        self._add("buttons", label, tap, look, detail)

    def _back(self, hint: Text = ids.HINT_BACK) -> None:
        self._button(self._speech.label(hint), (button_actions.leave,), "back")

    def _ask(self, question: str, tap: Tap) -> None:
        self.panel.update({"text": question, "icon": "question", "figure": "", "player": 0})
        self._button(self._speech.label(ids.HINT_YES), tap, "yes")
        # "No" does nothing on the unit. Like "Yes", it closes the question.
        self._button(self._speech.label(ids.HINT_NO), (lambda operator: None,), "back")

    def _figure(self, view: View) -> str:
        if view.amount is not None:
            return self._say(signed(view.amount))
        say = self._speech.figure if self._screen.amount and not view.player else self._say
        return "" if view.number is None else say(money(view.number))

    def _notice(self, view: View | None) -> "Button | None":
        """Returns the receipt or warning that the unit shows for a moment.

        If the returned label is empty, the page shows the history's last line in its place.
        """
        if not view:
            return None
        said = [self._say(view.title), self._say(view.text)]
        if view.layout == signs.BALANCE and not view.icon:
            said.insert(0, self._say((ids.PLAYER_HAS, player_name(view.player), view.brief[1])))
        elif view.player and view.text and view.icon not in (signs.JOINED, signs.DONE):
            moved = self._say(signed(view.amount)) if view.amount else ""
            said.insert(0, f"{self._say(player_name(view.player))} {moved}".strip())
        said += [f"{self._say(label)} {self._say(detail)}".strip() for label, detail in view.rows]
        label = "\n".join([line for line in said if line])
        return {"id": "", "label": label, "detail": "", "look": _ICONS.get(view.icon, "")}

    def _can_undo(self) -> bool:
        # Undo works by pressing BACK, which would cancel an auction or a trade that is open.
        deals = [each for each in self._screens if each.stays_open]
        return all(type(each).__name__ == "GameOver" for each in deals)

    def _hints(self) -> None:
        screen, label = self._screen, self._speech.label
        way_out = ids.HINT_BACK if len(self._screens) > 1 else 0
        for key, hint in self._view.hints:
            if key == BACK:
                is_for_amount = screen.amount and screen.amount.in_use()
                if isinstance(screen, Balance):
                    self._button(label(hint), (Operator.press, "BACK"), "back")
                elif not is_for_amount and hint != ids.HINT_UNDO:
                    way_out = hint  # type: ignore[assignment]
            elif key == GO:
                self._button(self._speech.page["guide_new_game"], ASK_NEW_GAME, "yes")
            elif key == BANK and screen.can_confirm():
                # The button holds BANK down to confirm. In an auction (the screen has an amount),
                # that ends the bidding with nothing sold, so the user is asked first.
                if screen.amount:
                    self._button(label(hint), ASK_TO_HOLD)
                else:
                    self._button(label(hint), (Operator.press, "BANK", CONFIRM_MS), "yes")
            elif key == BANK or self.panel["stage"] != "pad":
                look = "yes" if key in (BANK, PLAYER) else ""
                self._button(label(hint), (Operator.press, KEY_NAMES[key]), look)
        if way_out:
            self._back(way_out)

    def _pad(self) -> None:
        amount = self._screen.amount
        self.panel.update({"stage": "pad", "question": self.panel["text"], "text": ""})
        if amount and (amount.in_use() or self._view.number is None):
            self.panel["figure"] = self._speech.figure(money(abs(keyed(amount))))

    def _choices(self, screen: ListScreen, first: int) -> "list[tuple[int, str, str]]":
        """Returns (index, label, detail) for each row of the list, starting at row `first`."""
        rows, index = [], screen.index
        for at in range(first, screen.length()):
            screen.index = at  # A row's text can depend on whether the row is highlighted.
            choice, (label, detail) = screen.choice(at), screen.row(at)
            if type(screen).__name__ == "KeptGames":
                detail = lines(detail, screen.view().text)
            due = choice.due and choice.due()
            if due:
                blank = View(signs.LIST, ())
                warning = warn_of_the_end(blank, screen.teller, screen.current.player, due)
                detail = lines(detail, warning.text)
            said = (self._say(label) + "\n" + self._say(detail)).strip().split("\n", 1)
            rows.append((at, said[0], "".join(said[1:])))
        screen.index = index
        return rows

    # Screens

    def _balance(self) -> None:
        screen, game, panel, page = self._screen, self._game, self.panel, self._speech.page
        amount = screen.amount
        assert amount
        panel.update({"stage": "deeds", "title": "", "figure": "", "icon": ""})
        if not game.joined():
            panel.update({"stage": "setup", "text": ""})
            return
        if self._view.icon == signs.BANKRUPT:
            panel["icon"] = "bankrupt"
        has_deeds = screen.context.shows_deeds and game.edition.deeds
        on_pad = not has_deeds or amount.in_use() or self._aside == PAD
        if on_pad:
            value = abs(amount.value)
            panel.update({"stage": "pad", "figure": self._say(money(value))})
            panel["pays"] = amount.value < 0
            if is_small_game(game.edition) and game.edition.step == 1:
                panel["coins"] = value if value <= MOST_COINS else 0
        if not screen.current.player:
            if panel["time_is_up"]:
                self._button(self._say(ids.END_GAME), (Operator.use_menu, ids.END_GAME), "yes")
            return
        if not (on_pad and has_deeds):
            salary = self._say(signed(game.rule(SALARY)))
            self._button(self._say(key_name(GO)), (Operator.press, "GO"), "go", salary)
        if on_pad:
            self._payments(amount.value != 0)
        else:
            self._button(page["amount"], PAD, "amount")
        if on_pad and has_deeds:
            self._button(self._speech.label(ids.HINT_BACK), (Operator.clear_amount,), "back")
        else:
            self._players_list(DOCK_SLOTS_UNDER_PAD if on_pad else DOCK_SLOTS)

    def _payments(self, is_keyed: bool) -> None:
        page = self._speech.page
        for word, settle, sign, look in (
            ("pay_bank", button_actions.settle_with_bank, -1, "money-out"),
            ("collect_bank", button_actions.settle_with_bank, 1, "money-in"),
            ("pay_all", button_actions.settle_with_everyone, -1, "all-out"),
            ("collect_all", button_actions.settle_with_everyone, 1, "all-in"),
        ):
            self._button(page[word], (settle, sign) if is_keyed else "", look)

    def _players_list(self, slots: int) -> None:
        """Adds a button for each row of the current player's menu, except for the deeds' rows."""
        try:
            listed = PlayerList(self._screen.context)
        except Refusal:
            return
        rows = self._choices(listed, len(listed.deeds))
        room = slots - len(self.panel["buttons"])
        for at, label, detail in rows if len(rows) <= room else rows[: room - 1]:
            self._button(
                label,
                (button_actions.choose_from_player_list, listed.choice(at).label, at),
                "",
                detail,
            )
        if len(rows) > room:
            self._button(self._speech.page["other_payments"], (button_actions.open_player_list,))

    def _list(self, screen: ListScreen) -> None:
        panel, first = self.panel, 0
        place = "buttons" if isinstance(screen, DeedActions) else "rows"
        panel.update({"stage": "deeds" if place == "buttons" else "list", "icon": ""})
        panel["text"] = "" if type(screen).__name__ == "KeptGames" else self._say(screen.text)
        if isinstance(screen, DeedActions):
            panel["marked"] = [screen.deed]
        elif screen.title in (ids.STANDINGS, ids.WINNERS):
            panel["stage"] = "column"
        elif isinstance(screen, DeedList):
            first = len(screen.deeds)
            if not screen.choices:
                panel.update({"stage": "deeds", "deeds": screen.deeds[:]})
                panel["marked"] = [d for d in screen.deeds if screen.deed_detail(d) == ids.IN_TRADE]
        for at, label, detail in self._choices(screen, first):
            choice = screen.choice(at)
            is_usual = place == "buttons" and at == screen.index and choice.label != ids.IT_IS_YOURS
            tap = (Operator.choose, choice.label, at)
            self._add(place, label, tap, "yes" if is_usual else "", detail)
        if panel["is_menu"]:
            self._button(self._speech.page["guide_new_game"], ASK_NEW_GAME)
        self._back()

    def _among_deeds(self) -> None:
        self.panel["stage"] = "deeds"
        self._hints()

    def _whose_turn(self) -> None:
        """Highlights the tapped deed on the page, instead of describing the deed in text."""
        self.panel.update({"text": "", "marked": [self._screen.deed]})  # type: ignore[attr-defined]
        self._among_deeds()

    def _history(self) -> None:
        self.panel.update({"stage": "history", "title": self._say(ids.HISTORY), "text": ""})
        self._back()

    def _name(self) -> None:
        player = self._screen.player  # type: ignore[attr-defined]
        self.panel.update({"stage": "name", "text": name_of(self._game.fields, player)})
        self._button(self._speech.label(ids.HINT_BACK), (Operator.go_home,), "back")

    def _pictures(self) -> None:
        self.panel["stage"] = "pictures"
        is_joining = bool(self._view.icon)
        if not is_joining:
            self.panel["text"] = ""
        for picture in self._screen.pictures:  # type: ignore[attr-defined]
            label = self._say(picture_name(picture))
            self._add("rows", label, (button_actions.pick_picture, picture), f"picture-{picture}")
        self._hints() if is_joining else self._back()

    def _new_card(self) -> None:
        self.panel["stage"] = "cards"
        self._hints()

    def _trade(self) -> None:
        view, panel, amount = self._view, self.panel, self._screen.amount
        panel["asks_card"] = self._aside != PAD and view.icon != signs.QUESTION
        if not amount:
            return self._hints()
        if self._aside == PAD:
            self._pad()
            cash = [self._say(part) for part in view.rows[0]] if amount.in_use() else []
            panel["question"] = " ".join(cash)
            for name, sign in zip(view.title[1:], (1, -1)):  # type: ignore[index]
                tap = (Operator.give_sign, sign) if amount.value else ""
                self._button(self._speech.label((ids.TO_PLAYER, name)), tap, "yes")
            return self._button(self._speech.label(ids.HINT_BACK), (Operator.clear_amount,), "back")
        panel["stage"] = "column"
        for label, detail in view.rows:
            self._add("rows", self._say(label), "", "", self._say(detail))
        self._button(self._speech.label(ids.HINT_DEEDS), (Operator.press, "BANK"))
        self._button(self._speech.label(ids.HINT_CASH), PAD, "amount")
        self._back(ids.HINT_STOP)

    def _game_over(self) -> None:
        view, amount = self._view, self._screen.amount
        if (amount and amount.in_use()) or (PLUS, ids.HINT_ADD) in view.hints:
            self._pad()
            self.panel["adds"] = True
            if view.icon:  # Nothing is typed yet. The unit shows the player's cash, but we show 0.
                self.panel["figure"] = "0"
        else:
            self.panel["asks_card"] = bool(self._game.get(DECLARING))
        for player, total in view.balances:
            self._add("rows", self._say(player_name(player)), "", "", self._say(money(total or 0)))
        self._hints()

    def _hardware_test(self) -> None:
        if self._view.hints:
            return self._hints()
        if self._screen.context.has_digits:
            self._pad()
        for key in (MINUS, GO, PLUS, BACK, BANK, PLAYER):
            self._button(self._say(key_name(key)), (Operator.press, KEY_NAMES[key]))

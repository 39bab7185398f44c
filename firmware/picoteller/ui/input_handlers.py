"""Receives key presses, key holds and cards, and picks the view to show.

The chip's call stack is small, so this module never calls a screen's handler itself. It queues a
call in `postponed` and returns. The main loop makes that call later, and may get back a `Delivery`:
a screen's handler with its arguments. The loop runs the handler, and then calls `handled`.
"""

from picoteller.input.gestures import HOLD_MS, NEW_GAME_MS
from picoteller.input.key_codes import BACK, BANK, GO
from picoteller.ledger.state_fields import PAYER, tag_number
from picoteller.render.view import NEW_GAME, TWO_CARDS, View
from picoteller.rules.cards_joining_and_undo import deed_of_sticker, start_game
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.names import key_name
from picoteller.text.words import Text
from picoteller.typing_shim import Callable
from picoteller.ui.dispatcher import Dispatcher
from picoteller.ui.flows.tags_and_joining import present
from picoteller.ui.pending_notice_and_sound import Feedback
from picoteller.ui.screen_base import ALL_SCREENS, Context, Outcome, Screen
from picoteller.ui.shared_views import message
from picoteller.ui.stack import Delivery, Event


def _refuse_two_cards(*_: object) -> Outcome:
    raise Refusal(ids.ONE_CARD_ONLY)


class Controls:
    def __init__(self, context: Context, feedback: Feedback) -> None:
        self._context = context
        self._feedback = feedback
        self.dispatcher = Dispatcher(context, feedback)
        self._stack = self.dispatcher.stack
        self.last_input_ms = 0
        self.refused = False  # whether the last key or card was refused
        self.postponed: list[tuple[Callable[..., Delivery | None], object]] = []  # (call, argument)
        self._bank_pressed_on: Screen | None = None
        # A warning's text and icon, to be shown again once the card that hid it has been handled.
        self._unread: tuple[Text, int] | None = None
        self._crowded = False  # whether two bank cards are on the reader
        self._armed: Screen | None = None  # the screen that the held BANK key will confirm
        self._confirm_percent = 0
        self._countdown_percent: int | None = None

    def view(self) -> View:
        percent = self._countdown_percent
        if percent is not None:
            text = (ids.NEW_GAME_IN, "2" if percent < 50 else "1")
            view = message(NEW_GAME, text, ((GO, ids.HINT_KEEP_HOLDING),))
            view.progress = percent
            return view
        if self._feedback.notice:
            return self._feedback.notice
        if self._crowded:
            return message(TWO_CARDS, ids.TWO_CARDS)
        view = self._stack.top.view()
        if self._stack.top.can_confirm():
            view.progress = self._confirm_percent
            if self._confirm_percent >= 25:
                view.brief = ("-" * (self._confirm_percent // 25),)
        return view

    def handled(self, accepted: bool) -> None:
        self.refused = not accepted
        before, top = self._bank_pressed_on, self._stack.top
        if before and accepted and top.can_confirm():
            self._armed = top if top is before or top.opens_armed else None
        if self._unread:
            self._feedback.tell_loss(*self._unread)
        self._bank_pressed_on = self._unread = None

    def key_down(self, at_ms: int) -> None:
        self.refused = False
        self.key_active()
        self._context.current.key_pressed(at_ms)

    def key_active(self) -> None:
        self.last_input_ms = self._context.uptime.now_ms

    def press(self, key: int, stride: int = 1) -> None:
        self.postponed.append((self._press, (key, stride)))

    def _press(self, move: "tuple[int, int]") -> "Delivery":
        key = move[0]
        if key == BANK:
            self._bank_pressed_on = self._stack.top
        return self._begin(key, lambda screen: screen.press), move

    def hold(self, key: int) -> None:
        """Called when the PLAYER or BACK key has been down for HOLD_MS."""
        self.postponed.append((self._hold, key))

    def _hold(self, key: int) -> "Delivery":
        return self._begin(key, lambda screen: screen.hold), (key,)

    def key_stuck(self, key: int) -> None:
        """Warns of a stuck key, and closes the screens: the key may have typed a wrong amount."""
        self._feedback.warn((ids.KEY_STUCK, key_name(key)))
        self.dispatcher.abandon_screens()

    def input_missed(self, refuses_key: bool) -> None:
        """Warns that a key press or a card tap may have been missed.

        `refuses_key` means that GO, BANK or PLAYER was pressed soon after the miss, and is ignored.
        """
        self._feedback.warn(ids.INPUT_MISSED)
        if refuses_key:
            self.refused = True
            self.dispatcher.abandon_screens()  # An amount that was being entered may be wrong.

    def holding_bank(self, held_ms: int | None) -> None:
        self.postponed.append((self._holding_bank, held_ms))

    def _holding_bank(self, held_ms: int | None) -> "Delivery | None":
        armed = self._armed
        if not armed:
            return None
        percent = 0
        if held_ms is None:
            self._armed = None
        elif held_ms >= HOLD_MS:
            if armed is self._stack.top and armed.can_confirm():
                return self._begin(BANK, lambda screen: screen.confirm), ()
            self._armed = None
        else:
            percent = held_ms * 10 // HOLD_MS * 10
        if percent != self._confirm_percent:
            self._confirm_percent = percent
            self._feedback.redraw()
        return None

    def holding_go(self, held_ms: int | None) -> None:
        self.postponed.append((self._holding_go, held_ms))

    def _holding_go(self, held_ms: int | None) -> "Delivery | None":
        held_ms = held_ms or 0
        percent = None
        if HOLD_MS <= held_ms < NEW_GAME_MS:
            percent = (held_ms - HOLD_MS) * 20 // (NEW_GAME_MS - HOLD_MS) * 5
        if percent != self._countdown_percent:
            self._countdown_percent = percent
            self._feedback.redraw()
        if held_ms < NEW_GAME_MS:
            return None
        return self._begin(BACK, lambda _: self._start_new_game), ()

    def card_arrived(self, uid: bytes) -> None:
        self.postponed.append((self._card_arrived, uid))

    def _card_arrived(self, uid: bytes) -> "Delivery":
        self.key_active()
        # A card left lying on the reader is reported again after a start, a wake or a new game.
        # That must not hide a warning that nobody has had time to read.
        if unread := self._feedback.unread_loss():
            self._unread = unread, self._feedback.loss_icon
        return self._begin(BACK, lambda _: present), (self._stack, uid)

    def card_left(self, uid: bytes, left_ms: int) -> None:
        self._context.current.card_left(tag_number(uid), left_ms)

    def is_sticker(self, uid: bytes) -> bool:
        return deed_of_sticker(self._context.teller.game, tag_number(uid)) > 0

    def awaits_card(self) -> bool:
        return PAYER in self._context.teller.game.fields

    def crowded(self, crowded: bool) -> None:
        self._crowded = crowded
        self._feedback.redraw()
        if crowded:
            self.key_active()
            self.refused = True
            self._armed = None
            self._feedback.show(TWO_CARDS, None)

    def sleep(self) -> None:
        self._feedback.show(0, None)
        self.dispatcher.walk_away()  # If this drops a typed amount, the unit says so on waking.
        self._context.current.present(0)
        self._crowded = False

    def _begin(self, key: int, event: "Event") -> "Event":
        self._armed = None
        self._confirm_percent = 0
        # Two cards on the reader block every key but BACK. Card taps and the start of a new game
        # must not be blocked either, so their callers pass BACK as `key`.
        return (lambda _: _refuse_two_cards) if self._crowded and key != BACK else event

    def _start_new_game(self) -> Outcome:
        teller = self._context.teller
        entry = teller.commit(start_game, teller.game.edition.newest)
        return Outcome(closes=ALL_SCREENS, entry=entry)

"""The hardware test's checks that need a person. Each times out, in case no key works."""

from picoteller.input.key_codes import BACK, BANK, GO, PLUS
from picoteller.ledger.state_fields import DISPLAY
from picoteller.render.view import CARD, PATTERN, QUESTION, VICTORY, View
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.selftest.check_results import FAILED, PASSED, UNCHECKED, Finding, wire
from picoteller.selftest.key_check import KeyCheck
from picoteller.selftest.unit_under_test import UnitUnderTest
from picoteller.text import ids
from picoteller.text.names import key_name
from picoteller.ui.shared_views import message
from picoteller.ui.widgets.confirm import YES_OR_NO

ANSWER_WAIT_MS = 20_000
# Keys must be up this long after the key check, or releasing BACK could answer the next question.
KEYS_UP_MS = 100
PATTERN_MS = 4000
TUNE_EVERY_MS = 3000
# A key press charges a capacitor, which keeps the unit switched on for at most this long.
# After that, the unit stays on only if the firmware keeps the capacitor charged.
LONGEST_RUN_DOWN_S = 30
AS_SSD1306 = 1
AS_SH1106 = 2
KEYPAD_LEGENDS = "A#*BCD"  # a keypad's labels for GO, PLUS, MINUS, BANK, PLAYER and BACK


class Question:
    part = 0

    def __init__(self, unit: "UnitUnderTest") -> None:
        self.unit = unit
        self.finding: Finding | None = None  # None until the question is over
        self._asked_ms = unit.context.uptime.now_ms

    def view(self) -> View:
        raise NotImplementedError

    def tick(self, now_ms: int) -> bool:
        """Returns whether the view has changed."""
        if now_ms - self._asked_ms >= ANSWER_WAIT_MS:
            self.finding = self._unanswered()
        return False

    def press(self, key: int) -> None:
        """A key has been pressed, which may be the answer."""

    def card(self, uid_bytes: int) -> None:
        """A card with a UID of this length has been read."""

    def _unanswered(self) -> Finding:
        return Finding(self.part, UNCHECKED, ids.NO_ANSWER)


class PressKeys(Question):
    """Asks for each key. Uses raw key scans, not `press`, to work out which wires are wrong."""

    def __init__(self, unit: "UnitUnderTest") -> None:
        super().__init__(unit)
        self._down = unit.hardware.keys.scan()
        self._moved_ms = self._asked_ms
        self.check = KeyCheck(unit.hardware.board, self._asked_ms, self._down)

    def view(self) -> View:
        key = self.check.wanted
        if key is None:
            view = message(QUESTION, "")
        elif key >= GO and self.check.keypad and not self.unit.hardware.board.pcb:
            legend = KEYPAD_LEGENDS[key - GO]
            view = message(QUESTION, (ids.PRESS_KEYPAD_KEY, key_name(key), legend))
        else:
            view = message(QUESTION, (ids.PRESS_KEY, key_name(key)))
        view.progress = self.check.percent
        return view

    def tick(self, now_ms: int) -> bool:
        check, down = self.check, self.unit.hardware.keys.scan()
        wanted = check.wanted
        check.step(now_ms, down, down & ~self._down)
        if down != self._down:
            self._down, self._moved_ms = down, now_ms
        if wanted != check.wanted:
            self._asked_ms = now_ms
        let_go = not down & ~check.stuck and now_ms - self._moved_ms >= KEYS_UP_MS
        if check.wanted is None and (let_go or now_ms - self._asked_ms >= ANSWER_WAIT_MS):
            self.finding = check.finding()
        return wanted != check.wanted


class LayCard(Question):
    part = ids.PART_CARD

    def __init__(self, unit: "UnitUnderTest") -> None:
        super().__init__(unit)
        unit.presence.forget()  # so that a card already lying on the reader is seen as new

    def view(self) -> View:
        return message(CARD, ids.LAY_A_CARD, ((BACK, ids.HINT_SKIP),))

    def card(self, uid_bytes: int) -> None:
        self.finding = Finding(self.part, PASSED, (ids.CARD_READ, str(uid_bytes)))

    def press(self, key: int) -> None:
        if key == BACK:
            self.finding = Finding(self.part, UNCHECKED, ids.SKIPPED)

    def _unanswered(self) -> Finding:
        return Finding(self.part, FAILED, ids.NO_CARD_READ)


class SeeBorder(Question):
    """Asks if the OLED shows a whole border. Choosing the wrong controller chip cuts off a side."""

    part = ids.PART_PICTURE

    def _is_sh1106(self) -> bool:
        wiring = self.unit.hardware.board.display
        chosen = self.unit.context.teller.game.get(DISPLAY)
        if chosen:
            return chosen == AS_SH1106
        return wiring.kind == "sh1106" and wiring.column_offset != 0

    def _controller(self) -> str:
        return "SH1106" if self._is_sh1106() else "SSD1306"

    def view(self) -> View:
        view = View(PATTERN, ())
        view.title, view.text = self._controller(), ids.ASK_FRAME
        view.hints = ((BANK, ids.HINT_YES), (PLUS, ids.HINT_OTHER), (BACK, ids.HINT_NO))
        return view

    def press(self, key: int) -> None:
        if key == PLUS:
            self._asked_ms = self.unit.context.uptime.now_ms
            other = AS_SSD1306 if self._is_sh1106() else AS_SH1106
            self.unit.context.teller.commit(change_setting, DISPLAY, other)
        elif key == BANK:
            self.finding = Finding(self.part, PASSED, self._controller())
        elif key == BACK:
            self.finding = Finding(self.part, FAILED, ids.NEEDS_OTHER_OLED)


class SeeSegments(Question):
    """Asks whether the digits look right. It alternates between all segments lit and 123456."""

    part = ids.PART_PICTURE
    _counting = False

    def view(self) -> View:
        count = "123456"[: self.unit.hardware.display.digits]
        view = message(QUESTION, (ids.ASK_SEGMENTS, count), YES_OR_NO)
        if not self._counting:
            view.layout, view.brief = PATTERN, ()
        return view

    def tick(self, now_ms: int) -> bool:
        super().tick(now_ms)
        before = self._counting
        self._counting = (now_ms - self._asked_ms) % PATTERN_MS >= PATTERN_MS // 2
        return self._counting != before

    def press(self, key: int) -> None:
        if key == BANK:
            self.finding = Finding(self.part, PASSED, ids.ALL_SEGMENTS)
        elif key == BACK:
            self.finding = Finding(self.part, FAILED, ids.SEE_DIGIT_ORDER)


class HearTune(Question):
    part = ids.PART_BUZZER
    _tune_ms = 0

    def view(self) -> View:
        return message(QUESTION, ids.ASK_TUNE, YES_OR_NO)

    def tick(self, now_ms: int) -> bool:
        if now_ms >= self._tune_ms:
            self._tune_ms = now_ms + TUNE_EVERY_MS
            self.unit.speaker.play(VICTORY, now_ms)  # even with the sound switched off
        return super().tick(now_ms)

    def press(self, key: int) -> None:
        if key == BANK:
            self.finding = Finding(self.part, PASSED, ids.HEARD)
        elif key == BACK:
            plus = wire("+", self.unit.hardware.board.buzzer or 0)
            self.finding = Finding(self.part, FAILED, ids.NOT_HEARD, plus, ("-", ids.ANY_GROUND))


class StaysOn(Question):
    """Checks the power latch, the circuit by which the firmware keeps the unit switched on.

    The check passes if the unit stays on with no key pressed. A faulty latch switches the unit off
    before it can show a result, so the prompt says in advance which parts to check if that happens.
    """

    part = ids.PART_LATCH
    _waited_s = 0

    def view(self) -> View:
        view = message(QUESTION, ids.ASK_HANDS_OFF, ((BACK, ids.HINT_SKIP),))
        view.progress = 100 * self._waited_s // LONGEST_RUN_DOWN_S
        return view

    def tick(self, now_ms: int) -> bool:
        before, self._waited_s = self._waited_s, (now_ms - self._asked_ms) // 1000
        if self._waited_s >= LONGEST_RUN_DOWN_S:
            self.finding = Finding(self.part, PASSED, ids.STAYS_ON)
        return self._waited_s != before

    def press(self, key: int) -> None:
        self.finding = Finding(self.part, UNCHECKED, ids.SKIPPED)

"""A screen that asks the player to enter one number, which by default must be above zero."""

from picoteller.input.key_codes import BACK, BANK, PLUS
from picoteller.render.view import QUESTION, View
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.words import Text, lines, money
from picoteller.typing_shim import Callable
from picoteller.ui.screen_base import PASSED_ON, Context, Outcome, Screen
from picoteller.ui.shared_views import figure_dropped, number_view, warn_of_the_end
from picoteller.ui.widgets.amount import Amount


class NumberEntry(Screen):
    sound = QUESTION
    lowest = 1

    def __init__(
        self,
        context: Context,
        title: "Text",
        text: "Text",
        amount: Amount,
        done: "Callable[[int], Outcome]",
        payer: int = 0,
        factor: int = 1,
    ) -> None:
        """With a `payer`, the screen warns if a payment of number * `factor` would end the game."""
        super().__init__(context)
        self._title, self._text = title, text
        self.amount = self._amount = amount
        self._done = done
        self._payer, self._factor = payer, factor
        self._player = context.current.player
        # The preset value, or the last one saved. Closing with this value loses no input.
        self.safe_to_drop = amount.value

    def mark_saved(self) -> None:
        self.safe_to_drop, self.earlier_answers = self._amount.value, ""

    def unfinished(self) -> "Text":
        value = self._amount.value
        if value in (0, self.safe_to_drop):
            return self.earlier_answers
        return lines(self.earlier_answers, figure_dropped(self._player, money(value)))

    def view(self) -> View:
        amount = self._amount
        back = ids.HINT_CLEAR if amount.in_use() else ids.HINT_BACK
        hints = ((PLUS, ids.HINT_SET), (BANK, ids.HINT_OK), (BACK, back))
        view = number_view(self._title, amount.value, self._text, ids.WORD_SET, hints)
        if amount.explain(view, ids.HINT_OK).text is self._text:
            view.text = lines(view.text, amount.tip(self.context.has_digits))
        payer, due = self._payer, amount.value * self._factor
        return warn_of_the_end(view, self.teller, payer, due) if payer else view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key != BANK:
            return None if self._amount.press(key, stride) else super().press(key, stride)
        if self._amount.value < self.lowest:
            raise Refusal(ids.KEY_A_NUMBER)
        return self._done(self._amount.value)

    def card(self, player: int) -> Outcome:
        return self.seat(player) if player == self.current.player else PASSED_ON

    def sticker(self, deed: int) -> Outcome:
        return PASSED_ON

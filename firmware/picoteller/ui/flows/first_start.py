"""The questions that a newly installed unit asks before its first game: language, then edition.

Each answer is saved at once, so a power cut loses neither. Undo does not reverse them.
"""

from picoteller.input.key_codes import BACK, BANK, PLUS
from picoteller.ledger.state_fields import EDITION, LANGUAGE
from picoteller.render.view import DONE, View
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.rules.game_queries import Refusal
from picoteller.text import ids
from picoteller.text.words import ENGLISH, Text
from picoteller.typing_shim import Sequence
from picoteller.ui.flows.language import language_field, languages
from picoteller.ui.screen_base import ALL_SCREENS, Choice, Context, Outcome, Screen
from picoteller.ui.widgets.lists import ListScreen

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


class FirstQuestion(ListScreen):
    """One question, as a list. It takes the home screen's place, and the menu still opens."""

    stays_open = True
    holds_player = False
    refusal = ids.CHOOSE_FIRST

    def __init__(
        self, context: Context, field: int, options: "Sequence[tuple[Text, int]]", usual: int
    ) -> None:
        title = ids.WHICH_LANGUAGE if field == LANGUAGE else ids.WHICH_GAME
        choices = [Choice(name, "", self._save, field, value) for name, value in options]
        super().__init__(context, title, choices)
        values = [value for _, value in options]
        self._field = field
        self._untouched = True
        self.index = values.index(usual) if usual in values else 0

    def _save(self, field: int, value: int) -> Outcome:
        self.teller.commit(change_setting, field, value)
        return Outcome(DONE if value else 0, closes=ALL_SCREENS)

    def view(self) -> View:
        view = super().view()
        if self._field == LANGUAGE:
            view.hints = ((PLUS, ids.HINT_NEXT), (BANK, ids.HINT_OK))
        name = view.brief[0]  # `brief` is the sequence that a 7-segment display shows.
        view.brief = (self.title, name) if self._untouched else (name, self.title)
        return view

    def press(self, key: int, stride: int) -> Outcome | None:
        self._untouched = False
        if key != BACK:
            return super().press(key, stride)
        return self._save(LANGUAGE, 0) if self._field == EDITION else None

    def tag(self, tag: int) -> Outcome | None:
        raise Refusal(self.refusal)


def first_question(context: Context) -> Screen:
    teller = context.teller
    if not teller.game.get(LANGUAGE):
        return FirstQuestion(context, LANGUAGE, languages(context), language_field(ENGLISH))
    return FirstQuestion(context, EDITION, teller.editions.catalogue(), teller.game.edition.newest)

"""A list screen: the PLUS and MINUS keys move (and wrap round), BANK chooses and BACK leaves."""

from picoteller.input.key_codes import BACK, BANK, GO, MINUS, PLAYER, PLUS
from picoteller.render.view import LIST, LIST_ROWS, View
from picoteller.text import ids
from picoteller.text.words import Text, signed
from picoteller.typing_shim import Callable
from picoteller.ui.screen_base import Choice, Context, Outcome, Screen
from picoteller.ui.shared_views import warn_of_the_end


class ListScreen(Screen):
    jump = 0  # how many rows the PLAYER key moves the cursor
    on_go: "Callable[[Context], Outcome] | None" = None  # what the GO key does, if anything

    def __init__(
        self, context: Context, title: "Text", choices: list[Choice], text: "Text" = ""
    ) -> None:
        super().__init__(context)
        self.title = title
        self.text = text
        self.choices = choices
        self.index = 0

    def length(self) -> int:
        return len(self.choices)

    def choice(self, at: int) -> Choice:
        return self.choices[at]

    def row(self, at: int) -> "tuple[Text, Text]":
        """The label and detail to draw in a row. A subclass may add text, such as a colour."""
        choice = self.choice(at)
        return choice.label, choice.detail()

    def labels(self) -> "list[Text]":
        return [self.choice(at).label for at in range(self.length())]

    def view(self) -> View:
        # The list shows one page of rows at a time. Scrolling would redraw every row at each press.
        first = self.index - self.index % LIST_ROWS
        rows: tuple[tuple[Text, Text], ...] = ()
        for at in range(first, min(first + LIST_ROWS, self.length())):
            rows += (self.row(at),)  # `map` or a comprehension would take more of the stack.
        view = View(LIST, rows[self.index - first])
        view.title, view.text, view.rows = self.title, self.text, rows
        view.index, view.more = self.index - first, len(rows) < self.length()
        view.hints = ((PLUS, ids.HINT_NEXT), (BANK, ids.HINT_OK), (BACK, ids.HINT_BACK))
        if self.jump and view.more:
            view.hints = (view.hints[0], (PLAYER, signed(self.jump)), view.hints[1])
        due = self.choice(self.index).due
        amount = due() if due else 0
        return warn_of_the_end(view, self.teller, self.current.player, amount) if amount else view

    def press(self, key: int, stride: int) -> Outcome | None:
        if key == BANK:
            choice = self.choice(self.index)
            return choice.act(*choice.arguments)
        if key == GO and self.on_go:
            return self.on_go(self.context)
        move = 1 if key == PLUS else -1 if key == MINUS else self.jump if key == PLAYER else 0
        if not move:
            return super().press(key, stride)
        self.index = (self.index + move) % self.length()
        return None

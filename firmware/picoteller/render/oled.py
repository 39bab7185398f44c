"""Draws a view on 128 x 64 pixels, as eight pages (rows 8 pixels tall) of 128 columns.

To make things fit, numbers shrink, text wraps and a list shows fewer rows. Lines that still do not
fit take turns on the screen. The screen is divided into bands, each of one or more adjacent pages.
A band is painted again only when what it shows has changed.
"""

from picoteller.input.key_codes import GO
from picoteller.render.canvas import SCREEN_PAGES, SCREEN_WIDTH
from picoteller.render.font import BATTERY_SYMBOL, DIGITS_SYMBOL, KEY_SYMBOLS
from picoteller.render.painter import Painter
from picoteller.render.pixel_loops import ROW_WIDTH
from picoteller.render.view import BALANCE, LETTERS, LIST, PATTERN, TABLE, View
from picoteller.text.words import Words
from picoteller.typing_shim import Callable

ACCOUNT_END = 4  # the first page below a player's balance
MORE_WIDTH = 8  # the pixels that a title leaves free for the "more rows" mark
KEPT_HINTS = 10  # how many sets of key hints are cached
# Indexes into large_digits_and_icons.TALL_BANDS, the functions that paint tall digits and pictures.
# Storing the functions themselves would keep their code in RAM.
TALL_ACCOUNT = 0
TALL_OUTCOME = 1
TALL_PICTURE = 2
TALL_TABLE = 3


class OledRenderer:
    def __init__(self, words: "Words") -> None:
        self.next_ms: int | None = None  # when to redraw, in ms since the view appeared
        self._painter = Painter(words)
        self._bands: list[object] = [None] * SCREEN_PAGES  # what each band shows, by its top page
        # These two hold code that is imported on first use. Clearing them frees it from the heap.
        self._tall_bands: tuple[Callable[..., None], ...] = ()
        self._paint_letters: Callable[..., None] | None = None
        self._title: object = None
        self._title_strips: list[bytes] = []
        self._known_hints: dict[object, list[bytes]] = {}
        self._hint_lines: list[bytes] = []

    def draw(self, view: "View", age_ms: int) -> bytearray:
        painter = self._painter
        if painter.next_ms is not None:
            self._bands = [None] * SCREEN_PAGES
        painter.begin(age_ms)
        known = self._known_hints.get((view.hints, view.low_battery))
        self._hint_lines = known or self._wrap_hints(view)
        if view.layout == PATTERN:
            from picoteller.render.display_test_pattern import paint_pattern

            self._band(0, SCREEN_PAGES, paint_pattern, view.title, view.text, self._hint_lines)
        else:
            self._draw_bands(view)
        self.next_ms = painter.next_ms
        return painter.frame

    def empty_caches(self) -> None:
        self._known_hints.clear()
        self._tall_bands = ()
        self._painter.font.forget_rare_letters()

    def _wrap_hints(self, view: "View") -> list[bytes]:
        if not (view.hints or view.low_battery):
            return []
        say = self._painter.words.say
        phrases = [
            (DIGITS_SYMBOL if key < GO else KEY_SYMBOLS[key - GO]) + " " + say(word)
            for key, word in view.hints
        ]
        text = "   ".join(phrases) + (" " + BATTERY_SYMBOL) * view.low_battery
        if len(self._known_hints) == KEPT_HINTS:
            self._known_hints.clear()
        lines = self._painter.font.wrap(text, ROW_WIDTH)
        self._known_hints[view.hints, view.low_battery] = lines
        return lines

    def _draw_bands(self, view: "View") -> None:
        layout = view.layout
        if layout != LETTERS:
            self._paint_letters = None
        # The title and the hints each get at most this many lines.
        spare = 1 if layout in (BALANCE, TABLE, LETTERS) else 2
        top = 0
        if view.title or view.more:
            lines = self._title_lines(view)
            top = min(len(lines), spare)
            self._band(0, top, Painter.title, lines, view.more)
        end = SCREEN_PAGES - min(len(self._hint_lines), spare)
        if self._hint_lines:
            self._band(end, SCREEN_PAGES, Painter.lines, self._hint_lines)
        if view.progress is not None:
            end -= 1
            self._band(end, end + 1, Painter.bar, view.progress)

        if layout == LIST:
            self._band(top, end, Painter.listing, view.text, view.rows, view.index)
        elif layout == TABLE:
            self._band(top, end, TALL_TABLE, view.balances)
        elif layout == LETTERS:
            if not self._paint_letters:
                from picoteller.render.name_entry import paint_letters

                self._paint_letters = paint_letters
            self._paint_letters(self._band, top, end, view)
        else:
            if view.picture:
                self._band(top, top + 3, TALL_PICTURE, view.picture)
                top += 3
            if layout == BALANCE:
                self._band(top, ACCOUNT_END, TALL_ACCOUNT, view.player, view.number)
                top = ACCOUNT_END
            if view.icon or view.amount is not None:
                self._band(top, end, TALL_OUTCOME, view.icon, view.amount, view.text)
            else:
                self._band(top, end, Painter.message, view.text)

    def _tall_band(self, number: int) -> "Callable[..., None]":
        if not self._tall_bands:
            from picoteller.render.large_digits_and_icons import TALL_BANDS

            self._tall_bands = TALL_BANDS
        return self._tall_bands[number]

    def _title_lines(self, view: "View") -> list[bytes]:
        if self._title != (view.title, view.more):
            width = SCREEN_WIDTH - MORE_WIDTH * view.more
            self._title_strips = self._painter.wrap(view.title or " ", width)
            self._title = (view.title, view.more)
        return self._title_strips

    def _band(
        self, top: int, end: int, paint: "Callable[..., None] | int", *fields: object
    ) -> None:
        band = (end, paint, fields)
        if self._bands[top] != band:
            for page in range(top, end):
                self._bands[page] = None
            self._painter.clear(top, end)
            if isinstance(paint, int):
                paint = self._tall_band(paint)
            paint(self._painter, top, end, *fields)
            self._bands[top] = band  # Set last, so that a failed paint is tried again.

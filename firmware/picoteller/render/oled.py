"""Draws a view on 128 x 64 pixels, as eight pages of 128 columns.

Nothing is ever cut: numbers shrink, text wraps, a list shows fewer rows, and lines that still find
no room are shown in turns. The screen is divided into bands of whole pages, and a band is painted
again only when what it shows has changed.
"""

from picoteller.render.painter import Painter
from picoteller.render.strips import SCREEN_PAGES, SCREEN_WIDTH
from picoteller.view import BALANCE, LIST, PATTERN, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from picoteller.view import View

    Paint = Callable[..., list[bytes]]

ACCOUNT_END = 4  # the page below a player's balance


class OledRenderer:
    def __init__(self) -> None:
        self.next_ms: int | None = None  # the age at which the view needs drawing again
        self._frame = bytearray(SCREEN_WIDTH * SCREEN_PAGES)
        self._painter = Painter()
        self._shown: list[object] = [None] * SCREEN_PAGES  # what each page was painted from

    def draw(self, view: "View", age_ms: int) -> bytearray:
        painter = self._painter
        if painter.next_ms is not None:
            self._shown = [None] * SCREEN_PAGES
            painter.next_ms = None
        painter.age_ms = age_ms
        hints = painter.hint_lines(view.hints, view.low_battery)
        if view.layout == PATTERN:
            self._band(0, SCREEN_PAGES, Painter.pattern, view.title, view.text, hints)
        else:
            self._draw_bands(view, hints)
        self.next_ms = painter.next_ms
        return self._frame

    def _draw_bands(self, view: "View", hints: list[bytes]) -> None:
        layout = view.layout
        # A balance fills its screen; other layouts can spare a second line above and below.
        spare = 1 if layout == BALANCE else 2
        title = self._painter.title_lines(view.title, view.more)
        top = min(len(title), spare)
        end = SCREEN_PAGES - min(len(hints), spare)
        self._band(0, top, Painter.in_turns, title)
        self._band(end, SCREEN_PAGES, Painter.in_turns, hints)
        if view.progress is not None:
            end -= 1
            self._band(end, end + 1, Painter.bar, view.progress)

        if layout == BALANCE:
            self._band(top, ACCOUNT_END, Painter.account, view.player, view.number)
            self._band(ACCOUNT_END, end, Painter.outcome, view.icon, view.amount, view.text)
        elif layout == LIST:
            self._band(top, end, Painter.listing, view.text, view.rows, view.index)
        elif layout == TABLE:
            self._band(top, end, Painter.table, view.balances)
        else:
            self._band(top, end, Painter.outcome, view.icon, view.amount, view.text)

    def _band(self, top: int, end: int, paint: "Paint", *fields: object) -> None:
        shown: list[object] = [(top, end, paint, fields)] * (end - top)
        if self._shown[top:end] == shown:
            return
        self._shown[top:end] = shown
        strips = paint(self._painter, end - top, *fields)
        for page in range(end - top):
            strip = strips[page] if page < len(strips) else b""
            at = (top + page) * SCREEN_WIDTH
            self._frame[at : at + SCREEN_WIDTH] = strip + bytes(SCREEN_WIDTH - len(strip))

"""Holds what the main loop has yet to show or play: a short notice, a tune, or a redraw."""

from picoteller.ports import Uptime
from picoteller.render.view import FAULT, NOT_PAID, View
from picoteller.text.words import Text, lines
from picoteller.ui.shared_views import message

NOTICE_MS = 2_500
LONG_NOTICE_MS = 3_800
WARNING_MS = 5_000
GLIMPSE_MS = 600  # A notice that was shown for less than this counts as unread.


class Feedback:
    def __init__(self, uptime: "Uptime") -> None:
        self._uptime = uptime
        self.notice: View | None = None
        self.notice_until_ms = 0
        self.sound = 0  # to be played next
        self.stale = True  # whether the display needs redrawing
        self._loss: Text = ""  # the part of the current notice that came from `tell_loss`
        self.loss_icon = NOT_PAID
        self._loss_ms = 0

    def show(self, sound: int, notice: View | None) -> None:
        """Plays a sound, and covers the screen briefly with a notice. Keys still act as usual."""
        self.sound = sound
        self.notice = notice
        self._loss = ""
        if notice:
            self.notice_until_ms = self._uptime.now_ms + (notice.lasts_ms or NOTICE_MS)
        self.stale = True

    def warn(self, text: "Text", icon: int = FAULT, silently: bool = False) -> None:
        view = message(icon, text)
        view.lasts_ms = WARNING_MS
        self.show(0 if silently else icon, view)

    def tell_loss(self, text: "Text", icon: int = NOT_PAID) -> None:
        """Tells the players that input or data was lost."""
        view, told = self.notice, text
        if view and self.sound:  # Its sound has not played yet, so the notice is new: add to it.
            told = lines(self._loss, text)
            view.text, view.brief = lines(view.text, text), view.brief + (text,)
            view.lasts_ms = (view.lasts_ms or NOTICE_MS) + LONG_NOTICE_MS
            self.show(self.sound, view)
        else:
            view = message(icon, text)
            view.lasts_ms = LONG_NOTICE_MS if icon == NOT_PAID else WARNING_MS
            self.show(icon, view)
        self._loss, self.loss_icon, self._loss_ms = told, icon, self._uptime.now_ms

    def unread_loss(self) -> "Text":
        return self._loss if self._uptime.now_ms < self._loss_ms + GLIMPSE_MS else ""

    def redraw(self) -> None:
        self.stale = True

    def drawn(self) -> None:
        self.stale = False

    def take_sound(self) -> int:
        sound, self.sound = self.sound, 0
        return sound

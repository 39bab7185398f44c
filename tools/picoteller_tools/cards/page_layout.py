"""Lays out PDF pages of pieces to cut out, at true size and with cut marks. Lengths are in mm."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from ttf_opensans import OPENSANS_BOLD, OPENSANS_REGULAR

from picoteller_host.editions.fit_names_to_display import folded
from picoteller_host.languages.phrasebook import Wording

INK = "#1d2530"
WHITE = "#ffffff"
BLEED_MM = 0.8  # colour runs this far past the cut line, so a crooked cut leaves no white edge

_SIZES = {"a4": A4, "letter": LETTER}
_MARGIN_MM = 12
_GAP_MM = 7
_MARK_MM = (1.3, 3.3)  # how far from the piece's corner a cut mark starts and ends
_RULER_MM = 50

Piece = Callable[["Paper"], None]  # draws one card or label, with (0, 0) at its lower left corner


@cache
def _font(bold: bool) -> TTFont:
    """Returns Open Sans, to embed in the PDF. It has every letter that the unit can display."""
    face = OPENSANS_BOLD if bold else OPENSANS_REGULAR
    font = TTFont(face.name, str(face.path))
    registerFont(font)
    return font


class Paper:
    def __init__(self, size: str, words: Wording, edition_name: str) -> None:
        self.words = words
        self._out = io.BytesIO()
        self.canvas = Canvas(self._out, _SIZES[size], invariant=True)
        self.canvas.setTitle(words("title", edition_name))
        self.canvas.setAuthor("picoteller")
        self.canvas.setViewerPreference("PrintScaling", "None")
        self._width, self._height = (length / mm for length in _SIZES[size])
        self._y = 0.0  # the top of the page's unused space; 0 until there is a page

    def finish(self) -> bytes:
        self.canvas.save()
        return self._out.getvalue()

    def colour(self, colour: str) -> None:
        self.canvas.setFillColor(colour)
        self.canvas.setStrokeColor(colour)

    def text(
        self, x: float, y: float, words: str, size: float, room: float, bold: bool = False
    ) -> None:
        """Draws text centred on x, made smaller if it would be wider than `room`."""
        font, printable = self._lettering(words, bold)
        self.canvas.setFont(font, size * room / max(room, stringWidth(printable, font, size)))
        self.canvas.drawCentredString(x, y, printable)

    def column(
        self, x: float, y: float, words: str, size: float, room: float, bold: bool = False
    ) -> float:
        """Draws wrapped text from (x, y) downwards, and returns the y of the next line."""
        font, printable = self._lettering(words, bold)
        self.canvas.setFont(font, size)
        for line in simpleSplit(printable, font, size, room):
            self.canvas.drawString(x, y, line)
            y -= size * 1.3
        return y

    def blank_page(self) -> tuple[float, float]:
        if self._y:
            self.canvas.showPage()
        self.canvas.scale(mm, mm)
        self._y = self._height - _MARGIN_MM
        self.colour(INK)
        return self._width, self._height

    def section(self, heading: str, pieces: Sequence[Piece], *size: float, columns: int) -> None:
        """Lays the pieces out in rows under a heading, which is repeated on each new page."""
        width, height = size[0], size[-1]  # A square piece needs only one length.
        left = (self._width - columns * (width + _GAP_MM) + _GAP_MM) / 2
        for first in range(0, len(pieces), columns):
            heading_room = 0 if first else _GAP_MM
            if is_full := self._y - heading_room - height < _MARGIN_MM + _GAP_MM:
                self._new_page()
            if is_full or not first:
                self._heading(heading)
            for column, piece in enumerate(pieces[first : first + columns]):
                with self.origin_at(left + column * (width + _GAP_MM), self._y - height):
                    self._cut_marks(width, height)
                    piece(self)
            self._y -= height + _GAP_MM

    @contextmanager
    def origin_at(self, x: float, y: float) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        yield
        self.canvas.restoreState()

    def _lettering(self, words: str, bold: bool) -> tuple[str, str]:
        font = _font(bold)
        return font.fontName, folded(words, lambda char: ord(char) in font.face.charWidths)

    def _heading(self, heading: str) -> None:
        self.colour(INK)
        self.text(self._width / 2, self._y - 2, heading, 3.2, self._width - 2 * _MARGIN_MM)
        self._y -= _GAP_MM

    def _new_page(self) -> None:
        self.blank_page()
        self.canvas.rect(_MARGIN_MM + 4, _MARGIN_MM, _RULER_MM, 0.8, stroke=0, fill=1)
        advice = self.words("true_size", _RULER_MM)
        self.text(_MARGIN_MM + _RULER_MM + 62, _MARGIN_MM - 0.5, advice, 2.8, 110)

    def _cut_marks(self, width: float, height: float) -> None:
        near, far = _MARK_MM
        self.colour(INK)
        self.canvas.setLineWidth(0.15)
        for x, out_x in ((0, -1), (width, 1)):
            for y, out_y in ((0, -1), (height, 1)):
                self.canvas.line(x + near * out_x, y, x + far * out_x, y)
                self.canvas.line(x, y + near * out_y, x, y + far * out_y)

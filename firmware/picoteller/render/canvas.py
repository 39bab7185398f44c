"""The OLED's frame buffer, and ways to draw into it. A page is a row 8 pixels tall."""

from picoteller.render.pixel_loops import PAGE_BYTES, copy_glyph, highlight_lines
from picoteller.text.words import THIN_SPACE
from picoteller.typing_shim import TypeAlias

# A tall font: (height in pages, usual width, width of MARKS, all the characters, all their pixels).
Face: TypeAlias = "tuple[int, int, int, str, bytes]"

SCREEN_WIDTH = PAGE_BYTES
SCREEN_PAGES = 8
MARKS = ",.\u202f"  # separators in numbers, narrower than digits. The last is THIN_SPACE


def face_width(face: "Face", text: str) -> int:
    marks = text.count(",") + text.count(".") + text.count(THIN_SPACE)
    return len(text) * face[1] - marks * (face[1] - face[2])


class Canvas:
    def __init__(self) -> None:
        self.frame = bytearray(SCREEN_WIDTH * SCREEN_PAGES)
        self._pixels = memoryview(self.frame)  # so that writing past the end raises an error
        self._blank = bytes(SCREEN_WIDTH)

    def put(self, page: int, x: int, strip: bytes) -> None:
        at = page * SCREEN_WIDTH + x
        self._pixels[at : at + len(strip)] = strip

    def clear(self, top: int, end: int) -> None:
        for at in range(top * SCREEN_WIDTH, end * SCREEN_WIDTH, SCREEN_WIDTH):
            self._pixels[at : at + SCREEN_WIDTH] = self._blank

    def stamp(self, top: int, x: int, face: "Face", text: str) -> None:
        """Draws text in a tall font. Every character except THIN_SPACE must be in that font."""
        pages, usual_width, mark_width, chars, columns = face
        for char in text:
            width = mark_width if char in MARKS else usual_width
            if char != THIN_SPACE:
                if not (0 <= top <= SCREEN_PAGES - pages and 0 <= x <= SCREEN_WIDTH - width):
                    raise ValueError("off the screen")
                start = chars.index(char) * usual_width * pages
                copy_glyph(self.frame, top * SCREEN_WIDTH + x, columns, start, width, pages)
            x += width

    def highlight(self, top: int, lines: int) -> None:
        """Makes `lines` pages of text dark on a lit box. The box takes one more page below them."""
        if not 0 <= top < SCREEN_PAGES - lines:
            raise ValueError("off the screen")
        highlight_lines(self.frame, top, lines)

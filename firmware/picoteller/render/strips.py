"""Pieces of an OLED screen, each a list of strips, one for each page that it covers."""

from picoteller.render.art import HUGE_FACE, LARGE_FACE, MEDIUM_FACE
from picoteller.render.font import face_strips

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.render.font import Font

SCREEN_WIDTH = 128
SCREEN_PAGES = 8


def spread(left: bytes, right: bytes, width: int = SCREEN_WIDTH) -> bytes:
    """One strip flush left and another flush right. Raises rather than let them overlap."""
    return left + bytes(width - len(left) - len(right)) + right


def centred(strip: bytes, width: int = SCREEN_WIDTH) -> bytes:
    return spread(bytes((width - len(strip)) // 2) + strip, b"", width)


def number_strips(font: "Font", text: str, width: int, pages: int) -> list[bytes]:
    """A number in the tallest digits that fit this space."""
    commas = text.count(",")
    for face in (HUGE_FACE, LARGE_FACE, MEDIUM_FACE):
        widths = face[2]  # a digit or sign comes first, and the comma last
        if face[0] <= pages and (len(text) - commas) * widths[0] + commas * widths[-1] <= width:
            return face_strips(face, text)
    return [font.strip(text)]


def highlighted(strips: list[bytes]) -> list[bytes]:
    """Equally long strips, dark on a lit box: one page taller and four columns wider.

    The content moves down half a page so that the box has a margin. A strip is shifted as one
    long integer, which takes no loop over its columns.
    """
    width = len(strips[0])
    low_halves = int.from_bytes(b"\x0f" * width, "big")
    boxed = []
    carried = 0
    for page in range(len(strips) + 1):
        if page == len(strips):
            columns, box, corner = 0, b"\x3f", b"\x1f"
        else:
            columns = int.from_bytes(strips[page], "big")
            box, corner = (b"\xff", b"\xff") if page else (b"\xfc", b"\xf8")
        inside = ((columns & low_halves) << 4 | carried) ^ int.from_bytes(box * width, "big")
        carried = columns >> 4 & low_halves
        boxed.append(corner + box + box + inside.to_bytes(width, "big") + corner)
    return boxed

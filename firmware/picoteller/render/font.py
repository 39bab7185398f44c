"""Turns text into strips: the columns of one display page, a byte each, top pixel in bit 0."""

from picoteller.render.art import TEXT_FACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    Face = tuple[int, str, bytes, bytes]

# The text font's symbols: six keys from GO to BACK, then these.
KEY_SYMBOLS = "\x10\x11\x12\x13\x14\x15"
DIGITS_SYMBOL = "\x16"
BATTERY_SYMBOL = "\x17"
MORE_SYMBOL = "\x18"


def can_draw(char: str) -> bool:
    """Any other character is drawn as a question mark."""
    return len(char) == 1 and char >= " " and char in TEXT_FACE[1]


def face_strips(face: "Face", text: str) -> list[bytes]:
    """One strip for each page of the face, which must have all of these characters."""
    pages, chars, widths, columns = face
    strips = [b""] * pages
    for char in text:
        index = chars.find(char)
        width = widths[index]
        start = sum(widths[:index]) * pages
        for page in range(pages):
            strips[page] += columns[start : start + width]
            start += width
    return strips


class Font:
    """The text font. It keeps the glyphs it has met, so a line is joined without a Python loop."""

    def __init__(self) -> None:
        self._glyphs: dict[int, bytes] = {}

    def strip(self, text: str) -> bytes:
        """The text on one line, ending in a blank column."""
        glyphs = self._glyphs
        codes: bytes | list[int] = text.encode()
        if len(codes) != len(text):
            codes = [ord(char if char in TEXT_FACE[1] else "?") for char in text]
        try:
            return b"".join(map(glyphs.get, codes))  # type: ignore[arg-type]
        except TypeError:
            for code in codes:
                if code not in glyphs:
                    char = chr(code)
                    glyphs[code] = face_strips(TEXT_FACE, char if char in TEXT_FACE[1] else "?")[0]
            return self.strip(text)

    def wrap(self, text: str, width: int) -> list[bytes]:
        """Lines no wider than this. Only a word wider than a whole line is split."""
        lines = []
        for paragraph in text.split("\n") if text else ():
            line = self.strip(paragraph)
            if len(line) > width:
                line = b""
                for word in paragraph.split():
                    strip = self.strip(word)
                    if line:
                        line += b"\0\0\0"
                        if len(line) + len(strip) > width:
                            lines.append(line[:-3])
                            line = b""
                    if len(strip) <= width:
                        line += strip
                        continue
                    for char in word:
                        strip = self.strip(char)
                        if len(line) + len(strip) > width:
                            lines.append(line)
                            line = b""
                        line += strip
            lines.append(line)
        return lines

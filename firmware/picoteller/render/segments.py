"""Shows the words of `View.brief` in turn on a 7-segment display, scrolling any that is too long.

The visible part of a scrolling number must not be mistaken for the whole number. So "_" separates
its thousands, a blank precedes it, and the rightmost dot is lit while more digits are to come. An
abbreviated amount such as 1.5M arrives as "1_5M", with "_" for its decimal mark.
"""

from picoteller.render.fonts_icons_and_tunes import TEXT_CHARS, TEXT_SEGMENTS
from picoteller.render.view import PATTERN, View
from picoteller.text.words import Words

WORD_MS = 600
FIGURE_MS = 900  # how long a number, or the end of a scrolled text, stays on the display
LAST_WORD_MS = 2000
SCROLL_START_MS = 400
SCROLL_STEP_MS = 260
MORE_DOT = 0x80


def segments_of(text: str) -> bytes:
    """Returns a byte of lit segments for each character: 0 for one that segments cannot show."""
    return bytes([_segments(char) for char in text])


def _segments(char: str) -> int:
    place = TEXT_CHARS.find(char)
    if place >= 0:
        return TEXT_SEGMENTS[place]
    from picoteller.render.rare_segment_letters import MORE_CHARS, MORE_SEGMENTS

    place = MORE_CHARS.find(char)
    return MORE_SEGMENTS[place] if place >= 0 else 0


def _cells(text: str, digits: int) -> bytes:
    if len(text) <= digits:
        return bytes(digits - len(text)) + segments_of(text)
    words = [""]
    for word in text.split():
        figure = word.lstrip("+-")
        if figure.isdigit():
            word = word[: -len(figure)] + f"{int(figure):,}".replace(",", "_")
        words.append(word)
    cells = segments_of(" ".join(words))
    # Add blanks, or 11_5M (11.5M) would stop scrolling at 1_5M and be read as 1.5M.
    if "_" in text:
        cells += bytes(max(0, digits - len(text) + text.rfind("_")))
    return bytes(max(0, digits - len(cells))) + cells


class SegmentRenderer:
    def __init__(self, digits: int, words: "Words") -> None:
        self._words = words
        self.next_ms: int | None = None  # when to redraw, in ms since the view appeared
        self.cycle_ms = 0  # how long it takes to show all the view's words once
        self._frame = bytearray(digits)
        self._brief: object = None
        self._steps: list[tuple[int, bytes]] = []  # each frame, and when in the cycle it ends

    def empty_caches(self) -> None:
        """Does nothing, since this renderer has no caches worth freeing."""

    def draw(self, view: "View", age_ms: int) -> bytearray:
        frame = self._frame
        self.next_ms = None
        if view.layout == PATTERN:
            frame[:] = b"\xff" * len(frame)
            return frame
        if view.brief != self._brief:
            self._brief = view.brief
            said = "|".join([self._words.say(text) for text in view.brief])
            self._plan([word for word in said.split("|") if word] or [""])
        steps = self._steps
        phase_ms = age_ms % self.cycle_ms
        for end_ms, cells in steps:
            if phase_ms < end_ms:
                frame[:] = cells
                if len(steps) > 1:
                    self.next_ms = age_ms - phase_ms + end_ms
                break
        return frame

    def _plan(self, words: list[str]) -> None:
        digits = len(self._frame)
        self._steps = []
        end_ms = 0
        for count, word in enumerate(words, 1):
            cells = _cells(word, digits)
            moves = len(cells) - digits
            for at in range(moves):
                end_ms += SCROLL_STEP_MS if at else SCROLL_START_MS
                edge = at + digits - 1
                self._steps.append((end_ms, cells[at:edge] + bytes([cells[edge] | MORE_DOT])))
            if count == len(words) and not moves:
                end_ms += LAST_WORD_MS
            else:
                end_ms += FIGURE_MS if moves or not word[0].isalpha() else WORD_MS
            self._steps.append((end_ms, cells[moves:]))
        self.cycle_ms = end_ms

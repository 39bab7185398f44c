"""Collects the words and numbers that a display shows over time, including scrolling text."""

import re

from picoteller.render.segments import MORE_DOT, segments_of
from picoteller.rules.edition import MAX_AMOUNT
from picoteller_sim.scenario.display.find_phrase import as_on_segments, contains, spellings
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.display.read_pixels import TOKEN_NAMES
from picoteller_sim.scenario.display.read_segments import read_segments

PICTURE = re.compile(r"\[[^]]*\]")
PLAYERS_TOKENS = {f"P{ord(player)}": name for player, name in TOKEN_NAMES.items()}
LOW_BAR = segments_of("_")  # On 7 segments, this is the thousands separator and the decimal mark.
UNITS = segments_of("KM")
MOST_BARS = f"{MAX_AMOUNT:_}".count("_")


class Watcher:
    def __init__(self, digits: int) -> None:
        self.text = ""  # the latest frame's text; during a scroll, all the text so far
        self._digits = digits
        self._frame = b""
        self._seen: set[str] = set()
        self._scrolled = b""
        self._saw_start = True
        self._tail = b""  # the end of a scrolling text whose start we missed

    def see(self, frame: bytes | bytearray) -> None:
        if frame == self._frame:
            return
        if self._digits:
            self._follow(bytes(frame))
        else:
            self.text = display_text(frame, 0)
            self._seen.add(self.text)
        self._frame = bytes(frame)

    def shows(self, phrase: str) -> bool:
        """Whether these whole words have been shown. "P2" also matches player 2's picture."""
        phrases = spellings(phrase)
        if self._digits:
            phrases = {read_segments(segments_of(as_on_segments(each))) for each in phrases}
        token = PLAYERS_TOKENS.get(phrase.upper())
        if token and any(token in text for text in self._seen):
            return True
        # A picture is read as a name such as "[fish]", which may split the phrase in two.
        texts = self._seen | {PICTURE.sub(" ", text) for text in self._seen}
        return any(contains(text, each) for text in texts for each in phrases)

    def _follow(self, frame: bytes) -> None:
        cells = bytes(cell & ~MORE_DOT for cell in frame)  # A lit dot means more will scroll in.
        more = cells != frame
        if self._scrolled and self._scrolled.endswith(cells[:-1]):
            self._scrolled += cells[-1:]
        else:
            self._scrolled = cells
            bar_is_decimal = cells[-1] in UNITS and not cells.startswith(LOW_BAR)  # as in 1_5M
            # Only a number that scrolls gets thousands separators.
            scrolls = more or (LOW_BAR in cells and not bar_is_decimal)
            self._saw_start = cells[0] == 0 or not scrolls  # Every scroll begins with a blank.
        self.text = read_segments(self._scrolled)
        words = self._scrolled.split(b"\0")[not self._saw_start : -1 if more else None]
        self._seen.add(read_segments(b"\0".join(words)))
        if not more:
            if not self._saw_start:
                self._tail = self._scrolled
            self._scrolled = b""
        elif self._saw_start and self._tail.startswith(cells):
            # The text has restarted and reached the point where watching began, so join its start
            # to the tail seen earlier. Repeated digits can match too early and turn 1_000_000 into
            # 1_000. So accept only a number with as many separators as MAX_AMOUNT.
            joined = self._scrolled + self._tail[len(cells) :]
            if joined.count(LOW_BAR) == MOST_BARS:
                self._seen.add(read_segments(joined))

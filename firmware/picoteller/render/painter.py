"""Paints the bands of an OLED screen. Given so many pages, a band returns no more strips."""

from picoteller.keys import GO
from picoteller.render.art import ICON_FACE, MEDIUM_FACE
from picoteller.render.font import (
    BATTERY_SYMBOL,
    DIGITS_SYMBOL,
    KEY_SYMBOLS,
    MORE_SYMBOL,
    Font,
    face_strips,
)
from picoteller.render.strips import SCREEN_WIDTH, centred, highlighted, number_strips, spread

TURN_MS = 1800
ICON_PAGES = 3
ICON_WIDTH = 32
BADGE_WIDTH = 24
ROW_WIDTH = 124  # of a list's row, inside its highlight
CELL_WIDTH = 62  # of each of the table's two columns
HINTS_WIDTH = 124  # they fit inside the test pattern's border too
WORD_GAP = 3


class Painter:
    def __init__(self) -> None:
        self.age_ms = 0
        self.next_ms: int | None = None  # set when lines have had to take turns
        self._font = Font()
        self._hints: object = None
        self._hint_lines: list[bytes] = []

    def in_turns(self, pages: int, lines: list[bytes]) -> list[bytes]:
        if len(lines) <= pages:
            return lines
        turn = self.age_ms // TURN_MS
        self.next_ms = (turn + 1) * TURN_MS
        first = turn % ((len(lines) + pages - 1) // pages) * pages
        return lines[first : first + pages]

    def title_lines(self, title: str, more: bool) -> list[bytes]:
        """The title, ruled off to the edge, where a long list has its mark."""
        mark = self._font.strip(MORE_SYMBOL) if more else b""
        width = SCREEN_WIDTH - len(mark) - WORD_GAP * more
        lines = self._font.wrap(title, width) or [b""] * more
        if lines:
            rule = width - len(lines[-1]) - WORD_GAP
            lines[-1] = spread(
                lines[-1], (b"\x08" * rule if rule > 7 else b"") + b"\0\0\0" * more + mark
            )
        return lines

    def hint_lines(self, hints: "tuple[tuple[int, str], ...]", low_battery: bool) -> list[bytes]:
        """Each key's symbol and word, on as few lines as they take."""
        if self._hints != (hints, low_battery):
            self._hints = (hints, low_battery)
            texts = [
                (DIGITS_SYMBOL if key < GO else KEY_SYMBOLS[key - GO]) + " " + word
                for key, word in hints
            ]
            rows: list[list[bytes]] = []
            room = 0
            for text in texts + [BATTERY_SYMBOL] * low_battery:
                for strip in self._font.wrap(text, HINTS_WIDTH):
                    if len(strip) > room:
                        rows.append([])
                        room = HINTS_WIDTH
                    rows[-1].append(strip)
                    room -= len(strip) + WORD_GAP
            self._hint_lines = []
            for row in rows:
                gap = (HINTS_WIDTH - sum(map(len, row))) // max(1, len(row) - 1)
                self._hint_lines.append(centred(bytes(min(gap, 12)).join(row), HINTS_WIDTH))
        return self._hint_lines

    def bar(self, _pages: int, percent: int) -> list[bytes]:
        filled = (SCREEN_WIDTH - 2) * min(100, max(0, percent)) // 100
        return [b"\x1c" + b"\x3e" * filled + b"\x22" * (SCREEN_WIDTH - 2 - filled) + b"\x1c"]

    def account(self, pages: int, player: int, number: int | None) -> list[bytes]:
        """The player's badge, and their balance as large as it fits."""
        strips = highlighted(face_strips(MEDIUM_FACE, f"P{player}")) if player else []
        strips += [b""] * (pages - len(strips))
        if number is not None:
            left = BADGE_WIDTH if player else 0
            digits = number_strips(self._font, f"{number:,}", SCREEN_WIDTH - left, pages)
            # Centred on the screen where the badge leaves room for that.
            left = max(left, (SCREEN_WIDTH + left // 2 - len(digits[0])) // 2)
            left = min(left, SCREEN_WIDTH - len(digits[0]))
            for page, strip in enumerate(digits, 0 if len(digits) > 2 else 1):
                strips[page] = spread(strips[page], strip, left + len(strip))
        return strips

    def outcome(self, pages: int, icon: int, amount: int | None, text: str) -> list[bytes]:
        """A picture, and beside it an amount above some text."""
        left = 0 if not icon else ICON_WIDTH if amount is not None else ICON_WIDTH + 2
        width = SCREEN_WIDTH - left
        lines = self._font.wrap(text, width)
        if amount is None:
            lines = self.in_turns(pages, lines)
        else:
            figure = f"{amount:+,}" if amount else "0"
            digits = number_strips(self._font, figure, width, pages - len(lines))
            lines = digits + self.in_turns(pages - len(digits), lines)
        lines = [b""] * ((pages - len(lines)) // 2) + lines
        if not icon or pages < ICON_PAGES:
            return [centred(line) for line in lines]
        strips = [b""] * ((pages - ICON_PAGES) // 2) + face_strips(ICON_FACE, chr(icon))
        strips += [b""] * (pages - len(strips))
        for page, line in enumerate(lines):
            strips[page] = spread(strips[page], line, left + len(line))
        return strips

    def listing(
        self, pages: int, text: str, rows: "tuple[tuple[str, str], ...]", index: int
    ) -> list[bytes]:
        """Some text, then the highlighted row among as many of its neighbours as fit."""
        heading = self._font.wrap(text, SCREEN_WIDTH)
        if not rows:
            return self.in_turns(pages, heading)
        lines = self.in_turns(pages - 1 - bool(heading), self._row(*rows[index]))
        strips = highlighted([spread(line, b"", ROW_WIDTH) for line in lines])
        heading = self.in_turns(pages - len(strips), heading)
        room = pages - len(heading)
        for step in (-1, 1):
            at = index + step
            while 0 <= at < len(rows):
                lines = [b"\0\0\0" + line for line in self._row(*rows[at])]
                if len(strips) + len(lines) > room:
                    break
                strips = lines + strips if step < 0 else strips + lines
                at += step
        return heading + strips

    def _row(self, label: str, detail: str) -> list[bytes]:
        lines = self._font.wrap(label, ROW_WIDTH) or [b""]
        for strip in self._font.wrap(detail, ROW_WIDTH):
            if len(lines[-1]) + WORD_GAP + len(strip) > ROW_WIDTH:
                lines.append(b"")
            lines[-1] = spread(lines[-1], strip, ROW_WIDTH)
        return lines

    def table(self, pages: int, balances: "tuple[tuple[int, int | None], ...]") -> list[bytes]:
        """Everybody at once: in tall digits if all of them fit, and in two columns if need be."""
        font = self._font
        widest = max([len(f"{balance or 0:,}") for _, balance in balances] or [0])
        across = 1 if len(balances) * 2 <= pages else 2
        tall = across == 1 or (len(balances) <= pages // 2 * 2 and widest <= 5)
        if not tall and len(balances) <= pages:
            across = 1
        width = max(32, 15 + widest * (8 if tall else 5) + 2 * tall)
        width = min(width, CELL_WIDTH if across == 2 else SCREEN_WIDTH)
        lines: list[bytes] = []
        for place, (player, balance) in enumerate(balances):
            figure = "out" if balance is None else f"{balance:,}"
            label = font.strip(f"P{player}")
            if tall and balance is not None:
                upper, lower = face_strips(MEDIUM_FACE, figure)
            else:
                upper, lower = b"", font.strip(figure)
            cell = [spread(b"", upper, width)] * tall + [spread(label, lower, width)]
            if place % across:
                gap = bytes(min(20, (SCREEN_WIDTH - 2 * width + 4) // 2))
                for page, strip in enumerate(cell, len(lines) - len(cell)):
                    lines[page] += gap + strip
            else:
                lines += cell
        margin = bytes((SCREEN_WIDTH - len(lines[0])) // 2) if lines else b""
        lines = [margin + line for line in self.in_turns(pages, lines)]
        return [b""] * ((pages - len(lines)) // 2) + lines

    def pattern(self, pages: int, title: str, text: str, hints: list[bytes]) -> list[bytes]:
        """Text inside a border on the outermost pixels, which shows a shifted picture at once."""
        inside = SCREEN_WIDTH - 2
        lines = self._font.wrap(title, ROW_WIDTH) + self._font.wrap(text, ROW_WIDTH)
        lines += [b""] * (pages - 2 - len(lines) - len(hints)) + hints
        lines = self.in_turns(pages - 2, lines)
        lines = [centred(line, inside) for line in lines + [b""] * (pages - 2 - len(lines))]
        return [
            b"\xff" + line + b"\xff" for line in [b"\x01" * inside] + lines + [b"\x80" * inside]
        ]

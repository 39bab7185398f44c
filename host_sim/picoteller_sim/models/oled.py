"""Models an SSD1306 or SH1106 display controller over I2C, with a 128 x 64 panel attached.

As on the chips, RAM starts with random bits, and a command's argument may come in a later transfer.
"""

import random
from collections.abc import Callable

from picoteller_sim.models.power_state_times import Meter

WIDTH = 128
PAGES = 8
HORIZONTAL, VERTICAL, PAGED = 0, 1, 2

# How many argument bytes follow each command code.
SH1106_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
SSD1306_ARGUMENTS = SH1106_ARGUMENTS | {
    0x20: 1, 0x8D: 1, 0x21: 2, 0x22: 2, 0xA3: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5,
}  # fmt: skip
# A lit display draws LIT_MA at USUAL_CONTRAST. We assume that half of this current is fixed, and
# half is proportional to the contrast. docs/performance.md says where the figures come from.
LIT_MA, USUAL_CONTRAST = 10, 0x8F
CURRENTS_MA = {"dark": 0.02} | {
    f"contrast {level}": LIT_MA * (1 + level / USUAL_CONTRAST) / 2 for level in range(256)
}
POWER_UP_NOISE = random.Random(0).randbytes(132 * PAGES)


class Oled:
    digits = 0  # the number of 7-segment digits, of which an OLED has none

    def __init__(
        self, now_us: Callable[[], int], kind: str, address: int, column_offset: int | None = None
    ) -> None:
        self._now_us = now_us
        self.address = address
        self.meter = Meter(now_us, CURRENTS_MA)
        self.changes = 0
        self.last_write_us = 0  # when the display last got pixel data, or was switched on
        self.data_bytes = 0
        self.answers_reads = True
        self.refuses: Callable[[], bool] | None = None  # returns True to refuse (NACK) a transfer
        self.fit(kind, column_offset)

    def fit(self, kind: str, column_offset: int | None = None) -> None:
        """Switches to this kind of controller. `column_offset` is the first visible RAM column."""
        self._sh1106 = kind == "sh1106"
        self._columns = 132 if self._sh1106 else WIDTH
        self._arguments = SH1106_ARGUMENTS if self._sh1106 else SSD1306_ARGUMENTS
        self._offset = (2 if column_offset is None else column_offset) if self._sh1106 else 0
        self.reset()

    def reset(self) -> None:
        self._ram = bytearray(POWER_UP_NOISE)
        self._settings = {0x8D: 0x10, 0xAD: 0x8B, 0xA8: 0x3F, 0xD3: 0, 0xDA: 0x12, 0x20: PAGED}
        self._settings[0x81] = 0x7F
        self._on = self._remapped = self._upright = self._inverse = self._all_on = False
        self._page = self._column = self._start_line = 0
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGES - 1)
        self._command: list[int] = []
        self._control: int | None = None
        self.changes += 1
        self._tell_meter()

    @property
    def contrast(self) -> int:
        return self._settings[0x81]

    def _tell_meter(self) -> None:
        self.meter.enter(f"contrast {self.contrast}" if self.lit else "dark")

    @property
    def lit(self) -> bool:
        pumping = self._settings[0xAD] & 0x01 if self._sh1106 else self._settings[0x8D] & 0x04
        return self._on and bool(pumping)

    def frame(self) -> bytes:
        """Returns the picture as 8 strips of 128 bytes. A byte is 8 pixels tall, bit 0 on top."""
        if not self.lit:
            return bytes(WIDTH * PAGES)
        if self._all_on:
            return b"\xff" * (WIDTH * PAGES)
        starts = (page * self._columns + self._offset for page in range(PAGES))
        frame = b"".join(self._ram[start : start + WIDTH] for start in starts)
        if self._inverse:
            frame = bytes(byte ^ 0xFF for byte in frame)
        rows = self._rows()
        return frame if rows == list(range(64)) else _rearrange(frame, rows)

    def _rows(self) -> list[int | None]:
        """Returns the RAM row that each row of the panel shows, or None for a dark row."""
        settings = self._settings
        scanned = (settings[0xA8] & 0x3F) + 1
        shift = self._start_line + settings[0xD3]
        lines = list(range(64))
        if not settings[0xDA] & 0x10:  # Without this bit, the panel's rows are interleaved.
            lines = [line // 2 + line % 2 * 32 for line in lines]
        rows = [(line + shift) % 64 if line < scanned else None for line in lines]
        return rows if self._upright else rows[::-1]

    def start(self, address: int, reading: bool) -> bool:
        self._control = None
        if address != self.address or (reading and not self.answers_reads):
            return False
        return not (self.refuses and self.refuses())

    def read(self) -> int:
        return (0x08 if self._sh1106 else 0x06) | (0 if self._on else 0x40)  # the status byte

    def write(self, data: bytes) -> bool:
        """Receives the next bytes of an I2C write. Returns False if the chip refuses (NACK)."""
        if len(data) > 1 and self.refuses and self.refuses():
            self._take(data[: len(data) // 2])
            return False
        self._take(data)
        return True

    def _take(self, data: bytes) -> None:
        for index, byte in enumerate(data):
            control = self._control
            if control is None:
                self._control = byte
                continue
            if control & 0x80:
                self._control = None
            if not control & 0x40:
                self._take_command_byte(byte)
            elif control & 0x80:
                self._store(bytes([byte]))
            else:
                self._store(data[index:])
                return

    def _store(self, data: bytes) -> None:
        self.last_write_us = self._now_us()
        self.data_bytes += len(data)
        self.changes += self._on
        mode = self._settings[0x20] & 3
        if mode == PAGED and self._remapped and self._column + len(data) < self._columns:
            start = self._page * self._columns + self._column
            self._ram[start : start + len(data)] = data
            self._column += len(data)
            return
        for byte in data:
            if self._column < self._columns:
                column = self._column if self._remapped else self._columns - 1 - self._column
                self._ram[self._page * self._columns + column] = byte
            self._advance(mode)

    def _advance(self, mode: int) -> None:
        if self._sh1106:
            self._column += 1
        elif mode == HORIZONTAL:
            self._column, wrapped = _next(self._column, self._column_range, WIDTH)
            if wrapped:
                self._page, _ = _next(self._page, self._page_range, PAGES)
        elif mode == VERTICAL:
            self._page, wrapped = _next(self._page, self._page_range, PAGES)
            if wrapped:
                self._column, _ = _next(self._column, self._column_range, WIDTH)
        else:
            self._column = (self._column + 1) % WIDTH

    def _take_command_byte(self, byte: int) -> None:
        self._command.append(byte)
        code, *arguments = self._command
        if len(arguments) < self._arguments.get(code, 0):
            return
        self._command = []
        if code == 0x21 and arguments:
            self._column_range = (arguments[0] & 0x7F, arguments[1] & 0x7F)
            self._column = self._column_range[0]
        elif code == 0x22 and arguments:
            self._page_range = (arguments[0] & 7, arguments[1] & 7)
            self._page = self._page_range[0]
        elif arguments:
            self._settings[code] = arguments[0]
            self.changes += 1
            self._tell_meter()
        elif code < 0x20 or code & 0xF8 == 0xB0:
            if self._settings[0x20] & 3 == PAGED:
                self._point(code)
        elif code != 0xE3:
            self._switch(code)

    def _point(self, code: int) -> None:
        if code >= 0xB0:
            self._page = code & 7
        elif code < 0x10:
            self._column = self._column & 0xF0 | code
        else:
            self._column = (code & (0x0F if self._sh1106 else 0x07)) << 4 | self._column & 0x0F

    def _switch(self, code: int) -> None:
        self.changes += 1
        pair, on = code & 0xFE, bool(code & 1)
        if code & 0xC0 == 0x40:
            self._start_line = code & 0x3F
        elif code & 0xF0 == 0xC0:
            self._upright = bool(code & 0x08)
        elif pair == 0xA0:
            self._remapped = on
        elif pair == 0xA4:
            self._all_on = on
        elif pair == 0xA6:
            self._inverse = on
        elif pair == 0xAE:
            self._on = on
            self._tell_meter()
            if on:
                self.last_write_us = self._now_us()


def _next(position: int, limits: tuple[int, int], size: int) -> tuple[int, bool]:
    return (limits[0], True) if position == limits[1] else ((position + 1) % size, False)


def _rearrange(frame: bytes, rows: list[int | None]) -> bytes:
    moved = bytearray(len(frame))
    for y, row in enumerate(rows):
        if row is not None:
            for x in range(WIDTH):
                moved[y // 8 * WIDTH + x] |= (frame[row // 8 * WIDTH + x] >> row % 8 & 1) << y % 8
    return bytes(moved)

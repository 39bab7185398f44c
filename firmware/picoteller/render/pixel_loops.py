"""Fast loops that draw into the OLED's frame buffer. A page is a row 8 pixels tall.

On the chip they are machine code with no bounds checks, so callers must stay inside the buffers.
"""

VIPER = True  # Tells the build to compile these functions to machine code: see docs/performance.md.

PAGE_BYTES = 128  # a byte for each column
ROW_LEFT = 3  # the column at which the text of a highlighted row begins
ROW_WIDTH = 124


def copy_glyph(
    frame: bytearray, at: int, columns: bytes, start: int, width: int, pages: int
) -> None:
    """Copies a glyph to `frame[at]`. Its bytes start at `columns[start]`, top page first."""
    while pages:
        end = at + width
        while at < end:
            frame[at] = columns[start]
            at += 1
            start += 1
        at += PAGE_BYTES - width
        pages -= 1


def highlight_lines(frame: bytearray, top: int, lines: int) -> None:
    """Turns text dark on a lit, rounded box. The box covers `lines` + 1 pages, from page `top`."""
    page = top + lines
    while page >= top:  # upwards, since each page takes pixels from the one above it
        box = corner = 0xFF
        if page == top:
            box = 0xFC
            corner = 0xF8
        elif page == top + lines:
            box = 0x3F
            corner = 0x1F
        left = page * PAGE_BYTES
        at = left + ROW_LEFT
        while at < left + ROW_LEFT + ROW_WIDTH:
            moved = frame[at] << 4 & 0xF0  # The text moves down half a page, to leave a top margin.
            if page > top:
                moved |= frame[at - PAGE_BYTES] >> 4
            frame[at] = moved ^ box
            at += 1
        frame[left] = frame[left + PAGE_BYTES - 1] = corner
        frame[left + 1] = frame[left + 2] = box
        page -= 1

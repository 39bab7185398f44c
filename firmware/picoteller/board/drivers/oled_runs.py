"""Finds the runs of columns that differ between two frames, and packs each for the OLED's bus.

A frame is 8 pages (bands of 8 pixel rows), and a page has a byte for each column. Both frames must
be FRAME_BYTES long, as on the Pico these loops have no bounds checks (see docs/performance.md).
"""

VIPER = True  # Tells the build to compile this file's functions to machine code.

OLED_WIDTH = 128
FRAME_BYTES = 1024
# A gap of this many unchanged columns ends a run. A shorter gap is quicker to resend than to skip.
SHORTEST_GAP = 21
# Three commands, for the page and the column's low and high 4 bits, then a "data follows" byte.
RUN_HEADER = b"\x80\xb0\x80\x00\x80\x10\x40"
RUN_HEADER_BYTES = 7


def run_start(at: int, wanted: bytes | bytearray, shown: bytearray) -> int:
    while at < FRAME_BYTES and wanted[at] == shown[at]:
        at += 1
    return at


def run_end(at: int, wanted: bytes | bytearray, shown: bytearray) -> int:
    """Returns the index just after the last changed byte of the run that begins at `at`."""
    page_end = (at | OLED_WIDTH - 1) + 1
    end = at + 1
    while at < page_end and at < end + SHORTEST_GAP:
        if wanted[at] != shown[at]:
            end = at + 1
        at += 1
    return end


def pack_run(
    at: int, end: int, wanted: bytes | bytearray, shown: bytearray, transfer: bytearray, offset: int
) -> int:
    """Packs wanted[at:end] into `transfer`, after its RUN_HEADER. Returns the total length."""
    # The controller's RAM may be wider than the panel, which then starts at RAM column `offset`.
    column = (at & OLED_WIDTH - 1) + offset
    transfer[1] = 0xB0 | at >> 7
    transfer[3] = column & 0x0F
    transfer[5] = 0x10 | column >> 4
    length = RUN_HEADER_BYTES
    while at < end:
        transfer[length] = shown[at] = wanted[at]
        length += 1
        at += 1
    return length

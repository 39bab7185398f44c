"""Reads one frame of an OLED or a 7-segment display as text."""

from picoteller_sim.scenario.display.read_pixels import read_pixels
from picoteller_sim.scenario.display.read_segments import read_segments


def display_text(frame: bytes | bytearray, digits: int) -> str:
    """`digits` is the number of 7-segment digits, or 0 for an OLED."""
    return read_segments(bytes(frame)) if digits else read_pixels(bytes(frame))

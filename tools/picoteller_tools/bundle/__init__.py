"""Turns the firmware's many modules into the few .mpy files that go onto the board."""

"""Measures speed, flash wear, heap and power on the emulated RP2040, from outside the firmware."""

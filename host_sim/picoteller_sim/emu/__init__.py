"""The official MicroPython image on an emulated RP2040 (rp2040py), wired to the chip models.

These files extend rp2040py's peripherals through their private parts, so its version is pinned.
"""

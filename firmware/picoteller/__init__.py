"""The banking unit's firmware. It runs on MicroPython and, unchanged, in the simulator."""

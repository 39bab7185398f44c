"""What MicroPython runs at power-on."""

"""Makes the one file that a builder drags onto a Pico: MicroPython, and a filesystem with us."""

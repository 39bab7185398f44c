"""The manual's pictures, taken from scenario files as the simulated unit plays them."""

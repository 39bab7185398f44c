"""The checks of the hardware test. Loaded only when it runs."""

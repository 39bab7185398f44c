"""Models the USB cable, the computer at its far end, and what the Pico sees of them."""

from collections.abc import Callable

FRAME_US = 1000
FRAME_NUMBERS = 2048
DEBOUNCE_US = 100_000  # from plugging in until the computer's first frame (USB 2.0, 7.1.7.3)
# We assume that the computer mounts (enumerates) the Pico after the Pico's USB clock has run for
# ENUMERATION_US without a break. The computer stops trying PATIENCE_US after the cable goes in.
ENUMERATION_US = 100_000
PATIENCE_US = 3_000_000


class Usb:
    def __init__(self, now_us: Callable[[], int]) -> None:
        self._now_us = now_us
        self.powered = False
        # Counts USB clock stops during mounting, which can hang a real Pico (micropython#15301).
        self.stops_while_mounting = 0
        self._computer = False
        self.reset()

    def reset(self) -> None:
        """Restarts the connection. To the computer, a reset looks like plugging in."""
        self._mounted = False
        self._frame = 0
        self._plugged_us = self._now_us()
        self._clocked_us: int | None = self._plugged_us  # when the USB clock started, if it runs

    def plug(self, powered: bool, computer: bool) -> None:
        self._catch_up()
        if computer and not self._computer:
            self._plugged_us = self._now_us()
        self.powered, self._computer = powered, computer

    def clock(self, running: bool) -> None:
        if running != (self._clocked_us is not None):
            self._catch_up()
            self.stops_while_mounting += not running and self._computer and not self._mounted
            self._clocked_us = self._now_us() if running else None

    def mounted(self) -> bool:
        """Whether the Pico believes that a computer has mounted it."""
        self._catch_up()
        return self._mounted  # As on a real Pico, this stays True after unplugging (tinyusb#2478).

    def frame(self) -> int:
        """Returns the number of the last USB frame, which a computer sends every millisecond."""
        self._catch_up()
        return self._frame

    def _catch_up(self) -> None:
        if not self._computer or self._clocked_us is None:
            return
        heard_from_us = max(self._clocked_us, self._plugged_us + DEBOUNCE_US)
        until_us = self._now_us()
        tried_until_us = min(until_us, self._plugged_us + PATIENCE_US)
        self._mounted = self._mounted or tried_until_us - heard_from_us >= ENUMERATION_US
        last_frame = (until_us if self._mounted else tried_until_us) // FRAME_US
        if last_frame * FRAME_US > heard_from_us:
            self._frame = last_frame % FRAME_NUMBERS

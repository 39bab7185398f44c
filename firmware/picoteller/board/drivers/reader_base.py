"""The base class of the card reader drivers, which recover by themselves and never raise."""

from picoteller.input.poll_results import Reading

# What the hardware test can find.
ANSWERS = 0
NO_ANSWER = 1
WRONG_ANSWERS = 2
IGNORES_RESET = 3
NOT_ON_SPI = 4  # no answer, from a module whose switches may be set for another bus

# These stand in for a GPIO number when a wire goes to the power supply.
TO_3V3 = -1
TO_GND = -2


class Diagnosis:
    def __init__(self, fault: int, version: int, *wires: tuple[str, int]) -> None:
        self.fault = fault
        self.version = version  # as read from the chip
        self.wires = wires  # the wires to check, as (printed label, GPIO), likeliest fault first


class Reader:
    ok = True  # false after several faults in a row, until a poll works
    due_ms = 0  # when `poll` next has work to do

    def poll(self, now_ms: int, interval_ms: int) -> "Reading | None":
        """Returns a reading (see input/poll_results.py), or None if it needs another call.

        A card that rests on the reader is reported by every poll.
        """
        raise NotImplementedError

    def sleep(self) -> None:
        """Powers the reader down until the next poll."""
        raise NotImplementedError

    def diagnose(self) -> Diagnosis:
        """Tests the reader's wiring, in a fraction of a second. It leaves the reader asleep."""
        raise NotImplementedError

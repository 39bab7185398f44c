"""Base classes for targets: the real or simulated units that test scenarios run on."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, Self

from picoteller.board.description import Board
from picoteller_host.errors import UserError
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.targets.input_durations import OFF_MS

HUNG_AFTER_MS = 20_000
# How often a long wait checks whether the unit has switched itself off with its power latch.
LOOK_AT_LATCH_MS = 600_000


class FirmwareCrash(Exception):
    """The firmware raised an exception or hung."""


class Target(ABC):
    """A unit that a scenario plays on. It begins switched on, and `run_ms` lets its time pass."""

    board: Board
    # The simulated hardware, or None for a real unit. The `battery` and `fault` steps act on it.
    circuit: Circuit | None = None

    @abstractmethod
    def set_key(self, name: str, down: bool) -> None:
        """Presses or releases a key. The name is one of picoteller.input.key_codes.KEY_NAMES."""

    @abstractmethod
    def place_card(self, uid: bytes) -> None:
        """Lays a card on the RFID reader, beside any that are there."""

    @abstractmethod
    def remove_card(self, uid: bytes) -> None: ...

    @abstractmethod
    def remove_cards(self) -> None: ...

    @abstractmethod
    def run_ms(self, ms: int) -> None:
        """Lets time pass on the unit's own clock."""

    @abstractmethod
    def power_cycle(self) -> None:
        """Cuts the power, restores it and waits for the boot. Keys and cards stay as they are."""

    @abstractmethod
    def probe(self) -> dict[str, Any]:
        """The running unit's state, as picoteller.debuglink.probe reports it."""

    @abstractmethod
    def frame(self) -> bytes:
        """Returns the picture: an OLED's 1024 bytes, or one byte for each 7-segment digit."""

    @abstractmethod
    def is_dark(self) -> bool:
        """Whether the display and the RFID reader's radio field are both off."""

    def power_off(self) -> None:
        raise UserError("this target cannot stay switched off: use power-cycle")

    def power_on(self) -> None:
        """Restores the power if it is off, and does not wait for the firmware to start."""
        raise UserError("this target cannot stay switched off: use power-cycle")

    def close(self) -> None:  # noqa: B027 (a target may have nothing to release)
        """Frees whatever the target holds, such as a serial port."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class CircuitTarget(Target):
    """A target whose keys and card reader are simulated hardware.

    Some boards have a power latch, a circuit that lets the unit switch itself off. `self_off` is
    True while the unit is off in that way. `probe` then returns the unit's last state before it
    went off, marked as asleep.
    """

    circuit: Circuit
    self_off = False
    _last_state: dict[str, Any] | None = None
    _started_by_key = False

    @abstractmethod
    def _run_ms(self, ms: int) -> None: ...

    @abstractmethod
    def _probe(self) -> dict[str, Any]: ...

    @abstractmethod
    def _cut_power(self) -> None: ...

    @abstractmethod
    def _restore_power(self) -> None: ...

    @abstractmethod
    def _await_start(self) -> None: ...

    def run_ms(self, ms: int) -> None:
        """On batteries, the unit goes off when its power latch stops conducting."""
        latch = self.circuit.latch
        if not latch:
            self._run_ms(ms)
            return
        if self.self_off and self.circuit.usb_power:
            self.power_on()
        for done_ms in range(0, ms, LOOK_AT_LATCH_MS):
            self._run_ms(min(ms - done_ms, LOOK_AT_LATCH_MS))
            if self.powered and not (self.self_off or latch.conducts or self.circuit.usb_power):
                self._go_off()

    @property
    @abstractmethod
    def powered(self) -> bool:
        """Whether the unit has a power supply. True even if it has switched itself off."""

    def probe(self) -> dict[str, Any]:
        if self.self_off and self._last_state:
            return self._last_state | {"asleep": True}
        return self._probe()

    def power_off(self) -> None:
        self.self_off = False
        self._cut_power()

    def power_on(self) -> None:
        """Also turns on the power latch, if any, as a key press would."""
        self.self_off = False
        if self.circuit.latch:
            self.circuit.latch.charge()
        self._restore_power()

    def power_cycle(self) -> None:
        self.power_off()
        self.run_ms(OFF_MS)
        self.start()

    def start(self) -> None:
        self.power_on()
        self._await_start()

    def _go_off(self) -> None:
        self._last_state = None
        with suppress(FirmwareCrash):  # a unit that has halted, or is at the REPL, has no state
            self._last_state = self._probe()
        self._cut_power()
        self.self_off = True

    def set_key(self, name: str, down: bool) -> None:
        """If a press switches the unit on, the next call to release a key waits for the boot."""
        self.circuit.set_key(name, down)
        if self.self_off and self.circuit.latch and self.circuit.latch.conducts:
            self.power_on()
            self._started_by_key = True
        elif self._started_by_key and not down:
            self._started_by_key = False
            if self.powered and not self.self_off:
                self._await_start()

    def place_card(self, uid: bytes) -> None:
        self.circuit.place_card(uid)

    def remove_card(self, uid: bytes) -> None:
        self.circuit.remove_card(uid)

    def remove_cards(self) -> None:
        self.circuit.remove_cards()

    def is_dark(self) -> bool:
        return not self.circuit.display.lit and not self.circuit.reader.field_on

"""The base class of the simulated RFID reader chips, with what the simulator needs from each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from picoteller_sim.models.cards import Field
from picoteller_sim.models.power_state_times import Meter


class ReaderModel(ABC):
    def __init__(self, now_us: Callable[[], int], currents_ma: Mapping[str, float]) -> None:
        """`currents_ma` is what the chip's whole circuit board draws in each state."""
        self._now_us = now_us
        self.field = Field(now_us)
        self.meter = Meter(now_us, currents_ma)
        self.deaf = False  # a fault: the chip looks healthy but hears no card, until restarted
        self.latched = False  # a fault: the chip answers only 0xFF, until restarted
        self.running = True  # powered, and not held in reset
        self.selected = False
        self.hard_resets = 0

    @property
    def field_on(self) -> bool:
        return self.field.on

    def set_running(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self.reset()
            if running:
                self.hard_resets += 1
                self.deaf = self.latched = False

    def select(self, selected: bool) -> None:
        self.selected = selected

    @abstractmethod
    def reset(self) -> None:
        """Forgets all settings, as after a dip in the supply."""

    @abstractmethod
    def transfer(self, mosi: bytes, hz: int) -> bytes:
        """Exchanges SPI bytes, top bit first. Called only while the chip runs and is selected."""

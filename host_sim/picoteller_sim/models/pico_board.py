"""Models the Pico board: its USB socket, the voltages on its ADC pins, and the current it draws."""

import math
from collections.abc import Callable

from picoteller.board.description import Board
from picoteller_sim.models.power_state_times import Meter
from picoteller_sim.models.usb import Usb

RADIO_SELECT_GPIO = 25
VSYS_GPIO = 29
VBUS_SENSE_GPIO = 24
# What VBUS_SENSE_GPIO may be wired to: USB's 5 V (VBUS) or, on clone boards, nothing or a key.
VBUS, NOTHING, KEY_WITH_PULL_UP = "VBUS", "nothing", "a key with a pull-up"

USB_VSYS_MV = 4750
ADC_FULL_MV = 3300
FLOATING_MV = 750
# A Pico W's radio shares VSYS_GPIO (the supply voltage pin), and holds it this low while selected.
RADIO_HOLDS_MV = 30
# The time constant of the Pico's VSYS divider: 200 k and 100 k, with 1 nF (Pico data sheet, 4.4).
FILTER_US = 67

AWAKE, SLOW, NAP, NAP_WITH_USB = "awake", "at 12 MHz", "nap", "nap with USB"
# docs/performance.md says where these currents come from.
CURRENTS_MA = {AWAKE: 25, SLOW: 4, NAP: 1.6, NAP_WITH_USB: 3.8}


class PicoBoard:
    def __init__(self, board: Board, now_us: Callable[[], int]) -> None:
        self._board = board
        self._now_us = now_us
        self.usb = Usb(now_us)
        self.meter = Meter(now_us, CURRENTS_MA)
        self.vbus_sense = NOTHING if board.has_radio else VBUS
        self._filter_mv = 0.0
        self._filter_us = now_us() - 100 * FILTER_US

    def reset(self) -> None:
        self.usb.reset()
        self.meter.enter(AWAKE)

    def vbus_level(self, pull: int | None) -> int:
        if self.vbus_sense == VBUS:
            return int(self.usb.powered)
        return int(self.vbus_sense == KEY_WITH_PULL_UP or pull != 0)  # An open pin drifts high.

    def pin_mv(self, gpio: int, battery_mv: int, pull: int | None, deselected: bool) -> float:
        """Returns an ADC pin's voltage. `deselected` is True if the radio's chip select is off."""
        board = self._board
        if gpio != VSYS_GPIO:
            battery = board.battery
            divided_mv = battery_mv / battery.divider if battery and gpio == battery.pin else None
            return pulled_mv(divided_mv, pull)
        third_mv = max(battery_mv, USB_VSYS_MV * self.usb.powered) / 3
        end_mv = pulled_mv(RADIO_HOLDS_MV if board.has_radio and not deselected else third_mv, pull)
        left_to_settle = math.exp((self._filter_us - self._now_us()) / FILTER_US)
        return end_mv + (self._filter_mv - end_mv) * left_to_settle

    def hold_filter(self, mv: float) -> None:
        """Notes VSYS_GPIO's voltage just before a change. `pin_mv` settles gradually from there."""
        self._filter_mv, self._filter_us = mv, self._now_us()


def pulled_mv(divided_mv: float | None, pull: int | None) -> float:
    """Returns a pin's voltage from its divider and its pull resistor, each None if absent."""
    if pull is None:
        return FLOATING_MV if divided_mv is None else divided_mv
    return pull * ADC_FULL_MV if divided_mv is None else (pull * ADC_FULL_MV + divided_mv) / 2

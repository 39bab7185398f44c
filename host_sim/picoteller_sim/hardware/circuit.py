"""Wires the models of a board's parts to GPIOs, for the fake `machine` module and the emulator.

Tests act on a Circuit with `set_key`, `place_card`, `remove_card`, `battery_mv`, `usb_power` and
`power_cycle`. They make and repair wiring faults with `cut`, `swap` and `mend`, which take names
from the dict `wires`, such as "reader.sck". The simulated processor sees only pins and bus bytes.
"""

import sys
from collections.abc import Callable

from picoteller.board.description import Board
from picoteller_sim.hardware.models_and_wires import (
    GND,
    VCC,
    display_model,
    intended_wires,
    reader_model,
)
from picoteller_sim.models import pico_board
from picoteller_sim.models.cards import Card
from picoteller_sim.models.edge_flags import EdgeFlags
from picoteller_sim.models.key_contacts import GROUND, Contacts
from picoteller_sim.models.oled import Oled
from picoteller_sim.models.power_latch import Latch
from picoteller_sim.models.tm1637 import Tm1637

GPIO_COUNT = 30


class Circuit:
    def __init__(self, board: Board, now_us: Callable[[], int]) -> None:
        self.board = board
        self.now_us = now_us
        self.reader = reader_model(board.reader.kind, now_us)
        self.contacts = Contacts(now_us, board.keys)
        self.display = display_model(board.display, now_us)
        self.latch = None if board.latch is None else Latch(now_us)
        self.pico = pico_board.PicoBoard(board, now_us)
        self.meters = {  # one for each part that draws current from the batteries
            "pico": self.pico.meter,
            "reader": self.reader.meter,
            "display": self.display.meter,
        }
        if self.latch:
            self.meters["latch"] = self.latch.meter
        self.battery_mv = 4300  # the voltage at the Pico's VSYS pin, after the batteries' diode
        self.buzzer_hz = 0
        self.tone_listeners: list[Callable[[int], object]] = []
        self.level_listeners: list[Callable[[int, int], object]] = []
        self.shorts = 0  # how often a key has connected a high output to a low one
        self.sda_held_clocks = 0  # the display holds SDA low for this many more clock pulses
        # If set, this is given each lightsleep's length in us, and returns how long it will last.
        self.shorten_sleep: Callable[[int], int] | None = None
        self.mcu: object = None  # the fake `machine` module that controls the pins, if any
        self.mcu_registers: dict[int, int] = {}  # the watchdog's registers, which survive a reset

        self._intended = intended_wires(board) | self.contacts.terminals
        self.wires: dict[str, int | None] = dict(self._intended)
        self.levels = [0] * GPIO_COUNT
        self._level_bits = 0  # the same levels, as the GPIO_IN register holds them
        self._edges = EdgeFlags()
        self._display_powered = True
        self._i2c_open = False
        self.release_pins()

    def set_key(self, name: str, down: bool) -> None:
        self._bounce_until_now()
        if self.latch and down and not self.contacts.closed:
            self.latch.charge()
        self.contacts.set(name, down)
        self._join_keys()

    def place_card(self, uid: bytes) -> None:
        self.reader.field.place(Card(uid))

    def remove_card(self, uid: bytes) -> None:
        self.reader.field.cards.pop(uid, None)

    def remove_cards(self) -> None:
        self.reader.field.cards.clear()

    @property
    def usb_power(self) -> bool:
        """Whether USB gives power. Setting this plugs in a computer, or pulls the cable."""
        return self.pico.usb.powered

    @usb_power.setter
    def usb_power(self, present: bool) -> None:
        self.plug_in(present, computer=present)

    def plug_in(self, powered: bool, computer: bool) -> None:
        self.pico.usb.plug(powered, computer)
        self._settle(pico_board.VBUS_SENSE_GPIO)

    @property
    def i2c_held_low(self) -> bool:
        return self.sda_held_clocks > 0

    @i2c_held_low.setter
    def i2c_held_low(self, jammed: bool) -> None:
        self.sda_held_clocks = sys.maxsize if jammed else 0

    def power_cycle(self) -> None:
        """Resets every chip, as a power cut does. Keys and cards stay where they are."""
        self.release_pins()
        self.mcu_registers.clear()
        self.reader.reset()
        self.display.reset()

    def cut(self, *wires: str) -> None:
        self._rewire(dict.fromkeys(wires))

    def mend(self, *wires: str) -> None:
        self._rewire({wire: self._intended[wire] for wire in wires})

    def swap(self, one: str, other: str) -> None:
        self._rewire({one: self.wires[other], other: self.wires[one]})

    def release_pins(self, mcu: object = None) -> None:
        """Resets the processor's pins, but not the parts wired to them."""
        self.mcu = mcu
        self.pico.reset()
        self._napping = False
        self._driven: list[int | None] = [None] * GPIO_COUNT
        self._pulls: list[int | None] = [0] * GPIO_COUNT
        self._pwm_hz: dict[int | None, int] = {}
        self._rewire({})

    def drive(self, gpio: int, level: int | None, pull: int | None = None) -> None:
        """Drives a pin to `level`, or makes it an input if None. `pull` is 1 (up) or 0 (down)."""
        if gpio in (pico_board.VSYS_GPIO, pico_board.RADIO_SELECT_GPIO):
            self.pico.hold_filter(self._pin_mv(pico_board.VSYS_GPIO))
        self._driven[gpio] = level
        self._pulls[gpio] = pull
        self._reactions[gpio]()
        self._settle(gpio)

    def driven(self, wire: str) -> int | None:
        gpio = self.wires.get(wire)
        return None if gpio is None else self._driven[gpio]

    def level(self, gpio: int) -> int:
        self._bounce_until_now()
        return self.levels[gpio]

    def all_levels(self) -> int:
        self._bounce_until_now()
        return self._level_bits

    def edge_flags(self, word: int) -> int:
        """Reads one 32-bit word of the chip's record of which pins rose or fell."""
        self._bounce_until_now()
        return self._edges.read(word, self._level_bits)

    def clear_edge_flags(self, word: int, bits: int) -> None:
        self._bounce_until_now()
        self._edges.clear(word, bits)

    def _bounce_until_now(self) -> None:
        while self.contacts.rebounds and self.contacts.rebound():
            self._join_keys()

    def spi(self, sck: int, mosi: int, miso: int, data: bytes, hz: int) -> bytes:
        wires, reader = self.wires, self.reader
        if reader.running and reader.selected and wires["reader.sck"] == sck:
            answer = reader.transfer(data if wires["reader.mosi"] == mosi else bytes(len(data)), hz)
            if wires["reader.miso"] == miso:
                return answer
        return (b"\xff" if miso >= 0 and self.levels[miso] else b"\x00") * len(data)

    def i2c_start(self, sda: int, scl: int, address: int, reading: bool = False) -> bool:
        """Sends an address, and returns whether it was acknowledged."""
        wired = (self.wires.get("display.sda"), self.wires.get("display.scl")) == (sda, scl)
        self._i2c_open = wired and self._display_powered and self._oled.start(address, reading)
        return self._i2c_open

    def i2c_write(self, data: bytes) -> bool:
        self._i2c_open = self._i2c_open and self._oled.write(data)
        return self._i2c_open

    def i2c_read(self) -> int:
        return self._oled.read() if self._i2c_open else 0xFF

    def pwm(self, gpio: int, hz: int) -> None:
        self._pwm_hz[gpio] = hz
        self._sound()

    def nap(self, napping: bool) -> None:
        """Starts or ends a lightsleep, which pauses PWM and the edge flags."""
        self._bounce_until_now()
        self._napping = napping
        if not napping:
            self._edges.sample(self._level_bits)
        if self._pwm_hz:
            self._sound()

    def adc(self, gpio: int) -> int:
        return min(4095, round(self._pin_mv(gpio) * 4095 / pico_board.ADC_FULL_MV))

    def _pin_mv(self, gpio: int) -> float:
        if gpio == self._intended.get("battery.pin") and self.wires["battery.pin"] != gpio:
            return pico_board.pulled_mv(None, self._pulls[gpio])
        deselected = bool(self._driven[pico_board.RADIO_SELECT_GPIO])
        return self.pico.pin_mv(gpio, self.battery_mv, self._pulls[gpio], deselected)

    @property
    def _oled(self) -> Oled:
        assert isinstance(self.display, Oled)
        return self.display

    def _rewire(self, changes: dict[str, int | None]) -> None:
        if unknown := changes.keys() - self.wires.keys():
            raise ValueError(f"no wire {min(unknown)}; this board has {', '.join(self.wires)}")
        self.wires |= changes
        was_powered, self._display_powered = self._display_powered, self._powered("display")
        if was_powered != self._display_powered:
            self.display.reset()
            self._i2c_open = False
        reaction_of = dict.fromkeys(self.contacts.terminals, self._settle_keys) | {
            "reader.cs": self._select_reader,
            "reader.rst": self._run_reader,
            "display.scl": self._clock_held_sda,
            "display.clk": self._clock_segments,
            "display.dio": self._clock_segments,
            "latch.pin": self._hold_latch,
        }
        self._reactions: list[Callable[[], None]] = [lambda: None] * GPIO_COUNT
        self._wire_at: dict[int, str] = {}
        self._key_levels: dict[int, int | None] = {}
        for wire, gpio in self.wires.items():
            if gpio is not None and gpio >= 0:
                self._wire_at[gpio] = wire
                self._reactions[gpio] = reaction_of.get(wire, self._reactions[gpio])
        for react in (self._run_reader, self._select_reader, self._clock_segments, self._sound):
            react()
        self._hold_latch()
        self._join_keys()
        for gpio in range(GPIO_COUNT):
            self._settle(gpio)

    def _powered(self, part: str) -> bool:
        return (self.wires[f"{part}.vcc"], self.wires[f"{part}.gnd"]) == (VCC, GND)

    def _run_reader(self) -> None:
        # The reader module has a pull-up on RST, so it runs unless that pin is driven low.
        self.reader.set_running(self._powered("reader") and self.driven("reader.rst") != 0)

    def _hold_latch(self) -> None:
        if self.latch:
            self.latch.hold(self.driven("latch.pin") == 1, self.usb_power)

    def _select_reader(self) -> None:
        selected = self.driven("reader.cs") == 0
        if selected != self.reader.selected:
            self.reader.select(selected)

    def _clock_segments(self) -> None:
        if isinstance(self.display, Tm1637) and self._display_powered:
            self.display.set_lines(self.driven("display.clk"), self.driven("display.dio"))
            if (dio := self.wires["display.dio"]) is not None:
                self._settle(dio)

    def _clock_held_sda(self) -> None:
        if self.sda_held_clocks and self.driven("display.scl") == 0:
            self.sda_held_clocks -= 1
        if (sda := self.wires["display.sda"]) is not None:
            self._settle(sda)

    def _sound(self) -> None:
        wired = self.wires.get("buzzer.gnd") == GND and not self._napping
        hz = self._pwm_hz.get(self.wires["buzzer.pin"], 0) if wired else 0
        if hz != self.buzzer_hz:
            self.buzzer_hz = hz
            for listener in self.tone_listeners:
                listener(hz)

    def _join_keys(self) -> None:
        """Works out which pins the closed contacts join, to each other or to ground."""
        self._key_nets = [
            (
                [gpio for wire in net - {GROUND} if (gpio := self.wires[wire]) is not None],
                GROUND in net and self.wires[GROUND] == GND,
            )
            for net in self.contacts.nets()
        ]
        before, self._key_levels = self._key_levels, {}
        self._settle_keys()
        for gpio in before:
            self._settle(gpio)

    def _settle_keys(self) -> None:
        for gpios, grounded in self._key_nets:
            sources = [self._driven[gpio] for gpio in gpios]
            low, high = grounded or 0 in sources, 1 in sources
            self.shorts += low and high
            level = 0 if low else 1 if high else None
            for gpio in gpios:
                if self._key_levels.get(gpio) != level:
                    self._key_levels[gpio] = level
                    self._settle(gpio)

    def _settle(self, gpio: int) -> None:
        level = self._driven[gpio]
        if level is None:
            level = self._input_level(gpio)
        if level != self.levels[gpio]:
            self.levels[gpio] = level
            self._level_bits ^= 1 << gpio
            if not self._napping:
                self._edges.sample(self._level_bits)
            for listener in self.level_listeners:
                listener(gpio, level)

    def _input_level(self, gpio: int) -> int:
        if (level := self._key_levels.get(gpio)) is not None:
            return level
        if gpio == pico_board.VBUS_SENSE_GPIO:
            return self.pico.vbus_level(self._pulls[gpio])
        wire = self._wire_at.get(gpio, "")
        # The display module has its own pull-ups, which work while it is powered.
        if wire.startswith("display.") and self.wires["display.vcc"] == VCC:
            if isinstance(self.display, Tm1637):
                return int(not (wire == "display.dio" and self.display.pulls_dio_low))
            return int(not (wire == "display.sda" and self.sda_held_clocks))
        pull = self._pulls[gpio]
        # An input with no pull resistor keeps its last level. So does an RP2350 input with a
        # pull-down, which is too weak to bring a high pin down (erratum E9).
        if pull is None or (pull == 0 and self.board.chip.startswith("pico2")):
            return self.levels[gpio]
        return pull

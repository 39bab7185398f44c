"""Stands in for MicroPython's `machine` module on a Pico. The pins lead to simulated parts.

It offers only what the firmware uses, refuses what the real module refuses, and advances the
virtual clock for bus transfers and sleeps.
"""

import traceback
from typing import NoReturn

from picoteller.app.pico_platform import System
from picoteller_host.flash.filesystem import LittleFiles
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.hardware.clock import VirtualClock
from picoteller_sim.hardware.machine_io import IN, PULL_UP, Adc, I2c, Pins, Pwm, Spi, as_pin
from picoteller_sim.hardware.machine_timers import Timers
from picoteller_sim.models.edge_flags import WORDS
from picoteller_sim.models.pico_board import AWAKE, NAP, NAP_WITH_USB

WAKE_US = 400  # the time to restart the clocks after a lightsleep, as on the emulator
USB_FRAME_ADDRESS = 0x50110048
GPIO_IN_ADDRESS = 0xD0000004
EDGE_FLAGS_ADDRESS = {"pico": 0x400140F0, "pico2": 0x40028230}
WATCHDOG_MAX_MS = 8388
WATCHDOG_ADDRESS = {"pico": 0x40058000, "pico2": 0x400D8000}
CTRL, REASON, SCRATCH4, SCRATCH7 = 0x00, 0x08, 0x1C, 0x28
WATCHDOG_ENABLE = 1 << 30
ARMED_MARK = 0x6AB73121  # the Pico SDK writes this to SCRATCH4 when the watchdog starts


class Reset(BaseException):
    """Raised when the Pico restarts: `machine.reset()` was called, or the watchdog expired."""


class Lockup(BaseException):
    """Raised when a real Pico would hang until its power is cut."""


class Watchdog:
    """`machine.WDT` and its registers. All but CTRL keep their values over a reset."""

    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._base = WATCHDOG_ADDRESS[machine.circuit.board.chip.removesuffix("-w")]
        self._registers = machine.circuit.mcu_registers
        self._registers[CTRL] = 0
        self._timeout_us = self._expiry_us = 0

    @property
    def armed(self) -> bool:
        return bool(self._registers.get(CTRL, 0) & WATCHDOG_ENABLE)

    def __call__(self, *, timeout: int) -> "Watchdog":
        if timeout > WATCHDOG_MAX_MS:
            raise ValueError(f"timeout exceeds {WATCHDOG_MAX_MS}")
        self._registers |= {CTRL: WATCHDOG_ENABLE, SCRATCH4: ARMED_MARK}
        self._timeout_us = timeout * 1000
        self.feed()
        self._machine.clock.call_at(self._expiry_us, self._check)
        return self

    def feed(self) -> None:
        self._expiry_us = self._machine.clock.now_us + self._timeout_us

    def __getitem__(self, address: int) -> int:
        return self._registers.get(self._register(address), 0)

    def __setitem__(self, address: int, value: int) -> None:
        self._registers[self._register(address)] = value

    def _register(self, address: int) -> int:
        if address - self._base not in range(CTRL, SCRATCH7 + 1, 4):
            raise Lockup(f"{address:#x} is not a register that the firmware may use")
        return address - self._base

    def restart_mcu(self) -> NoReturn:
        self._registers[REASON] = 1
        self._machine.circuit.release_pins()
        raise Reset

    def _check(self) -> None:
        machine = self._machine
        if machine.circuit.mcu is not machine or not self.armed:
            return
        if machine.clock.now_us < self._expiry_us:
            machine.clock.call_at(self._expiry_us, self._check)
        elif machine.in_lightsleep:
            raise Lockup("the watchdog expired in lightsleep")
        else:
            self.restart_mcu()


class Words:
    """`machine.mem32`: 32-bit access to the few hardware registers that the firmware uses."""

    def __init__(self, circuit: Circuit, watchdog: Watchdog) -> None:
        self._circuit, self._watchdog = circuit, watchdog
        first = EDGE_FLAGS_ADDRESS[circuit.board.chip.removesuffix("-w")]
        self._edge_words = {first + 4 * word: word for word in range(WORDS)}

    def __getitem__(self, address: int) -> int:
        if address == GPIO_IN_ADDRESS:
            return self._circuit.all_levels()
        if address == USB_FRAME_ADDRESS:
            return self._circuit.pico.usb.frame()
        if address in self._edge_words:
            return self._circuit.edge_flags(self._edge_words[address])
        return self._watchdog[address]

    def __setitem__(self, address: int, value: int) -> None:
        if address in self._edge_words:
            self._circuit.clear_edge_flags(self._edge_words[address], value)
        else:
            self._watchdog[address] = value


class HalfWords:
    """`machine.mem16`: 16-bit access to the same registers as `machine.mem32`."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def __getitem__(self, address: int) -> int:
        if address % 2:
            raise ValueError(f"address {address:08x} is not aligned to 2 bytes")
        return self._words[address & ~3] >> address % 4 * 8 & 0xFFFF

    def __setitem__(self, address: int, value: int) -> None:
        """Writes the value to both halves of the register, like the chip (data sheet, 2.1.4)."""
        self._words[address & ~3] = (value & 0xFFFF) * 0x10001


class Machine:
    """The `machine` module. After a reset or power cut, make a new one on the same Circuit."""

    PWRON_RESET, WDT_RESET = 1, 3

    def __init__(self, circuit: Circuit, clock: VirtualClock) -> None:
        self.circuit = circuit
        self.clock = clock
        circuit.release_pins(self)
        self.crashes: list[Exception] = []  # the exceptions that the firmware has caught
        self.lightsleeps = 0
        self.in_lightsleep = False
        self._cpu_hz = 150_000_000 if circuit.board.chip.startswith("pico2") else 125_000_000
        # The clock that SPI runs from. As on a Pico, a lightsleep raises it, which speeds up SPI.
        self.peripheral_hz = 48_000_000
        self.Pin = Pins(circuit)
        self.Timer = Timers(clock, lambda: circuit.mcu is self)
        self.WDT = Watchdog(self)
        self.mem32 = Words(circuit, self.WDT)
        self.mem16 = HalfWords(self.mem32)

    def SPI(self, bus: int, *, baudrate: int, sck: object, mosi: object, miso: object) -> Spi:
        gpios = as_pin(sck).gpio, as_pin(mosi).gpio, as_pin(miso).gpio
        for name, gpio, place in zip(("SCK", "MOSI", "MISO"), gpios, (2, 3, 0), strict=True):
            if gpio % 4 != place or gpio // 8 % 2 != bus:
                raise ValueError(f"bad {name} pin")
        made_at_hz = self.peripheral_hz
        return Spi(
            self.circuit, self.clock, lambda: baudrate * self.peripheral_hz // made_at_hz, gpios
        )

    def I2C(self, bus: int, *, sda: object, scl: object, freq: int) -> I2c:
        for name, pin, place in (("SDA", as_pin(sda), 0), ("SCL", as_pin(scl), 1)):
            if pin.gpio % 2 != place or pin.gpio // 2 % 2 != bus:
                raise ValueError(f"bad {name} pin")
            pin.init(IN, PULL_UP)
        return I2c(self.circuit, self.clock, freq, as_pin(sda).gpio, as_pin(scl).gpio)

    def PWM(self, pin: object) -> Pwm:
        return Pwm(self.circuit, as_pin(pin))

    def ADC(self, pin: object) -> Adc:
        return Adc(self.circuit, as_pin(pin))

    def lightsleep(self, ms: int | None = None) -> None:
        if ms is None:
            raise Lockup("no key can end a lightsleep that has no duration")
        if ms <= 1:
            return self.clock.sleep_ms(ms)
        self.lightsleeps += 1
        self.in_lightsleep = True
        self.peripheral_hz = self._cpu_hz
        circuit, pico = self.circuit, self.circuit.pico
        keeps_usb = pico.usb.mounted()
        pico.usb.clock(keeps_usb)
        pico.meter.enter(NAP_WITH_USB if keeps_usb else NAP)
        circuit.nap(True)
        asleep_us = circuit.shorten_sleep(ms * 1000) if circuit.shorten_sleep else ms * 1000
        self.Timer.spend_with_interrupts_off(
            self.Timer.us_until_next(asleep_us) + WAKE_US, then=self._wake
        )

    def _wake(self) -> None:
        self.circuit.nap(False)
        self.circuit.pico.meter.enter(AWAKE)
        self.circuit.pico.usb.clock(True)
        self.in_lightsleep = False

    def wait_for_flash(self, us: int) -> None:
        self.Timer.spend_with_interrupts_off(us)

    def freq(self, *hz: int) -> int:
        """Returns the CPU's frequency. `freq(cpu_hz, peripheral_hz)` sets the peripheral clock."""
        if hz:
            if hz != (self._cpu_hz, self._cpu_hz):
                raise ValueError("another frequency would be lost in the next nap")
            self.peripheral_hz = self._cpu_hz
        return self._cpu_hz

    def reset(self) -> NoReturn:
        self.circuit.mcu_registers[SCRATCH4] = 0
        self.WDT.restart_mcu()

    def reset_cause(self) -> int:
        return self.WDT_RESET if self.circuit.mcu_registers.get(REASON) else self.PWRON_RESET

    def system(self, files: LittleFiles) -> System:
        """Bundles this module, the clock and `files` for the firmware, like main.py on a Pico."""
        processor = "RP2350" if self.circuit.board.chip.startswith("pico2") else "RP2040"
        return System(self, self.clock, files, processor, self._traceback, None, files.blocks)

    def _traceback(self, error: Exception) -> str:
        self.crashes.append(error)
        return "".join(traceback.format_exception(error))

"""Connects the emulated RP2040's GPIO, PWM and ADC to a Circuit (the models of the wired parts)."""

from functools import partial

from rp2040py import sio
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals import io
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.rp2040 import RP2040

from picoteller_sim.emu.cpu import Cpu
from picoteller_sim.hardware.circuit import GPIO_COUNT, Circuit

FUNCTION_PWM = 4
IO_BANK0_ADDRESS = 0x40014000
PWM_ADDRESS = 0x40050000
FIRST_ADC_GPIO = 26

_DRIVES = {  # the (output level, pull resistor) arguments of Circuit.drive for each state of a pin
    GPIOPinState.LOW: (0, None),
    GPIOPinState.HIGH: (1, None),
    GPIOPinState.INPUT: (None, None),
    GPIOPinState.INPUT_PULL_UP: (None, 1),
    GPIOPinState.INPUT_PULL_DOWN: (None, 0),
    GPIOPinState.INPUT_BUS_KEEPER: (None, None),
}


class Sio(sio.RPSIO):
    """The chip's SIO block, which holds the GPIO registers and the hardware divider."""

    def __init__(self, chip: RP2040, circuit: Circuit) -> None:
        super().__init__(chip)
        self._circuit = circuit

    def read_uint32(self, offset: int) -> int | float:
        if offset == sio.GPIO_IN:
            return self._circuit.all_levels()
        return super().read_uint32(offset)

    def update_hardware_divider(self, signed: bool) -> None:
        """Divides, but adds no cycles: the emulated code has its own delay for the division."""
        cycles = self.rp2040.core.cycles
        super().update_hardware_divider(signed)
        self.rp2040.core.cycles = cycles

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == sio.GPIO_OUT_SET:
            self.gpio_value |= value
        elif offset == sio.GPIO_OUT_CLR:
            self.gpio_value &= ~value
        elif offset == sio.GPIO_OE_SET:
            self.gpio_output_enable |= value
        elif offset == sio.GPIO_OE_CLR:
            self.gpio_output_enable &= ~value
        else:
            super().write_uint32(offset, value)
            return
        value &= sio.GPIO_MASK
        while value:  # For speed, update only the pins that this write names.
            gpio = value.bit_length() - 1
            self.rp2040.gpio[gpio].check_for_updates()
            value ^= 1 << gpio


class IoBank(io.RPIO):
    """Reads the pins' rise and fall flags from the Circuit. Pin interrupts are not modelled."""

    def __init__(self, chip: RP2040, circuit: Circuit) -> None:
        super().__init__(chip, "IO_BANK0")
        self._circuit = circuit

    def read_uint32(self, offset: int) -> int:
        if io.INTR0 <= offset < io.PROC0_INTE0:
            return self._circuit.edge_flags((offset - io.INTR0) // 4)
        return super().read_uint32(offset)

    def write_uint32(self, offset: int, value: int) -> None:
        if io.INTR0 <= offset < io.PROC0_INTE0:
            self._circuit.clear_edge_flags((offset - io.INTR0) // 4, self.raw_write_value)
        else:
            super().write_uint32(offset, value)


class Pwm(BasePeripheral):
    """Tells the Circuit the PWM frequency on each pin, instead of emulating every pulse."""

    _SLICE_BYTES = 0x14
    _CSR, _DIV, _CC, _TOP = 0x00, 0x04, 0x0C, 0x10

    def __init__(self, chip: RP2040, circuit: Circuit) -> None:
        super().__init__(chip, "PWM")
        self._circuit = circuit
        self._registers: dict[int, int] = {}
        for start in range(0, 8 * self._SLICE_BYTES, self._SLICE_BYTES):
            self._registers |= {start + self._DIV: 0x10, start + self._TOP: 0xFFFF}

    def read_uint32(self, offset: int) -> int:
        return self._registers.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        self._registers[offset] = value
        for gpio in range(offset // self._SLICE_BYTES * 2, GPIO_COUNT, 16):
            self.report(gpio)
            self.report(gpio + 1)

    def report(self, gpio: int) -> None:
        start = gpio // 2 % 8 * self._SLICE_BYTES
        control, sixteenths, compares, top = (
            self.read_uint32(start + field) for field in (self._CSR, self._DIV, self._CC, self._TOP)
        )
        compare = compares >> gpio % 2 * 16 & 0xFFFF
        routed = self.rp2040.gpio[gpio].function_select == FUNCTION_PWM
        sounding = routed and control & 1 and 0 < compare <= top
        hz = self.rp2040.clk_sys * 16 / (sixteenths or 0x1000) / (top + 1)
        self._circuit.pwm(gpio, round(hz) if sounding else 0)


def connect_pins(cpu: Cpu, circuit: Circuit) -> None:
    chip = cpu.rp2040
    chip.sio = Sio(chip, circuit)
    cpu.replace(IO_BANK0_ADDRESS, IoBank(chip, circuit))
    pwm = Pwm(chip, circuit)
    cpu.replace(PWM_ADDRESS, pwm)

    def driven(gpio: int, state: GPIOPinState, before: GPIOPinState) -> None:
        circuit.drive(gpio, *_DRIVES[state])
        if gpio == circuit.wires.get("buzzer.pin"):
            pwm.report(gpio)

    for gpio, pin in enumerate(chip.gpio):
        pin.add_listener(partial(driven, gpio))

    start_conversion = chip.adc.on_adc_read

    def convert(channel: int) -> None:
        if FIRST_ADC_GPIO + channel < GPIO_COUNT:
            chip.adc.channel_values[channel] = circuit.adc(FIRST_ADC_GPIO + channel)
        start_conversion(channel)

    chip.adc.on_adc_read = convert

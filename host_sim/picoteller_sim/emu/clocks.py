"""Models the RP2040's clocks in a nap (`machine.lightsleep`): which stop, and for how long."""

from rp2040py.peripherals import clocks, usb
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.rp2040 import RP2040

from picoteller_sim.emu.cpu import CYCLE_NS, Cpu
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.models.pico_board import AWAKE, NAP, NAP_WITH_USB, SLOW

CLOCKS_ADDRESS = 0x40008000
SLEEP_EN0, SLEEP_EN1 = 0xA8, 0xAC
EVERY_CLOCK = 0xFFFFFFFF
DIVIDE_BY_ONE = 0x100
CLOCK_ENABLE = 1 << 11
CRYSTAL_CYCLE_NS = 1000 / 12
PLL_LOCK_NS = 100_000  # assumed: the data sheet gives no figure


class Clocks(BasePeripheral):
    """The clock registers. Each nap accesses them about 140 times, so they must be fast."""

    def __init__(self, chip: RP2040, cpu: Cpu, circuit: Circuit) -> None:
        super().__init__(chip, "CLOCKS")
        self._cpu, self._circuit = cpu, circuit
        # For speed, the emulator's C code (thumb.c) reads and writes this array directly.
        # It leaves only a few writes to this class.
        self._registers = registers = cpu.clock_registers
        # Each clock has three registers: control, divisor, and one that shows the source in use.
        for control in range(0, clocks.CLK_SYS_RESUS_CTRL // 4, 3):
            registers[control + 1], registers[control + 2] = DIVIDE_BY_ONE, 1
        registers[SLEEP_EN0 // 4] = registers[SLEEP_EN1 // 4] = EVERY_CLOCK
        self._slowed_at_cycle: int | None = None

    def read_uint32(self, offset: int) -> int:
        return self._registers[offset // 4]

    def write_uint32(self, offset: int, value: int) -> None:
        self._registers[offset // 4] = value & 0xFFFFFFFF
        if offset == clocks.CLK_REF_CTRL:
            self._registers[clocks.CLK_REF_SELECTED // 4] = 1 << (value & 3)
        elif offset == clocks.CLK_SYS_CTRL:
            self._registers[clocks.CLK_SYS_SELECTED // 4] = 1 << (value & 1)
            self._switch(from_pll=bool(value & 1))
        elif offset == clocks.CLK_USB_CTRL:
            self._circuit.pico.usb.clock(bool(value & CLOCK_ENABLE))
        elif offset == SLEEP_EN1:
            self._gate(value != EVERY_CLOCK)

    def _gate(self, napping: bool) -> None:
        """Starts or ends a nap. MicroPython sets SLEEP_EN1 just before a nap and just after it."""
        nap = NAP_WITH_USB if self.read_uint32(clocks.CLK_USB_CTRL) & CLOCK_ENABLE else NAP
        self._circuit.pico.meter.enter(nap if napping else SLOW)
        self._circuit.nap(napping)

    def _switch(self, from_pll: bool) -> None:
        meter, cycles = self._circuit.pico.meter, self.rp2040.core.cycles
        if not from_pll and self._slowed_at_cycle is None:
            self._slowed_at_cycle = cycles
            meter.enter(SLOW)
        elif from_pll and self._slowed_at_cycle is not None:
            # The emulator runs only at 125 MHz, so add the extra time that the 12 MHz cycles took.
            slower_ns = (cycles - self._slowed_at_cycle) * (CRYSTAL_CYCLE_NS - CYCLE_NS)
            self._slowed_at_cycle = None
            self._cpu.clock.tick(round(slower_ns) + PLL_LOCK_NS)
            meter.enter(AWAKE)


def connect_clocks(cpu: Cpu, circuit: Circuit) -> None:
    chip = cpu.rp2040
    cpu.replace(CLOCKS_ADDRESS, Clocks(chip, cpu, circuit))
    read_register = chip.usb_ctrl.read_uint32

    def read(offset: int) -> int:
        return circuit.pico.usb.frame() if offset == usb.SOF_RD else read_register(offset)

    chip.usb_ctrl.read_uint32 = read  # type: ignore[method-assign]

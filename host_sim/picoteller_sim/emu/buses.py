"""Connects the emulated chip's SPI and I2C controllers to a Circuit, and times each byte.

A Circuit holds the models of the parts on the pins. MicroPython busy-waits for every byte, so we
finish a byte at once and advance the clock, which is many times quicker than emulating the wait.
"""

from rp2040py.peripherals import clocks, i2c, spi
from rp2040py.rp2040 import RP2040

from picoteller_host.boards.pico_pins import BUS_PINS, bus_number, gpios_for
from picoteller_sim.emu.cpu import CYCLE_NS, Cpu
from picoteller_sim.hardware.circuit import Circuit

FUNCTIONS = {"spi": 1, "i2c": 3}  # pin function numbers (data sheet, 2.19.2)
SPI_ADDRESSES = (0x4003C000, 0x40040000)
I2C_ADDRESSES = (0x40044000, 0x40048000)
UNROUTED = -3  # used in place of a GPIO number for a bus signal that is assigned to no pin

# The value of CLK_PERI_CTRL.AUXSRC that runs SPI from the USB PLL, as MicroPython does at start-up.
_PERI_FROM_USB_PLL = 2
_USB_PLL_HZ = 48_000_000


class Route:
    """Finds the pins of one bus. Calling it returns each signal's GPIO, in BUS_PINS order."""

    def __init__(self, chip: RP2040, kind: str, bus: int) -> None:
        self._function = FUNCTIONS[kind]
        self._choices = [
            {g: chip.gpio[g] for g in gpios_for(kind, signal) if bus_number(kind, g) == bus}
            for signal in BUS_PINS[kind]
        ]

    def __call__(self) -> list[int]:
        return [
            next((g for g, pin in pins.items() if pin.function_select == self._function), UNROUTED)
            for pins in self._choices
        ]


class Spi(spi.RPSPI):
    def __init__(self, chip: RP2040, cpu: Cpu, circuit: Circuit, bus: int) -> None:
        super().__init__(chip, f"SPI{bus}", chip.spi[bus].irq, chip.spi[bus].dreq)
        self._cpu, self._circuit = cpu, circuit
        self._route = Route(chip, "spi", bus)
        self._received: list[int] = []

    def read_uint32(self, offset: int) -> int:
        if offset == spi.SSPSR:
            return spi.TFE | spi.TNF | (spi.RNE if self._received else 0)
        if offset != spi.SSPDR:
            return super().read_uint32(offset)
        value = self._received.pop(0) if self._received else 0
        if not self._received:
            self.rp2040.dma.clear_dreq(self.dreq.rx)
        return value

    def write_uint32(self, offset: int, value: int) -> None:
        if offset != spi.SSPDR:
            super().write_uint32(offset, value)
            return
        chip = self.rp2040
        from_usb_pll = (
            self._cpu.clock_registers[clocks.CLK_PERI_CTRL // 4] >> 5 & 7 == _PERI_FROM_USB_PLL
        )
        divisor = self._clock_divisor * (1 + (self._control0 >> spi.SCR_SHIFT & spi.SCR_MASK))
        hz = (_USB_PLL_HZ if from_usb_pll else chip.clk_sys) // divisor
        self._cpu.stall(8 * 10**9 // hz)
        sck, mosi, miso = self._route()
        self._received += self._circuit.spi(sck, mosi, miso, bytes((value & 0xFF,)), hz)
        chip.dma.set_dreq(self.dreq.rx)


class I2c(i2c.RPI2C):
    def __init__(self, chip: RP2040, cpu: Cpu, circuit: Circuit, bus: int) -> None:
        super().__init__(chip, f"I2C{bus}", chip.i2c[bus].irq)
        self._cpu, self._circuit = cpu, circuit
        self._route = Route(chip, "i2c", bus)
        self._addressed = False

    def read_uint32(self, offset: int) -> int:
        if offset == i2c.IC_RAW_INTR_STAT:
            return self.int_raw
        if offset == i2c.IC_TX_ABRT_SOURCE:
            return self.abort_source
        return super().read_uint32(offset)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset != i2c.IC_DATA_CMD:
            super().write_uint32(offset, value)
        elif self._circuit.i2c_held_low:
            self._addressed = False
            self.int_raw &= ~i2c.R_TX_EMPTY  # the byte never leaves, and MicroPython times out
        else:
            failure = self._transfer(value)
            self.abort_source |= failure
            self.int_raw |= i2c.R_TX_EMPTY | (i2c.R_TX_ABRT if failure else 0)
            if failure or value & i2c.STOP:
                self._addressed = False
                self.int_raw |= i2c.R_STOP_DET

    def _transfer(self, command: int) -> int:
        """Sends or reads one byte. Returns 0, or the controller's abort reason."""
        # The chip adds 8 cycles and the spike filter's length to each bit (data sheet, 4.3.14).
        bit_cycles = self.fs_clock_high_period + self.fs_clock_low_period + self._spikelen + 8
        byte_ns = 9 * bit_cycles * CYCLE_NS
        reading = bool(command & i2c.CMD)
        if not self._addressed or command & i2c.RESTART:
            self._cpu.stall(byte_ns)
            sda, scl = self._route()
            self._addressed = self._circuit.i2c_start(sda, scl, self.target_address, reading)
            if not self._addressed:
                return i2c.ABRT_7B_ADDR_NOACK
        self._cpu.stall(byte_ns)
        if reading:
            self._rx_fifo.push(self._circuit.i2c_read())
            return 0
        return 0 if self._circuit.i2c_write(bytes((command & 0xFF,))) else i2c.ABRT_TXDATA_NOACK


def connect_buses(cpu: Cpu, circuit: Circuit) -> None:
    for kind, addresses in ((Spi, SPI_ADDRESSES), (I2c, I2C_ADDRESSES)):
        for bus, address in enumerate(addresses):
            cpu.replace(address, kind(cpu.rp2040, cpu, circuit, bus))

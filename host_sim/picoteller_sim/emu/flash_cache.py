"""The cache through which the RP2040 reads its flash (data sheet, 2.6.3).

MicroPython's interpreter runs from flash and is far larger than the cache, so misses take a good
part of its running time. The emulator's C code (thumb.c) has the same logic, and shares `lines`.
"""

from array import array
from collections.abc import Iterable, Sequence

from rp2040py.memory_map import FLASH_START_ADDRESS
from rp2040py.peripherals import xip_ctrl
from rp2040py.rp2040 import RP2040

CONTROL_ADDRESS = 0x14000000
FLASH_BYTES = 0x1000000
LINE_BYTES = 8
SETS = 1024  # Each cache set holds two lines, so the whole cache is 16 KB.
# A miss takes 400 ns at 125 MHz. The flash's clock is derived from the processor's, so the cycle
# count is the same at 12 MHz, the speed at which the chip enters and leaves a lightsleep.
MISS_CYCLES = 50
FLUSH_CYCLES = 1024

_PC = 15


class FlashCache(xip_ctrl.RPXIPCtrl):
    """A two-way cache. The data sheet gives no eviction rule, so we assume least recently used."""

    def __init__(self, chip: RP2040) -> None:
        super().__init__(chip, "XIP_CTRL")
        # Two slots for each cache set, the more recently used first. 0 marks an empty slot.
        self.lines = array("I", [0]) * (2 * SETS)

    def write_uint32(self, offset: int, value: int) -> None:
        """Empties the cache on a flush, which the boot ROM does after each write or erase."""
        if offset == xip_ctrl.FLUSH and value & 1:
            self.lines[:] = array("I", [0]) * (2 * SETS)
            self.rp2040.core.cycles += FLUSH_CYCLES
            self.rp2040.clock.tick(FLUSH_CYCLES * 10**9 // self.rp2040.clk_sys)
        super().write_uint32(offset, value)

    def read(self, address: int) -> int:
        """Updates the cache for a read of this address, and returns the cycles of waiting."""
        if not 0 <= address - FLASH_START_ADDRESS < FLASH_BYTES:
            return 0
        lines, line = self.lines, address // LINE_BYTES
        first = line % SETS * 2
        if lines[first] == line:
            return 0
        cycles = 0 if lines[first + 1] == line else MISS_CYCLES
        lines[first], lines[first + 1] = line, lines[first]
        return cycles


def is_long(opcode: int) -> bool:
    """Whether the instruction that begins with these 16 bits is 32 bits long."""
    return opcode >> 11 == 0b11110


def addresses_loaded(opcode: int, registers: Sequence[int]) -> Iterable[int]:
    """Returns the addresses that an instruction will read. Stack reads are left out."""
    kind, base = opcode >> 11, registers[opcode >> 3 & 7]
    if kind == 0b01001:  # LDR from a literal pool
        return ((registers[_PC] + 4 & ~3) + (opcode & 0xFF) * 4,)
    if 0b0101011 <= opcode >> 9 <= 0b0101111:  # any load with its offset in a register
        return (base + registers[opcode >> 6 & 7] & 0xFFFFFFFF,)
    if size := _LOAD_BYTES.get(kind):
        return (base + (opcode >> 6 & 31) * size,)
    if kind == 0b11001:  # LDMIA
        first = registers[opcode >> 8 & 7]
        return range(first, first + 4 * (opcode & 0xFF).bit_count(), 4)
    return ()


_LOAD_BYTES = {0b01101: 4, 0b01111: 1, 0b10001: 2}  # LDR, LDRB and LDRH with a constant offset

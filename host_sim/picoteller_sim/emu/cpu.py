"""Runs the emulated RP2040 from one reset to the next, deterministically and with no threads."""

from array import array
from math import ceil

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.memory_map import FLASH_START_ADDRESS
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.rp2040 import RP2040

from picoteller_sim.emu import fast_thumb
from picoteller_sim.emu.flash_cache import CONTROL_ADDRESS, FlashCache, addresses_loaded, is_long

CYCLE_NS = 8  # 125 MHz

_LR, _PC = 14, 15
_NOWHERE = 0x30000000  # an unmapped return address: `call_unseen` runs until the PC reaches it
_CORE_STATE = ("n", "z", "c", "v", "pm", "waiting", "event_registered", "cycles")


class EmulatorError(Exception):
    """The program did something that would have stopped a real chip too."""


class _Logger:
    """Raises rp2040py's errors, and drops its warnings about registers that it does not model."""

    def debug(self, component: str, message: str) -> None:
        pass

    info = warning = debug

    def error(self, component: str, message: str) -> None:
        raise EmulatorError(f"{component}: {message}")


class Cpu:
    def __init__(self, flash: bytes) -> None:
        self.rp2040 = RP2040()
        self.clock = self.rp2040.clock
        self.stopped = False
        self.stalled_ns = 0  # time spent waiting for SPI, I2C and flash
        self._flash_busy_ns = 0
        self._pause = self.clock.create_alarm(self.stop)
        chip = self.rp2040
        chip.logger = _Logger()
        chip.load_bootrom(BOOTROM_B1)  # This wipes the flash, so it must come first.
        chip.flash[: len(flash)] = flash
        chip.core.pc = FLASH_START_ADDRESS
        chip.on_break = self._broke
        self.cache = FlashCache(chip)
        self.replace(CONTROL_ADDRESS, self.cache)
        self.clock_registers = array("I", [0]) * fast_thumb.CLOCK_REGISTERS  # see clocks.py
        library = fast_thumb.load_library()
        self._thumb = library and fast_thumb.Thumb(library, chip, self.cache, self.clock_registers)

    @property
    def busy_ns(self) -> float:
        return float(self.rp2040.core.cycles * CYCLE_NS + self.stalled_ns)

    def run(self, ns: float) -> None:
        """Runs for `ns` of emulated time. It may return early, or late after a bus transfer."""
        if self._flash_busy_ns:
            waited_ns = min(self._flash_busy_ns, ceil(ns))
            self._flash_busy_ns -= waited_ns
            self.stall(waited_ns)
            return
        self.stopped = False
        self._pause.schedule(ns)
        if self._thumb:
            self._run_in_c(self._thumb)
        else:
            self._run_in_python()

    def _run_in_python(self) -> None:
        chip, core, clock, wait = self.rp2040, self.rp2040.core, self.clock, self.cache.read
        registers = memoryview(core.registers)  # type: ignore[arg-type]
        while not self.stopped:
            if core.waiting:
                clock.tick(clock.nanos_to_next_alarm)
                continue
            if core.interrupts_updated:
                core.check_for_interrupts()
            pc = registers[_PC] & ~1
            opcode = chip.read_uint16(pc)
            # If fetching the instruction misses the flash cache, this pass of the loop only waits.
            # The next pass executes the instruction, unless an interrupt comes first.
            cycles = waited = wait(pc) or (wait(pc + 2) if is_long(opcode) else 0)
            if not waited:
                for address in addresses_loaded(opcode, registers):
                    waited += wait(address)
                cycles = waited + core.execute_instruction()
            core.cycles += waited
            clock.tick(cycles * CYCLE_NS)

    def _run_in_c(self, thumb: fast_thumb.Thumb) -> None:
        core, clock = self.rp2040.core, self.clock
        tick, run_thumb, execute = clock.tick, thumb.run, core.execute_instruction
        while not self.stopped:
            if core.waiting:
                tick(clock.nanos_to_next_alarm)
                continue
            if core.interrupts_updated:
                core.check_for_interrupts()
            budget = ceil(clock.nanos_to_next_alarm / CYCLE_NS)
            cycles = run_thumb(int(clock.nanos), budget)
            tick(cycles * CYCLE_NS)
            if cycles < budget or not cycles:
                tick(execute() * CYCLE_NS)

    def stop(self) -> None:
        self.stopped = True

    def stall(self, ns: int) -> None:
        """Advances the clock by time that the CPU would spend polling a bus or the flash."""
        self.stalled_ns += ns
        self.clock.tick(ns)

    def wait_for_flash(self, ns: int) -> None:
        """Stalls the CPU during the next calls of `run`, so a test can press keys meanwhile."""
        self._flash_busy_ns += ns
        self.stop()

    def call_unseen(self, *functions: int) -> int:
        """Calls C functions in the sleeping firmware, like a debugger. Returns the last result."""
        chip, core = self.rp2040, self.rp2040.core
        registers = memoryview(core.registers)  # type: ignore[arg-type]
        memory, cached, before = bytes(chip.sram), self.cache.lines[:], registers.tolist()
        state = {name: getattr(core, name) for name in _CORE_STATE}
        core.pm, core.waiting = True, False
        for function in functions:
            registers[_LR], registers[_PC] = _NOWHERE | 1, function & ~1
            while registers[_PC] != _NOWHERE:
                if not (self._thumb and self._thumb.run(int(self.clock.nanos), 10**6)):
                    core.execute_instruction()
        result: int = registers[0]
        # No time has passed. Put everything back, so that the firmware cannot notice the calls.
        chip.sram[:], self.cache.lines[:] = memory, cached
        for index, value in enumerate(before):
            registers[index] = value
        for name, value in state.items():
            setattr(core, name, value)
        return result

    def replace(self, address: int, peripheral: BasePeripheral) -> None:
        self.rp2040.peripherals[address >> 12] = peripheral

    def _broke(self, code: int) -> None:
        raise EmulatorError(f"the processor stopped at {self.rp2040.core.pc:#x}")

"""`Host` is what the firmware needs from the machine it runs on. `System` is the Pico's `Host`."""

from picoteller.app.heap import Heap
from picoteller.board.description import Board
from picoteller.board.hardware import Hardware
from picoteller.ports import Blocks, Clock, Files, Machine
from picoteller.typing_shim import Callable, Protocol


class Host(Protocol):
    files: "Files"
    heap: "Heap | None"
    blocks: "Blocks | None"
    traceback: "Callable[[Exception], str]"

    @property
    def clock(self) -> "Clock": ...
    def hardware(self, board: "Board") -> "Hardware": ...
    def switch_off(self, hardware: "Hardware") -> None: ...
    def take_hang(self) -> int: ...


# The watchdog's base addresses, then the offsets of its scratch registers, which keep their values
# when the watchdog resets the chip (RP2040 data sheet 4.7.6).
_WATCHDOG_RP2040 = 0x40058000
_WATCHDOG_RP2350 = 0x400D8000
_HANG_COUNT = 0x0C  # SCRATCH0
_ASLEEP_WORD = 0x10  # SCRATCH1
_SCRATCH4 = 0x1C
# The Pico SDK leaves this in SCRATCH4 when it arms the watchdog, but not for machine.reset().
_ARMED_MARK = 0x6AB73121
_ASLEEP_MARK = 0x51EE9


class System:
    def __init__(
        self,
        machine: "Machine",
        clock: "Clock",
        files: "Files",
        processor: str,
        traceback: "Callable[[Exception], str]",
        heap: "Heap | None" = None,
        blocks: "Blocks | None" = None,
    ) -> None:
        self.machine = machine
        self.clock = clock
        self.files = files
        self.traceback = traceback
        self.heap = heap
        self.blocks = blocks
        self._watchdog = _WATCHDOG_RP2350 if "RP2350" in processor else _WATCHDOG_RP2040

    def hardware(self, board: "Board") -> Hardware:
        return Hardware(board, self.machine, self.clock)

    def switch_off(self, hardware: Hardware) -> None:
        self._stop_watchdog()  # Left running, it would reset the chip after the program stops.
        if hardware.latch:
            hardware.latch.let_go()  # Otherwise a unit left at the REPL drains its batteries.
        try:
            hardware.sleep()
        except Exception:
            pass  # A driver that crashed must not keep the next start, or Ctrl-C, from working.

    def _stop_watchdog(self) -> None:
        """Stops the watchdog through its registers, since MicroPython has no call for this."""
        self.machine.mem32[self._watchdog] = 0
        self.machine.mem32[self._watchdog + _SCRATCH4] = 0

    def take_hang(self) -> int:
        """Returns the number of hangs since power-on if the watchdog caused this start, else 0."""
        memory = self.machine.mem32
        if memory[self._watchdog + _SCRATCH4] != _ARMED_MARK:
            return 0
        self._stop_watchdog()
        memory[self._watchdog + _HANG_COUNT] += 1
        return memory[self._watchdog + _HANG_COUNT]

    def restart_asleep(self) -> None:
        """Resets the chip, and leaves a mark that tells the next start to go back to sleep."""
        self.machine.mem32[self._watchdog + _ASLEEP_WORD] = _ASLEEP_MARK
        self.machine.reset()

    def take_asleep(self) -> bool:
        mark = self.machine.mem32[self._watchdog + _ASLEEP_WORD]
        self.machine.mem32[self._watchdog + _ASLEEP_WORD] = 0
        return mark == _ASLEEP_MARK

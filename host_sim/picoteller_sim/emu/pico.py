"""An emulated Pico that runs a UF2 image, wired to simulated parts."""

from collections.abc import Callable

from rp2040py.device.load_flash import UF2_BLOCK_SIZE, decode_block
from rp2040py.memory_map import FLASH_START_ADDRESS

from picoteller.board.description import Board
from picoteller_host.errors import UserError
from picoteller_host.flash.chip import BLOCK_BYTES, PICO_BLOCKS, Flash
from picoteller_sim.emu.buses import connect_buses
from picoteller_sim.emu.clocks import connect_clocks
from picoteller_sim.emu.connect_flash import FILESYSTEM_OFFSET, connect_flash
from picoteller_sim.emu.cpu import Cpu
from picoteller_sim.emu.pins import connect_pins
from picoteller_sim.emu.usb_console import Console
from picoteller_sim.hardware.circuit import Circuit


def require_plain_pico(board: Board) -> None:
    if board.chip != "pico":
        raise UserError(f"only the plain Pico is emulated, and this board is a {board.chip}")


def unpack_uf2(uf2: bytes) -> tuple[bytes, Flash]:
    """Returns the program and the filesystem that a blank Pico holds after loading this UF2."""
    image = bytearray(b"\xff" * (FILESYSTEM_OFFSET + PICO_BLOCKS * BLOCK_BYTES))
    for start in range(0, len(uf2), UF2_BLOCK_SIZE):
        block = decode_block(uf2[start : start + UF2_BLOCK_SIZE])
        offset = block.flash_address - FLASH_START_ADDRESS
        image[offset : offset + len(block.payload)] = block.payload
    return bytes(image[:FILESYSTEM_OFFSET]), Flash(bytes(image[FILESYSTEM_OFFSET:]))


class Pico:
    """A new Pico is switched on, but executes nothing until `run_us` or `run_until` is called."""

    def __init__(
        self, board: Board, uf2: bytes, flash: Flash | None = None, usb: bool = True
    ) -> None:
        require_plain_pico(board)
        program, built = unpack_uf2(uf2)
        self.program = Flash(program)
        self.flash = flash or built
        self.console = Console()
        self.resets = 0  # counts resets by the watchdog or machine.reset()
        self._usb = usb  # whether `console` is connected; USB power is set by `circuit.usb_power`
        self._epoch_ns = 0.0
        self.cpu = Cpu(self.program.image() + self.flash.image())
        self.circuit = Circuit(board, self.now_us)
        self._connect()

    def now_us(self) -> int:
        """Returns the emulated time, which keeps counting through resets and power cuts."""
        return int(self._epoch_ns + self.cpu.clock.nanos) // 1000

    def run_us(self, us: int) -> None:
        end_us = self.now_us() + us
        while (left_us := end_us - self.now_us()) > 0:
            if not self.powered:
                self._epoch_ns += left_us * 1000
                continue
            self.cpu.run(left_us * 1000)
            if self._reset_asked:
                self._reset()

    def run_until(self, done: Callable[[], object], limit_ms: int, step_us: int = 1000) -> bool:
        end_us = self.now_us() + limit_ms * 1000
        while not done():
            if self.now_us() >= end_us:
                return False
            self.run_us(step_us)
        return True

    def is_resting(self) -> bool:
        """Whether the processor is asleep or off, so no transfer or flash write is half done."""
        return not self.powered or bool(self.cpu.rp2040.core.waiting)

    def power_off(self) -> None:
        self.powered = self.console.connected = False
        self.circuit.power_cycle()

    def power_on(self) -> None:
        if not self.powered:
            self._restart()

    def _reset(self) -> None:
        before = self.cpu.rp2040.watchdog
        self.resets += 1
        self._restart()
        after = self.cpu.rp2040.watchdog
        after._reason, after.scratch_data = before._reason, before.scratch_data

    def _restart(self) -> None:
        self.circuit.release_pins()
        self._epoch_ns += self.cpu.clock.nanos
        self.cpu = Cpu(self.program.image() + self.flash.image())
        self._connect()

    def _connect(self) -> None:
        self.powered, self._reset_asked = True, False
        self.cpu.rp2040.watchdog.on_watchdog_trigger = self._ask_reset
        connect_pins(self.cpu, self.circuit)
        connect_buses(self.cpu, self.circuit)
        connect_clocks(self.cpu, self.circuit)
        connect_flash(self.cpu, self.program, self.flash)
        if self._usb:
            self.console.plug_into(self.cpu)

    def _ask_reset(self) -> None:
        self._reset_asked = True
        self.cpu.stop()

"""Passes the emulated chip's flash commands to the Flash model, and waits as long as they take."""

from rp2040py.peripherals import ssi

from picoteller_host.flash.chip import BLOCK_BYTES, Flash
from picoteller_sim.emu.cpu import Cpu, EmulatorError

FILESYSTEM_OFFSET = 0x0A0000  # where the filesystem starts on the plain Pico


def connect_flash(cpu: Cpu, program: Flash, files: Flash) -> None:
    controller = cpu.rp2040.ssi
    apply_to_copy = controller._apply_command

    def apply() -> None:
        command = bytes(controller._tx_buffer)
        writes = (ssi.CMD_PAGE_PROGRAM, ssi.CMD_SECTOR_ERASE, ssi.CMD_BLOCK_ERASE)
        if len(command) >= 4 and command[0] in writes and controller._write_enabled:
            address = int.from_bytes(command[1:4], "big")
            # The firmware writes only to `files`. `program`, the flash below the filesystem, is
            # written only by the code that installs the firmware (firmware/uf2_installer).
            flash, start = (
                (program, 0) if address < FILESYSTEM_OFFSET else (files, FILESYSTEM_OFFSET)
            )
            block, offset = divmod(address - start, BLOCK_BYTES)
            if command[0] == ssi.CMD_BLOCK_ERASE or block >= len(flash.blocks):
                raise EmulatorError(f"flash command {command[:4].hex()} is not one of littlefs's")
            if command[0] == ssi.CMD_SECTOR_ERASE:
                flash.erase(block)
            else:
                flash.program(block, offset, command[4:])
            cpu.wait_for_flash(sum(flash.report()) * 1000)
        apply_to_copy()

    controller._apply_command = apply  # type: ignore[method-assign]

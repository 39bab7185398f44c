"""Opens the target that `--target` names. The emulator and the serial link load only if asked."""

from typing import Any

from picoteller_sim.sim_target import SimTarget
from picoteller_sim.target import Target

SIM = "sim"
EMU = "emu"


def open_target(name: str, board: dict[str, Any], edition: dict[str, Any]) -> Target:
    """A blank unit that has started. Any other name is a serial port."""
    if name == SIM:
        return SimTarget(board, edition)
    if name == EMU:
        from picoteller_sim.emu.target import EmuTarget
        from picoteller_tools.uf2.build import build_uf2

        return EmuTarget(board, build_uf2(board, edition))
    from picoteller_sim.serial_target import SerialTarget

    return SerialTarget(name, edition)

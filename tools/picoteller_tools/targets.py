"""Opens the target that `--target` names. The emulator and the serial link load only if asked."""

from typing import Any

from picoteller_sim.flash import Flash
from picoteller_sim.sim_target import SimTarget
from picoteller_sim.target import Target

SIM = "sim"
EMU = "emu"


def open_target(
    name: str, board: dict[str, Any], edition: dict[str, Any], flash: Flash | None = None
) -> Target:
    """A started unit: blank, or on `flash` in the simulator. Any other name is a serial port."""
    if name == SIM:
        return SimTarget(board, edition, flash)
    if name == EMU:
        from picoteller_sim.emu.target import EmuTarget

        from picoteller_tools.uf2.build import build_uf2

        return EmuTarget(board, build_uf2(board, edition))
    from picoteller_sim.serial_target import SerialTarget

    return SerialTarget(name, edition)

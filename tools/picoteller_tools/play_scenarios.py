"""Plays the scripted games of `picoteller play`, and counts injected faults and power cuts."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from picoteller_host.errors import UserError
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.unit.setup_files import built_with
from picoteller_sim.cuts.recovery_trials import Trials
from picoteller_sim.cuts.write_recorder import Recorder
from picoteller_sim.hardware.random_faults import Noise
from picoteller_sim.scenario.data_types import ScenarioFailure
from picoteller_sim.scenario.embedded_files import starting_flash
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.scenario.screenshots import Screenshots, picture_prefixes
from picoteller_sim.scenario.unit_setup import Setup
from picoteller_sim.targets.simulated import SimTarget
from picoteller_sim.targets.target import FirmwareCrash, Target

SIM = "sim"
EMU = "emu"
MOST_LOSSES_LISTED_PER_SCENARIO = 10
# With --cut-everywhere, the unit runs this long after a scenario's last step. The firmware delays
# some flash writes, and power cuts must be tried during those too.
QUIET_MS = 3000


@dataclass
class Playlist:
    say: Callable[[str], None]
    target: str = SIM
    flash: Flash | None = None  # the flash contents from --state, carried over between scenarios
    screenshots: Path | None = None
    noise_seed: int | None = None
    cut_everywhere: bool = False
    faults: Counter[str] = field(default_factory=Counter)
    presses: dict[int, list[str]] = field(default_factory=dict)  # keys pressed, by scenario line
    cuts: int = 0
    lost: int = 0

    def play(self, setups: list[Setup]) -> bool:
        """Returns True if no step failed and no power cut lost any data."""
        prefixes = picture_prefixes([each.scenario for each in setups]) if self.screenshots else []
        try:
            for index, setup in enumerate(setups):
                self._play(setup, prefixes[index] if prefixes else "")
        except (ScenarioFailure, FirmwareCrash) as failure:
            self.say(str(failure))
            self._say_faults()
            return False
        self._say_faults()
        if self.cut_everywhere:
            self.say(f"{self.cuts} cuts, {self.lost} lost")
        return not self.lost

    def _play(self, setup: Setup, prefix: str) -> None:
        lost_before = self.lost
        flash = starting_flash(setup.scenario, self.flash)
        if self.target == SIM:
            self._simulate(setup, flash, prefix)
        else:
            with _open_target(self.target, setup, flash) as target:
                self._runner(setup, target, prefix).run()
        verdict = "ok  " if self.lost == lost_before else "LOST"
        self.say(f"{verdict} {setup.scenario.path} (checks: {setup.scenario.check_count})")

    def _simulate(self, setup: Setup, flash: Flash | None, prefix: str) -> None:
        with SimTarget(
            setup.board, setup.edition, flash, on=False, language=setup.language
        ) as target:
            runner = self._runner(setup, target, prefix)
            noise = None if self.noise_seed is None else Noise(target.circuit, self.noise_seed)
            recorder = Recorder(target, lambda: runner.line) if self.cut_everywhere else None
            try:
                target.start()
                runner.run()
            finally:
                self.faults.update(noise.counts if noise else {})
            if recorder:
                target.power_on()
                target.run_ms(QUIET_MS)
                target.finish_step()
                self._cut(setup, recorder)

    def _runner(self, setup: Setup, target: Target, prefix: str) -> Runner:
        camera = Screenshots(target, self.screenshots, prefix) if self.screenshots else None
        runner = Runner(setup.scenario, target, camera)
        self.presses = runner.presses
        return runner

    def _cut(self, setup: Setup, recorder: Recorder) -> None:
        trials = Trials(setup.board)
        trials.run(recorder.start, recorder.moments())
        for loss in trials.losses[:MOST_LOSSES_LISTED_PER_SCENARIO]:
            self.say(f"{setup.scenario.path}:{loss.line}: cut {loss.cut}: {loss.problem}")
        self.cuts += trials.cuts
        self.lost += len(trials.losses)

    def _say_faults(self) -> None:
        if self.noise_seed is not None:
            for kind, count in self.faults.items():
                self.say(f"{kind}: {count}")
            self.say(f"{self.faults.total()} faults")


def _open_target(name: str, setup: Setup, flash: Flash | None) -> Target:
    language = setup.language or built_with(read_tree(LittleFiles(flash.copy())) if flash else {})
    if name == EMU:
        from picoteller_sim.emu.pico import require_plain_pico
        from picoteller_sim.targets.emulated import EmuTarget
        from picoteller_tools.bundle.compile_firmware import trace_to_source
        from picoteller_tools.uf2.preinstalled_for_emulator import preinstalled_uf2

        require_plain_pico(setup.board)
        uf2 = preinstalled_uf2(setup.board, setup.edition, language)
        return EmuTarget(setup.board, uf2, flash, trace_to_source)
    if not name or (name.isalpha() and not Path(name).exists()):
        raise UserError(
            f"no target {name!r}: give {SIM}, {EMU}, or a serial port such as /dev/ttyACM0 or COM5"
        )
    if flash:
        raise UserError("a scenario that brings a saved game needs --target sim or emu")
    from picoteller_sim.targets.serial import SerialTarget

    return SerialTarget(name, setup.edition, language)

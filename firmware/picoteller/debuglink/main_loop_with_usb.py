"""The outermost loop on the real chip: steps the unit, and answers requests that come over USB.

A computer can also ask to play a test game in place of the players' game: see scratch_game.py.
"""

import json

from picoteller.app.runtime import Runtime
from picoteller.debuglink.reset_when_unplugged import CableWatch
from picoteller.paths import RESUME_FILE
from picoteller.store.disk import read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.app.pico_platform import System
    from picoteller.app.unit import Unit
    from picoteller.debuglink.link import Link
    from picoteller.ports import Poller, Stream


class Server:
    def __init__(self, system: "System", poller: "Poller", given: "Stream", said: "Stream") -> None:
        self._system = system
        self._runtime = Runtime(system)
        self._console = poller, given, said
        self._link: Link | None = None

    def run(self) -> None:
        """Calls `unit.step` directly, as going through `Runtime` takes more stack."""
        usb_waiting = self._console[0].ipoll  # Unlike poll(), it allocates nothing.
        unit: Unit | None = None
        resumes = True
        try:
            while True:
                try:
                    if not unit:
                        if resumes:
                            resumes = False
                            self._resume_test()
                        unit = self._started_unit()
                        # A unit that starts asleep was just reset by `_stop_usb`. Allow no other
                        # reset until it has woken, or a computer that keeps suspending USB would
                        # cause one reset after another.
                        may_restart = not unit.asleep
                    wait_ms = unit.step()
                    edition_key = None
                    for _ in usb_waiting(0):  # The body runs once if input is waiting.
                        edition_key = self._answer_host()
                    if edition_key is not None:
                        unit = None  # Free the unit's heap for the test game.
                        self._test(edition_key, False)
                    elif wait_ms:
                        may_restart = True
                        unit.rest()
                    elif unit.hardware.power.usb_lingers and may_restart and unit.asleep:
                        self._stop_usb()
                except Exception as error:
                    unit, resumes = None, True
                    self._runtime.crashed(error)
        except KeyboardInterrupt:
            self._runtime.stop()
            self._cable_watch = CableWatch(self._system.machine)
            raise
        except Exception:  # The recovery from a crash has crashed too.
            self._runtime.stop()
            raise

    def _answer_host(self) -> int | None:
        """Serves a request. If it asks for a test game, returns that game's edition number."""
        unit = self._runtime.unit
        if not unit or unit.inputs.are_waiting():
            return None  # Reply later, once all waiting key presses and cards have been handled.
        unit.hardware.keys.scan_while_busy()
        return self._open_link().serve(unit)

    def _stop_usb(self) -> None:
        """Resets the chip, the only way to stop USB's clock from using power after unplugging."""
        unit = self._runtime.unit
        if unit and not unit.screens.screens[1:]:  # A reset would close any open screen.
            self._system.restart_asleep()

    def _started_unit(self) -> "Unit":
        runtime = self._runtime
        while not runtime.unit:
            runtime.rest(runtime.recover_and_start())
        if self._system.take_asleep():
            runtime.unit.sleep()
        return runtime.unit

    def _open_link(self) -> "Link":
        if not self._link:
            from picoteller.debuglink.link import Link

            self._link = Link(self._runtime.board, *self._console)
        return self._link

    def _test(self, edition_key: int, resumed: bool) -> None:
        from picoteller.debuglink.scratch_game import ScratchSession

        self._runtime.stop()
        ScratchSession(self._system, self._open_link(), edition_key).run(resumed)

    def _resume_test(self) -> None:
        machine, files = self._system.machine, self._system.files
        # A test game restarts the chip with `machine.reset()`, which counts as a watchdog reset.
        if machine.reset_cause() != machine.WDT_RESET:
            return
        try:
            edition_key = json.loads(read_file(files, RESUME_FILE) or b"")
            files.remove(RESUME_FILE)
        except (OSError, ValueError):
            return
        self._test(edition_key, True)

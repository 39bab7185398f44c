"""Warns of problems with the battery, saved game, reader or display, without stopping the game."""

from picoteller.board.drivers.battery import EMPTY, GOOD
from picoteller.render.view import FAULT, LOW_BATTERY, View
from picoteller.selftest.unit_under_test import UnitUnderTest
from picoteller.text import ids
from picoteller.ui.input_handlers import Controls
from picoteller.ui.pending_notice_and_sound import Feedback
from picoteller.ui.screen_base import opened

LOOK_MS = 100
# On a unit that has never saved anything, a reader or display fault this soon after start-up opens
# the hardware test instead of a warning.
FIRST_START_MS = 3000
REMIND_AFTER_MS = 3000
READER_FAILED = 1
DISPLAY_FAILED = 2


class Health:
    def __init__(self, unit: "UnitUnderTest", controls: "Controls", feedback: "Feedback") -> None:
        self._unit = unit
        self._teller = unit.context.teller
        self._controls = controls
        self._feedback = feedback
        self._damage_told = self._edition_told = 0
        self._full_told = False
        self._part_notice: View | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forgets past battery and part warnings, so that they are given again after a sleep."""
        self.due_ms = 0
        self.battery = GOOD
        self._failed = 0

    def look(self, now_ms: int) -> None:
        self.due_ms = now_ms + LOOK_MS
        notice = self._feedback.notice
        # A warning waits until any other notice, such as a payment's receipt, has gone.
        if notice and notice is not self._part_notice:
            return
        if not (self._tell_of_files() or self._tell_of_battery(now_ms)):
            self._look_at_parts(now_ms)

    def _tell_of_battery(self, now_ms: int) -> bool:
        told = self.battery
        self.battery = self._unit.hardware.battery.level(now_ms)
        if self.battery != told:
            self._feedback.redraw()
        if self.battery > told:
            text = ids.BATTERY_EMPTY if self.battery == EMPTY else ids.BATTERY_LOW
            self._feedback.warn(text, LOW_BATTERY)
        return self.battery > told

    def _tell_of_files(self) -> bool:
        damage, text = self._teller.books.damage, 0
        if self._teller.edition_fault != self._edition_told:
            text = self._edition_told = self._teller.edition_fault
        elif damage.count != self._damage_told:
            self._damage_told = damage.count
            text = ids.FILE_NEWER if damage.newer else ids.FILE_DAMAGED
        elif self._teller.books.progress.gave_up_history and not self._full_told:
            self._full_told, text = True, ids.HISTORY_GIVEN_UP
        if text:
            self._feedback.tell_loss(text, FAULT)
        return bool(text)

    def _look_at_parts(self, now_ms: int) -> None:
        hardware = self._unit.hardware
        failed = 0 if hardware.reader.ok else READER_FAILED
        if not hardware.display.ok:
            failed |= DISPLAY_FAILED
        if failed != self._failed:
            self._failed = failed
            if not failed:
                self._feedback.show(0, None)
            elif not self._opens_test(now_ms):
                self._warn(False)
        elif failed & READER_FAILED and self._is_unattended(now_ms):
            # Repeat the warning, or the unit would keep asking for a card that it cannot read.
            self._warn(True)

    def _is_at_home(self) -> bool:
        return len(self._controls.dispatcher.stack.screens) == 1

    def _is_unattended(self, now_ms: int) -> bool:
        if self._feedback.notice or self._unit.context.current.player or not self._is_at_home():
            return False
        return now_ms - self._controls.last_input_ms >= REMIND_AFTER_MS

    def _opens_test(self, now_ms: int) -> bool:
        if self._teller.books.ledger.seq or now_ms > FIRST_START_MS or not self._is_at_home():
            return False
        from picoteller.selftest.screens import MissingPart, failed_part

        finding = failed_part(self._unit)
        if finding:
            self._controls.dispatcher.follow(opened(MissingPart(self._unit, finding)))
        return bool(finding)

    def _warn(self, silently: bool) -> None:
        # If the display has failed, the players will only hear this warning.
        text = ids.READER_FAULT if self._failed & READER_FAILED else ids.DISPLAY_FAULT
        self._feedback.warn(text, silently=silently)
        self._part_notice = self._feedback.notice

"""Tells the players what is wrong with the battery, the saved game, the reader or the display.

The drivers recover by themselves; this only says so, and never stops the game.
"""

from picoteller.drivers.battery import EMPTY, GOOD
from picoteller.view import LOW_BATTERY, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.unit import Unit

LOOK_MS = 100
FIRST_START_MS = 3000
REMIND_AFTER_MS = 3000


class Health:
    def __init__(self, unit: "Unit") -> None:
        self._unit = unit
        self.due_ms = 0
        self.battery = GOOD
        self._damage_told = 0
        self._parts_told = (True, True)
        self._part_notice: View | None = None

    def start_afresh(self) -> None:
        """After a sleep, so that whatever is still wrong is told again."""
        self.due_ms = 0
        self.battery = GOOD
        self._parts_told = (True, True)

    def look(self, now_ms: int) -> None:
        self.due_ms = now_ms + LOOK_MS
        unit = self._unit
        desk, damage = unit.desk, unit.books.damage
        if desk.notice and desk.notice is not self._part_notice:
            return  # one thing at a time, and never in place of a payment's outcome
        level, told = unit.hardware.battery.level(now_ms), self.battery
        if level != told:
            self.battery = level
            desk.stale = True
        if level > told:
            text = "Battery empty. Change it" if level == EMPTY else "Battery low"
            desk.warn(text, ("Lo", "Batt"), LOW_BATTERY)
        elif damage.count != self._damage_told:
            self._damage_told = damage.count
            what = "is from newer firmware" if damage.newer else "was damaged"
            desk.warn(f"A saved file {what}. Check the balances", ("Err", "Data"))
        else:
            self._look_at_parts(now_ms)

    def _look_at_parts(self, now_ms: int) -> None:
        unit = self._unit
        desk, reader_ok, display_ok = unit.desk, unit.hardware.reader.ok, unit.hardware.display.ok
        reader_was_ok, display_was_ok = self._parts_told
        idle = len(desk.stack) == 1
        if reader_ok != reader_was_ok or display_ok != display_was_ok:
            self._parts_told = (reader_ok, display_ok)
            if reader_ok and display_ok:
                desk.show(0, None)
            elif not (idle and self._opens_test(now_ms)):
                self._warn(reader_ok)
        elif not (reader_ok or desk.notice or desk.turn.player) and idle:
            self._remind(now_ms)

    def _remind(self, now_ms: int) -> None:
        """Silently. Otherwise the unit would go on asking for a card that it cannot read."""
        desk = self._unit.desk
        if now_ms - desk.last_input_ms >= REMIND_AFTER_MS:
            self._warn(False)
            desk.sound = 0

    def _opens_test(self, now_ms: int) -> bool:
        unit = self._unit
        if unit.books.ledger.seq or now_ms > FIRST_START_MS:
            return False
        from picoteller.ui.hardware_test import open_if_part_is_missing

        return open_if_part_is_missing(unit)

    def _warn(self, reader_ok: bool) -> None:
        desk = self._unit.desk
        if reader_ok:
            desk.warn("Display fault. Check its wires", ("Err",))  # only its sound gets through
        else:
            desk.warn("Card reader fault. Check its wires", ("Err", "Read"))
        self._part_notice = desk.notice

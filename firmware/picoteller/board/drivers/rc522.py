"""Drives the RC522 card reader module: polls for cards, and restarts the chip when it fails.

The radio field that powers a card is on only during a poll, and between polls the chip is powered
down. That saves most of the module's current. It also resets a card that stays on the reader, so
that the card answers every poll.
"""

from picoteller.board.description import ReaderWiring
from picoteller.board.drivers.iso14443 import LOAD_WUPA, read_uid
from picoteller.board.drivers.rc522_link import (
    CHIP_FAULT,
    CRYSTAL_LIMIT_MS,
    WRITE_DOZE,
    WRITE_FIELD_OFF,
    WRITE_FIELD_ON,
    WRITE_IDLE,
    Mfrc522,
)
from picoteller.board.drivers.reader_base import Diagnosis, Reader
from picoteller.input.poll_results import COLLISION, GARBLED, NO_CARD, Reading
from picoteller.ports import Clock, Machine
from picoteller.typing_shim import Callable

# A card needs 5.1 ms in the field to start. The Pico sleeps for 4 of them, and takes 1 ms to wake.
GUARD_REST_MS = 4
FIELD_OFF_MS = 7  # time with the field off for a card to lose its power
# Time for a poll that finds no card, plus a pause with the field off. A card may have arrived too
# late in that poll to answer. The pause resets that card, so that it answers the next poll.
ASK_AND_REST_MS = 16
READ_AND_REST_MS = 22  # time to read the longest UID, and for the card to lose power
CRYSTAL_REST_MS = 2
PAIR_AND_REST_MS = 50  # time to read two tags, and for them to lose power
CRYSTAL_LOOK_MS = 3
SLOW_CRYSTAL_MS = 6
HEALTH_CHECK_MS = 1000
# A reader can stop seeing cards with no sign of a fault. Reset it after this long with no card.
QUIET_RESET_MS = 4000
KNOWN_CARDS = 12
FAULTS_UNTIL_FAILED = 3
FAILED_RETRY_MS = 400

READER_DOWN = 0
READER_STARTING = 1
READER_DOZING = 2
READER_WAKING = 3
READER_AWAKE = 4


class Rc522(Reader):
    def __init__(
        self,
        machine: "Machine",
        clock: "Clock",
        wiring: "ReaderWiring",
        rest: "Callable[[int], None]",
        key_waits: "Callable[[], bool]",
    ) -> None:
        self._chip = Mfrc522(machine, clock, wiring)
        self._clock = clock
        self._rest = rest
        self._key_waits = key_waits
        self._pins = wiring.pins
        self._state = READER_DOWN
        self._faults = 0
        self._last: Reading = NO_CARD
        self._known: list[bytes] = []
        self._began_ms = 0  # when the chip last began to wake or to restart
        self._check_ms = 0
        self._reset_ms = 0
        self._dozes = True

    def sleep(self) -> None:
        # After this sleep, power the chip down between polls, even if it has been slow to wake.
        # The slowness may only have come from a loose wire.
        self._dozes = True
        self._switch_off()

    def _switch_off(self) -> None:
        # Send these commands as well, since `power_down` does nothing if the RST pin is not wired.
        self._chip.write(WRITE_FIELD_OFF)
        self._chip.write(WRITE_DOZE)
        self._chip.power_down()
        self._state = READER_DOWN
        self.due_ms = 0

    def poll(self, now_ms: int, interval_ms: int) -> "Reading | None":
        """A poll takes 9 ms or more, mostly in light sleep."""
        if now_ms < self.due_ms:
            return None
        if self._state == READER_DOWN:
            self._restart(now_ms, 0)
            return None
        if self._state == READER_DOZING:
            self._chip.write(WRITE_IDLE)
            self._state, self._began_ms = READER_WAKING, now_ms
            self._rest(CRYSTAL_REST_MS)
            if self._key_waits():
                return None  # Let the key be handled first. The next call goes on from here.
        if self._is_ready(now_ms):
            return self._judge(self._read(), now_ms, interval_ms)
        return self._wait_for_chip(now_ms)

    def diagnose(self) -> Diagnosis:
        from picoteller.board.drivers.rc522_diagnosis import diagnose_wiring

        found = diagnose_wiring(self._chip, self._clock, self._pins)
        self.sleep()
        return found

    def _is_ready(self, now_ms: int) -> bool:
        if self._state == READER_STARTING:
            return self._chip.set_up()
        if not self._chip.await_clock():
            return False
        if now_ms >= self._check_ms:
            self._check_ms = now_ms + HEALTH_CHECK_MS
            if not self._chip.is_set_up():
                self._state = READER_DOWN
        return self._state != READER_DOWN

    def _wait_for_chip(self, now_ms: int) -> int | None:
        waited_ms = now_ms - self._began_ms
        if self._state == READER_DOWN or waited_ms > CRYSTAL_LIMIT_MS:
            return self._fault(now_ms)
        if waited_ms >= SLOW_CRYSTAL_MS and self._state == READER_WAKING:
            self._dozes = False  # This chip wakes slowly, so keep it awake between polls.
        self.due_ms = now_ms + CRYSTAL_LOOK_MS
        return None

    def _read(self) -> "Reading":
        chip = self._chip
        chip.write(WRITE_FIELD_ON)
        field_on_ticks_us = self._clock.ticks_us()
        chip.load(LOAD_WUPA)
        self._rest(GUARD_REST_MS)
        reading = NO_CARD if chip.finds_nobody(field_on_ticks_us) else self._read_cards()
        chip.write(WRITE_DOZE if self._dozes else WRITE_IDLE)
        return reading

    def _read_cards(self) -> "Reading":
        chip = self._chip
        reading: Reading = read_uid(chip, chip.receive(0, 2), self._known)
        if reading == COLLISION:
            from picoteller.board.drivers.rc522_two_tags import read_pair

            reading = read_pair(chip)
        chip.write(WRITE_FIELD_OFF)
        return reading

    def _judge(self, reading: "Reading", now_ms: int, interval_ms: int) -> "Reading | None":
        if reading == CHIP_FAULT:
            return self._fault(now_ms)
        self._faults = 0
        self.ok = True
        self._state = READER_DOZING if self._dozes else READER_AWAKE
        # A card that is just arriving often garbles its first reply: look again at once.
        if reading == GARBLED and self._last != GARBLED:
            interval_ms = 0
        elif reading == COLLISION or isinstance(reading, tuple):
            interval_ms = max(interval_ms, PAIR_AND_REST_MS)
        least_ms = ASK_AND_REST_MS if reading == NO_CARD else READ_AND_REST_MS
        self.due_ms = now_ms + max(interval_ms, least_ms)
        if reading not in (NO_CARD, GARBLED):
            self._reset_ms = now_ms + QUIET_RESET_MS
        elif now_ms >= self._reset_ms:
            self._restart(now_ms, self.due_ms + self._dozes * CRYSTAL_LOOK_MS)
        if isinstance(reading, bytes) and reading != self._last:
            self._remember(reading)
        self._last = reading
        return reading

    def _remember(self, uid: bytes) -> None:
        known = self._known
        if uid in known:
            known.remove(uid)
        elif len(known) == KNOWN_CARDS:
            known.pop(0)
        known.append(uid)

    def _restart(self, now_ms: int, not_before_ms: int) -> None:
        self._chip.restart()
        self._state = READER_STARTING
        self._began_ms = now_ms
        self._reset_ms = now_ms + QUIET_RESET_MS
        self.due_ms = max(not_before_ms, now_ms + CRYSTAL_LOOK_MS)

    def _fault(self, now_ms: int) -> int | None:
        self._switch_off()
        self._faults += 1
        if self._faults < FAULTS_UNTIL_FAILED:
            self.due_ms = now_ms + FIELD_OFF_MS
            return None
        self.ok = False
        self.due_ms = now_ms + FAILED_RETRY_MS
        return NO_CARD  # Otherwise the last card would seem to stay on the reader for ever.

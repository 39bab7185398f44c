"""Runs scenarios on a real unit over USB, in a test game that leaves the players' game alone."""

import base64
from contextlib import suppress
from typing import Any

from picoteller.board.description import Board
from picoteller.debuglink.scratch_game import RUN_LIMIT_MS
from picoteller.input.key_codes import KEY_NAMES
from picoteller.rules.edition import Edition
from picoteller.text.words import ENGLISH
from picoteller_host.editions.unit_format import stored_edition
from picoteller_host.errors import UserError
from picoteller_host.unit.serial_link import LinkLost, SerialLink, UnitCrash
from picoteller_sim.targets.input_durations import START_MS
from picoteller_sim.targets.target import FirmwareCrash, Target

_EDITION_PART_BYTES = 270  # so that the request, in base64, fits the link's longest line


class SerialTarget(Target):
    def __init__(self, port: str, edition: Edition, language: str = ENGLISH) -> None:
        self._link = SerialLink(port)
        self.board = Board(self._link.info["board"])
        self._keys_down = 0
        self._cards: list[bytes] = []
        self._screen: dict[str, Any] = {}
        self._test_over = False
        try:
            self._ask(f"begin {edition.key}")
            content = stored_edition(edition)
            for start in range(0, len(content), _EDITION_PART_BYTES):
                part = content[start : start + _EDITION_PART_BYTES]
                self._ask(f"edition {base64.b64encode(part).decode()}")
            if language != ENGLISH:
                self._ask(f"language {language}")
            self.run_ms(START_MS)
        except BaseException:
            self.close()
            raise

    def set_key(self, name: str, down: bool) -> None:
        bit = 1 << KEY_NAMES.index(name)
        keys_down = self._keys_down | bit if down else self._keys_down & ~bit
        self._ask(f"keys {keys_down}")
        self._keys_down = keys_down

    def place_card(self, uid: bytes) -> None:
        self._set_cards(list(dict.fromkeys([*self._cards, uid])))

    def remove_card(self, uid: bytes) -> None:
        self._set_cards([other for other in self._cards if other != uid])

    def remove_cards(self) -> None:
        self._set_cards([])

    def run_ms(self, ms: int) -> None:
        for done_ms in range(0, ms, RUN_LIMIT_MS):
            self._ask(f"run {min(RUN_LIMIT_MS, ms - done_ms)}")

    def power_cycle(self) -> None:
        self._ask("reset")
        self._test_over = True
        self._link.reconnect()
        if not self._link.info["testing"]:
            raise UserError(f"the unit on {self._link.port} left the test when it was reset")
        self._ask(f"keys {self._keys_down}")
        self._set_cards(self._cards)
        self.run_ms(START_MS)

    def probe(self) -> dict[str, Any]:
        # The unit leaves the test game if the computer is silent for too long. `state` would then
        # describe the players' own game, so first call `_look`, which raises an error in that case.
        self._look()
        return self._ask("state")

    def frame(self) -> bytes:
        return base64.b64decode(self._look()["frame"])

    def is_dark(self) -> bool:
        return not self._look()["lit"]

    def close(self) -> None:
        """Ends the test game. If the request is lost, the unit ends it after a timeout."""
        if not self._test_over:
            with suppress(UserError):
                self._ask("end")
        self._test_over = True
        self._link.close()

    def _set_cards(self, cards: list[bytes]) -> None:
        self._ask(" ".join(["cards", *(uid.hex() for uid in cards)]))
        self._cards = cards

    def _look(self) -> dict[str, Any]:
        self._screen |= self._ask(f"screen {self._screen.get('crc', '')}")
        return self._screen

    def _ask(self, request: str) -> dict[str, Any]:
        self._test_over = False
        try:
            return self._link.ask(request)
        except UnitCrash as crash:
            self._test_over = True
            raise FirmwareCrash(str(crash)) from None
        except LinkLost:
            self._test_over = True
            raise

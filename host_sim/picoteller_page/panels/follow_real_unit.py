"""Keeps a copy of a real unit's game up to date over USB, so that the page can show it live."""

import json
from binascii import unhexlify

from picoteller.board.description import UNIT_FILE, read_unit_file
from picoteller.store.books import Books
from picoteller.store.records import read_entry, record_at
from picoteller.typing_shim import Any
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.languages.phrasebook import Phrasebook
from picoteller_host.saves.game_record import read_game_in_steps
from picoteller_host.usb.backup_and_restore import not_installed
from picoteller_host.usb.repl_files import UnitFault
from picoteller_page.core.game_view import Wording, game_view

_LATEST_ROWS = 2  # The page shows only the latest move, and a payment takes two history rows.


class LiveGame:
    """`show` and `hear` return the next "request" for the unit, and any new "game" to draw."""

    def __init__(self, files: dict[str, bytes], book: Phrasebook, language: str) -> None:
        try:
            self._with_deeds = not read_unit_file(files.get(UNIT_FILE, b""))[0].display.digits
        except ValueError:
            raise not_installed() from None
        self._files = MemoryFiles(files)
        self._books = Books(self._files)
        self._book = book
        self._language = language

    def show(self) -> dict[str, Any]:
        record = next(read_game_in_steps(self._files, _LATEST_ROWS))
        words = Wording(self._book.words(self._language, record.game.edition), record.game)
        return self._ask() | {"game": game_view(record, words, [], self._with_deeds)}

    def hear(self, line: str) -> dict[str, Any]:
        """Applies the ledger entries in the unit's reply. A reply to an old request is ignored."""
        books = self._books
        try:
            reply = json.loads(line)
            if "error" in reply:
                raise UnitFault(reply["error"], "too_old")
            if reply.get("after") != books.ledger.seq or reply["seq"] == books.ledger.seq:
                return self._ask()
            if not reply["entries"]:
                raise ValueError("the unit has gone back to an earlier state")
            for text in reply["entries"]:
                books.stage(read_entry(record_at(unhexlify(text), 0)))
                books.save()
                books.tidy()
        except ValueError as error:
            raise UnitFault(str(error), "garbled") from None
        return self.show()

    def _ask(self) -> dict[str, Any]:
        return {"request": f"entries {self._books.ledger.seq}"}

"""Serves the USB link: each request is a line of words, each reply a line of JSON (docs/usb.md).

No request changes the players' real game, and no input raises an exception.
"""

import json
from binascii import hexlify

from picoteller.app.unit import Unit
from picoteller.board.description import Board
from picoteller.debuglink.probe import probe
from picoteller.ports import Poller, Stream
from picoteller.store.records import entry_record
from picoteller.typing_shim import TypeAlias

Reply: TypeAlias = "dict[str, object]"

LINK_VERSION = 1
LINE_LIMIT_BYTES = 400
_NUMBER_LIMIT = 0xFFFFFFFF
_MOST_ENTRIES = 4  # in one reply, so that replying takes little heap and delays no key


class RequestError(Exception):
    """A request that cannot be served. The message is sent to the computer."""


def sole_number(words: list[bytes], limit: int = _NUMBER_LIMIT) -> int:
    if len(words) != 2 or not words[1].isdigit() or int(words[1].decode()) > limit:
        raise RequestError("give one number from 0 to " + str(limit))
    return int(words[1].decode())


def _entries_after(unit: Unit, after: int) -> "Reply":
    """The first few saved changes (entries) after number `after`, in hex and oldest first."""
    seq = unit.books.ledger.seq
    records: list[str] = []
    if after < seq:
        for entry in unit.books.backwards(min(seq, after + _MOST_ENTRIES), after):
            records.insert(0, hexlify(entry_record(entry)).decode())
    return {"after": after, "seq": seq, "entries": records}


class Link:
    def __init__(self, board: "Board", poller: "Poller", given: "Stream", said: "Stream") -> None:
        self.board = board
        self._waiting, self._read, self._write = poller.ipoll, given.read, said.write
        self._line = b""

    def request(self) -> list[bytes] | None:
        """The words of the next whole request, if one has arrived. Never waits."""
        waiting, read = self._waiting, self._read
        # Limit the bytes read per call, so that a flood cannot hold up the keys or the watchdog.
        for _ in range(LINE_LIMIT_BYTES):
            byte = b""
            for _ in waiting(0):
                byte = read(1)
            if not byte:
                break
            if byte not in b"\r\n":
                if len(self._line) <= LINE_LIMIT_BYTES:
                    self._line += byte
                continue
            line, self._line = self._line, b""
            if line.startswith(b"{"):
                continue  # A terminal echoed our own reply; answering it would never end.
            if len(line) > LINE_LIMIT_BYTES:
                self.reply({"error": "the line is too long"})
            elif line.strip():
                return line.split()
        return None

    def reply(self, answer: "Reply") -> None:
        self._write(json.dumps(answer).encode() + b"\r\n")

    def info(self, words: list[bytes], testing: bool) -> "Reply":
        return {
            "link": LINK_VERSION,
            "token": sole_number(words) if len(words) > 1 else 0,
            "board": self.board.stored,
            "testing": testing,
        }

    def serve(self, unit: "Unit") -> int | None:
        """Answers one request, except "begin KEY", for which it returns KEY.

        The caller then starts a test game in the edition (boxed game) that has that number.
        """
        words = self.request()
        if not words:
            return None
        try:
            if words[0] == b"begin":
                return sole_number(words)
            if words[0] == b"state":
                self.reply(probe(unit))
            elif words[0] == b"entries":
                self.reply(_entries_after(unit, sole_number(words)))
            elif words[0] == b"info":
                self.reply(self.info(words, False))
            else:
                raise RequestError("no test is running: ask for info, state, entries or begin")
        except RequestError as error:
            self.reply({"error": error.args[0]})
        return None

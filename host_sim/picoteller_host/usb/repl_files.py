"""Reads and writes a Pico's files through MicroPython's raw REPL, and verifies each transfer.

`mpremote cp` makes the Pico compile a line of Python per 256 bytes. Streaming base64 to a few
helper functions is many times quicker. Unlike raw bytes, base64 lets Ctrl-C stop a transfer.
"""

import json
from binascii import a2b_base64, b2a_base64, crc32

from picoteller.typing_shim import Any, Mapping
from picoteller_host.errors import UserError
from picoteller_host.saves.restore import STAGING

_BLOCK_BYTES = 288  # in base64, well within the Pico's input buffer of 512 bytes


class UnitFault(UserError):
    """A failure on the unit, with its message in English and the key of its translations."""

    def __init__(self, text: str, word: str, gap: str = "") -> None:
        super().__init__(text)
        self.word = word  # a key in the [panels] table of a language file
        self.gap = gap  # the value for {0} in the translated message


def digest_of(content: bytes) -> tuple[int, int]:
    return len(content), crc32(content)


def blocks_to_send(content: bytes) -> list[bytes]:
    starts = range(0, len(content), _BLOCK_BYTES)
    return [b2a_base64(content[start : start + _BLOCK_BYTES]).strip() for start in starts]


class Repl:
    """A unit's prompt, at which `pico_scripts.HELPERS` has run. Subclasses supply `exchange`."""

    def exchange(self, code: str, content: bytes) -> tuple[bytes, bytes]:
        """Runs the code, and returns its output and its traceback.

        Each of `blocks_to_send(content)` is sent when the code asks for it by printing a dot.
        """
        raise NotImplementedError

    def run(self, code: str, content: bytes = b"") -> bytes:
        output, traceback = self.exchange(code, content)
        if not traceback:
            return output
        last_line = bytes(byte for byte in traceback if byte < 128).decode().strip("\x04\r\n")
        last_line = last_line.split("\n")[-1]
        if last_line.startswith("OSError: 28") or "[Errno 28]" in last_line:
            text = "the unit's flash is full. Its program and game are as they were"
            raise UnitFault(text, "flash_full")
        raise UnitFault(f"the unit says: {last_line}", "unit_says", last_line)

    def value(self, expression: str) -> "Any":
        """Evaluates an expression on the unit and returns its value, with lists as tuples."""
        output = self.run(f"print(json.dumps({expression}))")
        try:
            return _with_tuples(json.loads(output))
        except ValueError:
            raise _garbled("an answer") from None

    def names(self) -> list[str]:
        return [f"/{name}" for name in self.value("os.listdir('/')")]

    def paths(self, folder: str) -> list[str]:
        return sorted(self.value(f"list(walk({folder!r}))"))

    def digests(self, paths: list[str]) -> dict[str, tuple[int, int]]:
        found = self.value(f"[digest(p) for p in {paths!r}]")
        return {path: found[at] for at, path in enumerate(paths)}

    def read(self, path: str) -> bytes:
        lines = self.run(f"send({path!r})").strip().split(b"\n")
        digest = lines.pop()
        try:
            content = b"".join([a2b_base64(line) for line in lines])
        except ValueError:
            raise _garbled(path) from None
        if digest != repr(digest_of(content)).encode():
            raise _garbled(path)
        return content

    def write_all(self, files: "Mapping[str, bytes]") -> None:
        """Writes and verifies files. To replace one safely, write under STAGING, then `move`."""
        try:
            for path in sorted(files):
                content = files[path]
                digest = self.run(f"receive({path!r}, {len(content)}, {_BLOCK_BYTES})", content)
                if digest.strip() != repr(digest_of(content)).encode():
                    text = f"{path} reads back wrong from the unit's flash. Run this again"
                    raise UnitFault(text, "reads_back_wrong")
        except UserError:
            self.delete(STAGING)  # Staged files may have filled the flash; the game needs room.
            raise

    def move(self, *moves: tuple[str, str]) -> None:
        """Renames each (old, new) pair of paths. Each rename is atomic."""
        # This is one command, so the unit finishes every rename even if the computer stops.
        self.run(f"for a, b in {moves!r}: move(a, b)")

    def delete(self, *paths: str) -> None:
        self.run(f"for p in {paths!r}: delete(p)")


def _with_tuples(value: object) -> object:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def _garbled(what: str) -> UnitFault:
    return UnitFault(f"{what} was garbled on its way from the unit. Try another cable", "garbled")

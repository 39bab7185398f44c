"""Lets a computer play a test game over USB. That game keeps its files under /scratch.

The players' own game is closed meanwhile, and reopens when the computer sends `end` or goes silent.
Time passes for the test game only during a `run` request. `_on_NAME` serves the request NAME.
"""

import binascii

from picoteller.app.pico_platform import System
from picoteller.app.runtime import Runtime
from picoteller.app.unit import Unit
from picoteller.debuglink.injection import InjectedHost
from picoteller.debuglink.link import Link, Reply, RequestError, sole_number
from picoteller.debuglink.probe import probe
from picoteller.paths import RESUME_FILE
from picoteller.ports import Files
from picoteller.store.disk import read_file, write_once
from picoteller.text.words import ENGLISH, LANGUAGES_FOLDER
from picoteller.typing_shim import Callable, TypeAlias

Handler: TypeAlias = "Callable[[list[bytes]], Reply | None]"

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

SCRATCH_ROOT = "/scratch"
_LANGUAGE_FILE = SCRATCH_ROOT + "/language"
PATIENCE_MS = 30_000
RUN_LIMIT_MS = 5_000
_EDITION_LIMIT_BYTES = 32_000
_EVERY_KEY = 0xFFFF  # includes the digits, so that keypad tests also run on a six-button board
_LISTEN_MS = 2
_FLUSH_MS = 100
_DIRECTORY = 0x4000


def _remove_tree(files: "Files", path: str) -> None:
    try:
        entries = list(files.ilistdir(path))
    except OSError:
        return  # The folder does not exist.
    for entry in entries:
        if entry[1] == _DIRECTORY:
            _remove_tree(files, path + "/" + entry[0])
        else:
            files.remove(path + "/" + entry[0])
    files.rmdir(path)


class ScratchSession:
    def __init__(self, system: "System", link: "Link", edition_key: int) -> None:
        self._system = system
        self._link = link
        self._ended = False
        self._open(edition_key)

    def _open(self, edition_key: int) -> None:
        self._edition_key = edition_key
        self._edition_bytes = 0
        self._unit: Unit | None = None
        self._host = InjectedHost(self._system, self._link.board)

    def run(self, resumed: bool) -> None:
        try:
            if not resumed:
                self._link.reply(self._guarded(self._wipe, []))
            self._listen()
        finally:
            self._system.switch_off(self._host.parts)

    def _listen(self) -> None:
        clock = self._system.clock
        heard_at = clock.ticks_ms()
        while not self._ended and clock.ticks_diff(clock.ticks_ms(), heard_at) < PATIENCE_MS:
            self._host.parts.feed()
            words = self._link.request()
            if words:
                self._link.reply(self._guarded(self._serve, words))
                heard_at = clock.ticks_ms()
            else:
                clock.sleep_ms(_LISTEN_MS)
        _remove_tree(self._system.files, SCRATCH_ROOT)

    def _guarded(self, work: "Handler", words: list[bytes]) -> "Reply":
        """A crash in `work` goes into the reply, not the crash log."""
        try:
            return work(words) or {"ok": True}
        except RequestError as error:
            return {"error": error.args[0]}
        except Exception as error:
            self._ended = True
            return {"crash": self._system.traceback(error)}

    def _serve(self, words: list[bytes]) -> "Reply | None":
        # Search `dir` first, since MicroPython never frees a name that was passed to `getattr`.
        for name in dir(self):
            if name.encode() == b"_on_" + words[0]:
                handler: Handler = getattr(self, name)
                return handler(words)
        raise RequestError("unknown request")

    def _wipe(self, words: list[bytes]) -> None:
        _remove_tree(self._system.files, SCRATCH_ROOT)
        self._system.files.mkdir(SCRATCH_ROOT)
        self._system.files.mkdir(SCRATCH_ROOT + "/editions")

    def _started_unit(self) -> "Unit":
        if not self._unit:
            language = (read_file(self._system.files, _LANGUAGE_FILE) or b"").decode() or ENGLISH
            built_as = (self._link.board, self._edition_key, language)
            self._host.clock.resume()
            self._unit = Runtime(self._host, SCRATCH_ROOT, built_as).start()
            self._unit.step()
            self._host.clock.pause()
        return self._unit

    def _on_info(self, words: list[bytes]) -> "Reply":
        return self._link.info(words, True)

    def _on_begin(self, words: list[bytes]) -> None:
        edition_key = sole_number(words)
        self._system.switch_off(self._host.parts)
        self._open(edition_key)
        self._wipe(words)

    def _on_edition(self, words: list[bytes]) -> None:
        if self._unit:
            raise RequestError("the edition comes before the unit starts")
        try:
            part = binascii.a2b_base64(b"".join(words[1:]))
        except ValueError:
            raise RequestError("give part of the edition in base64")
        self._edition_bytes += len(part)
        if self._edition_bytes > _EDITION_LIMIT_BYTES:
            raise RequestError("the edition is too large")
        path = f"{SCRATCH_ROOT}/editions/{self._edition_key}.json"
        write_once(self._system.files, path, "ab", part)

    def _on_language(self, words: list[bytes]) -> None:
        if self._unit:
            raise RequestError("the language comes before the unit starts")
        files = self._system.files
        if words[1:] not in [[entry[0].encode()] for entry in files.ilistdir(LANGUAGES_FOLDER)]:
            raise RequestError("give the code of one of the unit's languages")
        write_once(files, _LANGUAGE_FILE, "wb", words[1])

    def _on_keys(self, words: list[bytes]) -> None:
        self._host.parts.keys.hold(sole_number(words, _EVERY_KEY))

    def _on_cards(self, words: list[bytes]) -> None:
        try:
            cards = [binascii.unhexlify(word) for word in words[1:]]
        except ValueError:
            cards = [b""]
        if any(len(card) not in (4, 7, 10) for card in cards):
            raise RequestError("give each card as 4, 7 or 10 bytes in hex")
        self._host.parts.reader.lay(cards)

    def _on_run(self, words: list[bytes]) -> None:
        duration_ms = sole_number(words, RUN_LIMIT_MS)
        unit, clock = self._started_unit(), self._host.clock
        clock.resume()
        start = clock.ticks_ms()
        left_ms = duration_ms
        while left_ms > 0:
            wait_ms = unit.step()
            left_ms = duration_ms - clock.ticks_diff(clock.ticks_ms(), start)
            wait_ms = max(0, min(wait_ms, left_ms))
            clock.sleep_ms(wait_ms)
            left_ms -= wait_ms
        clock.pause()

    def _on_state(self, words: list[bytes]) -> "Reply":
        return probe(self._started_unit())

    def _on_screen(self, words: list[bytes]) -> "Reply":
        unit = self._started_unit()
        frame = bytes(unit.output.frame or b"")
        reply: Reply = {"crc": binascii.crc32(frame), "lit": not unit.asleep}
        if len(words) == 1 or sole_number(words) != reply["crc"]:
            reply["frame"] = binascii.b2a_base64(frame).decode().strip()
        return reply

    def _on_reset(self, words: list[bytes]) -> None:
        write_once(self._system.files, RESUME_FILE, "wb", str(self._edition_key).encode())
        self._link.reply({"ok": True})
        self._system.switch_off(self._host.parts)
        self._system.clock.sleep_ms(_FLUSH_MS)
        self._system.machine.reset()

    def _on_end(self, words: list[bytes]) -> None:
        self._ended = True

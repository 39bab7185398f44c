"""The computer's end of the USB link to running firmware (docs/usb.md). No call waits for ever."""

import errno
import json
import re
import time
from contextlib import suppress
from typing import Any, Self

import serial

from picoteller.debuglink.link import LINK_VERSION
from picoteller_host.errors import UserError

# Timeouts in seconds. A real unit answers at once, but an emulated one on a busy machine is slow.
GREETING_S = 20.0
ANSWER_S = 120.0
RETRY_S = 2.0
_READ_S = 0.05
_REOPEN_S = 0.3
_REPL_PROMPT = b">>> "
_SOFT_RESET = b"\x04"  # Ctrl-D, which restarts MicroPython from its prompt


class LinkLost(UserError):
    """The port cannot be opened, has disappeared, or does not answer."""


class UnitCrash(UserError):
    """The firmware raised an exception during a test, and the test cannot go on."""


def open_port(port: str) -> serial.Serial:
    try:
        return serial.serial_for_url(
            port, 115200, timeout=_READ_S, write_timeout=ANSWER_S, exclusive=True
        )
    except (OSError, ValueError, re.error) as error:
        cause = {
            errno.ENOENT: "there is no such port. Is the cable a data cable?",
            errno.EACCES: "permission denied. On Linux, join the dialout group and log in again",
            errno.EAGAIN: "another program is using it",
            errno.EBUSY: "another program is using it",
        }.get(getattr(error, "errno", None) or 0, f"it is not a usable serial port ({error})")
        raise LinkLost(f"cannot open {port}: {cause}") from None


class SerialLink:
    """A connection to a unit. `info` is the unit's description of itself."""

    def __init__(self, port: str) -> None:
        self.port = port
        self._token = 0
        self._connect()

    def ask(self, request: str) -> dict[str, Any]:
        self._send(request.encode() + b"\r")
        reply = self._reply(ANSWER_S)
        if reply is None:
            raise LinkLost(f"the unit on {self.port} has stopped answering")
        if "crash" in reply:
            raise UnitCrash(f"the firmware crashed:\n{reply['crash']}")
        if "error" in reply:
            raise UserError(f"the unit on {self.port} says: {reply['error']}")
        return reply

    def reconnect(self) -> None:
        """Reopens the port after the unit's reset, which makes the port vanish for a moment."""
        self.close()
        deadline = time.monotonic() + GREETING_S
        while True:
            # Wait before opening, so as not to catch the old port just before it vanishes. If that
            # were still open when the unit came back, the OS would give the new port another name.
            time.sleep(_REOPEN_S)
            try:
                return self._connect()
            except LinkLost:
                if time.monotonic() > deadline:
                    raise

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _connect(self) -> None:
        self._serial = open_port(self.port)
        self._received = b""
        self._chatter = b""
        try:
            self.info = self._greet()
        except BaseException:
            self.close()
            raise

    def _greet(self) -> dict[str, Any]:
        deadline = time.monotonic() + GREETING_S
        restarted = False
        while time.monotonic() < deadline:
            self._token += 1  # The unit repeats this number, so older replies can be told apart.
            self._send(b"\rinfo %d\r" % self._token)
            while reply := self._reply(RETRY_S):
                if reply.get("token") == self._token:
                    return self._checked(reply)
                if time.monotonic() > deadline:
                    break
            if self._received.endswith(_REPL_PROMPT) and not restarted:
                self._send(_SOFT_RESET)  # Another tool left the unit at the prompt.
                restarted = True
        said = self._chatter.decode(errors="replace").partition("Traceback")
        raise LinkLost(
            f"no running picoteller answers on {self.port}."
            " Switch it off and on, or install the firmware with: picoteller flash"
            + (f"\nIt said:\n{said[1]}{said[2]}" if said[1] and not restarted else "")
        )

    def _checked(self, info: dict[str, Any]) -> dict[str, Any]:
        if info.get("link") != LINK_VERSION:
            raise UserError(
                f"the unit on {self.port} runs another version of picoteller. Run: picoteller flash"
            )
        return info

    def _send(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except OSError:
            raise self._unplugged() from None

    def _reply(self, timeout_s: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + timeout_s
        while time.monotonic() < deadline:
            line, ended, rest = self._received.partition(b"\n")
            if not ended:
                try:
                    self._received += self._serial.read(self._serial.in_waiting or 1)
                except OSError:
                    raise self._unplugged() from None
                continue
            self._received = rest
            with suppress(ValueError):
                if isinstance(reply := json.loads(line), dict):
                    return reply
            self._chatter = (self._chatter + line + b"\n")[-2000:]
        return None

    def _unplugged(self) -> LinkLost:
        return LinkLost(f"lost the unit on {self.port}: was the cable pulled?")

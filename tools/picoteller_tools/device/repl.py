"""Stops the firmware of a unit on a serial port, and opens MicroPython's REPL with mpremote."""

import errno
import io
import struct
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport
from serial import Serial, SerialException
from tqdm import tqdm

from picoteller_host.unit.serial_link import ANSWER_S, GREETING_S, RETRY_S, LinkLost, open_port
from picoteller_host.usb.backup_and_restore import read_files
from picoteller_host.usb.pico_scripts import HELPERS, STOP_WATCHDOG, WATCH_CABLE
from picoteller_host.usb.repl_files import Repl, blocks_to_send
from picoteller_tools.device.ports import FIRST_INSTALL, find_port

_MOUNT_S = 0.3  # the time allowed for MicroPython to mount its filesystem after a restart


class SerialRepl(Repl):
    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        self._advance_progress_bar: Callable[[int], object] = lambda count: None

    def exchange(self, code: str, content: bytes) -> tuple[bytes, bytes]:
        try:
            return self._exchange(code, content)
        except KeyboardInterrupt:
            # Wait for the unit to print, which it does between flash writes. Otherwise `_restart`'s
            # Ctrl-C could cut a write short, and littlefs would rewrite that page without an erase.
            self._transport.serial.timeout = RETRY_S
            self._transport.serial.read(1)
            raise

    def _exchange(self, code: str, content: bytes) -> tuple[bytes, bytes]:
        transport = self._transport
        transport.exec_raw_no_follow(code)
        for block in blocks_to_send(content):
            if not (prompt := transport.serial.read(1)):
                raise TimeoutError("no answer")
            if prompt != b".":
                return b"", prompt + transport.read_until(1, b"\x04")
            transport.serial.write(block)
            self._advance_progress_bar(len(block.rstrip(b"=")) * 3 // 4)
        output = bytearray()
        _, error = transport.follow(ANSWER_S, output.extend)
        return bytes(output).removesuffix(b"\x04"), error

    def write_all(self, files: Mapping[str, bytes]) -> None:
        total = sum(map(len, files.values()))
        with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None) as bar:
            self._advance_progress_bar = bar.update
            super().write_all(files)


@contextmanager
def stopped_unit(port: str) -> Iterator[Repl]:
    """Stops the Pico's program and yields its REPL. Restarts it afterwards, even after an error."""
    with open_port(port) as serial:
        if not _reach_prompt(serial):
            raise LinkLost(f"MicroPython does not answer on {port}.\n{FIRST_INSTALL}")
    try:
        transport = SerialTransport(port, timeout=ANSWER_S)
    except TransportError:
        raise LinkLost(f"cannot open {port}: another program is using it") from None
    try:
        repl = SerialRepl(transport)
        with redirect_stdout(io.StringIO()):  # hides unexpected replies, which mpremote prints
            transport.enter_raw_repl(soft_reset=False, timeout_overall=ANSWER_S)
            repl.run(STOP_WATCHDOG)
            transport.enter_raw_repl(soft_reset=True, timeout_overall=ANSWER_S)
        repl.run(WATCH_CABLE + HELPERS)
        yield repl
    except (TransportError, OSError, struct.error) as error:
        if not _is_from_port(error):
            raise
        raise LinkLost(
            f"lost the unit on {port}: was the cable pulled? The saved game is safe."
            " Plug it in and run the same command again"
        ) from None
    finally:
        _restart(transport.serial)


def read_unit_files(port: str | None) -> dict[str, bytes]:
    """Pauses the unit, and returns its saved data, editions and hardware description by path."""
    with stopped_unit(find_port(port)) as repl:
        return read_files(repl)


def _is_from_port(error: Exception) -> bool:
    if isinstance(error, SerialException | TimeoutError) or not isinstance(error, OSError):
        return True
    return error.errno in (errno.EIO, errno.ENXIO, errno.ENODEV) and not error.filename


def _reach_prompt(serial: Serial) -> bool:
    """Repeats Ctrl-C, since a busy program can miss it. Returns whether the prompt appeared."""
    deadline = time.monotonic() + GREETING_S
    with suppress(OSError):
        serial.timeout = RETRY_S
        while time.monotonic() < deadline:
            serial.write(b"\x03\r\x02")  # Ctrl-C, Enter, and Ctrl-B to leave the raw REPL
            if serial.read_until(b">>> ").endswith(b">>> "):
                return True
    return False


def _restart(serial: Serial) -> None:
    with suppress(OSError), serial:
        if _reach_prompt(serial):
            serial.write(b"\x04")
            serial.read_until(b"soft reboot")
            # Wait, so that the next picoteller command cannot send Ctrl-C while MicroPython mounts
            # its filesystem. Some MicroPython versions format the flash if the mount raises any
            # exception, even KeyboardInterrupt.
            time.sleep(_MOUNT_S)

"""Models the PN532 card reader over SPI: frames, handshake, power (manual UM0701-02, 6.2, 7.2).

Where the manual is silent, we assume the worst case for a driver: a command runs only after its
acknowledgement (ACK) has been read, and bytes sent before the chip's crystal has started are lost.
"""

import math
from collections.abc import Callable, Iterator

from picoteller_sim.models.pn532_commands import Firmware, Response
from picoteller_sim.models.reader_base import ReaderModel

WRITE, STATUS, READ = 1, 2, 3
ACK = bytes.fromhex("0000FF00FF00")
NACK = bytes.fromhex("0000FFFF0000")
SYNTAX_ERROR = b"\x7f"
TO_CHIP, FROM_CHIP = b"\xd4", b"\xd5"
LSB_FIRST = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

# These currents include the module's LED. docs/performance.md says where they come from.
CURRENTS_MA = {"powered down": 1.4, "in reset": 1.7, "awake": 35.0, "field on": 95.0}

MAX_SPI_HZ = 5_000_000
CRYSTAL_US = 2000
FALL_ASLEEP_US = 1000


def information_frame(body: bytes) -> bytes:
    return bytes([0, 0, 255, len(body), -len(body) % 256, *body, -sum(body) % 256, 0])


def body_of(frame: bytes) -> bytes | None:
    """Returns a frame's body, which starts with TO_CHIP or FROM_CHIP. None if a checksum fails."""
    rest = frame.partition(b"\x00\xff")[2]
    if len(rest) < 3 or (rest[0] + rest[1]) % 256:
        return None
    summed = rest[2 : 3 + rest[0]]
    return summed[:-1] if len(summed) > rest[0] and not sum(summed) % 256 else None


class Access:
    """One SPI access, which lasts as long as the select line (SS) is low."""

    def __init__(self) -> None:
        self.operation: int | None = None
        self.written = bytearray()
        self.outgoing: Iterator[int] | None = None

    def exchange(self, byte: int, ready_frame: bytes) -> int:
        if self.operation is None:
            self.operation = byte
            if byte == READ and ready_frame:
                self.outgoing = iter(ready_frame)
        elif self.operation == STATUS:
            self.operation = None
            return bool(ready_frame)
        elif self.operation == WRITE:
            self.written.append(byte)
        elif self.outgoing:
            return next(self.outgoing, 0)
        return 0xFF


class Pn532(ReaderModel):
    def __init__(self, now_us: Callable[[], int]) -> None:
        super().__init__(now_us, CURRENTS_MA)
        self.switched_to_spi = True
        self.start_us = 2000  # the time from the end of a reset until the chip can be woken
        # The next two times are guesses: the manual says only that an ACK comes within 15 ms.
        self.ack_us = 200
        self.command_us = 400
        self.commands: list[bytes] | None = None  # set to [] to record the commands run
        self._awake_us = self._wakeable_us = self._ready_us = math.inf
        self._frame = b""  # the chip's next frame, which the Pico may read from `_ready_us` on
        self._unanswered_command: bytes | None = None
        self.reset()

    def reset(self) -> None:
        """Restarts the chip. It starts asleep, in what the manual calls LowVbat mode."""
        self.firmware = Firmware(self.field, lambda: self.deaf)
        self._last_response = b""
        self._abort()
        self._access: Access | None = None
        self._fall_asleep(self.start_us)

    def select(self, selected: bool) -> None:
        super().select(selected)
        now_us, access = self._now_us(), self._access
        self._access = Access() if selected else None
        if selected:
            if self._awake_us == math.inf and now_us >= self._wakeable_us and self._hears_spi():
                self._awake_us = now_us + CRYSTAL_US
        elif now_us < self._awake_us:
            self._awake_us = math.inf  # SS rose before the crystal started, so the chip sleeps on.
        elif access and access.written:
            self._take_frame(bytes(access.written))
        elif access and access.outgoing:
            self._after_reading()
        self._tell_meter()

    def transfer(self, mosi: bytes, hz: int) -> bytes:
        if self._now_us() < self._awake_us or self.latched or hz > MAX_SPI_HZ:
            self._access = None  # the rest of this access is lost too
        if not self._access:
            return b"\xff" * len(mosi)
        frame = self._frame if self._is_ready() else b""
        miso = [self._access.exchange(byte, frame) for byte in mosi.translate(LSB_FIRST)]
        return bytes(miso).translate(LSB_FIRST)

    def _hears_spi(self) -> bool:
        return self.running and self.switched_to_spi and self.firmware.wakes_on_spi

    def _abort(self) -> None:
        self._unanswered_command = None
        self._offer(b"", math.inf)

    def _offer(self, frame: bytes, after_us: float) -> None:
        self._frame, self._ready_us = frame, self._now_us() + after_us

    def _take_frame(self, frame: bytes) -> None:
        """Handles a frame from the Pico. An ACK or a valid new command cancels the running one."""
        if frame == ACK:
            self._abort()
        elif frame == NACK and self._last_response:
            self._offer(self._last_response, self.ack_us)
        elif body := body_of(frame):
            self._unanswered_command = body
            self._offer(ACK, self.ack_us)

    def _is_ready(self) -> bool:
        # A command with no response yet, such as a card search with no retry limit, is tried again.
        if self._unanswered_command and not self._frame:
            self._run(self._unanswered_command)
        return self._now_us() >= self._ready_us

    def _after_reading(self) -> None:
        self._offer(b"", math.inf)
        if self._unanswered_command:
            if self.commands is not None:
                self.commands.append(self._unanswered_command[1:])
            self._run(self._unanswered_command)
        elif not self.firmware.normal_mode:
            self._fall_asleep(FALL_ASLEEP_US)

    def _run(self, body: bytes) -> None:
        try:
            response = self.firmware.run(body[1:] if body[:1] == TO_CHIP else b"")
            if response is None:
                return
            answer = FROM_CHIP + bytes([body[1] + 1]) + response.data
        except ValueError:
            response, answer = Response(), SYNTAX_ERROR
        self._unanswered_command = None
        self._last_response = information_frame(answer)
        self._offer(self._last_response, self.command_us + response.air_us)

    def _fall_asleep(self, after_us: int) -> None:
        self._awake_us = math.inf
        self._wakeable_us = self._now_us() + after_us
        self._tell_meter()

    def _tell_meter(self) -> None:
        if self.field.on:
            self.meter.enter("field on")
        elif self._awake_us != math.inf:
            self.meter.enter("awake")
        else:
            self.meter.enter("powered down" if self.running else "in reset")

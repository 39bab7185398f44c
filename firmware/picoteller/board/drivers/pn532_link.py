"""Exchanges frames with a PN532 card reader over SPI (manual UM0701-02, 6.2), without blocking.

The chip answers a command twice, with an ACK and later the response. Each must be polled for.
"""

from picoteller.board.description import ReaderWiring
from picoteller.ports import Clock, Machine

# Waking from `lightsleep` can leave SPI running from a faster clock than it was opened with. This
# rate stays under the PN532's 5 MHz limit even then.
SPI_HZ = 1_000_000
BROKEN = -1  # returned instead of a waiting time when the chip misbehaves

ANSWER_LIMIT_US = 20_000  # the manual allows 15 ms for an ACK
SEARCH_LIMIT_US = 100_000  # for InListPassiveTarget, for which the manual gives no limit
PROMPT_US = 3000  # a healthy chip has answered by now, so later checks are further apart
PROMPT_LOOK_US = 400
LATE_LOOK_US = 2000

# The chip takes each byte lowest bit first, which the Pico's SPI cannot do.
MIRRORED = bytes(sum((byte >> bit & 1) << 7 - bit for bit in range(8)) for byte in range(256))
ASK_STATUS = b"\x40\x00"  # The four ASK_* transfers have their bits reversed already.
ASK_ACK = b"\xc0" + bytes(6)
ASK_RESPONSE = b"\xc0" + bytes(16)
ASK_TARGET = b"\xc0" + bytes(28)
READY_BIT = 0x80
ACK = b"\x00\x00\x00\xff\x00\xff\x00"

# Offsets in a transfer, whose first byte says whether it reads or writes.
AT_LENGTH = 4
AT_DIRECTION = 6
AT_CODE = 7
AT_DATA = 8
FROM_CHIP = 0xD5
TARGET_CODE = 0x4B  # the response to InListPassiveTarget, the only one that is slow and long


def framed(command: bytes) -> bytes:
    """`command` is a command's code, followed by its parameters."""
    body = b"\xd4" + command
    frame = bytes((1, 0, 0, 255, len(body), -len(body) & 255)) + body + bytes((-sum(body) & 255, 0))
    return bytes(MIRRORED[byte] for byte in frame)


class Link:
    def __init__(self, machine: "Machine", clock: "Clock", wiring: "ReaderWiring") -> None:
        self._machine = machine
        self._clock = clock
        self._wiring = wiring
        pin = machine.Pin
        self._select = pin(wiring.pins["cs"], pin.OUT, value=1)
        self._run = pin(wiring.pins["rst"], pin.OUT, value=1) if "rst" in wiring.pins else None
        self._status = bytearray(len(ASK_STATUS))
        self._ack = bytearray(len(ASK_ACK))
        self._response = bytearray(len(ASK_RESPONSE))
        self._awaited_code = 0  # the code of the expected response, or 0 during a pause
        self._acknowledged = False
        self._since_ticks_us = 0
        self._pause_us = 0
        self.open_bus()

    def open_bus(self) -> None:
        """Opens SPI with a pull-up, so that MISO reads FF if nothing drives it."""
        pin, pins = self._machine.Pin, self._wiring.pins
        self._spi = self._machine.SPI(
            self._wiring.spi,
            baudrate=SPI_HZ,
            sck=pin(pins["sck"]),
            mosi=pin(pins["mosi"]),
            miso=pin(pins["miso"], pin.IN, pin.PULL_UP),
        )

    def set_running(self, running: bool) -> None:
        """Holds the chip in reset or lets it run, if its reset pin (RSTPDN) is wired."""
        self._select(1)
        if self._run:
            self._run(running)

    def wake(self) -> None:
        """Pulls the select pin low to wake the chip. The pin stays low until `send` ends."""
        self._select(0)

    def pause(self, us: int) -> None:
        self._awaited_code = 0
        self._pause_us = us
        self._since_ticks_us = self._clock.ticks_us()

    def send(self, frame: bytes) -> None:
        """Sends a command, which replaces any that the chip is still working on."""
        self._select(0)
        self._spi.write(frame)
        self._select(1)
        self.pause(PROMPT_LOOK_US)
        self._awaited_code = MIRRORED[frame[AT_CODE]] + 1
        self._acknowledged = False

    def wait_us(self) -> int:
        """Returns 0 once the pause or command is over, or else the time to wait, or BROKEN."""
        clock = self._clock
        waited_us = clock.ticks_diff(clock.ticks_us(), self._since_ticks_us)
        if 0 <= waited_us < self._pause_us:
            return self._pause_us - waited_us
        if not self._awaited_code:
            return 0
        self._read(ASK_STATUS, self._status)
        if self._status[1] & READY_BIT:
            return self._take_response() if self._acknowledged else self._take_ack()
        searches = self._awaited_code == TARGET_CODE
        if 0 <= waited_us < (SEARCH_LIMIT_US if searches else ANSWER_LIMIT_US):
            return PROMPT_LOOK_US if waited_us < PROMPT_US else LATE_LOOK_US
        return BROKEN

    def first_byte(self) -> int:
        return MIRRORED[self._response[AT_DATA]]

    def later_bytes(self) -> bytes:
        end = AT_DIRECTION + MIRRORED[self._response[AT_LENGTH]]
        return bytes(MIRRORED[byte] for byte in self._response[AT_DATA + 1 : end])

    def miso_floats(self) -> bool:
        return self._status[1] == 0xFF

    def _read(self, access: bytes, into: bytearray) -> None:
        self._select(0)
        self._spi.write_readinto(access, into)
        self._select(1)
        # The first byte is noise. It arrives while the chip is still being told what to send.
        into[0] = 0

    def _take_ack(self) -> int:
        self._read(ASK_ACK, self._ack)
        self._acknowledged = True
        self._since_ticks_us = self._clock.ticks_us()
        return PROMPT_LOOK_US if self._ack == ACK else BROKEN

    def _take_response(self) -> int:
        access = ASK_TARGET if self._awaited_code == TARGET_CODE else ASK_RESPONSE
        if len(access) != len(self._response):
            self._response = bytearray(len(access))
        self._read(access, self._response)
        if not (self._opens_soundly() and self._adds_up()):
            return BROKEN
        self.pause(0)
        return 0

    def _opens_soundly(self) -> bool:
        frame = self._response
        return (
            frame[AT_LENGTH - 1] == 0xFF
            and MIRRORED[frame[AT_LENGTH]] + MIRRORED[frame[AT_LENGTH + 1]] == 256
            and MIRRORED[frame[AT_DIRECTION]] == FROM_CHIP
            and MIRRORED[frame[AT_CODE]] == self._awaited_code
        )

    def _adds_up(self) -> bool:
        frame = self._response
        at = AT_DIRECTION + MIRRORED[frame[AT_LENGTH]]  # the checksum
        if at >= len(frame):
            return False
        total = 0
        while at >= AT_DIRECTION:
            total += MIRRORED[frame[at]]
            at -= 1
        return not total & 255

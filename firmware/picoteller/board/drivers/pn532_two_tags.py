"""Reads two RFID tags that lie on a PN532 together: reads and halts one, and then reads the other.

A single tag is read with raw frames, through the command InCommunicateThru. But the manual does not
say what that command returns after a collision (two tags answering at once). So the first tag is
picked by the chip's own search, InListPassiveTarget (UM0701-02, 7.3.5).
"""

from picoteller.board.drivers.pn532_link import Link
from picoteller.input.poll_results import COLLISION, Reading
from picoteller.typing_shim import Callable, Generator, TypeAlias

Steps: TypeAlias = "Generator[bytes | int, None, Reading]"

NO_RATS = b"\x12\x00"  # SetParameters: no smart-card mode (RATS), in which a card ignores a halt
TWO_TRIES = b"\x32\x05\xff\x01\x01"  # RFConfiguration: the search tries twice, not for ever
SEARCH = b"\x4a\x01\x00"
BARE_BYTES = b"\x08\x63\x02\x00\x63\x03\x00\x63\x3d\x00"  # turns off the CRC that a search turns on
SEVEN_BITS = b"\x08\x63\x3d\x07"
# Halts the selected tag, if any. Any tag that is part-way through a read becomes idle, so
# that it answers the next request.
SEND_HLTA = b"\x42\x50\x00\x57\xcd"
SEND_REQA = b"\x42\x26"  # a request for tags, which a halted tag ignores
# Where the UID starts in the reply to SEARCH: after the tag's number, ATQA, SAK and the UID's size.
AT_UID = 5


def read_pair(
    link: "Link", framed: "Callable[[bytes], bytes]", identify: "Callable[[], Steps]"
) -> "Steps":
    """Reads both tags' UIDs. Call it after a collision, with the radio field still on.

    `framed` wraps a command for sending, and `identify` reads a single tag. They are passed in
    because importing them would make the build split the driver over two .mpy files.
    """
    for command in (BARE_BYTES, SEND_HLTA, NO_RATS, TWO_TRIES, SEARCH):
        yield framed(command)
    target = link.later_bytes()
    first = target[AT_UID:]
    if link.first_byte() != 1 or len(first) not in (4, 7, 10) or len(first) != target[AT_UID - 1]:
        return COLLISION
    for command in (BARE_BYTES, SEND_HLTA, SEVEN_BITS, SEND_REQA):
        yield framed(command)
    second = yield from identify()
    return (first, second) if isinstance(second, bytes) and second != first else COLLISION

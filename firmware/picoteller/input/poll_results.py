"""What an RFID reader's poll can find: a tag's UID (serial number), two UIDs, or a code below."""

from picoteller.typing_shim import TypeAlias

Reading: TypeAlias = "bytes | tuple[bytes, bytes] | int"

NO_CARD = 0  # nothing answered
COLLISION = 1  # three tags or more, or two that could not be told apart this time
GARBLED = 2  # something answered, so a card is there, but it could not be read


def reading_of(uids: list[bytes]) -> "Reading":
    """What a faultless reader would report with these tags on it. Simulated readers use this."""
    if len(uids) == 2:
        return uids[0], uids[1]
    if len(uids) == 1:
        return uids[0]
    return COLLISION if uids else NO_CARD

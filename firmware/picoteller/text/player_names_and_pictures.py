"""Reads and encodes players' names and pictures. Each player number keeps them from game to game.

A name is stored in the ledger as one integer, made of its UTF-8 bytes. The PICTURES field holds
every player's picture number: player N's is the 4 bits from bit 4 * N. If those bits are 0, player
N has picture N. No two players share a picture.
"""

from picoteller.ledger.state_fields import NAME_OF, PICTURES

LONGEST_NAME = 10  # letters
IDENTITY_FIELDS = range(NAME_OF + 1, PICTURES + 1)


def name_value(name: str) -> int:
    return int.from_bytes(name.encode(), "big")


def name_of(fields: dict[int, int], player: int) -> str:
    value = fields.get(NAME_OF + player)
    return value.to_bytes(4 * LONGEST_NAME, "big").lstrip(b"\0").decode() if value else ""


def picture_of(fields: dict[int, int], player: int) -> int:
    return fields.get(PICTURES, 0) >> 4 * player & 15 or player

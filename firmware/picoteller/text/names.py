"""Builds the display names of players, deeds and keys, as Text values to be translated later."""

from picoteller.input.key_codes import GO
from picoteller.ledger.state_fields import MAX_PLAYERS, POT, THE_BANK
from picoteller.text import ids
from picoteller.text.words import Text, by_name, money, spaced
from picoteller.typing_shim import Protocol


class Deeds(Protocol):
    """The part of an edition that naming a deed needs."""

    def deed_name(self, deed: int) -> str: ...
    def place(self, deed: int) -> tuple[int, int]: ...


# Built once and shared to spare the heap: the history screen holds fifty rows that name players.
_PLAYER_NAMES = [by_name(player, ids.PLAYER) for player in range(1, MAX_PLAYERS + 1)]


def player_name(account: int) -> "Text":
    """A player's name, or "P1" and so on if they have none. It also names the bank and the pot."""
    if account == THE_BANK:
        return ids.THE_BANK
    return ids.THE_POT if account >= POT else _PLAYER_NAMES[account - 1]


def full_name(player: int) -> "Text":
    """A player's name, or "Player 1" and so on if they have none."""
    return by_name(player, ids.PLAYER_IN_FULL)


def picture_name(picture: int) -> "Text":
    return ids.PICTURE_1 + picture - 1


def player_names(players: list[int]) -> "Text":
    return spaced([player_name(player) for player in players])


def deed_name(edition: "Deeds", deed: int) -> "Text":
    name = edition.deed_name(deed)
    if name:
        return name
    group, place = edition.place(deed)
    if not group:
        return (ids.DEED_NUMBER, str(deed)) if deed else ""
    return (ids.UNNAMED_DEED, str(group), ids.PLACE_1 + place - 1)


def money_or_unknown(figure: int) -> "Text":
    """`figure` is a deed's price, rent or cost, or 0 if it has not been entered yet."""
    return money(figure) if figure else ids.UNKNOWN


def money_if_known(amount: int | None) -> "Text":
    return ids.UNKNOWN if amount is None else money(amount)


def key_name(key: int) -> "Text":
    return str(key) if key < GO else ids.KEY_GO + key - GO

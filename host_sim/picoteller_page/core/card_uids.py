"""Decides which RFID tag (UID) each card and deed on the web page stands for.

Normally these are the simulator's made-up tags. In a game that came from a real unit, they are the
tags of the real cards and of the stickers on the deeds, so none has to be enrolled (paired) again.
"""

from picoteller.ledger.state_fields import CARD_OF, MAX_PLAYERS, tag_number
from picoteller.rules.cards_joining_and_undo import known_players
from picoteller.rules.edition import MAX_DEEDS
from picoteller.rules.game_queries import Game
from picoteller.text.player_names_and_pictures import picture_of
from picoteller_sim.hardware.named_cards import CARD_UIDS, deed_uid

LETTERS = sorted(CARD_UIDS)
_OWN_TAGS = CARD_UIDS | {f"deed:{n}": deed_uid(n) for n in range(1, MAX_DEEDS + 1)}
PAGE_STICKERS = [tag_number(deed_uid(n)) for n in range(1, MAX_DEEDS + 1)]
_NAMES = {uid: name for name, uid in _OWN_TAGS.items()}


def scenario_name(uid: bytes) -> str:
    return _NAMES.get(uid, f"uid:{uid.hex().upper()}")


def card_uids(game: Game) -> dict[str, bytes]:
    """Returns the UID of each of the page's cards ("A" to "H") and deeds ("deed:N")."""
    known = [_uid(tag) for n in range(1, MAX_PLAYERS + 1) if (tag := game.get(CARD_OF + n))]
    spare_letters = [letter for letter in LETTERS if CARD_UIDS[letter] not in known]
    stand_ins = {spare_letters.pop(0): uid for uid in known if uid not in CARD_UIDS.values()}
    enrolled = _stickers(game)
    # A deed with no enrolled sticker gets one of the page's stickers that is not in use.
    spare = [tag for tag in PAGE_STICKERS if tag not in enrolled.values()]
    stickers = {f"deed:{n}": _uid(enrolled[n] or spare.pop(0)) for n in game.edition.deeds}
    return _OWN_TAGS | stand_ins | stickers


def card_letters(game: Game) -> dict[int, str]:
    """Returns each player's card letter by player number, for players who have a card."""
    tags = card_uids(game)
    letters = {tag_number(tags[letter]): letter for letter in LETTERS}
    return {n: letters[tag] for n in range(1, MAX_PLAYERS + 1) if (tag := game.get(CARD_OF + n))}


def card_pictures(game: Game) -> dict[str, int]:
    """Returns each card's icon number by letter. An unowned card gets an icon no player has."""
    shown = {letter: picture_of(game.fields, n) for n, letter in card_letters(game).items()}
    taken = [picture_of(game.fields, player) for player in known_players(game)]
    own = {letter: picture for picture, letter in enumerate(LETTERS, 1) if letter not in shown}
    free = [n for n in range(1, MAX_PLAYERS + 1) if n not in taken and n not in own.values()]
    for letter in sorted(own):
        shown[letter] = free.pop(0) if own[letter] in taken and free else own[letter]
    return shown


def lacks_sticker(game: Game, card: str) -> bool:
    return any(card == f"deed:{deed}" and not tag for deed, tag in _stickers(game).items())


def wants_stickers(game: Game) -> bool:
    """Whether the page should enrol its made-up stickers. It never replaces a real sticker."""
    stickers = _stickers(game)
    none_is_real = all(not tag or tag in PAGE_STICKERS for tag in stickers.values())
    return none_is_real and any(tag != PAGE_STICKERS[deed - 1] for deed, tag in stickers.items())


def _stickers(game: Game) -> dict[int, int]:
    return {deed: game.get(game.edition.sticker_field(deed)) for deed in game.edition.deeds}


def _uid(tag: int) -> bytes:
    """The reverse of `tag_number`, which stores a UID as an int with a leading 0x01 byte."""
    return bytes.fromhex(hex(tag)[len("0x1") :])

"""Stores and resumes kept games: unfinished games that were set aside to be played later.

Each has a numbered place and two ledger fields (saved integers). One is a summary for the menu.
The other packs the whole game and its house rules, and is read from flash only when needed.
So keeping and resuming are plain changes to fields, which survive power cuts and can be undone.
"""

from picoteller.ledger.draft import Draft
from picoteller.ledger.entry import RESUME_GAME
from picoteller.ledger.number_bytes import bytes_of, decode, encode
from picoteller.ledger.state_fields import (
    EDITION,
    FIRST_KEPT_GAME,
    HOUSE_RULES,
    KEPT,
    KEPT_PLACES,
    MAX_HOUSE_RULES,
    edition_field,
)
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.game_queries import Game, mask_of, players_in

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

MOST_KEPT = 8
_KEY_MASK = 0xFFFF
# Bit positions in a summary.
_PLAYERS_AT = 32
_KEPT_AT = 41
_FIELDS_PER_PLACE = 1024  # so that store/ledger_pages.py gives each kept game a file of its own


class KeptGame:
    def __init__(self, place: int, summary: int) -> None:
        self.place = place
        self.edition_id = summary & (1 << _PLAYERS_AT) - 1
        self.players = players_in(summary >> _PLAYERS_AT)
        self.kept_at = summary >> _KEPT_AT  # the number of the entry that set the game aside
        self.field = FIRST_KEPT_GAME + place * _FIELDS_PER_PLACE  # the field of the packed game


def kept_games(fields: dict[int, int]) -> list[KeptGame]:
    """Lists the kept games, newest first."""
    found = [
        (fields[KEPT + place], place) for place in range(KEPT_PLACES) if KEPT + place in fields
    ]
    return [KeptGame(place, summary) for summary, place in sorted(found, reverse=True)]


def packed(game: Game) -> int:
    numbers = []
    for field in sorted(game.fields):
        if field < EDITION:
            numbers += [field, game.fields[field]]
    key = game.get(EDITION) & _KEY_MASK
    for offset in range(HOUSE_RULES, HOUSE_RULES + MAX_HOUSE_RULES):
        if value := game.get(edition_field(key, offset)):
            numbers += [offset, value]
    # The final byte of 1 keeps any zero bytes before it from being lost in the integer.
    return int.from_bytes(encode(numbers) + b"\x01", "little")


def unpacked(game: int) -> dict[int, int]:
    numbers = decode(bytes_of(game)[:-1])
    return {numbers[at]: numbers[at + 1] for at in range(0, len(numbers), 2)}


def keep(
    draft: Draft, edition_id: int, players: list[int], game: int, first_place: int = 0
) -> None:
    """Stores a packed game, dropping the oldest if need be."""
    for oldest in kept_games(draft.fields)[MOST_KEPT - 1 :]:
        _free(draft, oldest)
    place = first_place
    while KEPT + place in draft.fields:
        place += 1
    draft.put(
        KEPT + place, (draft.seq + 1) << _KEPT_AT | mask_of(players) << _PLAYERS_AT | edition_id
    )
    draft.put(FIRST_KEPT_GAME + place * _FIELDS_PER_PLACE, game)


def _free(draft: Draft, kept: KeptGame) -> None:
    draft.put(KEPT + kept.place, 0)
    draft.put(kept.field, 0)


def keep_game(draft: GameDraft) -> None:
    """Stores a copy of the current game. The caller must replace that game in the same entry."""
    keep(draft, draft.get(EDITION), draft.joined(), packed(draft))


def resume_game(draft: GameDraft, kept: KeptGame) -> None:
    fields = unpacked(draft.get(kept.field))
    draft.tell(RESUME_GAME, deed=kept.kept_at)
    _free(draft, kept)
    if draft.is_under_way():
        keep_game(draft)
    for field in set(draft.fields) | set(fields):
        if field < EDITION:
            draft.put(field, fields.get(field, 0))
    draft.put(EDITION, kept.edition_id)
    for offset in range(HOUSE_RULES, HOUSE_RULES + MAX_HOUSE_RULES):
        field = edition_field(kept.edition_id & _KEY_MASK, offset)
        if draft.get(field) != fields.get(offset, 0):
            draft.put(field, fields.get(offset, 0))
    # Bypass GameDraft.end_entry, which would apply the rules of the game that was just left.
    Draft.end_entry(draft)

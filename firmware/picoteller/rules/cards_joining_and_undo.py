"""Rules for cards, deed stickers, player pictures, joining a game, undo and starting a game."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Entry
from picoteller.ledger.state_fields import (
    CARD_OF,
    EDITION,
    MAX_PLAYERS,
    PAYER,
    PICTURES,
    PLAYING,
    STATUS,
    STICKER,
    THE_BANK,
    UNPLAYED,
    edition_field,
)
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.game_queries import Game, Refusal
from picoteller.rules.house_rules import STARTING_CASH
from picoteller.rules.payments import collect, send_back
from picoteller.text import ids
from picoteller.text.player_names_and_pictures import picture_of


def holder_of(game: Game, tag: int) -> int:
    for player in range(1, MAX_PLAYERS + 1):
        if game.fields.get(CARD_OF + player) == tag:
            return player
    return 0


def _stickers_with(game: Game, tag: int, edition_key: int) -> list[int]:
    """The fields that record this tag as a deed's sticker. A key of 0 searches every edition."""
    if game.shelf:
        return game.shelf.stickers_with(tag, edition_key)
    holding = [field for field, value in game.fields.items() if value == tag and field & STICKER]
    return [field for field in holding if field >> 11 and edition_key in (0, field >> 11)]


def deed_of_sticker(game: Game, tag: int) -> int:
    edition = game.edition
    for field in _stickers_with(game, tag, edition.key):
        slot = field - edition_field(edition.key, STICKER)
        if slot in (edition.slots or edition.deeds):
            return edition.slots.index(slot) + 1 if edition.slots else slot
    return 0


def check_not_a_sticker(game: Game, tag: int) -> None:
    if _stickers_with(game, tag, 0):
        raise Refusal(ids.IS_A_STICKER)


def free_number(game: Game) -> int:
    for player in range(1, MAX_PLAYERS + 1):
        if not (game.get(CARD_OF + player) or game.get(STATUS + player)):
            return player
    raise Refusal(ids.NO_FREE_NUMBER)


def known_players(game: Game) -> list[int]:
    return [p for p in range(1, MAX_PLAYERS + 1) if game.get(CARD_OF + p) or game.get(STATUS + p)]


def free_pictures(game: Game, player: int) -> list[int]:
    taken = [picture_of(game.fields, other) for other in known_players(game) if other != player]
    return [picture for picture in range(1, MAX_PLAYERS + 1) if picture not in taken]


def pictures_with(game: Game, player: int, picture: int) -> int:
    """The new value of PICTURES if the player takes this picture, swapping with whoever had it."""
    old, value = picture_of(game.fields, player), 0
    for number in range(1, MAX_PLAYERS + 1):
        own = picture_of(game.fields, number)
        value |= (picture if number == player else old if own == picture else own) << 4 * number
    return value


def change_setting(draft: GameDraft, field: int, value: int) -> None:
    draft.put(field, value)


def join(draft: GameDraft, player: int) -> None:
    midway = draft.get(PAYER) or draft.next_forced_sale()
    cash = draft.rule(STARTING_CASH)
    draft.tell(kinds.JOIN_MIDWAY if midway else kinds.JOIN, player, amount=cash)
    if not draft.joined():
        draft.put(UNPLAYED, 1)
    draft.put(STATUS + player, PLAYING)
    draft.move(THE_BANK, player, cash)


def admit(draft: GameDraft, player: int, tag: int, picture: int = 0) -> None:
    """Gives the card `tag` to this player, who joins the game and collects any waiting payment."""
    if picture and picture != picture_of(draft.fields, player):
        draft.put(PICTURES, pictures_with(draft, player, picture))
    if draft.get(CARD_OF + player) != tag:
        draft.put(CARD_OF + player, tag)
    draft.end_entry()
    join(draft, player)
    if draft.get(PAYER):
        draft.end_entry()
        collect(draft, player)


def undo_action(draft: GameDraft, action: list[Entry]) -> None:
    """Undoes an action (entries newest first). Players who joined in the middle of it rejoin."""
    draft.undo(action)
    draft.announce_latest()
    if action[-1].kind == kinds.RESUME_GAME:
        return  # The action resumed an old game. Undo sets it aside again, so nobody rejoins.
    # A payment has two entries: the payer sends, then the payee collects (a follow-up). If the game
    # was set aside and resumed between the two, `action` lacks the first. So refund the payer here.
    if action[-1].kind >= kinds.FIRST_FOLLOW_UP:
        send_back(draft)
        draft.end_entry()
    for entry in reversed(action):
        if entry.kind == kinds.JOIN_MIDWAY:
            join(draft, entry.player)
            draft.end_entry()


def start_game(draft: GameDraft, edition_key: int) -> None:
    draft.tell(kinds.START_GAME)
    if draft.is_under_way():
        from picoteller.rules.kept_games import keep_game

        keep_game(draft)
    for field in list(draft.fields):
        if field < EDITION:
            draft.put(field, 0)
    draft.put(EDITION, edition_key)

"""Rules for the event cards in games such as Ultimate Banking. constants.py lists their effects."""

from picoteller.families.rent_levels.constants import (
    ANY_TO_LEVEL,
    COLOUR_DOWN,
    COLOUR_UP,
    GIFT,
    LOW_RENTS,
    LOW_RENTS_LEFT,
    NEIGHBOURS_DOWN,
    OWN_TO_LEVEL,
    PLAY_EVENT,
    SIDE_UP,
    SWAP,
    TAX,
    VISIT,
)
from picoteller.families.rent_levels.rules import set_level, shift_levels
from picoteller.ledger.state_fields import THE_BANK
from picoteller.rules.deeds import check_owner, hand_over
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game, Refusal
from picoteller.rules.payments import charge
from picoteller.text import ids


def _side_of(edition: Edition, deed: int) -> int:
    """The side of the board (0 to 3) that a deed's property is on. A side has two colour sets."""
    return (edition.place(deed)[0] - 1) // 2


def check_owned(game: Game, deed: int) -> None:
    if not game.owner(deed):
        raise Refusal(ids.DEED_IS_UNOWNED)


def _swap(draft: GameDraft, player: int, deeds: list[int]) -> int:
    own, other = deeds if draft.owner(deeds[0]) == player else deeds[::-1]
    check_owner(draft, player, own)
    check_owned(draft, other)
    partner = draft.owner(other)
    if partner == player:
        raise Refusal(ids.PICK_OTHERS_DEED)
    hand_over(draft, deeds, player, partner)
    return partner


def _change_levels(draft: GameDraft, effect: str, number: int, deed: int) -> None:
    edition = draft.edition
    if effect in (OWN_TO_LEVEL, ANY_TO_LEVEL):
        set_level(draft, deed, number)
    elif effect == VISIT:
        shift_levels(draft, [deed], 1)
    elif effect == NEIGHBOURS_DOWN:
        count = len(edition.deeds)
        beside = [other for other in edition.deeds if (other - deed) % count in (1, count - 1)]
        shift_levels(draft, beside, -number)
        shift_levels(draft, [deed], number)
    elif effect in (COLOUR_UP, COLOUR_DOWN):
        shift_levels(draft, edition.set_of(deed), number if effect == COLOUR_UP else -number)
    else:
        own_side = _side_of(edition, deed)
        side = [each for each in edition.deeds if _side_of(edition, each) == own_side]
        shift_levels(draft, side, number if effect == SIDE_UP else -number)


def play_event(draft: GameDraft, player: int, card: int, deeds: list[int], other: int = 0) -> None:
    """Plays event card number `card` (from 1), with any `deeds` or `other` player that it needs."""
    _, effect, number = draft.edition.events[card - 1]
    amount = partner = 0
    if effect == GIFT:
        if other == player:
            raise Refusal(ids.NOT_YOUR_OWN_CARD)
        amount, partner = number, other
        draft.move(THE_BANK, player, amount)
        draft.move(THE_BANK, other, amount)
    elif effect == TAX:
        amount = number * len(draft.deeds_of(player))
        charge(draft, player, THE_BANK, amount)
    elif effect == LOW_RENTS:
        draft.put(LOW_RENTS_LEFT, number)
    elif effect == SWAP:
        partner = _swap(draft, player, deeds)
    else:
        if effect != ANY_TO_LEVEL:
            check_owner(draft, player, deeds[0])
        check_owned(draft, deeds[0])
        _change_levels(draft, effect, number, deeds[0])
    draft.tell(PLAY_EVENT, player, partner, card, amount)

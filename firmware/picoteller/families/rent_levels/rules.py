"""Rules for games such as Ultimate Banking, in which each owned deed's level sets its rent."""

from picoteller.families.rent_levels.constants import (
    GIVE_UP,
    LOW_RENTS_LEFT,
    ONE_LEVEL,
    RAISE_RENT,
    SETS_SOLD,
    TOP_LEVEL,
)
from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Story
from picoteller.ledger.state_fields import DEED, LOSERS, OVER, OWNER_MASK, THE_BANK, WINNERS
from picoteller.rules.deeds import check_owner
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.edition import PRICE
from picoteller.rules.endings import crown, crown_richest, survivors
from picoteller.rules.game_queries import Debt, Game, Refusal, mask_of, players_in
from picoteller.text import ids

_SALES = (kinds.BUY, kinds.FORCED_SALE)


def level_of(game: Game, deed: int) -> int:
    """The deed's rent level. It is 0 if the bank owns the deed, or the game has no rent levels."""
    return game.get(DEED + deed) // ONE_LEVEL


def set_level(draft: GameDraft, deed: int, level: int) -> None:
    owner = draft.owner(deed)
    if owner:
        draft.put(DEED + deed, owner + max(1, min(level, TOP_LEVEL)) * ONE_LEVEL)


def shift_levels(draft: GameDraft, deeds: list[int], by: int) -> None:
    for deed in deeds:
        set_level(draft, deed, level_of(draft, deed) + by)


def raise_rent(draft: GameDraft, player: int, deed: int) -> None:
    check_owner(draft, player, deed)
    if level_of(draft, deed) == TOP_LEVEL:
        raise Refusal(ids.AT_TOP_LEVEL)
    draft.tell(RAISE_RENT, player, deed=deed)
    shift_levels(draft, [deed], 1)


def _pay_in_full(draft: GameDraft, payer: int, payee: int, amount: int) -> None:
    own = min(amount, draft.get(payer))
    draft.move(payer, payee, own)
    draft.move(THE_BANK, payee, amount - own)


def give_up(draft: GameDraft, player: int, deed: int) -> None:
    check_owner(draft, player, deed)
    if not draft.owes(player):
        raise Refusal(ids.NO_DEBT)
    debts, debt = draft.debts(), draft.debts(player)[0]
    price, creditor = draft.need(deed, PRICE), debt.creditor
    repaid = min(price, debt.amount)
    draft.tell(GIVE_UP, player, creditor, deed, repaid)
    debts[debts.index(debt)] = Debt(player, creditor, debt.amount - repaid)
    draft.put_debts([each for each in debts if each.amount])
    if draft.plays(creditor):
        draft.put(DEED + deed, draft.get(DEED + deed) & ~OWNER_MASK | creditor)
        _pay_in_full(draft, creditor, player, price - repaid)
    else:
        draft.put(DEED + deed, 0)
        # The bank takes the deed and pays the creditor, which is the Free Parking pot or itself.
        draft.move(THE_BANK, creditor, repaid)
        draft.move(THE_BANK, player, price - repaid)


def _sold(draft: GameDraft, deed: int) -> None:
    set_level(draft, deed, 1)
    group, mark = draft.edition.set_of(deed), 1 << draft.edition.place(deed)[0]
    # A colour set's levels rise once, the first time that all of its deeds have owners.
    if all(map(draft.owner, group)) and not draft.get(SETS_SOLD) & mark:
        draft.put(SETS_SOLD, draft.get(SETS_SOLD) | mark)
        shift_levels(draft, group, 1 if len(set(map(draft.owner, group))) > 1 else 2)


def covers(game: Game, player: int, amount: int) -> bool:
    """Whether the player's cash and the prices of their deeds add up to at least this amount."""
    means = game.get(player)
    for deed in game.deeds_of(player) if means < amount else ():
        means += game.need(deed, PRICE)
    return amount <= means


def _wind_up(draft: GameDraft, losers: list[int]) -> None:
    """Pays the losers' debts in full. The bank adds whatever the losers lack."""
    debts = draft.debts()
    draft.put_debts([debt for debt in debts if debt.debtor not in losers])
    for debt in debts:
        if debt.debtor in losers:
            _pay_in_full(draft, *debt)
    draft.settle_debts()
    draft.put(LOSERS, mask_of(losers))


def _break_tie(draft: GameDraft) -> None:
    tied = players_in(draft.get(WINNERS))
    if tied[1:]:
        dearest = [0] * len(tied)
        for at, player in enumerate(tied):
            for deed in draft.deeds_of(player):
                dearest[at] = max(dearest[at], draft.need(deed, PRICE))
        crown(draft, [player for player, price in zip(tied, dearest) if price == max(dearest)])


def follow_up(draft: GameDraft, story: "Story") -> None:
    kind, deed = story[0], story[3]
    if kind in _SALES:
        _sold(draft, deed)
    elif kind in (kinds.PAY_RENT, kinds.OWE) and deed:
        shift_levels(draft, [deed], 1)
        draft.put(LOW_RENTS_LEFT, max(0, draft.get(LOW_RENTS_LEFT) - 1))
    losers = []  # A comprehension would take one more call on the chip's small stack.
    for player in draft.players() if draft.debts() and not draft.get(OVER) else ():
        if not covers(draft, player, draft.owes(player)):
            losers.append(player)
    if losers:
        _wind_up(draft, losers)
        crown_richest(draft, survivors(draft))
    _break_tie(draft)

"""Rules for deeds (the board's properties): buying, rent, mortgages and trades."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import (
    DEED,
    FREE_DEEDS,
    MORTGAGED,
    OWNER_MASK,
    THE_BANK,
    TO_AUCTION,
    TRANSFERRED,
)
from picoteller.rules.draft_and_family import ROLL, Family, GameDraft
from picoteller.rules.edition import DICE, MORTGAGE, PRICE, RENT, STREET, UNMORTGAGE
from picoteller.rules.game_queries import Game, Refusal, mask_of
from picoteller.rules.payments import can_pay, charge, check_can_spend
from picoteller.text import ids

DEEDS_DEALT = 3


def check_owner(game: Game, player: int, deed: int) -> None:
    if game.owner(deed) != player:
        raise Refusal(ids.NOT_YOUR_DEED)


def check_no_buildings(game: Game, deed: int) -> None:
    if any(game.buildings(other) for other in game.edition.set_of(deed)):
        raise Refusal(ids.SELL_BUILDINGS_FIRST)


def spend(draft: GameDraft, player: int, amount: int) -> None:
    check_can_spend(draft, player, amount)
    draft.move(player, THE_BANK, amount)


def buy(draft: GameDraft, player: int, deed: int, bid: int = 0) -> None:
    if draft.owner(deed):
        raise Refusal(ids.DEED_IS_TAKEN)
    check_can_spend(draft, player)
    price = bid or draft.need(deed, PRICE)
    kind = kinds.FORCED_SALE if draft.get(DEED + deed) == TO_AUCTION else kinds.BUY
    draft.tell(kind, player, deed=deed, amount=price)
    spend(draft, player, price)
    draft.put(DEED + deed, player)


def take_free(draft: GameDraft, player: int, deed: int) -> None:
    """Gives a player one of the deeds that they were dealt at the start of a short game."""
    if draft.owner(deed):
        raise Refusal(ids.DEED_IS_TAKEN)
    if draft.get(FREE_DEEDS) >> 2 * player & 3 == DEEDS_DEALT:
        raise Refusal(ids.NO_MORE_FREE)
    draft.tell(kinds.TAKE_FREE, player, deed=deed)
    draft.put(FREE_DEEDS, draft.get(FREE_DEEDS) + (1 << 2 * player))
    draft.put(DEED + deed, player)


def skip_forced_sale(draft: GameDraft, deed: int) -> None:
    draft.tell(kinds.FORCED_SKIP, deed=deed)
    draft.put(DEED + deed, 0)


def rent_due(game: Game, deed: int) -> int:
    """The deed's present rent. For a DICE deed, it is the number to multiply the roll by."""
    edition = game.edition
    group = edition.set_of(deed)
    owned = sum(game.owner(other) == game.owner(deed) for other in group)
    if edition.kind(deed) != STREET:
        return game.need(deed, RENT + owned - 1)
    if game.buildings(deed):
        return game.need(deed, RENT + game.buildings(deed))
    return game.need(deed, RENT) * (2 if owned == len(group) else 1)


def rent_now(game: Game, family: "Family", deed: int) -> int:
    return family.rent(game, deed) or rent_due(game, deed)


def card_factor(game: Game, deed: int) -> int:
    """What a Chance card multiplies this deed's rent or roll by, or 0 if no card applies."""
    edition = game.edition
    return (0, edition.station_card_factor, edition.dice_card_factor)[edition.kind(deed)]


def card_rent_due(game: Game, deed: int) -> int:
    """Like `rent_due`, for a player whom a Chance card has sent to this deed."""
    factor = card_factor(game, deed)
    return factor if game.edition.kind(deed) == DICE else factor * rent_due(game, deed)


def pay_rent(draft: GameDraft, player: int, deed: int, by_card: bool = False) -> None:
    edition = draft.edition
    owner = draft.owner(deed)
    if owner in (THE_BANK, player):
        raise Refusal(ids.NO_RENT_DUE)
    if draft.mortgaged(deed):
        raise Refusal(ids.NO_RENT_MORTGAGED)
    roll = 1
    if edition.kind(deed) == DICE:
        roll = draft.ask(deed, ROLL)
        if not edition.lowest_roll <= roll <= edition.highest_roll:
            raise Refusal(ids.NO_SUCH_ROLL, str(edition.lowest_roll), str(edition.highest_roll))
    rent = card_rent_due(draft, deed) if by_card else rent_now(draft, draft.family, deed)
    due = roll * rent
    kind = kinds.PAY_RENT if can_pay(draft, player, due) else kinds.OWE
    draft.tell(kind, player, owner, deed, due)
    charge(draft, player, owner, due)


def pay_card_rent(draft: GameDraft, player: int, deed: int) -> None:
    pay_rent(draft, player, deed, True)


def mortgage(draft: GameDraft, player: int, deed: int) -> None:
    check_owner(draft, player, deed)
    if draft.mortgaged(deed):
        raise Refusal(ids.ALREADY_MORTGAGED)
    check_no_buildings(draft, deed)
    amount = draft.need(deed, MORTGAGE)
    draft.tell(kinds.MORTGAGE_DEED, player, deed=deed, amount=amount)
    draft.move(THE_BANK, player, amount)
    draft.put(DEED + deed, player | MORTGAGED)


def transfer_fee(game: Game, deed: int) -> int:
    """The fee that a player pays the bank on receiving this deed while it is mortgaged."""
    return (game.figure(deed, MORTGAGE) * game.edition.transfer_percent + 99) // 100


def lifting_cost(game: Game, deed: int) -> int:
    credit = transfer_fee(game, deed) if game.get(TRANSFERRED) >> deed & 1 else 0
    return max(0, game.need(deed, UNMORTGAGE) - credit)


def unmortgage(draft: GameDraft, player: int, deed: int) -> None:
    check_owner(draft, player, deed)
    if not draft.mortgaged(deed):
        raise Refusal(ids.NOT_MORTGAGED)
    check_can_spend(draft, player)
    amount = lifting_cost(draft, deed)
    draft.tell(kinds.UNMORTGAGE_DEED, player, deed=deed, amount=amount)
    spend(draft, player, amount)
    draft.put(DEED + deed, player)
    liftable = draft.get(TRANSFERRED)
    # TRANSFERRED has a bit for each deed that just changed hands and is cheaper to unmortgage.
    # `GameDraft.end_entry` zeroes TRANSFERRED after an action, unless the action changed it.
    # So clearing this deed's bit here lets the other deeds keep their discount.
    if liftable >> deed & 1:
        draft.put(TRANSFERRED, liftable ^ 1 << deed)


def hand_over(draft: GameDraft, deeds: list[int], first: int, second: int) -> None:
    """Passes each deed from whichever of the two players owns it to the other one."""
    liftable = []
    fees = {first: 0, second: 0}
    for deed in deeds:
        receiver = first + second - draft.owner(deed)
        if draft.edition.transfer_percent and draft.mortgaged(deed):
            draft.need(deed, MORTGAGE)
            fees[receiver] += transfer_fee(draft, deed)
            liftable.append(deed)
        draft.put(DEED + deed, draft.get(DEED + deed) & ~OWNER_MASK | receiver)
    for receiver in (second, first):  # Charge the fees last, since an unpaid fee can end the game.
        if fees[receiver]:
            charge(draft, receiver, THE_BANK, fees[receiver])
    draft.put(TRANSFERRED, mask_of(liftable))


def check_trade(game: Game, first: int, second: int, deeds: list[int], amount: int) -> None:
    """Refuses a forbidden trade. `second` pays `amount` to `first`, or is paid if it is below 0."""
    for deed in deeds:
        if game.owner(deed) not in (first, second):
            raise Refusal(ids.NEITHER_OWNS)
        check_no_buildings(game, deed)
    if amount:
        check_can_spend(game, first if amount < 0 else second, abs(amount))


def trade(draft: GameDraft, first: int, second: int, deeds: list[int], amount: int) -> None:
    check_trade(draft, first, second, deeds, amount)
    payer, payee = (second, first) if amount > 0 else (first, second)
    draft.tell(kinds.TRADE, payer, payee, deeds[0], abs(amount))
    draft.move(payer, payee, abs(amount))
    hand_over(draft, deeds, first, second)

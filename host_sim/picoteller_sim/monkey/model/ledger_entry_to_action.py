"""Works out what the players did from a ledger entry, the firmware's record of one change."""

from itertools import permutations
from typing import NamedTuple

from picoteller.families.rent_levels.constants import PLAY_EVENT
from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import Entry
from picoteller_sim.monkey.model.edition_figures import EditionFigures
from picoteller_sim.monkey.model.game_state import Position


class Forbidden(Exception):
    """The rules do not allow the action. The argument says why."""


def require(allowed: object, otherwise: str) -> None:
    if not allowed:
        raise Forbidden(otherwise)


class Action(NamedTuple):
    kind: int
    player: int = 0
    other: int = 0
    deed: int = 0  # also the number of a fee or an event
    amount: int = 0  # a keyed-in payment or bid; the rules look up listed prices themselves
    roll: int = 0
    by_card: bool = False  # True for the higher rent that a Chance card sets
    landed: bool = False  # The token landed on GO, and did not just pass it.
    whole_set: bool = False
    traded: tuple[int, ...] = ()  # the deeds in a trade, or those picked for an event
    # The game's state after the entry. The unit may have asked the players for a team or a
    # missing price, for example. The model of the rules finds their answers here.
    answers: Position = Position({})


def readings(
    entry: Entry, before: Position, after: Position, terms: EditionFigures, chosen: str
) -> list[Action]:
    """Lists possible actions: `entry` does not say if a roll, bid or Chance card set its amount.

    `chosen` is the menu item that the player picked, or "" if that is unknown.
    """
    kind = entry.kind
    action = Action(kind, entry.player, entry.other, entry.deed, entry.amount, answers=after)
    traded = tuple(d for d, owner in before.owners.items() if after.owners.get(d) != owner)
    if kind == kinds.PAY_RENT or (kind == kinds.OWE and entry.deed):
        rent = action._replace(kind=kinds.PAY_RENT, amount=0)
        rolls = terms.rolls if terms.kinds[entry.deed] == "dice" else [0]
        cards = [False] if chosen == "Pay rent" else [False, True]
        return [rent._replace(roll=roll, by_card=card) for card in cards for roll in rolls]
    if kind in (kinds.PAY_FEE, kinds.OWE_FEE):
        return [action._replace(kind=kinds.PAY_FEE, amount=0)]
    if kind == kinds.SALARY:
        may_have_landed = chosen in ("", "Landed on GO")
        return [action, action._replace(landed=True)] if may_have_landed else [action]
    if kind == kinds.OWE:
        return [action._replace(kind=kinds.PAY)]
    if kind == kinds.COLLECT_DEBT:
        return [action._replace(kind=kinds.COLLECT)]
    if kind == PLAY_EVENT:
        picks = [traded] if traded else [(), *((deed,) for deed in before.owners)]
        return [action._replace(traded=picked) for picked in picks]
    if kind == kinds.TRADE:
        return [action._replace(traded=traded)]
    if kind in (kinds.BUY, kinds.BUILD, kinds.SELL_BUILDING):
        listed = action._replace(amount=0, whole_set=entry.other > 1)
        return [listed] if chosen in ("Buy", "Build", "Build on set") else [listed, action]
    if kind == kinds.GO_BANKRUPT and after.losers:
        # This entry records only the unaffordable payment that ended the game, not its cause.
        collecting = [action._replace(kind=kinds.COLLECT_EACH, player=p) for p in before.playing]
        # The cause may also have been a trade whose mortgage fee could not be paid.
        trade = Action(kinds.TRADE, amount=abs(entry.moved(entry.player)), answers=after)
        pairs = permutations(before.playing if traded else (), 2)
        trades = [trade._replace(player=one, other=other, traded=traded) for one, other in pairs]
        return [action._replace(kind=kinds.PAY), *collecting, *trades]
    return [action]

"""Rules for an edition's named payments, such as a tax or repairs."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import POT, THE_BANK
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.game_queries import Game, Refusal
from picoteller.rules.house_rules import PARKING_POT
from picoteller.rules.payments import can_pay, charge
from picoteller.rules.worth import taxable
from picoteller.text import ids


def fee_due(game: Game, player: int, number: int) -> int:
    """What the player owes for fee `number`, counted from 1. A percentage is rounded half up."""
    fee = game.edition.fees[number - 1]
    due = fee.amount
    if fee.percent:
        due += (taxable(game, player) * fee.percent + 50) // 100
    if fee.per_house or fee.per_hotel:
        for deed in game.deeds_of(player):
            due += fee.per_hotel if game.has_hotel(deed) else fee.per_house * game.buildings(deed)
    return due


def pay_fee(draft: GameDraft, player: int, number: int) -> None:
    due = fee_due(draft, player, number)
    if not due:
        raise Refusal(ids.NOTHING_TO_PAY)
    payee = POT if draft.rule(PARKING_POT) else THE_BANK
    kind = kinds.PAY_FEE if can_pay(draft, player, due) else kinds.OWE_FEE
    draft.tell(kind, player, payee, number, due)
    charge(draft, player, payee, due)

"""Rules for payments to and from the bank, another player, all players or the Free Parking pot."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import GO_PAID, OWED, PAYER, POT, THE_BANK, TRANSIT
from picoteller.rules.draft_and_family import GameDraft, check_limit
from picoteller.rules.game_queries import Debt, Game, Refusal
from picoteller.rules.house_rules import SALARY
from picoteller.text import ids


def can_pay(game: Game, player: int, amount: int) -> bool:
    return game.get(player) >= amount and not game.debts(player)


def check_can_spend(game: Game, player: int, amount: int = 1) -> None:
    """Refuses a voluntary payment if the player is in debt or has less than `amount`."""
    if game.debts(player):
        raise Refusal(ids.PAY_DEBT_FIRST)
    if game.get(player) < amount:
        raise Refusal(ids.NOT_ENOUGH_MONEY)


def charge(draft: GameDraft, payer: int, payee: int, amount: int) -> None:
    """Makes a compulsory payment. Failing to pay means debt or bankruptcy, as the edition says."""
    if can_pay(draft, payer, amount):
        draft.move(payer, payee, amount)
    else:
        draft.family.fall_short(draft, [Debt(payer, payee, amount)])


def pay_salary(draft: GameDraft, player: int, times: int = 1) -> None:
    amount = times * draft.rule(SALARY)
    draft.tell(kinds.SALARY, player, amount=amount)
    draft.move(THE_BANK, player, amount)
    draft.put(GO_PAID, 1)


def receive(draft: GameDraft, player: int, amount: int) -> None:
    draft.tell(kinds.RECEIVE, player, amount=amount)
    draft.move(THE_BANK, player, amount)


def pay(draft: GameDraft, payer: int, payee: int, amount: int) -> None:
    kind = kinds.PAY if can_pay(draft, payer, amount) else kinds.OWE
    draft.tell(kind, payer, payee, amount=amount)
    charge(draft, payer, payee, amount)


def send(draft: GameDraft, payer: int, amount: int) -> None:
    """Starts a payment to whichever player taps their card next. `collect` completes it."""
    if can_pay(draft, payer, amount):
        draft.move(payer, TRANSIT, amount)
    elif not draft.family.allows_debt:
        charge(draft, payer, TRANSIT, amount)
        return
    check_limit(draft.owes(payer) + amount)
    draft.tell(kinds.SEND, payer, amount=amount)
    draft.put(PAYER, payer)
    draft.put(OWED, amount)


def collect(draft: GameDraft, payee: int) -> None:
    payer, amount = draft.get(PAYER), draft.get(OWED)
    if payee == payer:
        raise Refusal(ids.NOT_YOUR_OWN_CARD)
    draft.put(PAYER, 0)
    draft.put(OWED, 0)
    if draft.get(TRANSIT):
        draft.tell(kinds.COLLECT, payer, payee, amount=amount)
        draft.move(TRANSIT, payee, amount)
    else:
        draft.tell(kinds.COLLECT_DEBT, payer, payee, amount=amount)
        charge(draft, payer, payee, amount)


def send_back(draft: GameDraft) -> None:
    """Refunds a `send` made before the game was resumed, since undo cannot reach that far back."""
    payer = draft.get(PAYER)
    draft.tell(kinds.SEND_BACK, payer, amount=draft.get(OWED))
    draft.move(TRANSIT, payer, draft.get(TRANSIT))
    draft.put(PAYER, 0)
    draft.put(OWED, 0)


def others_to_share(game: Game, player: int, amount: int) -> list[int]:
    others = game.players(player)
    if not others:
        raise Refusal(ids.NO_OTHER_PLAYER)
    check_limit(amount * len(others))
    return others


def pay_each(draft: GameDraft, player: int, amount: int) -> None:
    others = others_to_share(draft, player, amount)
    total = amount * len(others)
    if not draft.family.allows_debt and draft.get(player) < total:
        charge(draft, player, TRANSIT, total)
        return
    draft.tell(kinds.PAY_EACH, player, amount=amount)
    for other in others:
        charge(draft, player, other, amount)


def collect_each(draft: GameDraft, player: int, amount: int) -> None:
    draft.tell(kinds.COLLECT_EACH, player, amount=amount)
    short = []
    for other in others_to_share(draft, player, amount):
        if can_pay(draft, other, amount):
            draft.move(other, player, amount)
        else:
            short.append(Debt(other, player, amount))
    if short:
        draft.family.fall_short(draft, short)


def fill_pot(draft: GameDraft, amount: int) -> None:
    draft.tell(kinds.FILL_POT, amount=amount)
    draft.move(THE_BANK, POT, amount)


def take_pot(draft: GameDraft, player: int) -> None:
    amount = draft.get(POT)
    if not amount:
        raise Refusal(ids.POT_IS_EMPTY)
    draft.tell(kinds.TAKE_POT, player, amount=amount)
    draft.move(POT, player, amount)

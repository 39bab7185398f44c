"""Rules for getting out of debt without paying: cancelling it, or going bankrupt."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import DEED, OUT, OVER, STATUS, THE_BANK, TO_AUCTION
from picoteller.rules.buildings import sell_all
from picoteller.rules.deeds import hand_over, mortgage
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.game_queries import Debt, Game
from picoteller.rules.house_rules import NO_AUCTIONS, SHORT_GAME


def cancel_debt(draft: GameDraft, debt: Debt) -> None:
    debts = draft.debts()
    debts.remove(debt)
    draft.put_debts(debts)
    draft.tell(kinds.CANCEL_DEBT, debt.debtor, debt.creditor, amount=debt.amount)


def heir_of(game: Game, player: int) -> int:
    """Who gets a bankrupt player's assets: the creditor of their oldest debt, or else the bank."""
    debts = game.debts(player)
    return debts[0].creditor if debts else THE_BANK


def go_bankrupt(draft: GameDraft, player: int) -> None:
    heir = heir_of(draft, player)
    deeds, to_a_player = draft.deeds_of(player), draft.plays(heir)
    if to_a_player:
        sell_all(draft, player, deeds)
        for deed in deeds:
            if draft.edition.mortgage_at_bankruptcy and not draft.mortgaged(deed):
                mortgage(draft, player, deed)
    draft.tell(kinds.GO_BANKRUPT, player, heir, amount=draft.get(player))
    draft.move(player, heir, draft.get(player))
    draft.put(STATUS + player, OUT)
    passed = [Debt(d, heir if c == player else c, a) for d, c, a in draft.debts() if d != player]
    draft.put_debts([debt for debt in passed if debt.debtor != debt.creditor])
    if to_a_player:
        hand_over(draft, deeds, player, heir)
    draft.family.player_left(draft)
    if not to_a_player:  # The deeds go to the bank, even if the heir is the Free Parking pot.
        unsold = draft.get(OVER) or draft.rule(NO_AUCTIONS) or draft.rule(SHORT_GAME)
        for deed in deeds:
            draft.put(DEED + deed, 0 if unsold else TO_AUCTION)

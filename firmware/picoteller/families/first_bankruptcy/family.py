"""Rules for games such as the Junior edition, which end when a player cannot make a payment."""

from picoteller.ledger.entry import GO_BANKRUPT, Story
from picoteller.ledger.state_fields import LOSERS
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.endings import crown_richest, survivors
from picoteller.rules.game_queries import Debt, Game, mask_of
from picoteller.ui.screen_base import FamilyWithScreens


class FirstBankruptcy(FamilyWithScreens):
    def fall_short(self, draft: GameDraft, debts: list[Debt]) -> None:
        draft.tell(GO_BANKRUPT, debts[0].debtor, deed=draft.unpaid_rent(), amount=debts[0].amount)
        draft.put(LOSERS, mask_of([debt.debtor for debt in debts]))

    def follow_up(self, draft: GameDraft, story: "Story") -> None:
        """Picks the winner after a bankruptcy. Doing it in `fall_short` needs too much stack."""
        if story[0] == GO_BANKRUPT:
            crown_richest(draft, survivors(draft))

    def ends_game(self, game: Game, payer: int, amount: int) -> bool:
        return amount > game.get(payer)

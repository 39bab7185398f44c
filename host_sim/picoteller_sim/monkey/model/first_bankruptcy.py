"""Reference rules, to check the firmware against, for games that end when a player cannot pay."""

from picoteller.ledger.state_fields import THE_BANK
from picoteller_sim.monkey.model.deeds import DeedModel
from picoteller_sim.monkey.model.ledger_entry_to_action import Action


class FirstBankruptcy(DeedModel):
    def fall_short(self, payer: int, payee: int, amount: int) -> None:
        self.losers.add(payer)

    def finish(self) -> None:
        if self.losers and not self.over:
            self.crown_richest(self.playing - self.losers)

    def send(self, action: Action) -> None:
        if self.covers(action.player, action.amount):
            super().send(action)
        else:
            self.fall_short(action.player, THE_BANK, action.amount)

    def pay_each(self, action: Action) -> None:
        total = action.amount * len(self.sharers(action))
        if self.covers(action.player, total):
            super().pay_each(action)
        else:
            self.fall_short(action.player, THE_BANK, total)

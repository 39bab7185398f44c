"""Reference rules, to check the firmware against, for games in which bankrupt players drop out."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import MAX_DEBTS, POT, THE_BANK
from picoteller_sim.monkey.model.deeds import DeedModel
from picoteller_sim.monkey.model.game_state import Debt
from picoteller_sim.monkey.model.ledger_entry_to_action import Action, require
from picoteller_sim.monkey.model.shared_rules import MOST_MONEY, Rule


class LastOneLeft(DeedModel):
    _ends_short_game = False

    def rules(self) -> dict[int, Rule]:
        return super().rules() | {
            kinds.CANCEL_DEBT: self._cancel_debt,
            kinds.GO_BANKRUPT: self._go_bankrupt,
            kinds.FORCED_SALE: self._forced_sale,
            kinds.FORCED_SKIP: self._take_next_lot,
        }

    def fall_short(self, payer: int, payee: int, amount: int) -> None:
        self.debts.append(Debt(payer, payee, amount))

    def settle(self) -> None:
        while debt := next(filter(self._is_due, self.debts), None):
            self.debts.remove(debt)
            self.move(*debt)

    def finish(self) -> None:
        self.settle()
        require(len(self.debts) <= MAX_DEBTS, "there are too many debts")
        most_owed = max(map(self.owed_by, self.playing), default=0)
        require(most_owed <= MOST_MONEY, "a player's debts are over the limit")
        if self._ends_short_game:
            self.end_game(Action(kinds.END_GAME))

    def worth(self, player: int) -> int:
        due = sum(debt.amount for debt in self.debts if debt.creditor == player)
        return super().worth(player) + due - self.owed_by(player)

    def send(self, action: Action) -> None:
        require(self.owed_by(action.player) + action.amount <= MOST_MONEY, "it is over the limit")
        super().send(action)

    def end_game(self, action: Action) -> None:
        super().end_game(action)
        if len(self.playing) > 1 and not self.owners:
            self.asked = set(self.playing)

    def remove_player(self, action: Action) -> int:
        cash = super().remove_player(action)
        self.debts = [d for d in self.debts if action.player not in (d.debtor, d.creditor)]
        if self.playing or self.out:
            self._end_if_alone()
        return cash

    def _is_due(self, debt: Debt) -> bool:
        return debt is self.debts_of(debt.debtor)[0] and self.cash[debt.debtor] >= debt.amount

    def _end_if_alone(self) -> None:
        if len(self.playing) < 2:
            self.crown_richest(self.playing)

    def _cancel_debt(self, action: Action) -> None:
        debt = Debt(action.player, action.other, action.amount)
        require(debt in self.debts, "there is no such debt")
        self.debts.remove(debt)

    def _go_bankrupt(self, action: Action) -> int:
        player, deeds = action.player, self.deeds_of(action.player)
        heir = next((debt.creditor for debt in self.debts_of(player)), THE_BANK)
        self.playing.remove(player)
        self.out.add(player)
        self._ends_short_game = bool(self.house_rule("Short_game"))
        self._end_if_alone()
        inherited = [d._replace(creditor=heir) if d.creditor == player else d for d in self.debts]
        self.debts = [debt for debt in inherited if debt.debtor not in (player, debt.creditor)]
        if heir in (THE_BANK, POT):
            self.return_deeds(player)
            unsold = self.over or self.house_rule("No_auctions") or self.house_rule("Short_game")
            if not unsold:
                self.to_auction.update(deeds)
            estate = self.cash[player]
            self.move(player, heir, estate)
            return estate
        for deed in deeds:
            self.sell_buildings(deed, self.bought(deed))
            if self.terms.settings.mortgage_at_bankruptcy and deed not in self.mortgaged:
                self.pledge(deed)
        estate = self.cash[player]
        self.move(player, heir, estate)
        self.pass_deeds(deeds, heir)
        return estate

    def _take_next_lot(self, action: Action) -> None:
        require(action.deed == min(self.to_auction, default=0), "the lowest deed is sold first")
        self.to_auction.remove(action.deed)

    def _forced_sale(self, action: Action) -> int:
        self._take_next_lot(action)
        return self.buy(action)

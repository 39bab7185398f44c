"""Reference rules, to check the firmware against, for Ultimate Banking (see docs/ultimate.md)."""

from collections.abc import Iterable

from picoteller.families.rent_levels.constants import GIVE_UP, PLAY_EVENT, RAISE_RENT
from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import THE_BANK
from picoteller_sim.monkey.model.last_one_left import LastOneLeft
from picoteller_sim.monkey.model.ledger_entry_to_action import Action, require
from picoteller_sim.monkey.model.shared_rules import Rule

_ABSENT = (
    kinds.BUILD,
    kinds.SELL_BUILDING,
    kinds.MORTGAGE_DEED,
    kinds.UNMORTGAGE_DEED,
    kinds.TRADE,
)
_LEVELS = range(1, 6)  # This game has no houses. Instead, each owned deed has a rent level.


class RentLevels(LastOneLeft):
    def rules(self) -> dict[int, Rule]:
        return {kind: rule for kind, rule in super().rules().items() if kind not in _ABSENT} | {
            kinds.PAY_RENT: self._pay_rent_at_level,
            RAISE_RENT: self._raise_rent,
            GIVE_UP: self._give_up,
            PLAY_EVENT: self._play_event,
        }

    def buy(self, action: Action) -> int:
        require(not 0 < action.amount < self.terms.settings.lowest_bid, "the bid is too low")
        price = super().buy(action)
        self.levels[action.deed] = 1
        colour = self.terms.rows[action.deed].set_number
        owners = {self.owners.get(deed) for deed in self.terms.sets[action.deed]}
        if None not in owners and colour not in self.sets_sold:
            self.sets_sold.add(colour)
            self._shift(self.terms.sets[action.deed], 2 if len(owners) == 1 else 1)
        return price

    def return_deeds(self, player: int) -> None:
        for deed in self.deeds_of(player):
            del self.levels[deed]
        super().return_deeds(player)

    def finish(self) -> None:
        self.settle()
        losers = {p for p in self.playing if self.owed_by(p) > self.cash[p] + sum(self._prices(p))}
        if losers and not self.over:
            for debt in [debt for debt in self.debts if debt.debtor in losers]:
                self.debts.remove(debt)
                self._pay_with_the_banks_help(*debt)
            self.settle()
            self.losers = losers
            self.crown_richest(self.playing - losers)
            if len(self.playing - losers) > 1 and not self.owners:
                self.asked = self.playing - losers
        super().finish()

    def crown_richest(self, players: set[int]) -> None:
        super().crown_richest(players)
        dearest = {player: max(self._prices(player), default=0) for player in self.winners}
        self.winners = {player for player in dearest if dearest[player] == max(dearest.values())}

    def _prices(self, player: int) -> list[int]:
        return [self.figure(deed, "Price") for deed in self.deeds_of(player)]

    def _shift(self, deeds: Iterable[int], by: int) -> None:
        for deed in self.owners.keys() & deeds:
            wanted = self.levels[deed] + by
            self.levels[deed] = min(_LEVELS, key=lambda level: abs(level - wanted))

    def _pay_with_the_banks_help(self, payer: int, payee: int, amount: int) -> None:
        self.move(THE_BANK, payer, max(0, amount - self.cash[payer]))
        self.move(payer, payee, amount)

    def _pay_rent_at_level(self, action: Action) -> int:
        deed = action.deed
        require(self.owners.get(deed) in self.others(action.player), "no other player owns it")
        rent = self.figure(deed, f"Rent at level {1 if self.low_rents else self.levels[deed]}")
        self.low_rents -= self.low_rents > 0
        self.charge(action.player, self.owners[deed], rent)
        self._shift([deed], 1)
        return rent

    def _raise_rent(self, action: Action) -> None:
        self._require_owner(action.player, [action.deed])
        require(self.levels[action.deed] + 1 in _LEVELS, "it is at the top level")
        self._shift([action.deed], 1)

    def _give_up(self, action: Action) -> int:
        player, deed = action.player, action.deed
        self._require_owner(player, [deed])
        require(self.debts_of(player), "the player has no debt")
        debt, price = self.debts_of(player)[0], self.figure(deed, "Price")
        place, change = self.debts.index(debt), max(0, price - debt.amount)
        rest = [debt._replace(amount=debt.amount - price)] if debt.amount > price else []
        self.debts[place : place + 1] = rest
        if debt.creditor in self.playing:
            self.owners[deed] = debt.creditor
            self._pay_with_the_banks_help(debt.creditor, player, change)
        else:
            del self.owners[deed], self.levels[deed]
            self.move(THE_BANK, debt.creditor, price - change)
            self.move(THE_BANK, player, change)
        return price - change

    def _play_event(self, action: Action) -> int:
        player, picked = action.player, list(action.traded)
        _, effect, number = self.terms.settings.events[action.deed - 1]
        if effect == "gift":
            require(action.other in self.others(player), "it needs another player")
            self.move(THE_BANK, player, number)
            self.move(THE_BANK, action.other, number)
            return number
        if effect == "tax":
            self.charge(player, THE_BANK, tax := number * len(self.deeds_of(player)))
            return tax
        if effect == "low rents":
            self.low_rents = number
            return 0
        require(len(picked) == 1 + (effect == "swap"), "it needs its deeds")
        require(self.owners.keys() >= set(picked), "events change owned deeds only")
        if effect == "swap":
            first, second = (self.owners[deed] for deed in picked)
            require((first == player) != (second == player), "just one must be the player's")
            self.owners |= zip(picked, (second, first), strict=True)
            return 0
        if effect != "any to level":
            self._require_owner(player, picked)
        self._change_levels(effect, number, picked[0])
        return 0

    def _change_levels(self, effect: str, number: int, deed: int) -> None:
        rows, deeds = self.terms.rows, self.terms.deeds
        sides = {each: (rows[each].set_number + 1) // 2 for each in deeds}
        by = -number if effect.endswith("down") else number
        if effect.endswith("to level"):
            self.levels[deed] = number
        elif effect.startswith("colour"):
            self._shift(self.terms.sets[deed], by)
        elif effect.startswith("side"):
            self._shift([each for each in deeds if sides[each] == sides[deed]], by)
        elif effect == "neighbours down":
            self._shift([deeds[deed - 2], deeds[deed % len(deeds)]], by)
            self._shift([deed], number)
        else:
            require(effect == "visit", "a card that only moves a token makes no entry")
            self._shift([deed], 1)

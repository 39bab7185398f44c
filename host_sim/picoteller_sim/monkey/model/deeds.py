"""Reference rules, to check the firmware against, for property deeds and their buildings."""

from fractions import Fraction
from math import ceil, floor

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import FIGURE, POT, THE_BANK
from picoteller_sim.monkey.model.ledger_entry_to_action import Action, require
from picoteller_sim.monkey.model.shared_rules import MoneyModel, Rule

_FIELDS_PER_DEED = 16


class DeedModel(MoneyModel):
    def rules(self) -> dict[int, Rule]:
        return super().rules() | {
            kinds.BUY: self.buy,
            kinds.TAKE_FREE: self._take_free,
            kinds.PAY_RENT: self._pay_rent,
            kinds.PAY_FEE: self._pay_fee,
            kinds.MORTGAGE_DEED: self._mortgage,
            kinds.UNMORTGAGE_DEED: self._unmortgage,
            kinds.TRADE: self._trade,
            kinds.BUILD: self._build,
            kinds.SELL_BUILDING: self._sell,
            kinds.CORRECT_FIGURE: self._correct_figure,
        }

    def carry_out(self, action: Action) -> int:
        lifts = action.kind == kinds.UNMORTGAGE_DEED and action.deed in self.just_received
        if action.kind < kinds.FIRST_SETTING and not lifts:
            self.just_received = set()
        return super().carry_out(action)

    def figure(self, deed: int, column: str) -> int:
        """Returns a deed's price, rent or cost. Players type in any that the edition lacks."""
        place = self.terms.places[deed][column]
        if printed := self.terms.rows[deed].figures[place]:
            return printed
        field = self._figure_field(deed, place)
        self.kept[field] = self.kept[field] or self.answers.kept[field]
        require(self.kept[field], f"deed {deed}'s {column} is blank, and was not asked for")
        return self.kept[field]

    def worth(self, player: int) -> int:
        total = super().worth(player)
        for deed in self.deeds_of(player):
            mortgage = self.figure(deed, "Mortgage") if deed in self.mortgaged else 0
            total += max(0, self.figure(deed, "Price") - mortgage)
            if self.buildings[deed]:
                total += self.bought(deed) * self.figure(deed, "Building cost")
        return total

    def remove_player(self, action: Action) -> int:
        self.return_deeds(action.player)
        self.sides.pop(action.player, 0)
        del self.taken_free[action.player]
        return super().remove_player(action)

    def return_deeds(self, player: int) -> None:
        for deed in self.deeds_of(player):
            del self.owners[deed], self.buildings[deed]
            self.mortgaged.discard(deed)

    def buy(self, action: Action) -> int:
        require(action.deed not in self.owners, "the deed is taken")
        self.owners[action.deed] = action.player
        price = action.amount or self.figure(action.deed, "Price")
        return self.spend(action.player, THE_BANK, price)

    def _take_free(self, action: Action) -> None:
        require(self.house_rule("Short_game"), "only a short game deals deeds")
        require(action.deed not in self.owners, "the deed is taken")
        require(self.taken_free[action.player] < 3, "three deeds are dealt to each")
        self.taken_free[action.player] += 1
        self.owners[action.deed] = action.player

    def _houses_for_a_hotel(self) -> int:
        usual = self.terms.settings.max_buildings - 1
        return min(3, usual) if self.house_rule("Short_game") else usual

    def bought(self, deed: int) -> int:
        """Counts the buildings paid for. A hotel counts as one plus the houses that it replaced."""
        return self._houses_for_a_hotel() + 1 if self._is_hotel(deed) else self.buildings[deed]

    def pledge(self, deed: int) -> int:
        amount = self.figure(deed, "Mortgage")
        self.mortgaged.add(deed)
        self.move(THE_BANK, self.owners[deed], amount)
        return amount

    def sell_buildings(self, deed: int, count: int) -> int:
        cost = self.figure(deed, "Building cost") if count else 0
        each = cost * self.terms.settings.sell_percent // 100
        self.buildings[deed] = self.bought(deed) - count
        self.move(THE_BANK, self.owners[deed], count * each)
        return count * each

    def pass_deeds(self, deeds: list[int], receiver: int) -> None:
        self.owners |= dict.fromkeys(deeds, receiver)
        if fee := sum(self._transfer_fee(deed) for deed in deeds if deed in self.mortgaged):
            self.just_received |= self.mortgaged.intersection(deeds)
            self.charge(receiver, THE_BANK, fee)

    def _transfer_fee(self, deed: int) -> int:
        return ceil(self.figure(deed, "Mortgage") * self.terms.settings.transfer_percent / 100)

    def _figure_field(self, deed: int, place: int) -> int:
        return self.rule_field(FIGURE + _FIELDS_PER_DEED * (deed - 1) + place)

    def _correct_figure(self, action: Action) -> None:
        """Stores a corrected price, rent or cost, and any blank ones filled in at the same time."""
        for deed, places in self.terms.places.items():
            for column, place in places.items():
                if self.answers.kept[self._figure_field(deed, place)]:
                    self.figure(deed, column)
        self.kept[self._figure_field(action.deed, action.other)] = action.amount

    def _require_owner(self, player: int, deeds: list[int]) -> None:
        require(all(self.owners.get(deed) == player for deed in deeds), "the deed is not theirs")

    def _require_bare_set(self, deed: int) -> None:
        require(not any(self.buildings[d] for d in self.terms.sets[deed]), "the set has buildings")

    def _pay_rent(self, action: Action) -> int:
        deed, kind = action.deed, self.terms.kinds[action.deed]
        owner = self.owners.get(deed)
        require(owner in self.others(action.player), "no other player owns the deed")
        require(deed not in self.mortgaged, "a mortgaged deed earns no rent")
        held = [other for other in self.terms.sets[deed] if self.owners.get(other) == owner]
        settings = self.terms.settings
        factor = {"station": settings.station_card_factor, "dice": settings.dice_card_factor}
        require(not action.by_card or factor.get(kind), "no card asks for such a rent")
        if action.by_card and kind == "dice":
            rent = factor[kind]
        elif kind != "street":
            times = factor[kind] if action.by_card else 1
            rent = times * self.figure(deed, f"Rent with {len(held)}")
        elif self.buildings[deed]:
            rent = self.figure(deed, f"Rent with {self.buildings[deed]}")
        else:
            rent = self.figure(deed, "Rent") * (2 if held == self.terms.sets[deed] else 1)
        if kind == "dice":
            require(action.roll in self.terms.rolls, "the dice cannot show that")
            rent *= action.roll
        self.charge(action.player, self.owners[deed], rent)
        return rent

    def _pay_fee(self, action: Action) -> int:
        player, fee = action.player, self.terms.fees[action.deed]
        deeds = self.deeds_of(player)
        houses, hotels = self._houses_and_hotels(deeds)
        due = fee.amount + fee.per_house * houses + fee.per_hotel * hotels
        if fee.percent:
            owned = self.cash[player] + sum(self.figure(deed, "Price") for deed in deeds)
            built = [deed for deed in deeds if self.buildings[deed]]
            owned += sum(self.bought(d) * self.figure(d, "Building cost") for d in built)
            due += floor(Fraction(owned * fee.percent, 100) + Fraction(1, 2))
        require(due, "there is nothing to pay")
        self.charge(player, POT if self.house_rule("Free_Parking_pot") else THE_BANK, due)
        return due

    def _mortgage(self, action: Action) -> int:
        self._require_owner(action.player, [action.deed])
        self._require_bare_set(action.deed)
        require(action.deed not in self.mortgaged, "it is mortgaged already")
        return self.pledge(action.deed)

    def _unmortgage(self, action: Action) -> int:
        self._require_owner(action.player, [action.deed])
        require(action.deed in self.mortgaged, "it is not mortgaged")
        self.mortgaged.remove(action.deed)
        cost = self.figure(action.deed, "Unmortgage")
        if action.deed in self.just_received:
            self.just_received.remove(action.deed)
            cost = max(0, cost - self._transfer_fee(action.deed))
        return self.spend(action.player, THE_BANK, cost)

    def _trade(self, action: Action) -> None:
        payer, payee = action.player, action.other
        require(payee in self.others(payer) and action.traded, "a trade needs a partner and a deed")
        bought = [deed for deed in action.traded if self.owners.get(deed) == payee]
        given = [deed for deed in action.traded if deed not in bought]
        self._require_owner(payer, given)
        for deed in action.traded:
            self._require_bare_set(deed)
        if action.amount:
            self.spend(payer, payee, action.amount)
        self.pass_deeds(given, payee)
        self.pass_deeds(bought, payer)

    def _build(self, action: Action) -> int:
        player, terms = action.player, self.terms
        group = terms.sets[action.deed]
        require(terms.kinds[action.deed] == "street", "nothing is built on such a deed")
        self._require_owner(player, group)
        require(self.mortgaged.isdisjoint(group), "part of the set is mortgaged")
        least = min(self.buildings[deed] for deed in group)
        require(least < terms.settings.max_buildings, "the set is fully built")
        sites = [deed for deed in group if self.buildings[deed] == least]
        if not action.whole_set:
            require(action.deed in sites, "a set is built evenly")
            sites = [action.deed]
        if terms.settings.sides and player not in self.sides:
            self.sides[player] = self.answers.sides.get(player, 0)
            require(1 <= self.sides[player] <= len(terms.settings.sides), "a builder needs a side")
        for deed in sites:
            hotel = terms.settings.hotels and least >= self._houses_for_a_hotel()
            self.buildings[deed] = terms.settings.max_buildings if hotel else least + 1
        houses, hotels = self._stock(player)
        left = hotels if self._is_hotel(sites[0]) else houses
        require(left >= 0, "the bank has too few buildings")
        require(not action.amount or left == 0, "only the last building is auctioned")
        cost = action.amount or sum(self.figure(deed, "Building cost") for deed in sites)
        return self.spend(player, THE_BANK, cost)

    def _sell(self, action: Action) -> int:
        deed, group = action.deed, self.terms.sets[action.deed]
        self._require_owner(action.player, [deed])
        require(self.buildings[deed], "there is no building to sell")
        if action.whole_set:
            return sum(self.sell_buildings(other, self.bought(other)) for other in group)
        require(self.buildings[deed] == max(self.buildings[d] for d in group), "sell evenly")
        amount = self.sell_buildings(deed, 1)
        require(self._stock(action.player)[0] >= 0, "the bank lacks the houses for that hotel")
        return amount

    def _is_hotel(self, deed: int) -> bool:
        settings = self.terms.settings
        return settings.hotels > 0 and self.buildings[deed] == settings.max_buildings

    def _houses_and_hotels(self, deeds: list[int]) -> tuple[int, int]:
        houses = sum(self.buildings[deed] for deed in deeds if not self._is_hotel(deed))
        return houses, sum(map(self._is_hotel, deeds))

    def _stock(self, player: int) -> tuple[int, int]:
        """Returns the (houses, hotels) left in the bank. Each team ("side") has its own stock."""
        side = self.sides.get(player)
        deeds = [deed for deed, owner in self.owners.items() if self.sides.get(owner) == side]
        houses, hotels = self._houses_and_hotels(deeds)
        return self.terms.settings.houses - houses, self.terms.settings.hotels - hotels

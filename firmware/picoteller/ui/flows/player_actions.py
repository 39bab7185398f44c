"""The list of actions that the BANK key opens for a player: deeds, fees, the pot and others."""

from picoteller.ledger.state_fields import POT
from picoteller.render.view import View
from picoteller.rules.fees import fee_due, pay_fee
from picoteller.rules.game_queries import Game, Refusal, if_known
from picoteller.rules.house_rules import GO_BONUS, PARKING_POT, SALARY
from picoteller.rules.payments import fill_pot, pay, pay_salary, take_pot
from picoteller.rules.worth import is_hopeless
from picoteller.text import ids
from picoteller.text.names import money_if_known, player_name
from picoteller.text.words import Text, money, signed, term
from picoteller.ui.flows.salary import press_go
from picoteller.ui.screen_base import Choice, Context, Outcome, finished, opened
from picoteller.ui.shared_views import shortfall
from picoteller.ui.widgets.amount import Amount
from picoteller.ui.widgets.deed_list import DeedList
from picoteller.ui.widgets.number_entry import NumberEntry


def _can_raise_money(game: Game, deed: int) -> bool:
    most = max(map(game.buildings, game.edition.set_of(deed)))
    return game.buildings(deed) == most and not game.mortgaged(deed)


class PlayerList(DeedList):
    on_go = staticmethod(press_go)

    def __init__(self, context: Context) -> None:
        game = context.teller.game
        self._player = player = context.current.require()
        super().__init__(context, "", list(game.edition.deeds) if context.shows_deeds else [])
        for number, fee in enumerate(game.edition.fees, 1):
            if context.shows_deeds or not (fee.per_house or fee.per_hotel):
                self.choices.append(self._fee(number, fee.name))
        if game.rule(GO_BONUS):
            double = signed(2 * game.rule(SALARY))
            self.choices.append(
                Choice(ids.LANDED_ON_GO, double, self.carry_out, pay_salary, player, 2)
            )
        if game.rule(PARKING_POT):
            self.choices += [
                Choice(
                    ids.TAKE_POT, lambda: money(game.get(POT)), self.carry_out, take_pot, player
                ),
                Choice(ids.PAY_INTO_POT, "", self._ask_amount, ids.PAY_INTO_POT, player),
                Choice(ids.BANK_PAYS_POT, "", self._ask_amount, ids.BANK_PAYS_POT, 0),
            ]
        self.choices += context.family().player_choices(context, player)
        if not self.length():
            raise Refusal(ids.KEY_AN_AMOUNT)
        if self.deeds and game.debts(player):
            own = game.deeds_of(player)
            useful = [deed for deed in own if _can_raise_money(game, deed)]
            self.deeds = own + [deed for deed in self.deeds if deed not in own]
            self.index = own.index(useful[0]) if useful else 0
        elif self.deeds:
            self.index = context.tokens.next_deed(player, self.current.turn, game.edition) - 1
        if is_hopeless(game, player):
            self.index = self.length() - 1  # The last row is "Bankrupt".

    def _fee(self, number: int, name: str) -> Choice:
        def due() -> int | None:
            return if_known(fee_due, self.game, self._player, number)

        # This repeats the body of `due`, because calling it would use more of the small stack.
        def detail() -> "Text":
            return money_if_known(if_known(fee_due, self.game, self._player, number))

        action = (self.carry_out, pay_fee, self._player, number)
        return Choice(term(name), detail, *action, due=due)

    def _ask_amount(self, title: int, payer: int) -> Outcome:
        """A `payer` of 0 means the bank."""

        def done(amount: int) -> Outcome:
            commit = self.teller.commit
            return finished(commit(pay, payer, POT, amount) if payer else commit(fill_pot, amount))

        keyed = Amount(self.game.edition)
        return opened(NumberEntry(self.context, title, ids.HOW_MUCH, keyed, done, payer))

    def view(self) -> View:
        game, player = self.game, self._player
        self.title = (ids.PLAYER_HAS, player_name(player), money(game.get(player)))
        self.text = shortfall(game, player)
        return super().view()

    def pick(self, deed: int, in_place_of: int = 0) -> Outcome:
        from picoteller.ui.flows.deed import open_deed

        return opened(open_deed(self.context, deed), in_place_of)

    def sticker(self, deed: int) -> Outcome:
        return self.pick(deed, 1)

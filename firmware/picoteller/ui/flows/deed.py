"""The screen for one deed, which lists what the current player can do with it."""

from picoteller.input.key_codes import BACK
from picoteller.render.view import CARD, View
from picoteller.rules.deeds import (
    buy,
    card_factor,
    card_rent_due,
    pay_card_rent,
    pay_rent,
    rent_now,
    take_free,
)
from picoteller.rules.draft_and_family import DeedRule
from picoteller.rules.edition import DICE, PRICE
from picoteller.rules.game_queries import if_known
from picoteller.rules.house_rules import NO_AUCTIONS, SHORT_GAME
from picoteller.rules.menu_changes import keyable_figures
from picoteller.text import ids
from picoteller.text.names import deed_name, money_if_known, money_or_unknown, player_name
from picoteller.text.words import Text, lines, money, spaced
from picoteller.ui.flows.salary import press_go
from picoteller.ui.screen_base import (
    ALL_SCREENS,
    SEATED,
    WENT_HOME,
    Choice,
    Context,
    Outcome,
    Screen,
    finished,
    opened,
)
from picoteller.ui.shared_views import message, shortfall
from picoteller.ui.widgets.deed_list import owner_text, price_or_rent, rent_text
from picoteller.ui.widgets.lists import ListScreen


def open_deed(context: Context, deed: int) -> Screen:
    return DeedActions(context, deed) if context.current.player else WhoseTurn(context, deed)


class WhoseTurn(Screen):
    """Asks for a player's card when a deed's RFID sticker is tapped with no current player."""

    refusal = ids.NO_CURRENT_PLAYER

    def __init__(self, context: Context, deed: int) -> None:
        super().__init__(context)
        self.deed = deed

    def view(self) -> View:
        facts = spaced([owner_text(self.teller, self.deed), price_or_rent(self.teller, self.deed)])
        name = deed_name(self.game.edition, self.deed)
        return message(CARD, lines(facts, ids.WHOSE_TURN), ((BACK, ids.HINT_BACK),), name)

    def card(self, player: int) -> Outcome:
        self.current.seat(player)
        return opened(open_deed(self.context, self.deed), 1)

    def sticker(self, deed: int) -> Outcome:
        self.deed = deed
        return Outcome(CARD)


class DeedActions(ListScreen):
    sound = CARD
    on_go = staticmethod(press_go)

    def __init__(self, context: Context, deed: int) -> None:
        super().__init__(context, "", [])
        self._show(deed)

    def _show(self, deed: int) -> None:
        self.deed, self.index = deed, 0
        self.title = deed_name(self.game.edition, deed)
        owner = self.game.owner(deed)
        if not owner:
            self._list_sale()
        elif owner == self.current.player:
            from picoteller.ui.flows.own_deed import owners_rows

            self.choices, self.index = owners_rows(self.context, deed, self._land, self._manage)
        else:
            self._list_rents()
        if keyable_figures(self.game, deed):
            self.choices.append(Choice(ids.CORRECT_FIGURE, "", self._correct))

    def _list_sale(self) -> None:
        price = money_or_unknown(self.game.figure(self.deed, PRICE))
        self.choices = [Choice(ids.BUY, price, self._land, buy)]
        if not self.game.rule(NO_AUCTIONS):
            self.choices.append(Choice(ids.AUCTION, "", self._auction))
        if self.game.rule(SHORT_GAME):
            self.choices.append(Choice(ids.TAKE_FREE, "", self._manage, take_free))

    def _list_rents(self) -> None:
        game, deed, teller = self.game, self.deed, self.teller
        owner, by_dice = player_name(game.owner(deed)), game.edition.kind(deed) == DICE
        detail: Text = (ids.RENT_TO, rent_text(teller, deed), owner)
        if game.mortgaged(deed):
            detail = (ids.NO_RENT_TO, owner)
        has_fixed_rent = not (by_dice or game.mortgaged(deed))
        rent = if_known(rent_now, game, teller.family, deed) if has_fixed_rent else 0
        self.choices = [Choice(ids.PAY_RENT, detail, self._land, pay_rent, due=lambda: rent)]
        factor = card_factor(game, deed)
        if factor:
            label: Text = (ids.PAY_TIMES_ROLL if by_dice else ids.PAY_CARD_RENT, str(factor))
            if factor == 2 and not by_dice:
                label = ids.PAY_DOUBLE_RENT
            more = if_known(card_rent_due, game, deed) if has_fixed_rent else 0
            detail = money_if_known(more) if has_fixed_rent else ""
            self.choices.append(Choice(label, detail, self._land, pay_card_rent, due=lambda: more))

    def _land(self, rule: "DeedRule | None") -> Outcome:
        player = self.current.player
        self.context.tokens.note(player, self.deed)
        return finished(self.teller.commit(rule, player, self.deed)) if rule else WENT_HOME

    def _manage(self, rule: "DeedRule") -> Outcome:
        """Runs a rule, such as building, that does not need the player's token on this deed."""
        self.context.tokens.note_managed(self.current.turn, self.deed)
        return finished(self.teller.commit(rule, self.current.player, self.deed))

    def _auction(self) -> Outcome:
        from picoteller.ui.flows.auction import DeedAuction

        self._land(None)
        return opened(DeedAuction(self.context, self.deed, False))

    def _correct(self) -> Outcome:
        from picoteller.ui.flows.ask_missing_input import pick_figure_to_correct

        return opened(pick_figure_to_correct(self.context, self.deed))

    def view(self) -> View:
        game, player = self.game, self.current.player
        name, short = player_name(player), shortfall(game, player)
        has = (ids.PLAYER_HAS, name, money(game.get(player)))
        self.text = spaced([name, short]) if short else has
        if game.owner(self.deed) not in (0, player):
            self.text = lines(self.text, self.teller.family.deed_notes(game, self.deed)[2])
        return super().view()

    def card(self, player: int) -> Outcome:
        earlier = self.current.player
        self.current.seat(player)
        self._show(self.deed)
        # If the player has changed, close the screens beneath, which were the earlier player's.
        return SEATED if player == earlier else opened(self, ALL_SCREENS)

    def sticker(self, deed: int) -> Outcome:
        self._show(deed)
        return Outcome(CARD)

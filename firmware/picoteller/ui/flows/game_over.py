"""Shows who won the game. If property counts, it first asks the players what theirs is worth."""

from picoteller.input.key_codes import BACK, BANK, GO, MINUS, PLAYER, PLUS
from picoteller.ledger.entry import GO_BANKRUPT
from picoteller.ledger.state_fields import DECLARED, DECLARING, LOSERS, WINNERS
from picoteller.render.view import BANKRUPT, QUESTION, TABLE, VICTORY, View
from picoteller.rules.endings import asked_for_property, declare, end_game, total
from picoteller.rules.game_queries import Refusal, players_in
from picoteller.rules.house_rules import SHORT_GAME
from picoteller.text import ids
from picoteller.text.names import player_name, player_names
from picoteller.text.words import Text, by_name, lines, money
from picoteller.ui.flows.undo import Undo
from picoteller.ui.screen_base import SEATED, Context, Outcome, Screen, dropping, finished, opened
from picoteller.ui.shared_views import balance_view, figure_dropped, message, number_view
from picoteller.ui.widgets.amount import Amount
from picoteller.ui.widgets.confirm import Confirm

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

ALTERNATE_MS = 1_500
NAMES_ON_A_LINE = 3
OVER_HINTS = ((GO, ids.HINT_HOLD_NEW_GAME),)


def ask_to_end_game(context: Context) -> Screen:
    """Defined here so that the winner's screen is already imported when the players confirm."""
    return Confirm(context, ids.ASK_END_GAME, lambda: context.teller.commit(end_game))


class Tally(Amount):
    """An amount entered as a sum: numbers with PLUS between them. A typed 0 counts as entered."""

    def clear(self) -> None:
        super().clear()
        self._earlier = 0
        self._keyed = False

    def is_set(self) -> bool:
        return self._keyed

    def sum(self) -> int:
        return self._earlier + self.value

    def press(self, key: int, stride: int) -> bool:
        typing = self._typed_sign
        if key == PLUS and typing:
            self._earlier, self.value, self._typed_sign = self.sum(), 0, 0
            return True
        if key == MINUS:
            self._earlier, self.value = 0, self.sum()
        earlier = self._earlier if typing else 0
        taken = super().press(key, stride)
        if key == BACK and earlier:  # BACK edits only the last number of the sum.
            self._earlier, self._keyed = earlier, True
        self._keyed = self._keyed or key <= 9 or key in (PLUS, MINUS)
        return taken


class GameOver(Screen):
    stays_open = True
    holds_player = False
    refusal = ids.IS_OVER

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        game = self.game
        self.amount = self._tally = Tally(game.edition)
        self._winners = players_in(game.get(WINNERS))
        self._losers = players_in(game.get(LOSERS))
        if game.rule(SHORT_GAME):
            self._losers += [player for player in game.joined() if not game.plays(player)]
        self._asked = asked_for_property(game)
        # The player who is entering their property's value. `self.current.player` would not do,
        # as it is cleared shortly after their card leaves the reader.
        self._keying = 0
        self._totals = self._deciding_totals()
        self._inherited = self._last_bankruptcy()
        self._since_ms = context.uptime.now_ms
        self._page = 0

    def _deciding_totals(self) -> "tuple[tuple[int, int], ...]":
        """Each possible winner's cash plus property. Empty unless those totals decided the game."""
        game = self.game
        rivals = [player for player in game.players() if player not in self._losers]
        rivals = [player for player in rivals if game.get(DECLARED + player)] or rivals
        totals = tuple((player, total(game, player)) for player in rivals)
        counted = rivals[1:] and any(sum_ != game.get(player) for player, sum_ in totals)
        return totals if counted and not self._asked else ()

    def _last_bankruptcy(self) -> "list[Text]":
        """Describes what the creditor got, if the game ended in a bankruptcy to another player."""
        game, family = self.game, self.teller.family
        action = self.teller.books.last_action() if game.players() != game.joined() else []
        if not (action and action[0].kind == GO_BANKRUPT):
            return []
        from picoteller.rules.describe_effects import side_effects

        return side_effects(action[0], game, family) if action[0].other else []

    def _has_estate_page(self) -> bool:
        # The winner's page has no room for both the losers' names and the `_inherited` lines.
        return bool(self._inherited and self._losers)

    def unfinished(self) -> "Text":
        tally = self._tally
        return figure_dropped(self._keying, money(tally.sum())) if tally.is_set() else ""

    def view(self) -> View:
        if self._keying:
            return self._question()
        player = self.current.player
        if player:
            view = balance_view(self.game, player)
            view.text, view.hints = ids.GAME_OVER, OVER_HINTS
            if player in self._winners:
                view.icon = VICTORY
            elif player in self._losers:
                view.icon, view.brief = BANKRUPT, (ids.WORD_OUT,) + view.brief
            return view
        if not self._winners:
            return message(BANKRUPT, ids.NOBODY_WINS, OVER_HINTS)
        view = self._waiting() if self._asked else self._result()
        if self._losers:
            bankrupt = (ids.BANKRUPT_PLAYERS, player_names(self._losers))
            view.text, view.brief = lines(view.text, bankrupt), (bankrupt,) + view.brief
        view.hints = OVER_HINTS
        return view

    def _figure(self) -> int:
        given = max(0, self.game.get(DECLARED + self._keying) - 1)  # stored as the value + 1
        return self._tally.sum() if self._tally.is_set() else given

    def _question(self) -> View:
        player, tally = self._keying, self._tally
        hints = ((PLUS, ids.HINT_ADD), (BANK, ids.HINT_DONE))
        if tally.in_use() or self.game.get(DECLARED + player):
            view = number_view(ids.PROPERTY_IS_WORTH, self._figure(), "", ids.WORD_PROPERTY, hints)
            view.player = player
            if tally.is_set():
                view.hints += ((BACK, ids.HINT_CLEAR),)
            else:
                view.text = lines((ids.CASH_IS, money(self.game.get(player))), ids.BANK_KEEPS_IT)
            return tally.explain(view, ids.HINT_OK)
        view = balance_view(self.game, player)
        view.icon, view.hints = QUESTION, hints
        view.text = lines(ids.ASK_PROPERTY, tally.tip(self.context.has_digits))
        view.brief += (ids.ASK_PROPERTY,)
        return view

    def _waiting(self) -> View:
        game, tie = self.game, self.game.get(DECLARING) == 1
        view = balance_view(game, self._asked[self._page])
        view.icon = VICTORY if tie else QUESTION
        missing = [player for player in self._asked if not game.get(DECLARED + player)]
        heading = ids.A_TIE if tie else ids.COUNT_PROPERTY
        call: Text = (ids.YET_TO_TAP, player_names(missing))
        view.text, view.brief = lines(heading, call), (heading,)
        if len(missing) > NAMES_ON_A_LINE:
            view.text = lines(heading, ids.TAP_YOUR_CARD if view.player in missing else "")
        for player in self._winners if tie else ():
            view.brief += (player_name(player), money(game.get(player)))
        view.brief += (call,)
        return view

    def _result(self) -> View:
        game, winners, totals = self.game, self._winners, dict(self._totals)
        inherited: Text = ""
        for text in self._inherited:
            inherited = lines(inherited, text)
        if self._page == len(winners) + bool(self._totals):
            view = message(BANKRUPT, inherited)
        elif self._page == len(winners):
            view = View(TABLE, ())
            view.title, view.balances = ids.TOTALS, self._totals
        else:
            winner = winners[self._page]
            view = balance_view(game, winner)
            view.icon = VICTORY
            sole_win = by_name(winner, ids.PLAYER_WINS, ids.NAMED_WINS)
            view.text = ids.SHARED_WIN if winners[1:] else sole_win
            if self._totals:
                view.number = totals.get(winner) or total(game, winner)
                equals = [player for player, sum_ in self._totals if sum_ == view.number]
                cash = (ids.CASH_IS, money(game.get(winner)))
                view.text = lines(view.text, ids.DEAREST_DEED if equals != winners else cash)
        brief: tuple[Text, ...] = (ids.WORD_BEST,)
        for player in winners + [player for player, _ in self._totals if player not in winners]:
            figure = (totals.get(player) or total(game, player)) if totals else game.get(player)
            brief += (player_name(player), money(figure))
        if not self._has_estate_page():
            view.text = lines(view.text, inherited)
        view.brief = brief + tuple(self._inherited)
        return view

    def tick(self, now_ms: int) -> Outcome | None:
        results = len(self._winners) + bool(self._totals) + self._has_estate_page()
        pages = len(self._asked) or results or 1
        before, self._page = self._page, (now_ms - self._since_ms) // ALTERNATE_MS % pages
        return None if self._page == before else Outcome()

    def press(self, key: int, stride: int) -> Outcome | None:
        if self._keying and self._tally.press(key, stride):
            return None
        if key == BACK:
            return opened(Undo(self.context))
        if key == BANK and self._keying:
            return finished(self.teller.commit(declare, self._keying, self._figure()))
        if self._keying:
            raise Refusal(ids.KEY_A_NUMBER)
        needs_card = self._asked and key not in (GO, PLAYER)
        raise Refusal(ids.ASKED_CARD_FIRST if needs_card else ids.OVER_START_ANEW)

    def card(self, player: int) -> Outcome:
        self.current.seat(player)
        if player == self._keying:
            return SEATED
        dropped = self.unfinished()
        self._tally.clear()
        self._keying = player if player in self._asked else 0
        return dropping(dropped) if dropped else SEATED

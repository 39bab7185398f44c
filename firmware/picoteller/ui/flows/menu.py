"""The main menu: its rows, and the action that each one starts."""

from picoteller.ledger.state_fields import MUTED, OPEN_DEAL
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.rules.endings import check_playing
from picoteller.rules.game_queries import Refusal
from picoteller.rules.menu_changes import check_no_open_deal, forget_cards
from picoteller.text import ids
from picoteller.ui.screen_base import Choice, Context, Outcome, Screen, opened
from picoteller.ui.widgets.confirm import Confirm
from picoteller.ui.widgets.lists import ListScreen
from picoteller.version import VERSION

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


def open_menu(context: Context, screens: list[Screen]) -> Outcome:
    for depth, screen in enumerate(screens):
        if isinstance(screen, Menu):
            return opened(Menu(context), len(screens) - depth)
    return opened(Menu(context))


class Menu(ListScreen):
    """Each row's screen is imported only when it is chosen, to spare the heap."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, ids.MENU, [])
        self.choices = [
            Choice(ids.STANDINGS, "", self._standings),
            Choice(ids.HISTORY, "", self._history),
            Choice(ids.END_GAME, "", self._end_game),
            Choice(ids.EDITION, "", self._edition),
            # Keep this row fifth. docs/languages.md says to press PLUS four times to reach it, for
            # users who cannot read the current language.
            Choice(ids.LANGUAGE, ids.LANGUAGE_MARK, self._language),
            Choice(ids.RESUME_GAME, "", self._resume_game),
            Choice(ids.WINNERS, "", self._winners),
            Choice(ids.NAMES, "", self._identities, ids.NAMES),
            Choice(ids.PICTURES, "", self._identities, ids.PICTURES),
            Choice(ids.HOUSE_RULES, "", self._house_rules),
            Choice(ids.REMOVE_PLAYER, "", self._remove_player),
            Choice(ids.REPLACE_CARD, "", self._replace_card),
            Choice(ids.FORGET_CARDS, "", self._forget_cards),
        ]
        if context.shows_deeds:
            self.choices.append(Choice(ids.DEED_STICKERS, "", self._stickers))
        self.choices += [
            Choice((ids.VERSION_IS, VERSION), "", lambda: None),
            Choice(ids.SOUND, lambda: ids.OFF if self.game.get(MUTED) else ids.ON, self._sound),
            Choice(ids.HARDWARE_TEST, "", lambda: opened(context.hardware_test())),
        ]

    def _check_players(self) -> None:
        if not self.game.joined():
            raise Refusal(ids.NOBODY_JOINED)

    def _forget_cards(self) -> Outcome:
        question = Confirm(self.context, ids.ASK_FORGET, lambda: self.teller.commit(forget_cards))
        return opened(question)

    def _history(self) -> Outcome:
        from picoteller.ui.flows.history import History

        history = History(self.context)
        history.read(1)  # Calling this from the constructor would use 500 more bytes of stack.
        if not history.labels():
            raise Refusal(ids.NO_HISTORY)
        return opened(history)

    def _standings(self) -> Outcome:
        from picoteller.ui.flows.standings import Standings

        self._check_players()
        return opened(Standings(self.context))

    def _end_game(self) -> Outcome:
        from picoteller.ui.flows.game_over import ask_to_end_game

        self._check_players()
        check_playing(self.game)
        return opened(ask_to_end_game(self.context))

    def _edition(self) -> Outcome:
        from picoteller.ui.flows.game_settings import pick_edition

        return opened(pick_edition(self.context))

    def _resume_game(self) -> Outcome:
        from picoteller.ui.flows.resume_and_win_counts import KeptGames

        if self.game.get(OPEN_DEAL):  # Resuming would silently drop an open auction or trade.
            check_no_open_deal(self.game)
        return opened(KeptGames(self.context))

    def _winners(self) -> Outcome:
        from picoteller.ui.flows.resume_and_win_counts import list_winners

        return opened(list_winners(self.context))

    def _identities(self, label: int) -> Outcome:
        from picoteller.ui.flows.names_and_pictures import pick_player_for

        return opened(pick_player_for(self.context, label))

    def _language(self) -> Outcome:
        from picoteller.ui.flows.language import pick_language

        return opened(pick_language(self.context))

    def _house_rules(self) -> Outcome:
        from picoteller.ui.flows.game_settings import pick_house_rule

        check_no_open_deal(self.game)
        return opened(pick_house_rule(self.context))

    def _remove_player(self) -> Outcome:
        from picoteller.ui.flows.cards_stickers_and_removal import pick_player_to_remove

        check_no_open_deal(self.game)
        return opened(pick_player_to_remove(self.context))

    def _replace_card(self) -> Outcome:
        from picoteller.ui.flows.cards_stickers_and_removal import pick_lost_card

        check_no_open_deal(self.game)
        return opened(pick_lost_card(self.context))

    def _stickers(self) -> Outcome:
        from picoteller.ui.flows.cards_stickers_and_removal import Stickers

        return opened(Stickers(self.context))

    def _sound(self) -> None:
        self.teller.commit(change_setting, MUTED, int(not self.game.get(MUTED)))

"""Plugs the rules and screens of games with rent levels (Ultimate Banking) into the shared code."""

from picoteller.families.last_one_left.family import LastOneLeft
from picoteller.families.rent_levels.constants import (
    GIVE_UP,
    LOW_RENTS_LEFT,
    PLAY_EVENT,
    RAISE_RENT,
    TOP_LEVEL,
)
from picoteller.families.rent_levels.history_text import headline, history_rows, own_sentence
from picoteller.families.rent_levels.rules import covers, follow_up, give_up, level_of, raise_rent
from picoteller.ledger.entry import Entry
from picoteller.render.view import View
from picoteller.rules.draft_and_family import DeedAction
from picoteller.rules.edition import PRICE, RENT
from picoteller.rules.game_queries import Game, if_known
from picoteller.text import ids
from picoteller.text.names import money_or_unknown
from picoteller.text.words import Text
from picoteller.ui.screen_base import Choice, Context, Outcome, opened


def _open_events(context: Context, player: int) -> Outcome:
    from picoteller.families.rent_levels.event_screens import EventList

    return opened(EventList(context, player))


class RentLevels(LastOneLeft):
    rent_name = ids.FIGURE_RENT_LEVEL
    follow_up = staticmethod(follow_up)
    describe = staticmethod(own_sentence)
    effects = staticmethod(history_rows)
    summary = staticmethod(headline)

    def ends_game(self, game: Game, payer: int, amount: int) -> bool:
        return if_known(covers, game, payer, game.owes(payer) + amount) is False

    def rent(self, game: Game, deed: int) -> int:
        return game.need(deed, RENT + (0 if game.get(LOW_RENTS_LEFT) else level_of(game, deed) - 1))

    def deed_notes(self, game: Game, deed: int) -> "tuple[Text, Text, Text]":
        level = str(level_of(game, deed))
        charged = ids.CHARGED_AS_ONE if game.get(LOW_RENTS_LEFT) else ids.RENT_LEVEL
        return (ids.SHORT_LEVEL, level), (ids.LEVEL, level), (charged, level)

    def deed_actions(self, game: Game, deed: int) -> "list[DeedAction]":
        level = level_of(game, deed)
        higher: Text = ""
        if level < TOP_LEVEL:
            higher = (ids.RENT_RISES_TO, money_or_unknown(game.figure(deed, RENT + level)))
        actions: list[DeedAction] = [
            (ids.RAISE_RENT, higher, raise_rent),
            (ids.GIVE_UP, money_or_unknown(game.figure(deed, PRICE)), give_up),
        ]
        return [actions[1], actions[0]] if game.owes(game.owner(deed)) else actions

    def paid_in_kind(self, entry: Entry) -> int:
        return entry.amount if entry.kind == GIVE_UP else 0

    def player_choices(self, context: Context, player: int) -> list[Choice]:
        events = Choice(ids.EVENT_CARD, "", _open_events, context, player)
        return [events] + super().player_choices(context, player)

    def receipt(self, entry: Entry, game: Game) -> "tuple[int, View] | None":
        if entry.kind not in (RAISE_RENT, GIVE_UP, PLAY_EVENT):
            return None
        from picoteller.families.rent_levels.receipt_screens import level_receipt

        return level_receipt(entry, game, self)

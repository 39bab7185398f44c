"""What the unit shows after a player raises a rent, gives up a deed or plays an event card."""

from picoteller.families.rent_levels.constants import GIVE_UP, RAISE_RENT
from picoteller.families.rent_levels.rules import level_of
from picoteller.ledger.entry import Entry
from picoteller.render.view import DEBT, DONE, LIST, MONEY_IN, MONEY_OUT, View
from picoteller.rules.describe_effects import whole_story
from picoteller.rules.draft_and_family import Family
from picoteller.rules.edition import RENT
from picoteller.rules.game_queries import Game
from picoteller.text import ids
from picoteller.text.names import deed_name, money_or_unknown, player_name
from picoteller.text.words import Text, money
from picoteller.ui.pending_notice_and_sound import LONG_NOTICE_MS
from picoteller.ui.shared_views import message, shortfall


def _row(text: "Text") -> "tuple[Text, Text]":
    """Returns a row's (left, right) columns. To fit one line, a level goes on the right."""
    if isinstance(text, tuple) and text[0] == ids.DEED_IS_AT:
        return text[1], (ids.SHORT_LEVEL, text[2])
    return text, ""


def level_receipt(entry: Entry, game: Game, family: "Family") -> "tuple[int, View]":
    """Returns the sound to play and the screen to show."""
    edition, player = game.edition, entry.player
    if entry.kind == RAISE_RENT:
        level = level_of(game, entry.deed)
        rent = money_or_unknown(game.figure(entry.deed, RENT + level - 1))
        view = message(DONE, (ids.LEVEL_AND_RENT, str(level), rent))
        view.title, view.brief = deed_name(edition, entry.deed), (ids.WORD_DONE,)
        return DONE, view
    story = whole_story(entry, game, family)
    rows = [_row(text) for text in story[1:] or [ids.NOTHING_CHANGED]]
    view = View(LIST, tuple(story[1:]))
    # story[0] says what the player did, and is the title. An index of -1 highlights no row.
    view.title, view.index, view.lasts_ms = story[0], -1, LONG_NOTICE_MS
    if entry.kind == GIVE_UP:
        view.title = (ids.GIVEN_UP, player_name(player), money(entry.amount))
    sound, moved = DONE, entry.moved(player)
    if entry.amount:
        for each in (player, entry.other):
            if game.plays(each):
                has = (ids.PLAYER_HAS, player_name(each), money(game.get(each)))
                rows.append((has, shortfall(game, each)))
        if game.owes(player):
            sound = DEBT
        elif moved:
            sound = MONEY_IN if moved > 0 else MONEY_OUT
    view.rows = tuple(rows)
    return sound, view

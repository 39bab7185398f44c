"""Adds an action's automatic effects, such as a debt settled, to the notice shown after it."""

from picoteller.ledger.entry import TRADE, Entry
from picoteller.render.view import DEBT, DONE, MONEY_IN, MONEY_OUT, View
from picoteller.rules.describe_effects import debts_changed, side_effects
from picoteller.rules.describe_entry import describe
from picoteller.rules.house_rules import STARTING_CASH
from picoteller.text.names import player_name
from picoteller.text.words import lines, money
from picoteller.ui.commit_actions import Teller
from picoteller.ui.pending_notice_and_sound import LONG_NOTICE_MS
from picoteller.ui.shared_views import SCROLLS_FROM, message

FURTHER_MS = 2_800  # extra time for a 7-segment display to show each further effect


def add_side_effects(sound: int, view: View, entry: Entry, teller: Teller) -> "tuple[int, View]":
    game, family = teller.game, teller.family
    effects = side_effects(entry, game, family)
    if not effects:
        return sound, view
    player = view.player
    if entry.kind == TRADE:  # Show no amount: it would mix the traded cash with mortgage fees.
        sound, view = DONE, message(DONE, describe(entry, game.edition))
    elif player and sound != DEBT:
        # The icon and amount show the action alone, without the debts that it settled.
        moved = entry.moved(player)
        for debt in debts_changed(entry, family.paid_in_kind(entry))[0]:
            moved += debt.amount * ((debt.debtor == player) - (debt.creditor == player))
        sound = view.icon = MONEY_IN if moved > 0 else MONEY_OUT if moved else DONE
        view.amount, view.text = moved or None, ""
        view.brief = (player_name(player), money(game.get(player)))
    for text in effects:
        view.text = lines(view.text, text)
    view.brief += tuple(effects)
    scrolls = max(game.rule(STARTING_CASH), game.get(player), entry.amount) >= SCROLLS_FROM
    view.lasts_ms = (LONG_NOTICE_MS + FURTHER_MS * (len(effects) - 1)) * (2 if scrolls else 1)
    return sound, view

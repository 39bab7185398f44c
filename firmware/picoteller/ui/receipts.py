"""Makes the receipt: the short notice and the sound that tell players what an action did."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import GAME_CHANGES, Entry
from picoteller.ledger.state_fields import (
    DECLARING,
    FIRST_DEBT,
    KEPT,
    KEPT_PLACES,
    MAX_DEBTS,
    MAX_PLAYERS,
    OVER,
    POT,
)
from picoteller.render import view as signs
from picoteller.render.view import View
from picoteller.rules.describe_entry import describe
from picoteller.rules.game_queries import Game
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import Text, by_name, lines, money, titled
from picoteller.ui.screen_base import Context
from picoteller.ui.shared_views import SCROLLS_FROM, balance_view, message, waiting_view

RESUMED_MS = 1_200  # how long "game resumed" shows. It is short, as the next screen says more.

# The receipts of these ledger entries show the balance, even if all the income went to pay a debt.
_BRINGS_MONEY = (
    kinds.SALARY,
    kinds.RECEIVE,
    kinds.COLLECT,
    kinds.MORTGAGE_DEED,
    kinds.SELL_BUILDING,
)


def _story(sign: int, text: "Text", *brief: "Text") -> "tuple[int, View]":
    view = message(sign, text)
    view.brief = brief
    return sign, view


def receipt(entry: Entry, context: Context) -> "tuple[int, View | None]":
    """Returns the entry's sound, and its receipt, or None if the next screen says enough."""
    game, family = context.teller.game, context.family()
    kind = entry.kind
    if kind >= kinds.REVERSAL:
        words: tuple[Text, ...] = (ids.WORD_DONE,)
        if game.plays(entry.player) and game.get(entry.player) < SCROLLS_FROM:
            words = balance_view(game, entry.player).brief[:2]
        return _story(signs.UNDONE, family.describe(entry, game.edition), ids.WORD_UNDO, *words)
    if kind == kinds.SEND and not entry.legs:
        return signs.QUESTION, None  # The payer lacks the money, so none has moved yet.
    if kind == kinds.SEND:
        view = waiting_view(game)
        view.icon = signs.MONEY_OUT
        return signs.MONEY_OUT, view
    if kind == kinds.RESUME_GAME:
        view = message(signs.DONE, ids.TOLD_RESUME_GAME)
        view.title, view.lasts_ms = titled(game.edition.name, game.edition.title), RESUMED_MS
        return signs.DONE, view
    if kind in GAME_CHANGES:
        return signs.NEW_GAME, None
    if any(change[0] in (OVER, DECLARING) for change in entry.changes):
        summary = family.summary(entry, game)
        sound = signs.QUESTION if game.get(DECLARING) > 1 else signs.VICTORY
        return sound, message(signs.BANKRUPT, summary) if summary else None
    own = family.receipt(entry, game)
    if own:
        return own
    if kind == kinds.GO_BANKRUPT:
        text = describe(entry, game.edition)
        sound, view = _story(signs.BANKRUPT, text, player_name(entry.player), ids.WORD_OUT)
    else:
        sound, view = _money_receipt(entry, game, context.current.player)
    if entry.changes and _may_do_more(entry):
        from picoteller.ui.side_effect_notices import add_side_effects

        sound, view = add_side_effects(sound, view, entry, context.teller)
    view.text = lines(view.text, family.summary(entry, game))
    return sound, view


def pushes_out_a_game(entry: Entry) -> bool:
    """Whether this entry started a game, and made room by dropping the oldest resumable game."""
    if entry.kind not in (kinds.START_GAME, kinds.FORGET_CARDS):
        return False
    return any(old for field, old, _ in entry.changes if 0 <= field - KEPT < KEPT_PLACES)


def _may_do_more(entry: Entry) -> bool:
    passes_on = entry.kind in (kinds.TRADE, kinds.GO_BANKRUPT, kinds.HOUSE_RULE)
    return passes_on or any(0 <= change[0] - FIRST_DEBT < MAX_DEBTS for change in entry.changes)


def _money_receipt(entry: Entry, game: Game, current: int) -> "tuple[int, View]":
    kind = entry.kind
    player = current if current and entry.moved(current) else entry.player
    if kind == kinds.COLLECT:
        player = entry.other
    moved = entry.moved(player) if 0 < player <= MAX_PLAYERS else 0
    owes_some = kind == kinds.PAY_EACH and game.owes(player)
    if owes_some or kind in (kinds.OWE, kinds.OWE_FEE, kinds.COLLECT_DEBT):
        sign, player, moved = signs.DEBT, entry.player, 0
    elif not (game.plays(player) and (moved or kind in _BRINGS_MONEY)):
        return _story(signs.DONE, describe(entry, game.edition), ids.WORD_DONE)
    elif kind in (kinds.JOIN, kinds.JOIN_MIDWAY):
        sign, moved = signs.JOINED, 0
    else:
        sign = signs.MONEY_IN if moved > 0 else signs.MONEY_OUT
    view = balance_view(game, player)
    view.icon, view.amount = sign, moved or None
    if sign == signs.JOINED:
        view.text = by_name(player, ids.WELCOME, ids.WELCOME_NAMED)
    if entry.moved(POT):
        view.text = lines((ids.POT_HOLDS, money(game.get(POT))), view.text)
    if moved and len(view.brief) == 2 and game.get(player) < SCROLLS_FROM:
        view.brief = (ids.WORD_GET if moved > 0 else ids.WORD_PAID,) + view.brief
    return sign, view

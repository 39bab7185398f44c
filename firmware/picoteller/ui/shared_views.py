"""Builds the views (descriptions of what to display) and texts that many screens share."""

from picoteller.ledger.state_fields import OWED, PAYER
from picoteller.render.view import (
    BALANCE,
    BANKRUPT,
    CARD,
    LIST,
    MESSAGE,
    PRESS_MINUS,
    REFUSED,
    TWO_CARDS,
    Hints,
    View,
)
from picoteller.rules.game_queries import Game
from picoteller.rules.worth import is_hopeless
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import Text, lines, money
from picoteller.ui.commit_actions import Teller

# A 7-segment display must scroll a number this large, which is slow. The message after an action
# then leaves something out, such as the word "paid", or stays up for longer.
SCROLLS_FROM = 10_000

_REFUSAL_ICONS = {
    ids.NO_CURRENT_PLAYER: CARD,
    ids.TAP_COLLECTING_CARD: CARD,
    ids.TAP_TRADING_CARD: CARD,
    ids.BID_NEEDS_CARD: CARD,
    ids.KEY_A_PAYMENT: PRESS_MINUS,
    ids.ONE_CARD_ONLY: TWO_CARDS,
    ids.PLAYER_IS_OUT: BANKRUPT,
}


def message(icon: int, text: "Text", hints: "Hints" = (), title: "Text" = "") -> View:
    view = View(MESSAGE, (text,))
    view.icon, view.text, view.hints, view.title = icon, text, hints, title
    return view


def refusal_view(reason: "tuple[Text, ...]") -> View:
    return message(_REFUSAL_ICONS.get(reason[0], REFUSED), reason)  # type: ignore[arg-type]


def shortfall(game: Game, player: int) -> "Text":
    owed = game.owes(player)
    return (ids.DEBT_SHORT, money(owed - game.get(player))) if owed else ""


def balance_view(game: Game, player: int) -> View:
    balance = game.get(player)
    view = View(BALANCE, (player_name(player), money(balance)))
    view.player, view.number = player, balance
    short = shortfall(game, player)
    if short:
        view.text = lines(short, ids.CANNOT_RAISE if is_hopeless(game, player) else "")
        view.brief += (short,)
    return view


def warn_of_the_end(view: View, teller: "Teller", payer: int, amount: int) -> View:
    """Adds a warning to the view, if this payment would bankrupt the payer and so end the game."""
    if teller.family.ends_game(teller.game, payer, amount):
        view.icon = BANKRUPT
        view.text = lines(view.text if view.layout == LIST else "", ids.ENDS_THE_GAME)
        view.brief += (ids.ENDS_THE_GAME,)
    return view


def last_but_one(teller: "Teller", player: int) -> "Text":
    """Returns a warning if losing `player` would end the game by leaving one player, or else ""."""
    ends = teller.family.allows_debt and len(teller.game.players(player)) == 1
    return ids.ENDS_THE_GAME if ends else ""


def figure_dropped(player: int, figures: "Text") -> "Text":
    """A message that the number or name in `figures` was entered but not saved."""
    if player:
        return (ids.OWN_FIGURE_DROPPED, figures, player_name(player))
    return (ids.FIGURE_DROPPED, figures)


def time_left(minutes: int) -> "Text":
    return (ids.MINUTES_LEFT, str(minutes)) if minutes else ids.TIME_IS_UP


def waiting_view(game: Game) -> View:
    view = balance_view(game, game.get(PAYER))
    view.icon, view.amount = CARD, -game.get(OWED)
    view.text = (ids.TAP_OTHER_CARD, money(game.get(OWED)))
    view.brief = view.brief[:2] + (view.text,)
    return view


def number_view(title: "Text", value: int, text: "Text", word: int, hints: "Hints") -> View:
    """A view of a number being entered. While it is 0, a 7-segment display shows `word` too."""
    view = View(BALANCE, (money(value),) if value else (word, "0"))
    view.title, view.number, view.text, view.hints = title, value, text, hints
    return view

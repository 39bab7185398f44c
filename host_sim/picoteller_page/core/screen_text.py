"""What the unit's screen says, as plain text in the page's language, for screen readers."""

from picoteller.input.key_codes import GO
from picoteller.render.font import KEY_SYMBOLS
from picoteller.render.view import View
from picoteller.text import ids
from picoteller.text.names import key_name, player_name
from picoteller.text.words import Text, money, signed
from picoteller.typing_shim import Callable


def screen_text(view: "View", say: "Callable[[Text], str]", highlighted: str) -> str:
    """`highlighted` is a format string for the selected row."""
    lines = [say(view.title)]
    if view.player:
        lines.append(say(player_name(view.player)))
    if view.number is not None:
        lines.append(say(money(view.number)))
    if view.amount is not None:
        lines.append(say(signed(view.amount)))
    lines.append(say(view.text))
    for at, (label, detail) in enumerate(view.rows):
        row = f"{say(label)} {say(detail)}".strip()
        lines.append(highlighted.format(row) if at == view.index else row)
    for player, balance in view.balances:
        said = say(ids.OUT if balance is None else money(balance))
        lines.append(f"{say(player_name(player))} {said}")
    for key, hint in view.hints:
        lines.append(f"{say('0-9' if key < GO else key_name(key))}: {say(hint)}")
    text = "\n".join(line for line in lines if line)
    for key, symbol in enumerate(KEY_SYMBOLS, GO):
        text = text.replace(symbol, say(key_name(key)))
    return text

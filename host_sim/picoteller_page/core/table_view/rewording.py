"""Rewords the unit's messages for the page's touch layout, which has no keys and wider lines."""

from picoteller.render.font import KEY_SYMBOLS
from picoteller.text import ids
from picoteller.text.words import Text
from picoteller.typing_shim import Callable
from picoteller_host.userfiles.unicode import lower, upper

# Maps each error message that tells the player to use a key to a replacement that names no key.
_WITHOUT_KEYS = {
    ids.KEY_A_PAYMENT: ids.KEY_A_NUMBER,
    ids.KEY_AN_AMOUNT: ids.KEY_A_NUMBER,
    ids.OVER_START_ANEW: ids.IS_OVER,
    ids.ANSWER_NEW_PLAYER: ids.NOT_NOW,
    ids.ANSWER_YES_OR_NO: ids.NOT_NOW,
    ids.ANSWER_OFFER: ids.NOT_NOW,
    ids.HOLD_OR_BACK: ids.NOT_NOW,
}


class Speech:
    def __init__(
        self, say: "Callable[[Text], str]", figure: "Callable[[Text], str]", page: dict[str, str]
    ) -> None:
        self._say = say
        self.figure = figure  # Formats a number with no currency sign, for dice rolls or minutes.
        self.page = page  # The page's own translated strings, by id.

    def say(self, text: Text) -> str:
        """Returns the message as a string, leaving out every line that shows a key's symbol."""
        if isinstance(text, tuple) and len(text) == 1:
            text = _WITHOUT_KEYS.get(text[0], text)  # type: ignore[arg-type]
        said = ""
        for line in self._say(text).split("\n"):
            if line and not any(symbol in line for symbol in KEY_SYMBOLS):
                # A line that starts with a lower-case letter is joined to the line before it.
                goes_on = line[0] == lower(line[0]) != upper(line[0])
                said += (" " if goes_on else "\n") + line if said else line
        return said

    def label(self, hint: Text) -> str:
        """Turns a key's on-screen caption into a button label: "(hold) no bid" becomes "No bid"."""
        said = self.say(ids.HINT_YES if hint == ids.HINT_HOLD else hint)
        if said.startswith("("):
            said = said.split(")", 1)[1].strip()
        return upper(said[:1]) + said[1:]

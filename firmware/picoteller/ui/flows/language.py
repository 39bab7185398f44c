"""The menu's list of languages, each under its own name."""

from picoteller.ledger.state_fields import LANGUAGE
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.text import ids
from picoteller.text.words import LANGUAGES_FOLDER, OWN_NAME, Words
from picoteller.ui.screen_base import CLOSED, Choice, Context, Outcome, Screen
from picoteller.ui.widgets.lists import ListScreen


def language_field(code: str) -> int:
    return ord(code[0]) << 8 | ord(code[1])


def languages(context: Context) -> "list[tuple[str, int]]":
    """Each language's own name, and the value of the LANGUAGE field that chooses it."""
    files = context.files
    codes = sorted(entry[0] for entry in files.ilistdir(LANGUAGES_FOLDER))
    return [(Words(files, code, False).say(OWN_NAME), language_field(code)) for code in codes]


def pick_language(context: Context) -> Screen:
    def pick(value: int) -> Outcome:
        if value != context.teller.game.get(LANGUAGE):
            context.teller.commit(change_setting, LANGUAGE, value)
        return CLOSED

    choices = [Choice(name, "", pick, value) for name, value in languages(context)]
    return ListScreen(context, ids.LANGUAGE, choices)

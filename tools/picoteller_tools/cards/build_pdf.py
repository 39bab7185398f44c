"""Builds the PDF of `picoteller cards`: card faces, key and deed labels, and the quick guide."""

from collections.abc import Mapping
from functools import partial

from picoteller.board.drivers.buttons_and_keypad import KEYPAD_ROWS
from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller.ledger.state_fields import MAX_PLAYERS
from picoteller.rules.edition import Edition
from picoteller.text import ids
from picoteller_host.languages import phrasebook
from picoteller_tools.cards.artwork import (
    CARD_MM,
    DEED_LABEL_MM,
    KEY_GUIDE_MM,
    bank_card,
    deed_label,
    key_guide,
    key_label,
    keypad_label,
)
from picoteller_tools.cards.page_layout import Paper
from picoteller_tools.cards.quick_guide import quick_guide

_BUTTON_LABEL_MM = 22
_KEYPAD_LABEL_MM = 11


def cards_pdf(edition: Edition, paper_size: str, language: str, names: Mapping[int, str]) -> bytes:
    """`names` maps a card's picture number (from 1) to the name to print on it."""
    words = phrasebook().wording(language, "cards")
    name = words.title_of(edition)
    paper = Paper(paper_size, words, name)
    cards = [partial(bank_card, n, names.get(n, ""), name) for n in range(1, MAX_PLAYERS + 1)]
    buttons = [partial(key_label, key, _BUTTON_LABEL_MM) for key in range(GO, len(KEY_NAMES))]
    keys = [partial(keypad_label, key, _KEYPAD_LABEL_MM) for row in KEYPAD_ROWS for key in row]
    deeds = [partial(deed_label, edition, deed) for deed in edition.deeds]
    paper.section(words("bank_cards"), cards, *CARD_MM, columns=2)
    paper.section(words("buttons"), buttons, _BUTTON_LABEL_MM, columns=6)
    paper.section(words("keypad"), keys, _KEYPAD_LABEL_MM, columns=len(KEYPAD_ROWS[0]))
    paper.section(words("handheld"), [key_guide], KEY_GUIDE_MM, columns=1)
    paper.section(
        words("deeds", words.unit.say(ids.DEED_STICKERS)), deeds, DEED_LABEL_MM, columns=5
    )
    quick_guide(paper, edition)
    return paper.finish()

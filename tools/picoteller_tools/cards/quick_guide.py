"""Draws the printed quick guide: one page that shows the keys and how to make common moves."""

from picoteller.families.rent_levels.constants import RENT_LEVELS
from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller.rules.edition import Edition
from picoteller.ui.widgets.amount import notes_of
from picoteller_host.languages import language_tables
from picoteller_tools.cards.artwork import key_label
from picoteller_tools.cards.page_layout import INK, Paper

_MARGIN_MM = 18
_PURPOSE_MM = 54
_KEY_MM = 17
_TEXT_MM = 3.4


def quick_guide(paper: Paper, edition: Edition) -> None:
    guide = language_tables(paper.words.language)["guide"]
    width, height = paper.blank_page()
    room = width - 2 * _MARGIN_MM
    y = paper.column(_MARGIN_MM, height - _MARGIN_MM - 4, guide["title"], 7, room, bold=True)
    y = paper.column(_MARGIN_MM, y, guide["opening"], _TEXT_MM, room) - _KEY_MM
    for place, key in enumerate(range(GO, len(KEY_NAMES))):
        with paper.origin_at(_MARGIN_MM + 1 + place * (_KEY_MM + 4), y):
            key_label(key, _KEY_MM, paper)
    y = _moves(paper, y - 10, guide["moves"], room)
    amounts = guide["clearing"]
    if notes := notes_of(edition):
        amounts = f"{guide['amounts'].format(paper.words.unit.figure(notes[0]))} {amounts}"
    y = paper.column(_MARGIN_MM, y - 1, amounts, _TEXT_MM, room) - 2
    if edition.deeds:
        moves = dict(guide["deeds"])
        if edition.family == RENT_LEVELS:
            del moves["manage"]
            moves |= guide["levels"]
        y = paper.column(_MARGIN_MM, y - 4, guide["with_deeds"], 4.6, room, bold=True)
        y = _moves(paper, y - 2, moves, room)
    paper.column(_MARGIN_MM, y - 2, guide["closing"], _TEXT_MM, room)


def _moves(paper: Paper, y: float, moves: dict[str, str], room: float) -> float:
    paper.colour(INK)
    paper.canvas.setLineWidth(0.1)
    for move in moves.values():
        purpose, _, steps = move.partition("|")
        paper.canvas.line(_MARGIN_MM, y + 4.4, _MARGIN_MM + room, y + 4.4)
        y = -2.2 + min(
            paper.column(_MARGIN_MM, y, purpose, _TEXT_MM, _PURPOSE_MM - 3, bold=True),
            paper.column(_MARGIN_MM + _PURPOSE_MM, y, steps, _TEXT_MM, room - _PURPOSE_MM),
        )
    return y

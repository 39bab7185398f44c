"""Runs a rule with no unit around it."""

from picoteller.families import family_of
from picoteller.rules.draft_and_family import GameDraft
from picoteller_host.editions import load_edition

JUNIOR = load_edition("junior")


def entries_of(ledger, edition, rule, *arguments, answers=None):
    draft = GameDraft(ledger, edition, family_of(edition))
    draft.take_answers(answers or {})
    rule(draft, *arguments)
    draft.end_entry()
    return draft.entries


def commit(books, edition, rule, *arguments):
    for entry in entries_of(books.ledger, edition, rule, *arguments):
        books.stage(entry)
    books.save()
    books.tidy()


def undo(books):
    """Runs the unit's undo rule, for which any edition serves. False if nothing was undone."""
    action = books.last_action()
    if action:
        commit(books, JUNIOR, GameDraft.undo, action)
    return bool(action)

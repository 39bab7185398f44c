"""Reads the journal (the newest ledger entries) in storage format 1, where it took two files."""

from picoteller.store.journal_file import JOURNAL_HEADER
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import SEAL, is_entry, kind_of, later_than, seq_of


def read_journal(damage: Damage, path: str, recent_path: str) -> "tuple[list[bytes], int, int]":
    """Returns (entries, base, last). The entries numbered base + 1 to last are all in the list."""
    recent = damage.read(recent_path) or []
    hot = damage.read(path, JOURNAL_HEADER) or []
    if (recent or hot) and not (hot and kind_of(hot[-1]) == SEAL):
        damage.note(path)
    recent_end = seq_of(recent[-1]) if recent else 0
    entries = recent + later_than([record for record in hot if is_entry(record)], recent_end)
    base = last = max([0] + [seq_of(record) for record in recent[-1:] + hot[-1:]])
    # Count back from the newest entry to the first gap in the numbers. A gap is not damage: these
    # files can still hold old entries that were already copied to the archive of older history.
    for record in reversed(entries):
        if seq_of(record) == base:
            base -= 1
    return entries, base, last

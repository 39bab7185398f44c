"""The ledger holds the game's state as numbered values, called fields. It knows no game rules.

Each saved change is an entry. An action is what one undo reverses: one entry, or several.
"""

from picoteller.ledger.entry import COLLECT, COLLECT_DEBT, FIRST_SETTING, REVERSAL, Entry
from picoteller.ledger.state_fields import FIRST_SHELVED, THE_BANK
from picoteller.typing_shim import Protocol


class Shelved(Protocol):
    """The shelf: the fields that a unit keeps in flash, not the heap. See store/ledger_pages.py."""

    recent: dict[int, int]

    def get(self, field: int) -> int: ...
    def copy(self) -> "Shelved": ...
    def stickers_with(self, tag: int, edition_key: int) -> list[int]: ...


def put_field(fields: dict[int, int], field: int, value: int) -> None:
    if value:
        fields[field] = value
    else:
        fields.pop(field, 0)


def roll_back(fields: dict[int, int], entry: Entry) -> None:
    for account, amount in entry.legs:
        if account != THE_BANK:
            put_field(fields, account, fields.get(account, 0) - amount)
    for field, old, _ in entry.changes:
        put_field(fields, field, old)


def headline(action: list[Entry]) -> Entry:
    """Picks the entry that best describes an action, from its entries listed newest first."""
    return action[0] if action[0].kind in (COLLECT, COLLECT_DEBT) else action[-1]


class Ledger:
    """Without a `shelf`, `fields` holds all of the fields."""

    def __init__(
        self, fields: dict[int, int], seq: int, head: int, shelf: "Shelved | None" = None
    ) -> None:
        self.fields = fields
        self.seq = seq  # the number of the newest entry
        self.head = head  # the number of the newest entry that undo can reverse, or 0
        self.shelf = shelf

    def copy(self) -> "Ledger":
        return Ledger(self.fields.copy(), self.seq, self.head, self.shelf and self.shelf.copy())

    def get(self, field: int) -> int:
        if field >= FIRST_SHELVED and self.shelf:
            return self.shelf.get(field)
        return self.fields.get(field, 0)

    def apply(self, entry: Entry) -> None:
        """Applies the entry. Raises ValueError, changing nothing, if it contradicts the state."""
        fields, shelf = self.fields, self.shelf
        follows = entry.seq == self.seq + 1
        for account, amount in entry.legs:
            if account != THE_BANK and fields.get(account, 0) + amount < 0:
                follows = False
        for field, old, _ in entry.changes:
            # Check that each field still has its old value. Fields on the shelf are exempt: when
            # start-up replays saved entries, the shelf may already hold later values.
            if fields.get(field, 0) != old and not (shelf and field >= FIRST_SHELVED):
                follows = False
        if not follows:
            raise ValueError("entry does not follow")
        for account, amount in entry.legs:
            if account != THE_BANK:
                put_field(fields, account, fields.get(account, 0) + amount)
        for field, _, new in entry.changes:
            if shelf and field >= FIRST_SHELVED:
                shelf.recent[field] = new
            else:
                put_field(fields, field, new)
        self.seq = entry.seq
        self.head = entry.seq if entry.kind < FIRST_SETTING else entry.previous

    def reversal(self, action: list[Entry]) -> Entry:
        """Makes one entry that undoes all the entries in `action`, a list ordered newest first."""
        legs: dict[int, int] = {}
        olds: dict[int, int] = {}
        for entry in action:
            for account, amount in entry.legs:
                put_field(legs, account, legs.get(account, 0) - amount)
            for field, old, _ in entry.changes:
                olds[field] = old
        changes = []
        for field in sorted(olds):  # A comprehension would take one more frame of the stack.
            changes.append((field, self.get(field), olds[field]))
        story = headline(action).story
        return Entry(
            self.seq + 1,
            action[-1].previous,
            (REVERSAL + story[0], story[1], story[2], story[3], story[4]),
            tuple(sorted(legs.items())),
            tuple(changes),
        )

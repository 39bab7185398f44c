"""A scratch copy of the game's state. Changes to it are grouped into entries for saving."""

from picoteller.ledger.entry import FIRST_SETTING, SETTING, Entry, Story
from picoteller.ledger.ledger import Ledger, put_field
from picoteller.ledger.state_fields import FIRST_SHELVED, THE_BANK, TRANSIT


class Draft(Ledger):
    def __init__(self, ledger: Ledger) -> None:
        shelf = ledger.shelf and ledger.shelf.copy()
        Ledger.__init__(self, ledger.fields.copy(), ledger.seq, ledger.head, shelf)
        self.entries: list[Entry] = []
        # The fields that the unfinished entry has touched, with the values that they had before.
        self._before: dict[int, int] = {}
        self._story: Story | None = None

    def tell(
        self, kind: int, player: int = 0, other: int = 0, deed: int = 0, amount: int = 0
    ) -> None:
        """Says who did what in the unfinished entry. Without this call, its kind is SETTING."""
        self._story = (kind, player, other, deed, amount)

    def put(self, field: int, value: int) -> None:
        if field >= FIRST_SHELVED and self.shelf:
            self._before.setdefault(field, self.shelf.get(field))
            self.shelf.recent[field] = value
        else:
            self._before.setdefault(field, self.fields.get(field, 0))
            put_field(self.fields, field, value)

    def move(self, payer: int, payee: int, amount: int) -> None:
        if payer != THE_BANK:
            self.put(payer, self.fields.get(payer, 0) - amount)
        if payee != THE_BANK:
            self.put(payee, self.fields.get(payee, 0) + amount)

    def end_entry(self) -> None:
        """Makes one entry of all that was done since the last entry ended."""
        if not (self._story or self._before):
            return
        legs = []
        changes = []
        from_bank = 0
        for field in sorted(self._before):
            old, new = self._before[field], self.get(field)
            if old == new:
                continue
            if field <= TRANSIT:
                legs.append((field, new - old))
                from_bank += new - old
            else:
                changes.append((field, old, new))
        if from_bank:
            legs.insert(0, (THE_BANK, -from_bank))
        story = self._story or (SETTING, 0, 0, 0, 0)
        self.seq += 1
        self.entries.append(Entry(self.seq, self.head, story, tuple(legs), tuple(changes)))
        if story[0] < FIRST_SETTING:
            self.head = self.seq
        self._story, self._before = None, {}

    def undo(self, action: list[Entry]) -> None:
        """Adds one entry that undoes all the entries in `action`, a list ordered newest first."""
        self.end_entry()
        self.entries.append(self.reversal(action))
        self.apply(self.entries[-1])

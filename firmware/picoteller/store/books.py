"""Saves the ledger (the game's state) to flash, and reads it back.

The state is a set of numbered values, called fields. Each change to the state is an entry.
`save` appends entries to the journal, and after it returns no power cut can lose them.
Between key presses, `tidy` then updates:
- the snapshot, a copy of the state
- the archive, which holds older entries
- the shelf, which holds the fields that stay in flash to spare the heap

Some imports are inside methods, so that seldom-used code takes no heap until it is needed.
"""

from picoteller.ledger.entry import COLLECT, COLLECT_DEBT, FIRST_FOLLOW_UP, Entry
from picoteller.ledger.ledger import Ledger, roll_back
from picoteller.ledger.state_fields import FIRST_SHELVED
from picoteller.paths import DATA_ROOT
from picoteller.ports import Blocks, Files
from picoteller.store.housekeeping_progress import Progress, kept_game_page
from picoteller.store.journal import Journal
from picoteller.store.ledger_pages import KEPT_GAME_PAGE, Shelf, shelf_of
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import entry_record, read_entry, seq_of
from picoteller.typing_shim import Callable, Iterator

MANY_RECENT = 100  # Above this count, the shelf's unwritten changes take too much heap.


class Books:
    def __init__(
        self, files: "Files", root: str = DATA_ROOT, blocks: "Blocks | None" = None
    ) -> None:
        """Loads the last good state, and writes nothing even if it finds damage.

        `blocks` gives raw access to the flash. Without it, saves are just as safe but slower.
        """
        from picoteller.store.opening import open_ledger

        self._root = root
        self.damage = Damage(files)
        self._journal = Journal(files, root, self.damage, blocks)
        self.progress = Progress()
        self._staged: list[bytes] = []
        # The ledger as it was before any staged entries. Its fields are left out to spare the heap.
        self._saved: Ledger | None = None
        self._tidy_due = False
        self.ledger = open_ledger(root, self.damage, self._journal, self.progress)

    @property
    def damaged(self) -> bool:
        return self.damage.count > 0

    def shelf(self) -> Shelf:
        return shelf_of(self.ledger)

    def all_fields(self) -> dict[int, int]:
        """Every field, including those kept in flash. Only a computer has the memory for it."""
        from picoteller.store.write_ledger_pages import shelved_fields

        fields = shelved_fields(self.shelf())
        fields.update(self.ledger.fields)
        return fields

    def shelf_is_behind(self) -> bool:
        """Whether the shelf is still partly in an old format, or has too many unwritten changes."""
        return bool(self.shelf().pages.old) or len(self.shelf().recent) > MANY_RECENT

    def stage(self, entry: Entry) -> None:
        """Applies an entry in memory. `save` or `discard` must follow before anything is shown."""
        ledger, record = self.ledger, entry_record(entry)
        if self._saved is None:
            self._saved = Ledger({}, ledger.seq, ledger.head, self.shelf().copy())
        ledger.apply(entry)
        self._staged.append(record)

    def _before_staging(self, saved: Ledger) -> Ledger:
        fields = self.ledger.fields.copy()
        for record in reversed(self._staged):
            roll_back(fields, read_entry(record))
        fields = {field: fields[field] for field in fields if field < FIRST_SHELVED}
        return Ledger(fields, saved.seq, saved.head, saved.shelf)

    def discard(self) -> None:
        if self._saved:
            self.ledger = self._before_staging(self._saved)
        self._saved = None
        self._staged = []

    def save(self) -> None:
        """Writes all the staged entries or none. If it raises OSError, they are discarded."""
        journal = self._journal
        while self._saved:
            try:
                if self.damage.paths:
                    from picoteller.store.housekeeping_and_repair import Housekeeper

                    Housekeeper(*self._parts()).mend(self._before_staging(self._saved))
                elif not journal.is_ready():
                    journal.renew(0, False)
                else:
                    journal.append(self._staged)
                    self._saved = None
                    self._staged = []
                    self._tidy_due = True
            except OSError as error:
                if not self._make_room(error):
                    self.discard()
                    raise

    def is_behind(self) -> bool:
        """Whether `tidy` is urgent, because saves would get slower or the heap would fill up."""
        journal = self._journal
        return journal.is_full() or journal.is_slow() or self.shelf_is_behind()

    def tidy(self, meanwhile: "Callable[[], None]" = lambda: None) -> None:
        """Does one step of the housekeeping, if there has been a save since the last call.

        A step can outlast a card's tap, so it calls `meanwhile` to let the caller poll the inputs.
        """
        if not self._tidy_due:
            return
        self._tidy_due = False
        self.shelf().pages.drop(KEPT_GAME_PAGE)
        try:
            if self.needs_tidying():
                from picoteller.store.housekeeping_and_repair import Housekeeper

                Housekeeper(*self._parts()).step(self.ledger, meanwhile)
        except OSError as error:
            # Nothing is lost: the journal keeps growing, and the next save tries again.
            self._make_room(error)
        except MemoryError:
            pass  # A later save tries again, when fewer open screens may be using the heap.

    def needs_tidying(self) -> bool:
        progress, journal, ledger = self.progress, self._journal, self.ledger
        if progress.archived_seq < 0 or progress.pages_due or progress.must_prune:
            return True
        if self.damage.paths or self.shelf().pages.old or kept_game_page(ledger):
            return True
        is_stale = journal.stale_copy(progress.archived_seq, True) is not None
        return is_stale or journal.is_full() or progress.is_snapshot_due(ledger)

    def _parts(self) -> "tuple[str, Damage, Journal, Progress]":
        return self._root, self.damage, self._journal, self.progress

    def _make_room(self, error: OSError) -> bool:
        from picoteller.store.housekeeping_and_repair import Housekeeper

        return Housekeeper(*self._parts()).make_room(error)

    def backwards(
        self, from_seq: int, oldest_seq: int = -1, wanted: "Callable[[bytes], bool] | None" = None
    ) -> "Iterator[Entry]":
        """Yields the stored entries, from number `from_seq` back to the one after `oldest_seq`.

        A caller that pages through them should keep the iterator, so that files are read only once.
        `wanted` filters the records before they are decoded, which saves time.
        """
        # An entry can be in several sources. Lowering `from_seq` past it skips the repeats.
        for source in (lambda _: reversed(self._staged), self._journal.backwards, self._archived):
            for record in source(from_seq):
                seq = seq_of(record)
                if seq <= oldest_seq:
                    return
                if seq <= from_seq:
                    try:
                        entry = read_entry(record) if not wanted or wanted(record) else None
                    except ValueError:
                        continue
                    from_seq = seq - 1
                    if entry:
                        yield entry

    def _archived(self, from_seq: int) -> "Iterator[bytes]":
        from picoteller.store.ledger_archive import Archive

        return Archive(self.damage.files, self._root, self.damage).backwards(from_seq)

    def entries(self) -> list[Entry]:
        """Every stored entry, oldest first. Only a computer has the memory for them."""
        return list(reversed(list(self.backwards(self.ledger.seq))))

    def last_action(self) -> list[Entry]:
        """The entries that undo would reverse, newest first, or [] if any is no longer stored."""
        action = []
        wanted = self.ledger.head
        for entry in self.backwards(wanted):
            if entry.seq < wanted:
                break
            if entry.seq == wanted:
                action.append(entry)
                if entry.kind < FIRST_FOLLOW_UP:
                    collected = action[0].kind in (COLLECT, COLLECT_DEBT)
                    return action[:-1] if collected and entry.resumes_a_payment() else action
                wanted = entry.previous
        return []

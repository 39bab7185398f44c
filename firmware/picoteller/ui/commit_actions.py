"""Makes every change to the game: runs a rule function, and saves its ledger entries to flash."""

from picoteller.ledger.entry import GAME_CHANGES, REVERSAL, Entry
from picoteller.ledger.state_fields import EDITION, FIRST_SHELVED, OPEN_DEAL
from picoteller.ports import Uptime
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.rules.draft_and_family import Family, GameDraft
from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game, Missing, Refusal
from picoteller.store.books import Books
from picoteller.store.edition_files import NewerEdition
from picoteller.store.editions import EditionStore
from picoteller.text import ids
from picoteller.typing_shim import Callable, TypeVarTuple, Unpack
from picoteller.ui.game_timer import GameTimer

Arguments = TypeVarTuple("Arguments")

_LARGE_GAME_FIELDS = 120  # A game on the usual board of 28 deeds stores fewer values than this.
_ROOM_BYTES = (6000, 4000, 2000)  # sizes for the heap reserve; the first that fits is taken
_NO_ROWS = {"fees": b"[]", "events": b"[]", "deeds": b"\0"}  # an empty edition, as a placeholder


class Unanswered(Exception):
    """A rule needs input from a player. Nothing was saved, so commit it again with the answer.

    `args` is (the Missing exception's args, the unsaved GameDraft, the rule, the rule's arguments).
    """


def _prepare(draft: GameDraft) -> None:
    """Updates settings before an action. They get their own entry, which undo does not reverse."""
    if not draft.get(EDITION):  # The first action on a new unit records the edition in use.
        draft.put(EDITION, draft.edition.newest)
    if draft.get(OPEN_DEAL):  # Any action clears the mark that an auction or trade is open.
        draft.put(OPEN_DEAL, 0)
    draft.end_entry()


class Teller:
    def __init__(
        self,
        books: "Books",
        editions: EditionStore,
        first_edition: int,
        may_write: "Callable[[], bool]",
        family_of: "Callable[[Edition], Family]",
        uptime: "Uptime",
    ) -> None:
        self.books = books
        self.editions = editions
        self.edition_fault = 0  # the id of the message that says why the edition is unreadable
        self._first_edition = first_edition
        self._may_write = may_write
        self._room: bytearray | None = None
        self._family_of = family_of
        self.game = Game(books.ledger.fields, self._load_edition(), books.ledger.shelf)
        self.timer = GameTimer(self.game, uptime)
        self.keep_room()

    def commit(
        self,
        rule: "Callable[[GameDraft, Unpack[Arguments]], None]",
        *arguments: "Unpack[Arguments]",
        answers: "dict[tuple[int, int], int] | None" = None,
    ) -> Entry:
        """Runs a rule and saves all its entries, or none. Returns the entry to show to players."""
        books, self._room = self.books, None
        draft = GameDraft(books.ledger, self.game.edition, self.family)
        is_action = rule is not change_setting  # type: ignore[comparison-overlap]
        if is_action:
            self.timer.before_action(draft)
            _prepare(draft)
        if answers:
            draft.take_answers(answers)
        try:
            rule(draft, *arguments)
            draft.end_entry()
        except Missing as missing:
            raise Unanswered(missing.args, draft, rule, arguments)
        if is_action:
            self.timer.after_action(draft)
        if not self._may_write():
            raise Refusal(ids.TOO_WEAK_TO_SAVE)
        told, entries = draft.entries[draft.to_announce], draft.entries
        del draft  # Free its copy of the game state, as saving or loading an edition needs heap.
        try:
            while entries:
                books.stage(entries.pop(0))
            books.save()
        except OSError:
            raise Refusal(ids.CANNOT_SAVE)
        finally:
            fields, shelf = books.ledger.fields, books.ledger.shelf
            if self._edition_field == fields.get(EDITION, self._first_edition):
                self.game.follow(fields, self.game.edition, shelf)
            else:
                # The edition has changed, and loading the new one needs much heap. To make room,
                # free the old edition, and keep only those changes in `told` that the UI needs.
                if told.kind % REVERSAL in GAME_CHANGES:
                    own = [each for each in told.changes if EDITION <= each[0] < FIRST_SHELVED]
                    told = Entry(told.seq, told.previous, told.story, told.legs, tuple(own))
                self.game.follow(fields, Edition(_NO_ROWS), shelf)
                self.game.follow(fields, self._load_edition(), shelf)
        if is_action:
            self.timer.action_saved()
        self.keep_room()
        return told

    def give_up_room(self) -> bool:
        had_room, self._room = self._room is not None, None
        return had_room

    def keep_room(self) -> None:
        """In a very large game, reserves a block of heap that the next action frees and uses.

        Otherwise, on a Pico W, importing the screens' code would fragment the heap too much for
        that action.
        """
        if self._room is None and len(self.game.fields) > _LARGE_GAME_FIELDS:
            for size in _ROOM_BYTES:
                try:
                    self._room = bytearray(size)
                    return
                except MemoryError:
                    pass

    def _load_edition(self) -> Edition:
        self._edition_field: int = self.books.ledger.fields.get(EDITION, self._first_edition)
        self.edition_fault = 0
        try:
            edition = self.editions.load(self._edition_field)
            if edition.newest != self._edition_field and EDITION not in self.books.ledger.fields:
                # No game has been saved yet, so nothing depends on the older revision.
                edition = self.editions.load(edition.newest)
        except KeyError as error:
            edition = self.editions.stand_in(self._edition_field, self._first_edition)
            newer = isinstance(error, NewerEdition)
            self.edition_fault = ids.EDITION_NEWER if newer else ids.EDITION_DAMAGED
        self.family = self._family_of(edition)
        self.books.shelf().open_edition(edition.key)
        return edition

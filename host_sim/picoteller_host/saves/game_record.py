"""Reads the games in a unit's files as histories: each entry, and each player's worth after it.

An entry is one saved change in the unit's ledger, and `fields` is the game state it changes. The
oldest entries may have been deleted, so this module starts from the current state and works back,
game by game, as far as the entries go. It writes nothing. The web page runs it on MicroPython.
"""

from picoteller.board.description import UNIT_FILE, read_unit_file
from picoteller.families import family_of
from picoteller.ledger.entry import (
    COLLECT,
    COLLECT_DEBT,
    FIRST_SETTING,
    GAME_CHANGES,
    RESUME_GAME,
    SEND,
    SETTING,
    Entry,
)
from picoteller.ledger.ledger import roll_back
from picoteller.ledger.state_fields import EDITION, LANGUAGE
from picoteller.ports import Files
from picoteller.rules.describe_effects import story_in_one
from picoteller.rules.edition import Edition
from picoteller.rules.endings import total
from picoteller.rules.game_queries import Game
from picoteller.store.books import Books
from picoteller.store.disk import read_file
from picoteller.store.edition_files import WITH_TYPED, NewerEdition
from picoteller.store.editions import EditionStore
from picoteller.text.words import ENGLISH, language_code
from picoteller.typing_shim import Iterator
from picoteller_host.errors import UserError
from picoteller_host.saves.edition_with_original_names import as_typed

_MISSING = "is missing from the unit's files, or is damaged"


class Row:
    """A ledger entry, with each active player's balance and total worth just after it."""

    def __init__(self, entry: Entry, after: Game, assets: dict[int, int], undone: bool) -> None:
        self.entry = entry
        self.story = story_in_one(entry, after, family_of(after.edition))
        self.balances = {player: after.get(player) for player in assets}
        # Some editions leave deed prices for players to enter. A price not yet entered counts as 0.
        self.worths = {player: after.get(player) + assets[player] for player in assets}
        self.undone = undone  # True if a later row reverses this one


class GameRecord:
    def __init__(self, game: Game, rows: list[Row], complete: bool, books: Books) -> None:
        self.game = game  # as it stands now, or as it was left
        self.rows = rows  # oldest first; the same entries as the unit's History shows
        self.complete = complete  # True if the rows reach back to the start of the game
        self.damaged = books.damaged  # True if files are damaged and this is their last good state
        # The sequence numbers of the newest entry, and of the newest one that can be undone.
        self.reach = (books.ledger.seq, books.ledger.head)
        self.is_partial = False  # True while older rows are still to be read


def read_game(
    files: "Files", earlier: GameRecord | None = None, stand_in: Edition | None = None
) -> GameRecord:
    """Returns the current game's record. To save time, it reuses the rows of an `earlier` one."""
    return next(_read(files, earlier, stand_in, True))


def read_game_in_steps(
    files: "Files", rows_a_step: int, stand_in: Edition | None = None
) -> "Iterator[GameRecord]":
    """Yields the current game's record each time it gains `rows_a_step` rows, and at the end."""
    return _read(files, None, stand_in, True, rows_a_step)


def language_of(files: "Files", game: Game) -> str:
    """Returns the language code chosen in the unit's menu, or else the unit's default code."""
    try:
        built_with = read_unit_file(read_file(files, UNIT_FILE) or b"")[2]
    except ValueError:
        built_with = ENGLISH
    return language_code(game.get(LANGUAGE), built_with)


def read_games(files: "Files", stand_in: Edition | None = None) -> "Iterator[GameRecord]":
    """Yields the current game, and then the earlier ones, most recently played first.

    A game that was resumed counts once. Games whose start was undone are left out. If a game's
    edition is missing, `stand_in` takes its place; without one, that raises UserError.
    """
    return _read(files, None, stand_in, False)


class _Reading:
    """A game whose rows are being collected, newest first."""

    def __init__(self, fields: dict[int, int]) -> None:
        self.fields = dict(fields)  # as the game stands now, or as it was left
        self.rows: list[Row] = []
        self.complete = False

    def record(self, editions: "_Editions", books: Books) -> GameRecord:
        game = Game(self.fields, editions.of(self.fields))
        return GameRecord(game, self.rows[::-1], self.complete, books)


def _read(
    files: "Files",
    earlier: GameRecord | None,
    stand_in: Edition | None,
    present_only: bool,
    rows_a_step: int = 0,
) -> "Iterator[GameRecord]":
    books = Books(files)
    editions = _Editions(files, stand_in)
    known = {row.entry.seq: row for row in earlier.rows} if earlier else {}
    fields = books.all_fields()
    edition = editions.of(fields)
    present = reading = _Reading(fields)
    unfinished = [present]  # the games still to be yielded, in order
    # Resumed games whose older rows are still to be read. If the players switched away from a game
    # at entry 40, that game is `resumed[40]`, and its older rows are entries 39, 38 and so on.
    resumed: dict[int, _Reading] = {}
    assets = None  # caches `_assets`, which is slow, until an entry changes `fields`
    seq = books.ledger.seq
    standing = books.ledger.head  # `seq` of the next action that was not undone, going backwards
    for entry in books.backwards(seq):
        if entry.seq != seq:
            break
        if earlier and earlier.reach == (seq, standing) and reading is present:
            present.rows += earlier.rows[::-1]
            present.complete = earlier.complete
            break
        seq -= 1
        stands = entry.seq == standing
        if stands:
            standing = entry.previous
        resumes = stands and entry.kind == RESUME_GAME
        if entry.kind != SETTING and (reading is present or not present_only):
            row, undone = known.get(entry.seq), entry.kind < FIRST_SETTING and not stands
            if not row or row.undone != undone:
                after = Game(fields, editions.of(fields, edition))
                assets = assets or _assets(after)
                # Resuming swaps in another game's balances. So that this does not show as a
                # payment, the row gets a copy of the entry without its money movements and changes.
                told = Entry(entry.seq, entry.previous, entry.story, (), ()) if resumes else entry
                row = Row(told, after, assets, undone)
            reading.rows.append(row)
            if rows_a_step and len(present.rows) % rows_a_step == 0:
                partial = present.record(editions, books)
                partial.is_partial = True
                yield partial
        roll_back(fields, entry)
        assets = None if entry.changes else assets
        if stands and entry.kind in GAME_CHANGES:
            if resumes:
                resumed[entry.kept_at()] = reading
            reading.complete = not resumes
            if entry.seq not in resumed:
                resumed[entry.seq] = _Reading(fields)
                unfinished.append(resumed[entry.seq])
            reading = resumed.pop(entry.seq)
            while unfinished[0].complete:
                yield unfinished.pop(0).record(editions, books)
    reading.complete = reading.complete or seq == 0
    for reading in unfinished:
        yield reading.record(editions, books)


def _assets(game: Game) -> dict[int, int]:
    return {player: total(game, player) - game.get(player) for player in game.players()}


def whole_payments(rows: list[Row]) -> list[Row]:
    """Drops the "sent" row of each payment between players that also has a "collected" row."""
    told: list[Row] = []
    sent = 0
    for row in rows:
        if row.entry.kind == SEND:
            sent = len(told)
        elif row.entry.kind in (COLLECT, COLLECT_DEBT) and told and told[sent].entry.kind == SEND:
            del told[sent]
        told.append(row)
    return told


class _Editions:
    def __init__(self, files: "Files", stand_in: Edition | None) -> None:
        self._files = files
        self._stand_in = stand_in
        self._known: dict[int, Edition] = {}

    def of(self, fields: dict[int, int], otherwise: Edition | None = None) -> Edition:
        played = fields.get(EDITION, 0)
        if played not in self._known:
            try:
                self._known[played] = self._load(played)
            except (KeyError, ValueError, OSError) as error:
                if edition := self._stand_in or otherwise:
                    return edition
                newer = isinstance(error, NewerEdition)
                fault = "needs a newer picoteller" if newer else _MISSING
                raise UserError("the saved game's edition " + fault) from None
        return self._known[played]

    def _load(self, played: int) -> Edition:
        """`played` is the value of the EDITION field, or 0 for the unit's default edition."""
        played = played or read_unit_file(read_file(self._files, UNIT_FILE) or b"")[1]
        return as_typed(EditionStore(self._files).read(played, WITH_TYPED))

"""Keeps a unit's unfinished games when a saved-game file is loaded over them."""

from picoteller.ledger.draft import Draft
from picoteller.ledger.state_fields import EDITION
from picoteller.paths import BUILT_IN_EDITIONS, OWN_EDITIONS
from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game
from picoteller.rules.kept_games import MOST_KEPT, keep, kept_games, packed
from picoteller.store.books import Books
from picoteller.store.edition_files import KEY_BITS, KEY_MASK
from picoteller.store.editions import EditionStore, earlier_name
from picoteller.typing_shim import TypeAlias
from picoteller_host.flash.memory_files import MemoryFiles

# An unfinished game: (its edition, its players, its state packed into one int).
# The edition is one number: key | revision << KEY_BITS.
Unfinished: TypeAlias = "tuple[int, list[int], int]"

# An edition that is copied along with a game gets a revision (version number) of at least this.
# A user's edits count up from 0, so they never clash with it.
_FIRST_SPARE_REVISION = 10_000


def carry_games_over(old: MemoryFiles, new: MemoryFiles) -> None:
    """Copies unfinished games from the unit's files (`old`) to the loaded ones (`new`).

    These are the game in play and as many set-aside games as fit, except any that `new` has. Each
    becomes a resumable game in `new`, through a ledger entry that players cannot undo.
    """
    books = Books(new)
    their_present, their_kept = _unfinished(books)
    known = [_identity(game) for game in their_present + their_kept]
    present, kept = (
        [game for game in games if _identity(game) not in known]
        for games in _unfinished(Books(old))
    )
    room = max(0, MOST_KEPT - len(their_kept) - len(present))
    draft = Draft(books.ledger)
    for played, players, game in reversed(present + kept[:room]):
        keep(draft, _carry_edition(old, new, played), players, game, MOST_KEPT)
        draft.end_entry()
    for entry in draft.entries:
        books.stage(entry)
    books.save()


def _identity(game: "Unfinished") -> tuple[int, int]:
    return game[0] & KEY_MASK, game[2]


def _unfinished(books: Books) -> "tuple[list[Unfinished], list[Unfinished]]":
    """Returns two lists: the game in play if any, and those set aside to resume, newest first."""
    game = Game(books.all_fields(), Edition({}))
    present = [(game.get(EDITION), game.joined(), packed(game))] if game.is_under_way() else []
    kept = [
        (each.edition_id, each.players, game.get(each.field)) for each in kept_games(game.fields)
    ]
    return present, kept


def _carry_edition(old: MemoryFiles, new: MemoryFiles, played: int) -> int:
    """Copies edition `played` to `new` if needed, and returns its key and revision there."""
    ours, key = _edition_data(old, played), played & KEY_MASK
    if not ours or _edition_data(new, played) == ours:
        return played
    is_newest = EditionStore(old).read(played)["newest"] == played
    name = str(key) if is_newest else earlier_name(key, played >> KEY_BITS)
    own = old.tree.get(f"{OWN_EDITIONS}/{name}.json")
    revision = _FIRST_SPARE_REVISION
    while _edition_data(new, key | revision << KEY_BITS) not in (None, ours):
        revision += 1
    path = f"{OWN_EDITIONS}/{earlier_name(key, revision)}.json"
    new.tree[path] = own or old.tree[f"{BUILT_IN_EDITIONS}/{name}.json"]
    return key | revision << KEY_BITS


def _edition_data(files: MemoryFiles, played: int) -> "dict[str, object] | None":
    """The edition's settings and rows without its revision numbers, or None if it is missing."""
    try:
        data = EditionStore(files).read(played)
    except KeyError:
        return None
    return {name: value for name, value in data.items() if name not in ("newest", "revision")}

"""Puts edited editions on a unit without changing the games already played in them.

A saved game refers to its edition by key (an id number) and revision (a version number). Some
edits, such as reordering the deeds, would break that game. The unit then keeps the old edition
file for it, and the edited file gets the next revision.

The edited file also gives each deed a slot: a number that stays the same when the deeds are
reordered. The unit stores a deed's RFID tag, and any prices that players typed in, under its slot.

The web page also runs this module, on MicroPython.
"""

from picoteller.ledger.state_fields import EDITION
from picoteller.paths import BUILT_IN_EDITIONS, OWN_EDITIONS
from picoteller.rules.edition import FIGURE_COUNT, Edition
from picoteller.rules.kept_games import kept_games
from picoteller.store.books import Books
from picoteller.store.edition_files import KEY_BITS, KEY_MASK
from picoteller.typing_shim import Mapping, TypeAlias
from picoteller_host.editions.unit_format import data_of, stored_edition
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.saves.match_deeds_after_edit import plays_alike, slots_for
from picoteller_host.saves.plan_edition_writes import earlier_path, parsed_edition
from picoteller_host.saves.save_file import player_files

Files: TypeAlias = "Mapping[str, bytes]"  # by absolute path

OWN = f"{OWN_EDITIONS}/"
BUILT_IN = f"{BUILT_IN_EDITIONS}/"


class _Unit:
    """A unit's files. Its ledger (the log of game actions) is parsed only when first needed."""

    def __init__(self, files: "Files") -> None:
        self.files = files
        self._fields: dict[int, int] | None = None
        self._played: set[int] | None = None

    def books(self) -> Books:
        return Books(MemoryFiles(player_files(self.files)))

    def fields(self) -> dict[int, int]:
        if self._fields is None:
            self._fields = self.books().all_fields()
        return self._fields

    def revisions_played(self, key: int) -> set[int]:
        if self._played is None:
            changes = (change for entry in self.books().entries() for change in entry.changes)
            values = {value for change in changes if change[0] == EDITION for value in change[1:]}
            kept = {game.edition_id for game in kept_games(self.fields())}
            self._played = values | kept | {self.fields().get(EDITION, 0)}
        return {value >> KEY_BITS for value in self._played if value & KEY_MASK == key}


def with_revisions(files: "Files", on_unit: "Files") -> dict[str, bytes]:
    """Returns `files` with revisions and slots set, plus any old revisions that games still need.

    The caller must write the old revisions first, so that a power cut cannot leave a game without
    its edition. The result is in that order only on CPython, as MicroPython's dicts have no order.
    """
    unit = _Unit(on_unit)
    old_revisions: dict[str, bytes] = {}
    changed: dict[str, bytes] = {}
    for name in edition_file_names(files):
        path = OWN + name if OWN + name in files or OWN + name in on_unit else BUILT_IN + name
        before = _in_force(on_unit, name)
        # Skip a file that is not being written, is new to the unit, is unchanged or is unreadable.
        if (
            path not in files
            or before in (None, files[path])
            or not (new := parsed_edition(files[path]))
        ):
            continue
        old = parsed_edition(before)
        revision = old.revision if old else _lost_revision(unit, new.key)
        if old and not plays_alike(old, new) and revision in unit.revisions_played(new.key):
            old_revisions[earlier_path(new.key, revision)] = before or b""
            revision += 1
        slots = _slots(unit, old, new) if old else ()
        changed[path] = _revised(new, revision, slots)
    return old_revisions | dict(files) | changed


def old_revision_note(files: "Files", edition: Edition) -> str:
    """Returns a note for the owner if the current game still uses an older revision, or ""."""
    played = _Unit(files).books().ledger.fields.get(EDITION, 0)
    earlier = earlier_path(edition.key, played >> KEY_BITS)
    if played & KEY_MASK != edition.key or earlier not in files:
        return ""
    return (
        f"The game in progress keeps {edition.name} as it was before your edit. Hold GO for a new"
        " game, which has the edited one."
    )


def is_replaced(files: "Files", built_in: Edition) -> bool:
    """Whether the owner has replaced this built-in edition with a version that differs from it."""
    own = parsed_edition(files.get(f"{OWN}{built_in.key}.json"))
    return own is not None and _revised(own, 0, ()) != stored_edition(built_in)


def without_revision(content: bytes) -> bytes:
    edition = parsed_edition(content)
    return _revised(edition, 0, ()) if edition and (edition.revision or edition.slots) else content


def edition_file_names(files: "Files") -> set[str]:
    """Returns the editions' file names, such as 7.json, without those of earlier revisions."""
    places = (path.rpartition("/") for path in files if path.endswith(".json"))
    return {
        name
        for folder, _, name in places
        if folder in (OWN_EDITIONS, BUILT_IN_EDITIONS) and name[: -len(".json")].isdigit()
    }


def _in_force(files: "Files", name: str) -> bytes | None:
    return files.get(OWN + name, files.get(BUILT_IN + name))


def _revised(edition: Edition, revision: int, slots: tuple[int, ...]) -> bytes:
    return stored_edition(Edition(data_of(edition) | {"revision": revision, "slots": slots}))


def _lost_revision(unit: _Unit, key: int) -> int:
    """Works out the revision of an edition file that can no longer be parsed.

    The new file takes that revision, so that saved games still find their edition.
    """
    revision = 0
    while earlier_path(key, revision) in unit.files:
        revision += 1
    return max(unit.revisions_played(key) | {revision})


def _slots(unit: _Unit, old: Edition, new: Edition) -> tuple[int, ...]:
    revisions = reversed(range(old.revision))
    earlier = (parsed_edition(unit.files.get(earlier_path(new.key, each))) for each in revisions)
    # In a blank Edition, deed N has slot N, so a slot can be passed as a deed.
    by_slot = Edition({"key": new.key})

    def is_used(slot: int) -> bool:
        fields = (by_slot.figure_field(slot, figure) for figure in range(FIGURE_COUNT))
        saved = unit.fields()
        return by_slot.sticker_field(slot) in saved or any(field in saved for field in fields)

    return tuple(slots_for(new, [old] + list(filter(None, earlier)), is_used))

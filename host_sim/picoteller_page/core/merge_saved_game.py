"""Adds the unit's data (`old`, `ours`) to a saved-game file being loaded (`new`, `theirs`)."""

import json

from picoteller.ledger.draft import Draft
from picoteller.ledger.state_fields import (
    CARD_OF,
    DISPLAY,
    EDITION,
    FIRST_KEPT_GAME,
    LANGUAGE,
    MAX_PLAYERS,
    MUTED,
    STATUS,
    STICKER,
    WINS,
    edition_field,
)
from picoteller.paths import BUILT_IN_EDITIONS, HAS_PLAYED_FILE, OWN_EDITIONS
from picoteller.rules.edition import MAX_DEEDS
from picoteller.store.books import Books
from picoteller.store.edition_files import KEY_BITS, KEY_MASK, TYPED_MARK, edition_file
from picoteller.store.editions import EditionStore, earlier_name
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.saves.save_file import check_opens, player_files, unpack
from picoteller_page.core.card_uids import PAGE_STICKERS
from picoteller_page.core.merge_unfinished_games import carry_games_over


def files_after_loading(content: bytes, held: dict[str, bytes]) -> dict[str, bytes]:
    """Returns the saved game's files merged with the unit's `held` files. Raises BadSave."""
    saved, data = unpack(content), player_files(held)
    old = MemoryFiles(held)
    built_in = {path: held[path] for path in held if path not in data and path != HAS_PLAYED_FILE}
    new = MemoryFiles(built_in | saved)
    _keep_own_editions(old, new)
    check_opens(new)
    _keep_settings(old, new)
    carry_games_over(old, new)
    return saved | player_files(new.tree)


def _keep_own_editions(old: MemoryFiles, new: MemoryFiles) -> None:
    """Copies each user-made edition to `new`, unless `new` has the same or a later version."""
    theirs = _revisions(new)
    for key, revision in _revisions(old).items():
        path = f"{OWN_EDITIONS}/{key}.json"
        if path not in old.tree or (path in new.tree and theirs.get(key, 0) >= revision):
            continue
        played = new.tree.get(path) or new.tree.get(f"{BUILT_IN_EDITIONS}/{key}.json")
        new.tree[path] = old.tree[path]
        if played and key in theirs:
            # The loaded game stays on its own revision of the edition. New games use the unit's.
            new.tree[f"{OWN_EDITIONS}/{earlier_name(key, theirs[key])}.json"] = played
            if revision <= theirs[key]:
                new.tree[path] = _with_revision(old.tree[path], theirs[key] + 1)


def _revisions(files: MemoryFiles) -> dict[int, int]:
    """Returns each edition's newest revision (version number), by the edition's key."""
    return {newest & KEY_MASK: newest >> KEY_BITS for _, newest in EditionStore(files).catalogue()}


def _with_revision(content: bytes, revision: int) -> bytes:
    settings = content.split(b"\n", 1)[0].split(TYPED_MARK)[0]
    changed = json.loads(settings) | {"revision": revision}
    del changed["crc"]
    return edition_file(json.dumps(changed).encode() + content[len(settings) :])


def _keep_settings(old: MemoryFiles, new: MemoryFiles) -> None:
    """Adds the unit's cards, keyed-in prices and settings to `new`, in a way undo cannot revert."""
    books = Books(new)
    draft = Draft(books.ledger)
    ours, theirs = Books(old).all_fields(), books.all_fields()
    other_deeds = _editions_with_other_deeds(old, new)
    for field, value in ours.items():
        if _is_kept(field, value, theirs, other_deeds):
            draft.put(field, value)
    draft.end_entry()
    for entry in draft.entries:
        books.stage(entry)
    books.save()


def _is_kept(field: int, value: int, theirs: dict[int, int], other_deeds: list[int]) -> bool:
    """Whether the unit's value for this field (an item of saved state) is copied to `theirs`."""
    key, offset = divmod(field, edition_field(1, 0))
    if CARD_OF < field <= CARD_OF + MAX_PLAYERS:
        is_free = field not in theirs and STATUS + field - CARD_OF not in theirs
        return is_free and value not in theirs.values()
    if field >= FIRST_KEPT_GAME:
        return False
    if not key:
        is_ours = field in (LANGUAGE, MUTED, DISPLAY) or WINS < field <= WINS + MAX_PLAYERS
        return is_ours and field not in theirs
    # A house rule. It is not copied for the loaded game's edition, as that would change the game.
    if offset > STICKER + MAX_DEEDS:
        return field not in theirs and key != theirs.get(EDITION, 0) & KEY_MASK
    if key in other_deeds:
        return False
    if offset < STICKER:  # A deed's price, rent or cost that players keyed in during a game.
        return field not in theirs
    # The field holds a deed's RFID sticker. Several editions may share a sticker, but its tag must
    # not also be a player's card, or the sticker of another deed in the same edition.
    uses = [other // edition_field(1, 0) for other in theirs if theirs[other] == value]
    is_real_for_page = value not in PAGE_STICKERS and theirs.get(field) in PAGE_STICKERS
    return (field not in theirs or is_real_for_page) and not (0 in uses or key in uses)


def _editions_with_other_deeds(old: MemoryFiles, new: MemoryFiles) -> list[int]:
    ours, theirs = _deed_names(old), _deed_names(new)
    return [key for (key, slot), name in ours.items() if theirs.get((key, slot), name) != name]


def _deed_names(files: MemoryFiles) -> dict[tuple[int, int], str]:
    """Each deed's name, by the edition's key and the deed's slot (an id that survives edits)."""
    store = EditionStore(files)
    editions = [store.load(newest) for _, newest in store.catalogue()]
    return {(each.key, each.slot(n)): each.deed_name(n) for each in editions for n in each.deeds}

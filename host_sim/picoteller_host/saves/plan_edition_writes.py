"""Plans the writes that install an edition without changing the games already on the unit.

A UF2 file's installer runs this on the unit, and the web page's editor runs it too. If the new
edition would break a game played in the old one, the old file is kept as an earlier revision. This
module does not read the saved games, so it keeps the old file even if no game uses it.
"""

import json

from picoteller.paths import BUILT_IN_EDITIONS, OWN_EDITIONS
from picoteller.ports import Files
from picoteller.rules.edition import Edition
from picoteller.store.disk import read_file
from picoteller.store.edition_files import NewerEdition, edition_data, edition_file
from picoteller.store.editions import earlier_name
from picoteller_host.saves.edition_with_original_names import as_typed
from picoteller_host.saves.match_deeds_after_edit import plays_alike, slots_for


def edition_writes(files: "Files", content: bytes) -> "list[tuple[str, bytes]]":
    """Returns the (path, content) pairs to write, in order. Safe to redo after a power cut."""
    new = as_typed(edition_data(content))
    path = f"{OWN_EDITIONS}/{new.key}.json"
    held = read_file(files, path) or read_file(files, f"{BUILT_IN_EDITIONS}/{new.key}.json") or b""
    old = parsed_edition(held)
    replaced: list[Edition] = []
    revision = 0
    # Collect the earlier revisions. If the installed file is missing or damaged, the new edition
    # takes the first revision number that has no file.
    while (kept := read_file(files, earlier_path(new.key, revision))) or (
        old and revision < old.revision
    ):
        if edition := parsed_edition(kept):
            replaced.insert(0, edition)
        revision += 1
    writes = []
    if old:
        revision = old.revision
        replaced.insert(0, old)
        if not plays_alike(old, new):
            writes.append((earlier_path(new.key, revision), held))
            revision += 1
    used = {edition.slot(deed) for edition in replaced for deed in edition.deeds}
    slots = slots_for(new, replaced, lambda slot: slot in used)
    added = f'"revision":{revision},' if revision else ""
    added += f'"slots":{json.dumps(slots)},' if slots else ""
    after_crc = content[content.find(b",") + 1 :]
    writes.append((path, edition_file(b"{" + added.encode() + after_crc)))
    return writes


def earlier_path(key: int, revision: int) -> str:
    """Returns the path at which a replaced revision is kept, for the games played in it."""
    return f"{OWN_EDITIONS}/{earlier_name(key, revision)}.json"


def parsed_edition(content: bytes | None) -> Edition | None:
    try:
        return as_typed(edition_data(content or b""))
    except (ValueError, NewerEdition):
        return None


def stands_for(content: bytes | None, wanted: bytes) -> bool:
    """Whether a game played in the edition file `wanted` can carry on in the file `content`."""
    if content == wanted:
        return True
    have, want = parsed_edition(content), parsed_edition(wanted)
    if not (have and want):
        return content is not None and not want
    return (have.revision, have.slots) == (want.revision, want.slots) and plays_alike(want, have)

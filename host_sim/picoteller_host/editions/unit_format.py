"""Converts an edition to the file that a unit stores, with names that the display can draw.

The edition's name and title, and the deeds' names, are also kept as typed, for pages and printouts.
"""

import json

from picoteller.rules.edition import Edition
from picoteller.rules.house_rules import ALL_RULES
from picoteller.rules.pack_edition_rows import Deed, Event, Fee, packed
from picoteller.store.edition_files import PACKED, TYPED_MARK, VERSION, edition_file
from picoteller.typing_shim import Callable, Iterable
from picoteller_host.editions.fit_names_to_display import shown

LONGEST_TYPED = 60


def rows_of(
    records: "Iterable[Deed | Fee | Event]", rename: "Callable[[str], str]" = str
) -> list[list[object]]:
    return [[rename(record.name)] + list(record)[1:] for record in records]


def data_of(edition: Edition, rename: "Callable[[str], str]" = str) -> dict[str, object]:
    """Returns the dict that `Edition` is built from, with `rename` applied to each name."""
    defaults = Edition.__dict__
    data = {name: value for name, value in edition.__dict__.items() if name in defaults}
    data |= {rule.key: edition.usual(rule) for rule in ALL_RULES if edition.usual(rule)}
    data["name"], data["title"] = rename(edition.name), rename(edition.title)
    data["sides"] = tuple(map(rename, edition.sides))
    data["set_names"] = tuple(map(rename, edition.set_names))
    data["deeds"] = rows_of(edition.table, rename)
    data["fees"] = rows_of(edition.fees, rename)
    data["events"] = rows_of(edition.events, rename)
    return {name: value for name, value in data.items() if value != defaults.get(name)}


def stored_edition(edition: Edition) -> bytes:
    names = {str(deed): edition.deed_name(deed) for deed in edition.deeds}
    names |= {"name": edition.name, "title": edition.title}
    typed = {at: name[:LONGEST_TYPED] for at, name in names.items() if shown(name) != name}
    data = data_of(edition, shown) | {"version": VERSION}
    # Non-ASCII letters stay raw UTF-8 to save the unit's RAM: a JSON escape would take 6 bytes.
    stored = packed(data | {rows: compact_json(data.get(rows, ())) for rows in ("fees", "events")})
    rows = [stored.pop(name) for name in PACKED]
    first_line = TYPED_MARK.join(compact_json(each) for each in (stored, typed) if each)
    return edition_file(b"\n".join([first_line] + rows))


def compact_json(data: object) -> bytes:
    """Returns JSON with sorted keys, no spaces and raw UTF-8. MicroPython's json cannot do this."""
    if isinstance(data, dict):
        pairs = [compact_json(key) + b":" + compact_json(data[key]) for key in sorted(data)]
        return b"{" + b",".join(pairs) + b"}"
    if isinstance(data, (list, tuple)):
        return b"[" + b",".join(map(compact_json, data)) + b"]"
    if isinstance(data, str):
        chars = [char if char > "~" else json.dumps(char)[1:-1] for char in data]
        return b'"' + "".join(chars).encode() + b'"'
    return json.dumps(data).encode()

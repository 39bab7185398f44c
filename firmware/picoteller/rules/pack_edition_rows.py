"""Packs an edition's rows (deeds, fees, events), so that a unit can start without parsing them.

The host tools normally do this. A unit calls `packed` only for an edition that was stored unpacked.
"""

import json
from struct import pack

from picoteller.typing_shim import Any, NamedTuple

# `figures` are a deed's price, costs and rents, with 0 for a blank. `name` may be empty. Sets (such
# as the deeds of one colour) are numbered from 1, in the order of the deeds.
Deed = NamedTuple(
    "Deed", [("name", str), ("set_number", int), ("kind", int), ("figures", "tuple[int, ...]")]
)
# A payment to the bank, such as a tax. `percent` applies to a player's cash, deeds and buildings.
Fee = NamedTuple(
    "Fee",
    [("name", str), ("amount", int), ("per_house", int), ("per_hotel", int), ("percent", int)],
)
# An event card. `number` is the effect's parameter, such as an amount, or 0 if it takes none.
Event = NamedTuple("Event", [("name", str), ("effect", str), ("number", int)])

# Packed deeds are one byte for their count, then a record for each, then their names, one per line.
# The offsets in a record, whose 4-byte numbers are stored low byte first:
AT_SET_NUMBER = 0
AT_KIND = 1
AT_MEMBERS = 2  # the numbers of the deeds in the same set, a byte each, padded with zeros to six
AT_NAME = 8  # the offset of the deed's name, from the start of the packed deeds
AT_FIGURES = 12
RECORD_BYTES = 52


def packed(data: "dict[str, Any]") -> "dict[str, Any]":
    """The same edition with its fees and events as JSON text, and its deeds as records."""
    data = data.copy()
    for rows in ("fees", "events"):
        if not isinstance(data.get(rows), bytes):
            data[rows] = json.dumps(data.get(rows, ()), separators=(",", ":")).encode()
    deeds = data.get("deeds", ())
    records, names = bytes((len(deeds),)), b""
    for name, set_number, kind, figures in deeds:
        members = bytes(number for number, deed in enumerate(deeds, 1) if deed[1] == set_number)
        name_at = 1 + len(deeds) * RECORD_BYTES + len(names)
        records += pack("<BB6s11I", set_number, kind, members, name_at, *figures)
        names += name.encode() + b"\n"
    data["deeds"] = records + names
    return data


def from_version_1(data: "dict[str, Any]") -> None:
    if not data.pop("last_one_left"):
        data["family"] = "first bankruptcy"
    for deed in data["deeds"]:
        deed[3] = [figure or 0 for figure in deed[3]]
        if deed[0].startswith(f"Set {deed[1]}, "):  # version 1's name for an unnamed deed
            deed[0] = ""

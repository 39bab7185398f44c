"""Builds an Edition from its stored data, with names as the owner typed them.

A stored name has only characters that the unit's display can draw. Where that changed a name, the
original is under the key "typed". The Pico and the web page also run this module, on MicroPython.
"""

from picoteller.rules.edition import Edition
from picoteller.typing_shim import Any


def as_typed(data: "dict[str, Any]") -> Edition:
    typed = data.get("typed", {})
    data = data.copy()
    data.update({key: typed[key] for key in ("name", "title") if key in typed})
    data["deeds"] = [
        (typed.get(str(number), deed.name), deed.set_number, deed.kind, deed.figures)
        for number, deed in enumerate(Edition(data).table, 1)
    ]
    return Edition(data)

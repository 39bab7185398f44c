"""The files that tell a unit its wiring and its games."""

import json
from typing import Any

from picoteller_config.editions import edition_names, load_edition


def unit_files(board: dict[str, Any], edition: dict[str, Any]) -> dict[str, bytes]:
    """Absolute path to content. An owner's edition goes with the family's data, so it is kept."""
    built_in = [load_edition(name) for name in edition_names()]
    files = {"/unit.json": _compact({"board": board, "edition": edition["key"]})}
    for each in built_in:
        files[f"/editions/{each['key']}.json"] = _compact(each)
    if edition not in built_in:
        files[f"/data/editions/{edition['key']}.json"] = _compact(edition)
    return files


def _compact(data: dict[str, Any]) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()

"""What was just played, as a file to save: steps that replay it, and checks of how it ended.

Steps alone replay only from a blank unit. A run that began from a saved game, or that needs the
owner's board or edition file, is zipped together with those.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from picoteller_config.resources import built_in_boards, built_in_editions, find
from picoteller_sim.flash import Flash
from picoteller_sim.state_folder import IMAGE_NAME

PLAY_NAME = "picoteller.play"
ZIP_NAME = "picoteller.zip"
STATE_NAME = "start"


class Start(NamedTuple):
    """How a run began."""

    header: list[str]
    files: dict[str, bytes]  # what a replay needs beside the scenario, by relative path


def note_start(board: str, edition: str, flash: Flash | None) -> Start:
    """Board and edition are as typed. `flash` holds the saved game, if there is one."""
    start = Start([], {})
    choices = ("board", board, built_in_boards()), ("edition", edition, built_in_editions())
    for verb, typed, built_in in choices:
        path = find(verb, typed, built_in)
        name = path.stem
        if path not in built_in.values():
            # Read now, as the owner may go on editing it. A file's name can be its edition's.
            name = f"{verb}/{path.name.replace('#', '_')}"
            start.files[name] = path.read_bytes()
        start.header.append(f"{verb} {name}")
    if flash:
        start.files[f"{STATE_NAME}/{IMAGE_NAME}"] = flash.image()
    return start


def bug_report(
    start: Start, steps: list[str], state: Mapping[str, Any] | None
) -> tuple[str, bytes]:
    """The file's name and content. `state` is the unit's probe, if it is switched on."""
    lines = [
        "# Played on the simulator's page. To replay it, run this in the file's folder:",
        f"#   picoteller play {PLAY_NAME}",
    ]
    if f"{STATE_NAME}/{IMAGE_NAME}" in start.files:
        lines[-1] += f" --state {STATE_NAME}"
        lines.append(f"# That plays on in the folder '{STATE_NAME}': unzip afresh for each replay.")
    lines += [*start.header, *steps, *(_checks(state) if state else ())]
    scenario = "".join(line + "\n" for line in lines).encode()
    if not start.files:
        return PLAY_NAME, scenario
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {PLAY_NAME: scenario, **start.files}.items():
            archive.writestr(name, content)
    return ZIP_NAME, packed.getvalue()


def _checks(state: Mapping[str, Any]) -> Iterator[str]:
    balances = ["out" if balance is None else str(balance) for _, balance, _ in state["players"]]
    yield " ".join(["expect balances", *balances])
    for player, _, debt in state["players"]:
        if debt:
            yield f"expect debt {player} {debt}"
    for deed, (owner, buildings, mortgaged) in enumerate(state["deeds"], start=1):
        if owner:
            yield f"expect deed {deed} owner {owner}"
        if buildings:
            yield f"expect deed {deed} buildings {buildings}"
        if mortgaged:
            yield f"expect deed {deed} mortgaged yes"
    if state["winners"]:
        yield " ".join(["expect winner", *map(str, state["winners"])])
    elif not state["over"]:
        yield "expect playing"

"""Writes a bug report: a script ("scenario") that replays the recorded play and checks the result.

The report embeds the saved game from when recording began, and any user-made board or edition file.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from picoteller.paths import DATA_ROOT
from picoteller.store.books import Books
from picoteller.text.words import ENGLISH
from picoteller_host.built_in_files import built_in_boards, built_in_editions, find
from picoteller_host.editions import load_edition
from picoteller_host.editions.to_rows import sheet_rows
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.userfiles.csv_text import csv_bytes
from picoteller_host.userfiles.reading import read_bytes
from picoteller_sim.scenario.embedded_files import HEADER_FILES, attach_lines, game_files

PLAY_NAME = "picoteller.play"

_ARCHIVE = f"{DATA_ROOT}/log/"


class Start(NamedTuple):
    """The state when recording began: the scenario's header lines, and the saved game."""

    header: list[str]
    files: dict[str, bytes]  # The files to attach, by their names in the report.
    seq: int  # The number of the ledger's last entry.
    head: int  # The number of the entry that undo would have reversed.


def note_start(board: str, edition: str, language: str, saved: LittleFiles) -> Start:
    """A user's files are copied now, as they may be edited later."""
    start = start_again(Start([], {}, 0, 0), saved)
    choices = ("board", board, built_in_boards()), ("edition", edition, built_in_editions())
    for verb, typed, built_in in choices:
        path = find(verb, typed, built_in)
        name = path.stem
        if path not in built_in.values():
            name = HEADER_FILES[verb]
            # Attach an edition as CSV, since a workbook is large and needs an extra package.
            is_table = verb == "edition"
            content = csv_bytes(sheet_rows(load_edition(path))) if is_table else read_bytes(path)
            start.files[name] = content
        start.header.append(f"{verb} {name}")
    if language != ENGLISH:
        start.header.append(f"language {language}")
    return start


def start_again(start: Start, saved: LittleFiles) -> Start:
    ledger = Books(saved).ledger
    own = {name: start.files[name] for name in HEADER_FILES.values() if name in start.files}
    return Start(start.header, game_files(read_tree(saved)) | own, ledger.seq, ledger.head)


def bug_report(
    start: Start, steps: list[str], state: dict[str, Any] | None, now: LittleFiles
) -> str:
    """The replay must end in the game state `state`, if one is given."""
    lines = [
        "# Played on the simulator's page. To replay it, run:",
        f"#   picoteller play {PLAY_NAME}",
        *start.header,
        *steps,
        *(_checks(state) if state else ()),
    ]
    if start.files:
        lines += ["", "# What the run began from.", *attach_lines(_needed(start, Books(now)))]
    return "".join(line + "\n" for line in lines)


def _needed(start: Start, books: Books) -> dict[str, bytes]:
    """Returns the files to attach, without the old ledger files that the replay never reads."""
    played = takewhile(lambda entry: entry.seq > start.seq, books.backwards(books.ledger.seq))
    oldest_seq = min([start.head, *(entry.previous for entry in played)])
    firsts = sorted(int(name[len(_ARCHIVE) :]) for name in start.files if name.startswith(_ARCHIVE))
    # Each file is named after its first entry. Undo may read back as far as entry `oldest_seq`.
    # The file before that entry's file is needed too, as one action's entries may span two files.
    unread = {f"{_ARCHIVE}{first}" for first in firsts[: bisect_right(firsts, oldest_seq)][:-2]}
    return {name: content for name, content in start.files.items() if name not in unread}


def _checks(state: dict[str, Any]) -> Iterator[str]:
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
        if level := state["levels"][deed - 1]:
            yield f"expect deed {deed} level {level}"
        if mortgaged:
            yield f"expect deed {deed} mortgaged yes"
    if state["winners"]:
        yield " ".join(["expect winner", *map(str, state["winners"])])
    elif not state["over"]:
        yield "expect playing"

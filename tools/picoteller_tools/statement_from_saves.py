"""Reads one game from a unit's saved files, and builds its statement (its list of payments)."""

from collections.abc import Iterator, Mapping

from picoteller.text.words import ENGLISH
from picoteller_host.errors import UserError
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.languages import phrasebook
from picoteller_host.saves.game_record import GameRecord, language_of, read_games
from picoteller_host.statement.lines import Statement, was_joined


def read_statement(
    files: Mapping[str, bytes], games_ago: int = 0, language: str | None = None
) -> Statement:
    mounted = MemoryFiles(dict(files))
    games = read_games(mounted)
    record = next(games)
    spoken = language_of(mounted, record.game)
    language = language or (spoken if spoken in phrasebook().codes else ENGLISH)
    earlier = filter(was_joined, games)
    for count in range(games_ago):
        if (before := next(earlier, None)) is None:
            kept = (
                f"the oldest it still has is --game {count}" if count else "it has no earlier one"
            )
            raise UserError(f"the unit has no game {games_ago}: {kept}")
        record = before
    statement = Statement(record, games_ago > 0, phrasebook(), language)
    if not was_joined(record) and _has_any(earlier):
        statement.warnings.append(statement.words("restarted"))
    return statement


def _has_any(games: Iterator[GameRecord]) -> bool:
    try:
        return any(games)
    except UserError:  # An older game's edition file is missing. That must not fail this statement.
        return False

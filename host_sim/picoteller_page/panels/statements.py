"""Lists the games in a unit's files and makes their statements, for the "Statements" dialog."""

from picoteller.ledger.state_fields import MAX_PLAYERS, OVER, WINS
from picoteller.rules.endings import standings, went_bankrupt
from picoteller.text import ids
from picoteller.typing_shim import Any
from picoteller_host.errors import UserError
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.languages.phrasebook import Phrasebook
from picoteller_host.saves.game_record import read_games
from picoteller_host.statement.html_page import outcome, statement_html
from picoteller_host.statement.lines import Statement, was_joined
from picoteller_host.statement.spreadsheet import statement_csv


class GameList:
    """Reads one game at a time, newest first, since reading them all can take seconds."""

    def __init__(self, files: dict[str, bytes], book: Phrasebook, language: str) -> None:
        self._book = book
        self._language = language
        self._records = read_games(MemoryFiles(dict(files)))
        self._statements: list[Statement] = []

    def read_next(self) -> dict[str, Any]:
        """Returns a summary of the next older game, or {} when none is left."""
        is_earlier = bool(self._statements)
        try:
            for record in self._records:
                if was_joined(record) or not is_earlier:
                    statement = Statement(record, is_earlier, self._book, self._language)
                    self._statements.append(statement)
                    return _summary(statement) | {"number": len(self._statements) - 1}
        except UserError:
            return {"fault": self._book.tables(self._language)["panels"]["edition_missing"]}
        return {}

    def statement(self, number: int, ending: str, today: str) -> str:
        statement = self._statements[number]
        is_csv = ending == "csv"
        return (statement_csv(statement) if is_csv else statement_html(statement, today)).decode()


def _summary(statement: Statement) -> dict[str, Any]:
    game, words = statement.game, statement.words

    def row(player: int, figure: str) -> dict[str, str]:
        return {
            "name": statement.name(player),
            "colour": statement.colour(player),
            "figure": figure,
        }

    def cash(player: int) -> str:
        if game.plays(player):
            return words.unit.figure(game.get(player))
        return words.unit.say(ids.IS_BANKRUPT if went_bankrupt(game, player) else ids.OUT)

    wins = sorted((-game.get(WINS + player), player) for player in range(1, MAX_PLAYERS + 1))
    return {
        "title": words.title_of(game.edition),
        "outcome": outcome(statement),
        "warnings": statement.warnings,
        "players": [
            row(player, cash(player))
            for player in (standings(game) if game.get(OVER) else game.joined())
        ],
        "winners": [row(player, str(-count)) for count, player in wins if count],
    }

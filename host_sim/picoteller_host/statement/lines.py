"""Turns a game's record into the lines of a statement, which the HTML and CSV writers share."""

from picoteller.ledger.state_fields import POT
from picoteller.rules.edition import Edition
from picoteller.text.names import full_name
from picoteller.text.player_names_and_pictures import picture_of
from picoteller.text.words import Text
from picoteller_host.languages.phrasebook import Phrasebook
from picoteller_host.player_colours import PLAYER_COLOURS
from picoteller_host.saves.game_record import GameRecord, Row


class Line:
    """One line of a statement: a ledger entry or, if `row` is None, the opening balances."""

    def __init__(
        self, number: int | None, text: Text, balances: dict[int, int], row: Row | None
    ) -> None:
        self.number = number
        self.text = text
        # The balances after the entry: of each player then in the game, and of the pot if used.
        self.balances = balances
        self.moved = {account: row.entry.moved(account) for account in balances} if row else {}
        self.amount = row.entry.amount if row else 0
        self.undone = bool(row and row.undone)


class Statement:
    def __init__(
        self, record: GameRecord, is_earlier: bool, book: Phrasebook, language: str
    ) -> None:
        self.game = game = record.game
        self.is_earlier = is_earlier
        self.words = words = book.wording(language, "statement", game.edition, game.fields)
        # `exact_words` writes amounts in full, never as 1.5M.
        self.exact_words = book.words(
            language, Edition({"currency": game.edition.currency}), game.fields
        )
        self.lines = _lines(record, words("brought_forward"))
        # Everyone who ever joined, and then the Free Parking pot if it was used.
        self.accounts = sorted({account for line in self.lines for account in line.balances})
        self.warnings = [words("damaged")] if record.damaged else []
        if not record.complete:
            self.warnings.append(words("incomplete"))

    def name(self, account: int) -> str:
        if account == POT:
            return self.words("pot")
        return self.words.unit.say(full_name(account))

    def colour(self, player: int) -> str:
        return PLAYER_COLOURS[picture_of(self.game.fields, player) - 1]


def was_joined(record: GameRecord) -> bool:
    return bool(record.game.joined()) or any(row.balances and not row.undone for row in record.rows)


def _lines(record: GameRecord, opening_text: str) -> list[Line]:
    game, rows = record.game, record.rows
    pot_moves = [row.entry.moved(POT) for row in rows]
    pot = game.get(POT) - sum(pot_moves)
    has_pot = bool(pot) or any(pot_moves)
    lines = []
    if not record.complete:
        opening = _before(rows[0]) if rows else {each: game.get(each) for each in game.players()}
        lines.append(Line(None, opening_text, opening | ({POT: pot} if has_pot else {}), None))
    for number, (row, pot_move) in enumerate(zip(rows, pot_moves), 1):
        pot += pot_move
        balances = row.balances | ({POT: pot} if has_pot else {})
        lines.append(Line(number, row.story, balances, row))
    return lines


def _before(row: Row) -> dict[int, int]:
    """Returns the balances before a row's entry, even of a player who left the game in it."""
    players = set(row.balances) | {account for account, _ in row.entry.legs if 0 < account < POT}
    return {player: row.balances.get(player, 0) - row.entry.moved(player) for player in players}

"""Looks up translated texts for printouts and the web page. The page runs this on MicroPython."""

from picoteller.rules.edition import Edition
from picoteller.text.words import Files, Words, titled
from picoteller.typing_shim import Any, Callable, Collection
from picoteller_host.languages.currency import WordsWithCurrency


class Wording:
    """The texts in one table of a language file. Call the object with a key to get that text."""

    def __init__(self, unit: Words, table: dict[str, str]) -> None:
        self.language = unit.code
        self.unit = unit  # formats the banking device's own messages, in the same language
        self._table = table

    def __call__(self, key: str, *gaps: object) -> str:
        return self._table[key].format(*gaps)

    def title_of(self, edition: Edition) -> str:
        return self.unit.say(titled(edition.name, edition.title))


class Phrasebook:
    def __init__(
        self, codes: "Collection[str]", catalogues: Files, tables: "Callable[[str], dict[str, Any]]"
    ) -> None:
        self.codes = codes
        self.tables = tables
        self._catalogues = catalogues

    def words(
        self, code: str, edition: Edition | None = None, fields: dict[int, int] | None = None
    ) -> Words:
        """Returns a message formatter. It takes players' names from `fields`, a game's state."""
        pattern = self.tables(code)["page"]["with_currency"]
        words = WordsWithCurrency(self._catalogues, code, edition or Edition({}), pattern)
        words.know_players(fields or {})
        return words

    def wording(
        self,
        code: str,
        table: str,
        edition: Edition | None = None,
        fields: dict[int, int] | None = None,
    ) -> Wording:
        return Wording(self.words(code, edition, fields), self.tables(code)[table])

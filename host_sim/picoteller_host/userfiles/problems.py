"""Lists all the mistakes in a user's file in one error. The web page also runs this module."""

from picoteller_host.errors import UserError
from picoteller_host.userfiles.unicode import printable

_MOST_SHOWN = 1000  # enough to list a mistake in every cell of an edition's largest table of deeds
_LONGEST_QUOTE = 40


class Problems:
    def __init__(self, path: str) -> None:
        self._path = path
        self._found: list[tuple[int, int, str]] = []

    def add(self, place: str, cause: str, order: int = 0) -> None:
        """Mistakes are listed by `order`, and then as they were added."""
        self._found.append((order, len(self._found), f"{self._path}: {place}: {cause}"))

    def lines(self) -> list[str]:
        return [line for _, _, line in sorted(self._found)]

    def raise_any(self) -> None:
        lines = self.lines()[:_MOST_SHOWN]
        if len(lines) > 1:
            lines.insert(0, f"{len(self._found)} things to put right")
        if lines:
            raise UserError("\n".join(lines))


def quoted(value: object) -> str:
    text = printable(str(value)[: _LONGEST_QUOTE + 1], "?")
    return f'"{text[:_LONGEST_QUOTE]}..."' if len(text) > _LONGEST_QUOTE else f'"{text}"'

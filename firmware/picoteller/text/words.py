"""Turns a Text (a message id and its arguments) into a string in the chosen language.

Rules and screens only pass Text values around, and a renderer calls `say` on them. Each language's
messages are in one file in flash, its catalogue, whose format is in docs/languages.md.
"""

from picoteller.ledger.state_fields import MAX_PLAYERS
from picoteller.ports import File
from picoteller.text import ids
from picoteller.text.player_names_and_pictures import name_of, picture_of
from picoteller.typing_shim import Protocol, TypeAlias


class Files(Protocol):
    def open(self, __path: str, __mode: str) -> "File": ...


# A message id, a string shown as it is, or a tuple of an id and the values for its placeholders.
Text: TypeAlias = "int | str | tuple[Text, ...]"

LANGUAGES_FOLDER = "/languages"
ENGLISH = "en"
THIN_SPACE = "\u202f"  # separates thousands, and never breaks a line

# The catalogue is split into parts. A message's id is PART_SIZE * its part + its line in the part.
PART_SIZE = 256
MOST_PARTS = 12
# Parts above this number serve rare screens, so they are freed on returning to the home screen.
KEPT_PARTS = 3
# Line numbers in part 0, which holds the language's number separators and its own name.
_THOUSANDS = 0
_DECIMAL = 1
OWN_NAME = 2
# A 7-segment display may have no dots, so it shows 1.5M as "1_5M". An amount with over two decimals
# is shown in full, because "1_234M" would read as "234M" after the "1_" scrolled off.
SEGMENT_DECIMALS = 2

# A tuple Text may start with one of these markers instead of a message id.
_MONEY = -1
_SIGNED = -2
_SPACED = -3
_TERM = -4
_LINES = -5
_BY_NAME = -6


def money(amount: int) -> "Text":
    return (_MONEY, amount)


def signed(amount: int) -> "Text":
    return (_SIGNED, amount)


def spaced(texts: "list[Text]") -> "Text":
    return (_SPACED,) + tuple(texts)


def lines(first: "Text", second: "Text") -> "Text":
    """Puts two texts on separate lines, leaving out an empty one."""
    if not (first and second):
        return first or second
    if isinstance(first, tuple) and first[0] == _LINES:
        return first + (second,)  # Nesting the tuples would make `say` use more stack.
    return (_LINES, first, second)


def term(name: str) -> "Text":
    """A Text for the English name of a fee, colour or event card. A language may translate it."""
    return (_TERM, name) if name else ""


def by_name(player: int, unnamed: int, named: int = 0) -> "Text":
    """Picks the message `named` if the player has a name, and otherwise the message `unnamed`.

    In `named`, the placeholders {0} and {1} both become the name. In `unnamed`, {0} becomes the
    player's number and {1} a label like "P1". If `named` is 0, a name is shown by itself.
    """
    return (_BY_NAME, player, unnamed, named)


def titled(name: str, title: str) -> "Text":
    """Labels an edition with its translatable title, or else with its name, such as "classic"."""
    return (_TERM, title, name) if title else name


def untitled(text: "Text") -> "Text":
    """The edition's name if the text came from `titled`, or else the text itself."""
    return text[2] if isinstance(text, tuple) and text[0] == _TERM and len(text) == 3 else text


def language_code(field: int, built_with: str = ENGLISH) -> str:
    """Decodes the ledger's LANGUAGE field to a code like "en". A field of 0 gives `built_with`."""
    return chr(field >> 8) + chr(field & 255) if field else built_with


def _number_at(data: bytes, place: int) -> int:
    return data[2 * place] | data[2 * place + 1] << 8


class Words:
    """One language's catalogue, read a part at a time. Raises OSError for an unknown language."""

    def __init__(self, files: "Files", code: str, segments: bool, short: bool = False) -> None:
        """With `segments`, messages take their 7-segment form, with "|" between the words.

        With `short`, amounts are written as 15M, 1.5M and 600K.
        """
        self._files = files
        self.code = code
        self.segments = segments
        self.short = short
        self._parts: dict[int, bytes] = {}
        self._numbers: dict[int, str] = {}  # each player's "P1", kept since formatting it is slow
        marks = self._line(_THOUSANDS), self._line(_DECIMAL)
        self._thousands, self._decimal = ("", "_") if segments else marks
        self.know_players({})

    def know_players(self, fields: dict[int, int]) -> None:
        """Reads names and pictures from the ledger's fields. A 7-segment display gets no names."""
        numbers = range(MAX_PLAYERS + 1)
        self._names = ["" if self.segments else name_of(fields, player) for player in numbers]
        self.pictures = bytes(picture_of(fields, player) for player in numbers)

    def say(self, text: "Text") -> str:
        """Recurses without a helper function, to spare the stack."""
        if isinstance(text, int):
            return self._line(text)
        if isinstance(text, str):
            return text
        if text[0] in (_MONEY, _SIGNED) and isinstance(text[1], int):
            return self.figure(text[1], text[0] == _SIGNED)
        if text[0] == _BY_NAME:
            return self._about(*text[1:])  # type: ignore[arg-type]
        said = []
        for each in text[1:]:
            said.append(self.say(each))
        return self._join(text[0], said)

    def _about(self, player: int, unnamed: int, named: int) -> str:
        name = self._names[player] if player <= MAX_PLAYERS else ""
        if name:
            return self._line(named).format(name, name) if named else name
        if player not in self._numbers:
            self._numbers[player] = self._line(ids.PLAYER).format(player)
        short = self._numbers[player]
        return short if unnamed == ids.PLAYER else self._line(unnamed).format(player, short)

    def _join(self, head: "Text", said: list[str]) -> str:
        if head == _TERM:
            return self._term(said[0])
        if isinstance(head, int) and head >= 0:
            return self._line(head).format(*said)
        return (" " if head == _SPACED else "|" if self.segments else "\n").join(said)

    def figure(self, amount: int, with_sign: bool = False) -> str:
        digits = f"{amount:+,}" if with_sign and amount else f"{amount:,}"
        if self.short and "," in digits:
            unit, places = ("K", 3) if abs(amount) < 1_000_000 else ("M", 6)
            plain = digits.replace(",", "")
            decimals = plain[-places:].rstrip("0")
            if not self.segments or len(decimals) <= SEGMENT_DECIMALS:
                return plain[:-places] + (self._decimal if decimals else "") + decimals + unit
        return digits.replace(",", self._thousands)

    def release(self, last_kept: int) -> None:
        for part in range(last_kept + 1, MOST_PARTS + 1):
            self._parts.pop(part, None)

    def _term(self, name: str) -> str:
        about, english = self._parts[0], b"\n" + name.encode() + b"\t"
        start = about.find(english, _number_at(about, OWN_NAME + 1))
        if start < 0:
            return name
        start += len(english)
        return about[start : about.find(b"\n", start)].decode()

    def _line(self, message: int) -> str:
        # A part begins with an index of 2-byte offsets. Those at `at` and `at + 2` bound this line.
        at = message % PART_SIZE * 2
        try:
            part = self._parts.get(message // PART_SIZE) or self._read(message // PART_SIZE)
        except MemoryError:  # The heap has no free block for the whole part, so read just the line.
            return self._read(message // PART_SIZE, at).decode()
        return part[part[at] | part[at + 1] << 8 : part[at + 2] | part[at + 3] << 8].decode()

    def _read(self, part: int, at: int = -1) -> bytes:
        """Reads and caches a part. With `at`, an offset in its index, reads one line uncached."""
        with self._files.open(f"{LANGUAGES_FOLDER}/{self.code}", "rb") as file:
            file.seek(2 * (part + MOST_PARTS if part and self.segments else part))
            bounds = file.read(4)
            start = _number_at(bounds, 0)
            if at >= 0:
                file.seek(start + at)
                bounds = file.read(4)
                start += _number_at(bounds, 0)
            file.seek(start)
            data = file.read(_number_at(bounds, 1) - _number_at(bounds, 0))
        if at < 0:
            self._parts[part] = data
        return data

"""Lists every form that a line of a scenario (a test script) can take, and parses one line."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, NamedTuple

from picoteller_sim.hardware.named_cards import uid_of
from picoteller_sim.scenario import step_arguments as parse
from picoteller_sim.scenario.data_types import Step
from picoteller_sim.scenario.embedded_files import attachment_name
from picoteller_sim.scenario.fault_steps import fault_name

MAX_LINE_LENGTH = 1000


class Form(NamedTuple):
    verb: str
    example: str
    pattern: str = ""  # a regex for the text after the verb; `readers` parse its groups, in order
    readers: tuple[Callable[[str], Any], ...] = ()


def _each(reader: Callable[[str], Any]) -> Callable[[str], tuple[Any, ...]]:
    return lambda text: tuple(reader(word) for word in re.split(r"[,;]?\s+", text))


_WORD = r"(\S+)"
_TWO_WORDS = r"(\S+)\s+(\S+)"
_REST = r"(.+)"

FORMS = (
    Form("board", "board pico-oled", _REST, (parse.phrase,)),
    Form("edition", "edition junior", _REST, (parse.phrase,)),
    Form("language", "language de", _REST, (parse.phrase,)),
    Form("attach", "attach board.toml PDNAGAAAAAAAC===", _TWO_WORDS, (attachment_name, str)),
    Form("stickers", "stickers"),
    Form("players", "players 3", _WORD, (parse.player_count,)),
    Form("insert", "insert A", _WORD, (uid_of,)),
    Form("remove", "remove"),
    Form("tap", "tap A", _WORD, (uid_of,)),
    Form("lay", "lay A", _WORD, (uid_of,)),
    Form("lift", "lift A", _WORD, (uid_of,)),
    Form("press", "press GO", _WORD, (parse.key,)),
    Form("press", "press PLUS x3", r"(\S+)\s+[x\u00d7]\s*(\S+)", (parse.key, parse.repeats)),
    Form("hold", "hold GO 3.2s", r"(\S+)\s+(.+)", (parse.key, parse.duration_ms)),
    Form("down", "down GO", _WORD, (parse.key,)),
    Form("up", "up GO", _WORD, (parse.key,)),
    Form("type", "type 150", _WORD, (parse.digits,)),
    Form("amount", "amount -200", _WORD, (parse.signed_amount,)),
    Form("pick", "pick deed:5", r"deed\s*:\s*(\S+)", (parse.deed,)),
    Form("choose", "choose Pay rent", _REST, (parse.phrase,)),
    Form("spell", "spell Mia", _REST, (parse.name,)),
    Form("wait", "wait 5m", _REST, (parse.duration_ms,)),
    Form("power-cycle", "power-cycle"),
    Form("power off", "power off"),
    Form("power on", "power on"),
    Form("battery", "battery 3300", r"(\S+?)\s*(?:mv)?", (parse.millivolts,)),
    Form("fault", "fault reader deaf", _REST, (fault_name,)),
    Form("mend", "mend"),
    Form("picture", "picture rent-paid", _WORD, (parse.picture_name,)),
    Form("expect balances", "expect balances 15 21 out", _REST, (_each(parse.balance),)),
    Form("expect balances", "expect balances"),
    Form("expect balance", "expect balance 2 21", _TWO_WORDS, (parse.player, parse.balance)),
    Form("expect debt", "expect debt 1 50", _TWO_WORDS, (parse.player, parse.amount)),
    *(
        Form(
            "expect deed",
            f"expect deed 3 {aspect} {example}",
            rf"(\S+)\s+({aspect})\s+(\S+)",
            (parse.deed, str.lower, reader),
        )
        for aspect, example, reader in (
            ("owner", "2", parse.owner),
            ("buildings", "1", parse.buildings),
            ("level", "2", parse.level),
            ("mortgaged", "yes", parse.yes_or_no),
        )
    ),
    Form("expect playing", "expect playing"),
    Form("expect winner", "expect winner 2", _REST, (_each(parse.player),)),
    Form("expect refused", "expect refused"),
    Form("expect shows", "expect shows 21", _REST, (parse.phrase,)),
    Form("expect asleep", "expect asleep"),
    Form("expect awake", "expect awake"),
)
_FORMS_OF = {verb: [form for form in FORMS if form.verb == verb] for verb, *_ in FORMS}


def read_step(line: int, text: str) -> Step:
    """Parses a line already stripped of its comment and outer spaces, or raises ValueError."""
    if len(text) > MAX_LINE_LENGTH:
        raise ValueError(f"the limit for a step is {MAX_LINE_LENGTH} characters")
    verb, rest = _split_verb(text)
    for form in _FORMS_OF[verb]:
        if match := re.fullmatch(form.pattern, rest, re.IGNORECASE):
            pairs = zip(form.readers, match.groups(), strict=True)
            return Step(line, text, verb, tuple(read(group) for read, group in pairs))
    raise ValueError("write it like " + " or ".join(f"'{f.example}'" for f in _FORMS_OF[verb]))


def _split_verb(text: str) -> tuple[str, str]:
    for length in (2, 1):
        parts = text.split(maxsplit=length)
        verb = " ".join(parts[:length]).lower()
        if verb in _FORMS_OF:
            return verb, "".join(parts[length:])
    parts = text.lower().split()
    typed = " ".join(parts[: 2 if parts[0] in ("expect", "power") else 1])
    if close := get_close_matches(typed, _FORMS_OF, n=1):
        raise ValueError(f"no such step. Did you mean '{close[0]}'?")
    raise ValueError("no such step. The steps are: " + ", ".join(_FORMS_OF))

"""Reads a whole scenario file, or says which line is wrong and why."""

from pathlib import Path

from picoteller_host.userfiles.reading import read_text
from picoteller_sim.scenario.data_types import (
    PLANNED_VERBS,
    PLAYERS_WAIT_MS,
    Scenario,
    Step,
    errors_at,
)
from picoteller_sim.scenario.embedded_files import unpack
from picoteller_sim.scenario.grammar import read_step
from picoteller_sim.scenario.step_arguments import MS_PER_HOUR
from picoteller_sim.targets.input_durations import CARD_MS, KEY_DOWN_MS, KEY_UP_MS

MAX_TOTAL_H = 48

# Characters to drop: a BOM or Ctrl-Z left by joining files, and pasted zero-width spaces.
_INVISIBLE = dict.fromkeys((0xFEFF, 0x200B, 0x1A))


def load_scenario(path: Path) -> Scenario:
    return parse_scenario(read_text(path), path)


def parse_scenario(text: str, path: Path) -> Scenario:
    headers: dict[str, Step] = {}
    steps = []
    attach_lines = []
    in_header = powered = True
    total_ms = 0
    for line, raw in enumerate(text.translate(_INVISIBLE).split("\n"), start=1):
        written = raw.partition("#")[0].strip()
        if not written:
            continue
        with errors_at(path, line, written):
            step = read_step(line, written)
            if step.verb == "attach":
                attach_lines.append(step)
                continue
            total_ms += _duration_ms(step)
            if total_ms > MAX_TOTAL_H * MS_PER_HOUR:
                raise ValueError(f"the limit for a whole scenario is {MAX_TOTAL_H}h of play")
            if not powered and _needs_power(step):
                raise ValueError("the unit is switched off here: 'power on' has to come first")
            if step.verb in ("board", "edition", "language"):
                if not in_header:
                    raise ValueError(f"'{step.verb}' belongs at the top, before the first step")
                if headers.setdefault(step.verb, step) is not step:
                    raise ValueError(f"line {headers[step.verb].line} has named one already")
                continue
        in_header = in_header and step.verb in ("stickers", "players")
        if step.verb.startswith("power"):
            powered = step.verb != "power off"
        steps.append(step)
    return Scenario(path, tuple(steps), unpack(path, attach_lines), **headers)


def _needs_power(step: Step) -> bool:
    return step.verb.startswith("expect") or step.verb in (*PLANNED_VERBS, "stickers")


def _duration_ms(step: Step) -> int:
    press_ms = KEY_DOWN_MS + KEY_UP_MS
    match step.verb, step.arguments:
        case "wait" | "hold", (*_, int(ms)):
            return ms
        case "press", (_, int(count)):
            return count * press_ms
        case "type", (digits,):
            return len(digits) * press_ms
        case "players" | "stickers", _:
            return PLAYERS_WAIT_MS
    return CARD_MS

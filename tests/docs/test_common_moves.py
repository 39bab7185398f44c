"""The manual's table of presses and taps is the one that the scenario files play."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def row(name, script):
    words, taps, presses = [], 0, 0
    for verb, what, *more in (line.split() for line in script.splitlines()):
        if verb == "tap":
            taps += 1
            words.append("sticker" if what.startswith("deed") else f"card {what}")
        elif verb == "type":
            presses += len(what)
            words.append(" ".join(what))
        elif verb == "hold":
            presses += 1
            words.append(f"hold {what}")
        elif verb == "press":
            count = int(more[0][1:]) if more else 1
            presses += count
            words += [what] * count
        else:
            assert verb == "expect"
    return f"| {name} | {', '.join(words)} | {taps} | {presses} |"


def table():
    rows = ["| Move | Do | Taps | Presses |", "|---|---|---|---|"]
    for path in sorted((ROOT / "tests/scenarios/moves").glob("*.play")):
        parts = re.split(r"^# move: (.*)\n", path.read_text("utf-8"), flags=re.MULTILINE)
        rows += [row(name, script) for name, script in zip(parts[1::2], parts[2::2], strict=True)]
    return "\n".join(rows) + "\n\n"


def test_the_table_is_up_to_date():
    manual = (ROOT / "docs/playing.md").read_text("utf-8")
    assert table() in manual, "docs/playing.md should have this table:\n" + table()

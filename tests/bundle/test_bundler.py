"""A bundle behaves as its source does, and source that would not is refused."""

import re
import subprocess
import sys
from textwrap import dedent

import pytest

from picoteller_host.errors import UserError
from picoteller_tools.bundle import chunks
from picoteller_tools.bundle.compile_firmware import firmware_files, trace_to_source
from picoteller_tools.bundle.link import link
from picoteller_tools.bundle.rom_names import rom_names

MAIN = "from picoteller.a import run\nprint(run())\n"


def program(**modules):
    return {"main.py": MAIN} | {f"picoteller/{n}.py": dedent(text) for n, text in modules.items()}


def output(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    for name in ("struct", "collections"):
        (folder / f"u{name}.py").write_text(f"from {name} import *")
    command = [sys.executable, "-S", "main.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def bundled(sources, shorten=False):
    return {f"{name}.py": module.text for name, module in link(sources, shorten).items()}


SAME_BEHAVIOUR = {
    "a module of numbers": program(
        a="""
        from picoteller import b as numbers
        TABLE = {numbers.ONE: numbers.TWO}
        def run(): return TABLE[1] + numbers.TWO
        """,
        b="ONE = 1\nTWO = ONE + 1",
    ),
    "private names": program(
        a="""
        class Base:
            _default = 1
            def __init__(self): self._size, self._shared = 2, 3
            def _twice(self): return 2 * self._size + self._default
            def _on_go(self): return "found"
        class Box(Base):
            def _twice(self): return super()._twice() + 1
            def all(self, base): return self._twice(), base._shared, getattr(self, "_on_" + "go")()
        def run(): return Box().all(Base())
        """,
    ),
    "attributes that unrelated classes may share": program(
        a="""
        class Left:
            def __init__(self): self.apple = 1
            def _pick(self): return self.apple, self._later()
        class Right:
            def _fill(self): self._pear = 2
        class Both(Left, Right):
            def _later(self): return self._fill(), self._pear, self.apple
            def everything(self): return self._pick(), (lambda self: self._plum)(Other())
        class Other:
            def __init__(self): self._quince, self._plum = 3, 4
        def run(): return Both().everything(), Other()._quince
        """,
    ),
    "attributes that are reached by strings or built in": program(
        a="""
        from collections import namedtuple
        from picoteller.b import DATA
        Pair = namedtuple("Pair", "former latter")
        class Stored:
            colour: str
            def __init__(self):
                for key in DATA: setattr(self, key.decode(), DATA[key])
        class Paint:
            def __init__(self): self.colour, self.former, self.shade = 1, 2, 3
            def upper(self): return "mine"
        def run():
            paint = Paint()
            return Stored().colour, Pair(1, 2).former, getattr(paint, "shade"), paint.colour, \\
                paint.upper(), "a".upper(), paint.former
        """,
        b="DATA = {b'colour': 'red'}",
    ),
    "globals that a class's body reads": program(
        a="""
        FIRST, SECOND = "f", "s"
        class Box:
            width = 1
            def one(self): return self.width + self.width + self.width
            def two(self, text=FIRST): return text, FIRST, FIRST, self.one()
            height = SECOND, width
        def run(): return Box().two(), Box.height
        """,
    ),
    "arguments": program(
        a="""
        from picoteller.b import GIVEN
        class Base:
            def __init__(self, depth, **rest): self.all = depth, rest
        class Box(Base): pass
        def helper(first, second=2, *more, third=3): return first, second, more, third
        def nested(count, error):
            def inner(step):
                nonlocal count
                count += step
                return [helper(n) for n in range(step)], (lambda helper: helper + step)(1)
            try: raise ValueError(error)
            except ValueError as error: return inner(2), count, str(error)
        def run(): return helper(1, second=5), nested(1, "e"), Box(**GIVEN).all
        """,
        b="GIVEN = {'de' + 'pth': 1, 'other': 2}",
    ),
    "clashing names": program(
        a="""
        from picoteller.b import other
        NAME = "a"
        def helper(): return NAME
        def run(): return helper(), other(), max(1, 2)
        """,
        b="""
        NAME = "b"
        def helper(): return NAME
        def max(*values): return "mine"
        def other(helper0=5): return helper(), max(1, 2), helper0
        """,
    ),
    "clashing classes keep their names": program(
        a="""
        from picoteller.b import other
        class Screen(Exception):
            size = 1
            def again(self): return Screen()
        def run(): return Screen().again().size, other().size, type(other()).__name__
        """,
        b="""
        class Screen(Exception):
            size = 2
        def other(): return Screen()
        """,
    ),
    "constants and the scopes that hide them": program(
        a="""
        from picoteller.b import LOW, ON, STEP
        MASK: int = 1 << STEP | 1
        class Box:
            STEP = STEP + 1
            twice = STEP * 2
            row = [STEP for _ in range(STEP)]
            def get(self, STEP=STEP): return STEP
            def outer(self): return STEP
        def local():
            STEP = 9
            return (lambda: STEP)()
        def caught():
            try: raise ValueError("x")
            except ValueError as MASK: return str(MASK)
        def run():
            from picoteller.b import LATE
            loop = [STEP for STEP in range(STEP) if STEP]
            box = Box()
            return MASK, LOW ** 2, ON, LATE, loop, box.twice, box.row, box.get(), box.outer(), \\
                local(), caught()
        """,
        b="STEP = 3\nLOW = -STEP\nON = True\nLATE = 7",
    ),
    "stock modules, f-strings and typing": program(
        a='''
        """Words."""
        from struct import pack
        from picoteller.b import size
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from picoteller.missing import Clock
        class Empty:
            """Only words."""
            field: int
        def run(clock: "Clock" = None) -> str:
            width: int = 7
            return f"{{{pack('B', 65)!r}}} {1234:{width},} {size()} {Empty().__class__ is Empty}"
        ''',
        b="import struct\ndef pack(): return 2\ndef size(): return struct.calcsize('I') * pack()",
    ),
    "chunks that share code": program(
        a="""
        TITLE = "core"
        def run():
            from picoteller.b import first
            from picoteller.c import second
            return first(), second()
        """,
        b="from picoteller.d import shared\ndef first(): return shared(1)",
        c="""
        from picoteller.d import shared
        def second():
            from picoteller.b import first
            return shared(2), first()
        """,
        d="from picoteller.a import TITLE\ndef shared(n): return TITLE * n",
    ),
}


@pytest.mark.parametrize("smallest_chunk", [0, chunks.SMALLEST_CHUNK])
@pytest.mark.parametrize("case", SAME_BEHAVIOUR)
def test_bundle_prints_what_the_source_prints(case, smallest_chunk, tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "SMALLEST_CHUNK", smallest_chunk)
    sources = SAME_BEHAVIOUR[case]
    expected = output(tmp_path / "source", sources)
    assert expected.strip()
    assert output(tmp_path / "bundle", bundled(sources)) == expected
    assert output(tmp_path / "short", bundled(sources, shorten=True)) == expected


def test_only_what_runs_is_shipped():
    sources = program(
        a='"""Prose."""\nLIMIT = 41\ndef unused(): pass\ndef run(n: int = 1): return LIMIT + n',
        host_only="def report(): pass",
    )
    assert bundled(sources)["picoteller.py"] == "def run(n=1):\n    return 41 + n\n"


def test_names_that_only_the_bundle_uses_are_shortened():
    sources = SAME_BEHAVIOUR["attributes that unrelated classes may share"]
    before, after = (
        set(re.findall(r"\w+", bundled(sources, shorten)["picoteller.py"])) for shorten in (0, 1)
    )
    assert {"apple", "_pear", "everything", "Left"} <= before - after
    assert {"Both", "run"} <= after
    assert after - before <= rom_names() | {"if", "not", "del"}


def test_code_imported_inside_a_function_stays_out_of_the_core():
    large = "def rare(n): return [" + "n, " * chunks.SMALLEST_CHUNK + "]"
    lazy = "def run():\n from picoteller.b import rare\n from picoteller.c import tiny"
    files = bundled(program(a=lazy, b=large, c="def tiny(): pass"))
    assert sorted(files) == ["main.py", "picoteller.py", "pt_b.py"]
    assert "def rare" in files["pt_b.py"]
    assert "def tiny" in files["picoteller.py"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("import picoteller.b", "write imports as"),
        ("import picoteller", "one by one"),
        ("from picoteller import b; size = b.absent", "b.absent is not a whole number"),
        ("from picoteller import b; whole = b", "b may only be read for numbers"),
        ("from .b import thing", "write imports as"),
        ("from picoteller.b import *", "write imports as"),
        ("from picoteller.b import thing as other", "without `as`"),
        ("from picoteller.b import absent", "defines no absent"),
        ("from picoteller.nowhere import thing", "no module picoteller.nowhere"),
        ("from picoteller.a import run", "import each other"),
        ("print('hello')", "only import and define"),
        ("run.calls = 0", "only import and define"),
        ("run = 1", "run is bound twice"),
        ("def count(): global total", "`global`"),
        ("def find(): return globals()", "depends on the module"),
        ("def find(): return Clock", "Clock is not defined"),
        ("def make():\n class Inner: pass", "at the top of its module"),
        ("@run\ndef other(): pass", "only a method"),
        ("def broken(:", "invalid syntax"),
    ],
)
def test_unsafe_source_is_refused_with_its_line(line, reason):
    with pytest.raises(UserError, match=r"picoteller/a\.py:[23]: cannot be bundled") as refusal:
        link(program(a=f"def run(): pass\n{line}", b="thing = 1"))
    assert reason in str(refusal.value)


def test_machine_code_with_another_type_is_refused():
    with pytest.raises(UserError, match=r"a\.py:2: cannot be bundled: machine code takes only"):
        link(program(a="VIPER = True\ndef run(text: str) -> None: pass"))


def test_a_name_that_is_worked_out_for_another_object_is_refused():
    with pytest.raises(UserError, match=r"a\.py:1: cannot be bundled: only `self`"):
        link(program(a="def run(thing, name): return getattr(thing, name)"), shorten=True)


def test_keywords_unpacked_into_an_unknown_function_are_refused():
    with pytest.raises(UserError, match=r"a\.py:1: cannot be bundled: use `\*\*` only"):
        link(program(a="def run(call, named): return call(**named)"), shorten=True)


def test_syntax_that_micropython_lacks_is_reported_at_its_source_line():
    with pytest.raises(UserError, match=r'"firmware/picoteller/a\.py", line 4'):
        firmware_files(program(a='"""Words."""\n\ndef run(a):\n    return [*a]'))


def test_a_crash_is_traced_to_source_only_for_the_version_that_crashed():
    sources = program(a='"""Words."""\n\n\ndef run():\n    # Why.\n    return 1 // 0\n')
    core = firmware_files(sources)["/picoteller.mpy"]
    label = core[core.index(b"picoteller-") :][:19].decode()
    crash = f'  File "{label}", line 3, in aa'
    assert trace_to_source(crash, sources) == '  File "firmware/picoteller/a.py", line 6, in run'
    assert trace_to_source(crash, program(a="def run():\n    return 2")) == crash


def test_methods_of_one_name_are_told_apart_without_line_numbers():
    sources = program(
        a="""
        class Cat:
            def call(self):
                return 1
        class Dog:
            def call(self):
                return 2
        def run(): return Cat().call() + Dog().call()
        """
    )
    label = re.search(rb"picoteller-\w{8}", firmware_files(sources)["/picoteller.mpy"])[0].decode()
    defined = re.findall(r"def (\w+)", link(sources, shorten=True)["picoteller"].text)
    crash = "\n".join(f'File "{label}", line 1, in {name}' for name in defined)
    assert trace_to_source(crash, sources).splitlines() == [
        f'File "firmware/picoteller/a.py", lines {place}'
        for place in ("3-4, in call", "6-7, in call", "8-8, in run")
    ]


def test_a_missing_attribute_is_traced_to_its_name():
    sources = program(a="class Box:\n def colour(self): pass\ndef run(): return None.colour")
    label = re.search(rb"picoteller-\w{8}", firmware_files(sources)["/picoteller.mpy"])[0].decode()
    lines = link(sources, shorten=True)["picoteller"].lines
    crash = f"File \"{label}\", line {len(lines)}\nhas no attribute '{lines[-1].split('.')[1]}'"
    assert trace_to_source(crash, sources).endswith("line 3\nhas no attribute 'colour'")


def test_a_parallel_assignment_keeps_the_form_for_which_micropython_makes_no_tuple():
    sources = program(a="def run():\n one, two = (1, 2), max(3, 4)\n return one, two")
    assert "    one, two = (1, 2), max(3, 4)" in link(sources)["picoteller"].lines

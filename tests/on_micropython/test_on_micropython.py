"""Runs every test in tests/portable, and the bundled firmware, on MicroPython for the desktop."""

import ast
import json
import os
import subprocess
from pathlib import Path
from random import Random

import pytest

from picoteller.input.key_codes import BANK, GO
from picoteller_host.boards import board_names, load_board
from picoteller_host.editions import load_edition
from picoteller_host.languages import language_files
from picoteller_host.unit.setup_files import unit_files
from picoteller_tools.bundle.compile_firmware import firmware_files

pytestmark = pytest.mark.micropython

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PORTABLE = ROOT / "tests" / "portable"
INTERPRETER = Path(os.environ.get("MICROPYTHON") or ROOT / "build/micropython/bin/micropython")
JUNIOR = load_edition("junior")
FINISHED = "finished on MicroPython"


def portable_tests():
    return [
        pytest.param(path.stem, node.name, id=f"{path.stem}.{node.name}")
        for path in sorted(PORTABLE.glob("test_*.py"))
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]


def run_on_micropython(code, *import_folders, folder=ROOT):
    if not INTERPRETER.exists():
        pytest.skip(f"no MicroPython at {INTERPRETER}: run make test-micropython")
    result = subprocess.run(
        [INTERPRETER.resolve(), "-X", "heapsize=16M", "-c", f"{code}\nprint({FINISHED!r})"],
        env={"MICROPYPATH": ":".join(map(str, import_folders))},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )
    if result.returncode or FINISHED not in result.stdout:
        pytest.fail(f"exit status {result.returncode}\n{result.stdout}", pytrace=False)
    return result.stdout


@pytest.mark.parametrize(("module", "function"), portable_tests())
def test_portable(module, function, tmp_path):
    (tmp_path / "en").write_bytes(language_files()["/languages/en"])
    code = f"from {module} import {function}\n{function}()"
    run_on_micropython(code, ROOT / "firmware", ROOT / "tests", PORTABLE, folder=tmp_path)


@pytest.mark.parametrize("code", ["assert 1 == 2", "raise SystemExit", "import typing"])
def test_a_test_that_fails_or_stops_early_is_caught(code):
    with pytest.raises(pytest.fail.Exception):
        run_on_micropython(code)


def replies_of_bundle(board, typed, folder):
    files = firmware_files(viper=False) | unit_files(load_board(board), JUNIOR)
    for path, content in files.items():
        (folder / path[1:]).parent.mkdir(exist_ok=True)
        (folder / path[1:]).write_bytes(content)
    (folder / "typed").write_bytes(typed)
    code = f"import bare_board\nbare_board.run_bundle({list(files)!r}, open('typed', 'rb').read())"
    return json.loads(run_on_micropython(code, HERE, folder=folder).splitlines()[0])


@pytest.mark.parametrize("board", board_names())
def test_the_bundle_loads_and_pays_a_salary_while_the_ticks_wrap(board, tmp_path):
    presses = (f"keys {1 << key}\nrun 80\nkeys 0\nrun 120\n" for key in (BANK, GO))
    typed = f"begin {JUNIOR.key}\ncards 01020304\nrun 400\n{''.join(presses)}state\n"
    assert replies_of_bundle(board, typed.encode(), tmp_path)[-1]["players"] == [[1, 20, 0]]


def test_no_line_crashes_the_link(tmp_path):
    random = Random(1)
    names = b"info state edition keys cards run screen end nonsense".split()
    words = [b"0", b"7", b"-1", b"1024", b"9" * 50, b"01020304", b"=", b"\xc3\xa9", b"\xff", b"\0"]
    lines = []
    for _ in range(1500):
        request = [random.choice(names), *random.choices(words, k=random.randrange(3))]
        noise = random.randbytes(random.choice([1, 9, 450]))
        lines += random.choices([b" ".join(request), noise, b"begin %d" % JUNIOR.key], [8, 3, 1])
    replies = replies_of_bundle("pico-oled", b"\n".join([*lines, b"info 77\n"]), tmp_path)
    assert [reply for reply in replies if "crash" in reply] == []
    assert len(replies) > 1000 and replies[-1]["token"] == 77

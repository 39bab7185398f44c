"""The USB link: scenarios run through it, and nothing sent to it reaches the family's game."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.app.unit import Unit
from picoteller.debuglink.scratch_game import PATIENCE_MS
from picoteller.input.key_codes import GO
from picoteller_host.editions import load_edition
from picoteller_host.saves.save_file import player_files
from picoteller_sim.hardware.named_cards import uid_of
from picoteller_tools.cli import main
from support.usb_unit import FAMILY_PLAYERS, UsbUnit, ctrl_c, on_pty

SCENARIOS = Path(__file__).parent.parent / "scenarios"
BEGIN = b"begin %d\n" % load_edition("junior").key


def replies(unit):
    return [json.loads(line) for line in unit.said.splitlines()]


def play(unit, *files):
    with on_pty(unit) as port:
        return CliRunner().invoke(main, ["play", "--target", port, *map(str, files)])


def test_scenarios_pass_through_a_port_and_the_family_keeps_its_game(family):
    unit = UsbUnit(family)
    names = ("junior/undo", "junior/sleep", "property/vibranium-first-game")
    result = play(unit, *(SCENARIOS / f"{name}.play" for name in names))
    assert result.exit_code == 0, result.output
    assert unit.resets and unit.files() == family


def test_a_scenarios_language_reaches_the_unit_and_outlasts_a_reset(family, tmp_path):
    steps = "language de\nexpect shows Neues Spiel\npower-cycle\nexpect shows Neues Spiel\n"
    (tmp_path / "de.play").write_text(steps)
    result = play(UsbUnit(family), tmp_path / "de.play")
    assert result.exit_code == 0, result.output


def test_the_hardware_test_and_the_menu_run_on_scratch_state_too(family, tmp_path):
    steps = "players 1\nhold BACK 1.2s\nchoose Hardware test\n" + "wait 2s\npress BANK\n" * 8
    (tmp_path / "menu.play").write_text(steps)
    unit = UsbUnit(family)
    seen = []
    unit.flash.listeners.append(lambda write: seen.append(player_files(unit.files())))
    result = play(unit, tmp_path / "menu.play")
    assert result.exit_code == 0, result.output
    assert seen and all(data == player_files(family) for data in seen)


def test_a_wrong_expectation_and_a_crash_both_exit_1(family, tmp_path, monkeypatch):
    (tmp_path / "wrong.play").write_text("players 1\nexpect balances 17\n")
    assert play(UsbUnit(family), tmp_path / "wrong.play").exit_code == 1
    step = Unit.step
    monkeypatch.setattr(
        Unit, "step", lambda u: 1 / 0 if getattr(u.hardware.reader, "_cards", None) else step(u)
    )
    unit = UsbUnit(family)
    result = play(unit, tmp_path / "wrong.play")
    assert (result.exit_code, "ZeroDivisionError" in result.output) == (1, True)
    assert unit.files() == family


def test_the_family_game_stays_closed_across_a_reset_and_returns_when_the_host_is_gone(family):
    unit = UsbUnit(family)
    unit.type_at(500, BEGIN + b"run 100\nreset\n")
    unit.at(1000, lambda: unit.circuit.place_card(uid_of("A")))
    unit.press_at(3000, "GO")
    unit.type_at(4000, b"info\nstate\n")
    unit.type_at(5000 + PATIENCE_MS, b"info\nstate\n")
    unit.run_until(6000 + PATIENCE_MS)
    during, scratch, after, game = replies(unit)[-4:]
    assert (unit.resets, during["testing"], scratch["players"]) == (1, True, [])
    assert (after["testing"], game["players"]) == (False, FAMILY_PLAYERS)
    assert unit.files() == family


def test_time_spent_waiting_for_the_host_does_not_lengthen_a_press():
    unit = UsbUnit()
    unit.clock.now_us = (2**30 - 4000) * 1000  # The ticks wrap while GO is down.
    start_ms = unit.clock.now_us // 1000
    join = b"cards %s\nrun 400\nkeys 8192\nrun 80\nkeys 0\nrun 120\n" % uid_of("A").hex().encode()
    unit.type_at(start_ms + 500, BEGIN + join + b"keys %d\nrun 40\n" % (1 << GO))
    unit.type_at(start_ms + 8000, b"run 40\nkeys 0\nrun 120\nstate\n")
    unit.run_until(start_ms + 9000)
    assert replies(unit)[-1]["players"] == [[1, 20, 0]]


BAD_LINES = [
    *b"keys 65536,keys -1,keys,run 5001,run 1.5,cards 0,cards 0102,begin x,edition A".split(b","),
    *(b"screen x", b"info 1 2", b"\xff\xfe", b"_wipe", b"state " + b"x" * 500),
]


@pytest.mark.parametrize("line", BAD_LINES, ids=lambda line: repr(line[:12]))
def test_a_bad_request_gets_an_error_and_the_test_goes_on(line):
    unit = UsbUnit()
    unit.type_at(100, BEGIN + line + b"\r\ninfo\r\n")
    unit.run_until(1000)
    _, refusal, info = replies(unit)
    assert "error" in refusal and info["testing"]


def test_keys_are_refused_outside_a_test_and_echoes_are_ignored(family):
    unit = UsbUnit(family)
    unit.type_at(100, b'keys 1024\nreset\n{"error": "echo"}\n\n \n')
    unit.run_until(1000)
    assert [list(reply) for reply in replies(unit)] == [["error"]] * 2


WORDS = st.one_of(
    st.integers(-1, 70_000).map(lambda number: b"%d" % number),
    st.sampled_from([b"0", b"200", b"1024", b"8192", b"01020304", b"e30=", b"9" * 60]),
    st.binary(max_size=12),
)
NAMES = b"info state begin edition keys cards run screen reset end".split()
REQUESTS = st.builds(
    lambda name, words: b" ".join([name, *words]),
    st.sampled_from(NAMES),
    st.lists(WORDS, max_size=2),
)
LINES = st.one_of(REQUESTS, st.just(BEGIN), st.binary(max_size=600))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(LINES, max_size=10))
def test_no_input_crashes_the_unit_or_changes_the_family_game(family, lines):
    unit = UsbUnit(family)
    unit.type_at(10, b"\n".join([*lines, b"end", b"info 77", b"state\n"]))
    unit.listen = lambda: unit.said and ctrl_c()
    unit.run_until(120_000)
    info, state = replies(unit)[-2:]
    assert (info["token"], info["testing"], state["players"]) == (77, False, FAMILY_PLAYERS)
    assert not any("crash" in reply for reply in replies(unit))
    assert unit.files() == family

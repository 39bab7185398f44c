"""Files attached to a scenario arrive whole or are refused, and never replace a family's game."""

import random
from pathlib import Path

import pytest

from picoteller_host.errors import UserError
from picoteller_host.saves.state_folder import read_state_files
from picoteller_sim.scenario.embedded_files import attach_lines, game_files
from picoteller_sim.scenario.parser import parse_scenario
from support.editions import picoteller

FILES = {"board.toml": b"", "/data/log/1": random.Random(1).randbytes(300)}
LINES = list(attach_lines(FILES))


def attached(lines):
    return parse_scenario("\n".join(lines), Path("a.play")).attached


@pytest.mark.parametrize("dress", [str, str.lower, str.upper])
def test_letter_case_does_not_matter(dress):
    assert attached(map(dress, LINES)) == FILES


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (LINES[1:], "incomplete or changed"),
        (LINES[:3], "incomplete or changed"),
        (LINES + LINES, "incomplete or changed"),
        ([LINES[0], LINES[2], LINES[1], *LINES[3:]], "incomplete or changed"),
        (["attach board.toml é1"], "incomplete or changed"),
        (attach_lines({"/main.py": b""}), "can be attached"),
        (attach_lines({"/data/log/../../main.py": b""}), "can be attached"),
        (attach_lines(dict.fromkeys(["/data/log/1", "/data/log/2"], bytes(250_001))), "500,000"),
        (attach_lines({f"/data/log/{n}": b"" for n in range(129)}), "128 attached files"),
    ],
)
def test_a_spoilt_or_oversized_attachment_is_refused_with_its_line(lines, message):
    with pytest.raises(UserError, match=rf"a\.play:\d+: .*{message}"):
        attached(lines)


@pytest.fixture
def report(tmp_path):
    """A scenario that carries on the game in the folder `family`."""
    path = tmp_path / "report.play"
    path.write_text("players 2\ntap A\npress GO")
    picoteller("play", path, "--state", tmp_path / "family")
    game = attach_lines(game_files(read_state_files(tmp_path / "family")))
    path.write_text("\n".join(["tap B", "press GO", "expect balances 20 20", *game]))
    return path


def test_a_saved_game_goes_only_into_a_folder_that_has_none(report, tmp_path):
    before = read_state_files(tmp_path / "family")
    refused = picoteller("play", report, "--state", tmp_path / "family")
    assert (refused.exit_code, read_state_files(tmp_path / "family")) == (2, before)
    assert "already has one" in refused.stderr
    assert picoteller("play", report, "--state", tmp_path / "new").exit_code == 0


def test_it_starts_afresh_each_time_and_survives_cuts(report):
    result = picoteller("play", report, report, "--cut-everywhere")
    assert result.exit_code == 0
    assert result.stdout.endswith(" 0 lost\n")


def test_a_physical_unit_is_not_given_a_saved_game(report, tmp_path):
    result = picoteller("play", report, "--target", tmp_path / "no-port")
    assert result.exit_code == 2
    assert "needs --target sim or emu" in result.stderr

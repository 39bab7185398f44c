"""The monkey finds nothing in the firmware, and finds each fault that is planted there."""

from binascii import crc32
from itertools import product

import pytest
from click.testing import CliRunner

from picoteller.input.key_codes import PLUS
from picoteller.ledger.draft import Draft
from picoteller.ledger.state_fields import THE_BANK, TRANSIT
from picoteller.rules import payments
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.undo import Undo
from picoteller_host.boards import board_names
from picoteller_sim.monkey.rounds import Round, moves_of, play_moves
from picoteller_sim.monkey.shrink import scenario_text, shrink
from picoteller_sim.monkey.soak import plan_rounds
from picoteller_tools.cli import main
from support.editions import DISTINCT_EDITIONS
from support.sweeps import sampled


@pytest.mark.parametrize(
    ("board", "edition", "holds"),
    sampled(product(board_names(), DISTINCT_EDITIONS, [False, True]), 7),
)
def test_the_monkey_finds_nothing(board, edition, holds):
    round_ = Round(board, edition, crc32(f"{board} {edition} {holds}".encode()), holds, 150)
    outcome = play_moves(round_, moves_of(round_))
    assert outcome.finding is None, scenario_text(shrink(round_, outcome))
    assert len({entry.kind for entry in outcome.entries}) >= 3


def test_a_soak_has_exactly_its_inputs_on_every_board_and_edition():
    rounds = plan_rounds(1_000_001, 7, ["a", "b"], ["x", "y", "z"])
    assert sum(round_.inputs for round_ in rounds) == 1_000_001
    assert len({(round_.board, round_.edition, round_.holds) for round_ in rounds}) == 12
    assert rounds == plan_rounds(1_000_001, 7, ["a", "b"], ["x", "y", "z"])


def lose_rent(monkeypatch):
    move = Draft.move

    def leaky(draft, payer, payee, amount):
        move(draft, payer, THE_BANK if payer == TRANSIT else payee, amount)

    monkeypatch.setattr(Draft, "move", leaky)


def crash_at_a_salary(monkeypatch):
    monkeypatch.setattr(payments, "GO_PAID", None)


def undo_at_a_short_press(monkeypatch):
    monkeypatch.setattr(Undo, "press", lambda screen, key, stride: screen.confirm())


def never_leave_undo(monkeypatch):
    for handler in ("press", "card"):
        monkeypatch.setattr(Undo, handler, lambda *arguments: None)


def pay_more_than_was_keyed(monkeypatch):
    settle = Balance._settle

    def generous(table, player):
        table._amount.press(PLUS, 1)
        return settle(table, player)

    monkeypatch.setattr(Balance, "_settle", generous)


def drop_an_offer_in_silence(monkeypatch):
    unfinished = Balance.unfinished
    monkeypatch.setattr(Balance, "unfinished", lambda b: "" if b.offered_to else unfinished(b))


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (lose_rent, "money was made or lost"),
        (crash_at_a_salary, "crashed with TypeError"),
        (undo_at_a_short_press, "short presses undid an action"),
        pytest.param(never_leave_undo, "a dead end", marks=pytest.mark.sweep),
        (pay_more_than_was_keyed, "the amount vanished unsaid"),
        pytest.param(
            drop_an_offer_in_silence, "the offer vanished unsaid", marks=pytest.mark.sweep
        ),
    ],
)
def test_a_planted_fault_comes_out_as_a_small_scenario(monkeypatch, tmp_path, plant, finding):
    plant(monkeypatch)
    found = tmp_path / "found.play"
    options = ["--inputs=900", "--seed=3", "--jobs=1", "--board=pico-oled", "--edition=junior"]
    soak = CliRunner().invoke(main, ["soak", *options, "-o", str(found)])
    assert soak.exit_code == 1, soak.output
    assert finding in found.read_text().splitlines()[0]
    assert len([line for line in found.read_text().splitlines() if line[0] != "#"]) < 80
    assert CliRunner().invoke(main, ["play", str(found)]).exit_code == 1

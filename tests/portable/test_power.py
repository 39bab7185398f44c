"""Sleep, waking and the battery."""

from picoteller.board.drivers.battery import EMPTY, GOOD, LOW
from picoteller.input.key_codes import PLUS
from picoteller.render.view import LOW_BATTERY
from support.portable_table import Table


def test_sleeps_five_minutes_after_the_last_key_or_new_card():
    table = Table().do("insert A; wait 299s")
    assert not table.parts.dark
    assert table.do("wait 1s").parts.dark


def test_the_waking_press_does_nothing_else():
    for key in (
        "press GO",
        "press PLUS",
        "press BANK",
        "press BACK",
        "press PLAYER",
        "hold PLUS 2s",
        "hold BACK 1.2s",
        "press 7",
    ):
        table = Table().do(f"insert A; wait 301s; {key}; wait 400ms")
        assert not table.parts.dark
        assert (table.state("screen"), table.view().amount) == ("Balance", None), key
        assert table.balances() == [18, 18]


def test_sleep_drops_an_unconfirmed_amount():
    assert Table().balances(
        "insert A; press MINUS; wait 301s; press GO; wait 400ms; press BANK"
    ) == [18, 18]


def test_go_held_while_asleep_starts_a_new_game():
    assert Table().balances("wait 301s; hold GO 3.2s") == []


def test_a_week_asleep_changes_no_timing():
    table = Table().do("wait 301s")
    table.clock.ms += 7 * 24 * 3600 * 1000
    assert table.balances("press BANK; tap A; wait 9s; press GO") == [20, 18]
    assert table.do("wait 301s").parts.dark


def test_a_low_battery_is_announced_and_an_empty_one_refuses_payments():
    table = Table()
    table.parts.charge = LOW
    assert table.view("wait 100ms").icon == LOW_BATTERY
    assert table.balances("tap A; press GO") == [20, 18]
    table.parts.charge = EMPTY
    writes = table.files.writes
    assert table.do("press MINUS").refuses("press BANK")
    assert "Battery" in table.view().text
    assert table.balances("tap C; press BANK; press BACK; hold GO 3.2s") == [20, 18]
    assert table.files.writes == writes
    table.parts.charge = GOOD
    assert table.balances("press BACK; tap B; press GO") == [20, 20]


def test_a_stuck_key_drops_what_it_ran_up_and_the_rest_still_work():
    table = Table().do("insert A")
    table.parts.down = 1 << PLUS
    assert table.balances("wait 31s; press BANK; press MINUS; press BANK") == [17, 18]
    assert table.do("wait 301s").parts.dark
    assert not table.do("press GO").parts.dark


def test_taking_a_card_away_does_not_put_sleep_off_but_starts_the_turns_last_seconds():
    assert Table().do("insert A; wait 240s; remove; wait 60s").parts.dark
    assert Table().balances("insert A; wait 240s; remove; wait 9s; press GO") == [20, 18]

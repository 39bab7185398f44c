"""Cards, joining, and who the current player is."""

from picoteller.input.poll_results import COLLISION, GARBLED, NO_CARD
from picoteller.render.view import NOT_PAID, TABLE, TWO_CARDS
from support.portable_table import Table, uid


def test_an_unknown_card_joins_only_by_bank():
    table = Table(players=0)
    assert table.balances("tap A; press BACK; press BANK") == []
    assert table.balances("tap A; wait 10s; press BANK") == []
    assert table.balances("tap A; tap B; press BANK") == [18]
    assert table.do("tap B").state("current") == 1


def test_a_card_keeps_its_number_and_joins_by_itself_in_the_next_game():
    table = Table(players=3).do("hold GO 3.2s; tap C")
    assert table.state("players") == [[3, 18, 0]]
    assert table.do("tap D; press BANK").state("current") == 4


def test_after_the_first_salary_a_known_card_is_asked_about():
    table = Table(players=3).do("hold GO 3.2s; tap A; press GO")
    assert table.balances("tap B") == [20]
    assert table.balances("press BANK") == [20, 18]


def test_a_ninth_card_is_refused():
    table = Table(players=8)
    assert table.refuses("tap uid:5A5A5A5A")
    assert table.balances("press BANK") == [18] * 8


def test_undo_reverses_a_join_and_the_card_stays_known():
    table = Table()
    assert table.balances("press BACK; hold BANK 1.2s") == [18]
    assert table.balances("tap B") == [18, 18]


def test_a_newcomer_collects_and_one_undo_takes_back_the_whole_rent():
    table = Table()
    assert table.balances("tap A; press MINUS x3; press PLAYER; tap C; press BANK") == [15, 18, 21]
    assert table.balances("press BACK; hold BANK 1.2s") == [18, 18, 18]
    assert table.state("transit") == 0
    assert table.balances("press BACK; hold BANK 1.2s") == [18, 18]


def test_a_card_lying_there_counts_after_a_start_a_wake_and_a_new_game():
    table = Table()
    assert table.balances("insert B; power-cycle; wait 400ms; press GO") == [18, 20]
    assert table.balances("wait 301s; press BANK; wait 400ms; press GO") == [18, 22]
    assert table.do("hold GO 3.2s; wait 400ms").state("players") == [[2, 18, 0]]


def test_money_keys_ask_for_a_card():
    table = Table()
    assert table.view().layout == TABLE
    for key in (
        "press GO",
        "press PLUS",
        "press MINUS",
        "press BANK",
        "press PLAYER",
        "hold PLAYER 1.2s",
        "press 5",
    ):
        assert table.refuses(key), key


def test_a_resting_card_stays_current_with_its_amount():
    assert Table().balances("insert A; press MINUS; wait 200s; press BANK") == [17, 18]


def test_an_unconfirmed_amount_keeps_the_player_for_a_minute():
    assert Table().balances("insert A; press MINUS; remove; wait 58s; press BANK") == [17, 18]
    table = Table().do("tap A; press MINUS; wait 60.5s")
    assert table.view().icon == NOT_PAID
    assert table.refuses("press BANK")


def test_taking_the_card_away_after_a_key_ends_the_turn():
    assert Table().do("insert A; press GO; remove").refuses("press MINUS")
    assert Table().do("insert A; press MINUS; remove; press BANK").refuses("press MINUS")


def test_a_key_just_after_a_quick_tap_was_not_pressed_with_the_card_in_place():
    table = Table().do("insert A")
    table.parts.cards = []
    assert table.balances("wait 100ms; press GO; wait 1s; press MINUS; press BANK") == [19, 18]


def test_a_tap_lasts_ten_seconds_or_five_once_money_has_moved():
    assert Table().balances("tap A; wait 9s; press GO") == [20, 18]
    assert Table().do("tap A; wait 10s").refuses("press GO")
    assert Table().balances("tap A; press GO; wait 4.5s; press MINUS; press BANK") == [19, 18]
    assert Table().do("tap A; press GO; wait 5.2s").refuses("press MINUS")


def test_flicker_and_garbled_reads_are_one_presentation():
    table = Table().do("insert A; press GO")
    table.parts.readings = [NO_CARD] * 6 + [uid("A")] + [GARBLED] * 20 + [COLLISION, NO_CARD]
    assert table.balances("wait 3s; press GO") == [20, 18]
    assert table.balances("press BACK; remove; insert A; press GO") == [22, 18]


def test_a_phone_is_refused_once():
    table = Table()
    table.parts.readings = [bytes([8, n, 2, 3]) for n in range(50)]
    assert table.refuses("wait 100ms")
    assert table.view("wait 2.7s").layout == TABLE
    assert table.balances("press BANK") == [18, 18]


def test_two_cards_refuse_money_keys_and_the_one_left_counts():
    table = Table().do("insert A; insert B")
    assert table.view().icon == TWO_CARDS
    assert table.refuses("press GO")
    table.parts.cards = [uid("B")]
    assert table.balances("wait 500ms; press GO") == [18, 20]


def test_of_two_cards_read_by_turns_the_newer_counts():
    table = Table().do("insert A")
    table.parts.readings = [uid("B"), uid("A")] * 30
    assert table.balances("wait 500ms; press GO") == [18, 20]


def test_a_lying_card_is_current_again_once_undo_brings_its_holder_back():
    assert Table().balances(
        "insert A; type 19; press BANK; press BACK; hold BANK 1.2s; press GO"
    ) == [20, 18]
    assert Table().balances(
        "insert A; press MINUS; press PLAYER; power-cycle; wait 400ms; press BACK; "
        "hold BANK 1.2s; press GO"
    ) == [20, 18]
    assert Table().balances(
        "insert A; hold GO 3.2s; wait 400ms; press BACK; hold BANK 1.2s; press BACK; "
        "hold BANK 1.2s; press GO"
    ) == [20, 18]
    assert (
        Table()
        .do("insert A; type 19; press BANK; remove; press BACK; hold BANK 1.2s")
        .refuses("press GO")
    )

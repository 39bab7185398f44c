"""Amounts by short presses: notes, quick raises and rolls, and the warning before the end."""

from picoteller.input.key_codes import BACK, BANK
from picoteller.render.view import BANKRUPT
from support.portable_editions import CASH, LARGE, TOWN
from support.portable_table import Table


def test_notes_count_an_amount_that_bank_settles():
    table = Table(TOWN).do("tap A; press PLAYER; press MINUS x2; press PLAYER")
    view = table.view()
    assert (view.amount, view.text[4:], view.hints[0][1]) == (-200, "steps of 50", "10")
    assert table.balances("press MINUS; press BANK") == [750, 1000]


def test_back_puts_the_notes_away_and_every_key_is_as_usual_again():
    table = Table(TOWN).do("tap A; press PLAYER; press MINUS; press BACK; press MINUS; press GO")
    assert table.balances("press PLAYER; tap B") == [1099, 1101]


def test_a_counted_payment_is_offered_to_the_next_card():
    assert Table(TOWN).balances("tap A; press PLAYER; press MINUS; tap B; press PLAYER") == [
        900,
        1100,
    ]


def test_player_alone_moves_nothing_and_does_not_outlast_the_turn():
    table = Table().do("tap A; press PLAYER; wait 11s")
    assert table.state("current") == 0
    assert table.balances("tap A; press MINUS; press BANK") == [17, 18]
    assert table.balances("tap A; press PLAYER; tap B; press MINUS; press BANK") == [17, 17]


def test_notes_follow_the_editions_scale():
    assert Table(CASH).view("tap A; press PLAYER; press PLUS").amount == 5
    assert Table(LARGE).view("tap A; press PLAYER; press PLUS").amount == 1_000_000
    assert Table(LARGE).view("tap A; press PLAYER x9; press PLUS").amount == 1000


def test_seven_segments_name_the_note_and_then_only_the_amount():
    table = Table(TOWN, digits=4)
    assert table.view("tap A; press PLAYER").brief == ("by", "100", "0")
    assert table.view("press MINUS").brief == ("-100",)


def test_player_raises_the_leading_bid():
    table = Table(TOWN).do("tap A; tap deed:1; choose Auction; press PLAYER; press PLUS; tap A")
    assert "raises by 10" in table.view().text
    assert table.balances("press PLAYER; tap B; press PLAYER; press PLUS; tap A; press BANK") == [
        870,
        1000,
    ]


def test_player_starts_a_roll_in_the_middle():
    assert Table(TOWN).balances(
        "tap A; tap deed:7; press BANK; tap B; tap deed:7; press BANK; press PLAYER; "
        "press PLUS; press BANK"
    ) == [882, 968]


def test_typed_thousands_say_so():
    assert "A typed 1 is 1" in Table(LARGE).view("tap A").text
    assert "A typed 1 is 1" in Table(LARGE).view("tap A; type 750").text


def test_a_payment_that_would_end_the_game_has_its_picture_first():
    table = Table(players=3)
    assert table.view("tap A; press MINUS x18").icon == 0
    assert table.view("press MINUS").icon == BANKRUPT and table.view().brief == ("-19", "Out")
    assert table.view("tap B").icon == BANKRUPT
    assert table.view("press BACK; press MINUS x10; hold PLAYER 1.2s").icon == BANKRUPT
    assert (
        table.view("press BACK; press BACK; type 19; press PLUS; hold PLAYER 1.2s").icon == BANKRUPT
    )
    assert Table(CASH).view("tap A; type 31").icon == 0


def test_a_payment_into_the_pot_is_warned_of_too():
    table = Table().do(
        "hold BACK 1.2s; choose House rules; choose Free Parking pot; tap A; press BANK; "
        "choose Pay into pot"
    )
    assert table.view("type 18").icon != BANKRUPT
    assert table.view("press PLUS").icon == BANKRUPT
    assert table.view("press BACK; press BACK; choose Bank pays pot; type 19").icon != BANKRUPT


def test_hints_say_what_the_keys_do_just_now():
    table = Table(TOWN)
    assert BANK not in dict(table.view("tap A; press PLAYER").hints)
    assert dict(table.view("press MINUS").hints)[BANK] == "pay"
    table.do("tap deed:7; press BANK; tap B; tap deed:7; press BANK")
    assert dict(table.view().hints)[BACK] == "back"
    assert dict(table.view("press PLAYER").hints)[BACK] == "clear"
    table.do("tap A; tap deed:7; choose Trade; tap B")
    assert dict(table.view().hints)[BACK] == "no"
    assert dict(table.view("press PLUS").hints)[BACK] == "clear"

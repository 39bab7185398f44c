"""Stickers and editions are set through the unit's menu, and cost the players nothing."""

import pytest

from picoteller_host.boards import load_board
from picoteller_host.editions import load_edition
from picoteller_host.flash.chip import Flash
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.input_durations import MENU_HOLD_MS
from picoteller_sim.targets.simulated import SimTarget
from support.editions import edited, edition_rows, save_csv
from support.visitor import Visitor


def test_stickers_work_from_the_first_click_and_leave_no_trace():
    visitor = Visitor(edition="classic")
    assert not any(hz for _, hz in visitor.wait(1000).controller.take_events()[0])
    assert visitor.text == Visitor().text.replace("Junior", "Classic")
    game = visitor.play("A BANK A deed:3 BANK").game
    assert [deed["number"] for deed in game["deeds"] if deed["owner"] == 1] == [3]
    assert [row["text"] for row in game["history"]] == [
        "P1 joined with 1,500",
        "P1 bought Reading Railroad for 200",
    ]


def test_a_sticker_tapped_over_a_lying_card_keeps_the_player():
    visitor = Visitor(edition="classic").play("A BANK")
    visitor.play("lay:A")
    assert visitor.play("GO deed:1 BANK").balances == [1640]
    assert visitor.controller.state()["reader"]["lying"] == ["A"]


def test_stickers_work_at_once_after_a_change_of_edition_made_with_a_card_lying_there():
    visitor = Visitor().play("A BANK")
    visitor.play("lay:A")
    visitor.play("BACK=1200 PLUS PLUS PLUS BANK")
    visitor.choose("Classic")
    assert visitor.play("BANK=1200").wait(1000).play("deed:1 BANK").balances == [1440]


def test_enrolling_in_a_saved_game_keeps_what_undo_would_reverse():
    seven_segment = Visitor("pico-7seg", "classic").play("A BANK A GO")
    assert seven_segment.game["deeds"] == []
    visitor = Visitor(flash=seven_segment.flash.copy())
    assert visitor.play("BACK BANK=1200").balances == [1500]
    assert visitor.play("A deed:1 BANK").balances == [1440]


def test_a_familys_own_cards_and_stickers_are_used_and_never_replaced():
    flash = Flash()
    with SimTarget(load_board("pico-oled"), load_edition("classic"), flash) as target:
        person = Person(target)
        person.hold("BACK", MENU_HOLD_MS)
        person.choose("Deed stickers")
        person.tap(bytes.fromhex("00112233"))
        target.power_cycle()
        person.tap(bytes.fromhex("04556677889900"))
        person.press("BANK")
        fields = target.unit.books.all_fields()
    visitor = Visitor(flash=flash).wait(1000)
    assert visitor.controller.record.game.fields == fields
    assert visitor.play("A deed:1 BANK").balances == [1440]
    assert visitor.play("deed:2 BANK").balances == [1440]  # and no sticker has joined the game
    assert "no sticker yet" in visitor.controller.take_events()[1]


@pytest.mark.parametrize("board", ["pico-oled", "pico-7seg"])
@pytest.mark.parametrize(
    "doing",
    ["", "A MINUS", "A MINUS PLAYER", "C", "BACK=1200 BANK", "A" + " MINUS" * 19 + " BANK"],
    ids=["idle", "amount", "money waiting", "new card", "menu", "game over"],
)
def test_the_edition_changes_whatever_the_unit_is_doing(board, doing):
    visitor = Visitor(board).play("A BANK B BANK " + doing)
    visitor.send(type="edition", name="millions")
    assert visitor.play("B").balances == [15_000_000]
    assert visitor.controller.take_events()[1] == ""


@pytest.mark.parametrize(
    "message", [{"type": "skip"}, {"type": "power", "on": False}, {"type": "lay", "card": "A"}]
)
def test_the_edition_changes_on_a_unit_that_is_asleep_off_or_under_a_card(message):
    visitor = Visitor().play("A BANK")
    visitor.send(**message)
    visitor.send(type="edition", name="classic")
    assert visitor.play("A deed:28 BANK").balances == [1100]


@pytest.mark.parametrize(
    ("doing", "screen"),
    [
        ("A deed:1 PLUS BANK", "DeedAuction"),
        ("BACK=1200 MINUS BANK", "HardwareTest"),
        ("BACK=1200 MINUS MINUS MINUS MINUS BANK", "Stickers"),
    ],
)
def test_the_edition_changes_from_screens_that_do_not_time_out(doing, screen):
    visitor = Visitor(edition="classic").play("A BANK B BANK " + doing).wait()
    assert visitor.controller.target.probe()["screen"] == screen
    visitor.send(type="edition", name="junior")
    assert visitor.play("B").balances == [18]


def test_one_undo_brings_back_the_game_that_a_change_of_edition_ended():
    visitor = Visitor().play("A BANK A GO")
    visitor.send(type="edition", name="classic")
    assert visitor.play("BACK BANK=1200").balances == [20]
    assert visitor.game["edition"] == "junior"


def test_the_edition_option_never_ends_a_saved_game():
    saved = Visitor().play("A BANK").wait().flash.copy()
    visitor = Visitor(edition="classic", flash=saved)
    assert (visitor.game["edition"], visitor.balances) == ("junior", [18])
    assert "saved game is in Junior" in visitor.controller.greeting()
    visitor.send(type="edition", name="classic")
    assert visitor.wait().controller.greeting() == ""


def test_a_notice_at_the_start_is_in_the_language_that_was_chosen():
    saved = Visitor().play("A BANK BACK=1200").choose("Language").choose("Deutsch").flash.copy()
    greeting = Visitor(edition="classic-de", flash=saved).controller.greeting()
    assert "läuft in Junior und geht dort weiter, nicht in Klassik (Deutschland)" in greeting


def test_the_edition_option_replaces_a_game_that_nobody_has_joined():
    visitor = Visitor(edition="millions", flash=Visitor(edition="classic").flash.copy())
    assert (visitor.game["edition"], visitor.controller.greeting()) == ("millions", "")


def test_an_owners_version_of_a_built_in_is_announced_and_can_be_taken_back(tmp_path):
    def start(edition, flash=None):
        visitor = Visitor(edition=str(edition), flash=flash).play("GO=3200 A").wait()
        return visitor if visitor.balances else visitor.play("BANK")

    ours = start(edited(tmp_path, ("Starting cash", "Value", "25"), name="junior"))
    assert (ours.balances, ours.controller.greeting()) == ([25], "")
    by_name = start("junior", ours.flash.copy())
    assert by_name.balances == [25]
    assert "Your own version of Junior" in by_name.controller.greeting()
    restored = start(edited(tmp_path, name="junior"), ours.flash.copy())
    assert restored.balances == [18]
    assert start("junior", restored.flash.copy()).controller.greeting() == ""


def with_deeds(folder, change):
    rows = edition_rows()
    first = next(at for at, row in enumerate(rows) if row[0] == "street")
    return str(save_csv(folder / "mine.csv", rows[:first] + change(rows[first:])))


def add_a_pier(deeds):
    return [["street", "Pier", "", "Teal", "9"], *deeds]


def bought(visitor):
    return [deed["name"] for deed in visitor.game["deeds"] if deed["owner"]]


def test_a_deed_that_was_added_can_be_tapped_and_so_can_its_neighbours(tmp_path):
    before = Visitor(edition=with_deeds(tmp_path, list)).play("A BANK A GO").wait()
    visitor = Visitor(edition=with_deeds(tmp_path, add_a_pier), flash=before.flash.copy())
    visitor.play("GO=3200 A deed:1 BANK A deed:2 BANK A deed:29 BANK")
    assert bought(visitor) == ["Pier", "Mediterranean Avenue", "Boardwalk"]
    assert visitor.controller.take_events()[1] == ""


def test_each_deed_is_still_itself_after_undo_brings_back_the_table_before_an_edit(tmp_path):
    before = Visitor(edition=with_deeds(tmp_path, list)).play("A BANK A GO").wait()
    edition = with_deeds(tmp_path, lambda deeds: add_a_pier(deeds[:-1]))
    visitor = Visitor(edition=edition, flash=before.flash.copy()).play("GO=3200").wait(1000)
    visitor.play("BACK BANK=1200 A deed:28 BANK A deed:1 BANK")
    assert bought(visitor) == ["Mediterranean Avenue", "Boardwalk"]


def test_enrolling_an_added_deed_among_real_stickers_takes_no_other_deeds_sticker(tmp_path):
    before = Visitor(edition=with_deeds(tmp_path, list)).play("A BANK BACK=1200").wait()
    before.choose("Deed stickers").play("MINUS").wait()
    Person(before.controller.target).tap(bytes.fromhex("00112233"))
    visitor = Visitor(edition=with_deeds(tmp_path, add_a_pier), flash=before.flash.copy())
    visitor.play("GO=3200 BACK=1200").choose("Deed stickers")
    visitor.play("deed:1 BACK BACK A deed:1 BANK A deed:2 BANK A deed:29 BANK")
    assert bought(visitor) == ["Pier", "Mediterranean Avenue", "Boardwalk"]

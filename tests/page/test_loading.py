"""Loading a game keeps whatever its file does not have."""

import pytest

from picoteller.ledger import state_fields
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.rules.edition import PRICE
from picoteller.rules.house_rules import SALARY
from picoteller.store.books import Books
from picoteller_host.editions import load_edition
from picoteller_host.flash.filesystem import LittleFiles
from support.drafts import commit
from support.editions import edited, edition_rows, save_csv
from support.visitor import Visitor

CLASSIC, VIBRANIUM = load_edition("classic"), load_edition("vibranium")
REAL_TAG = state_fields.tag_number(bytes.fromhex("00112233"))


def with_fields(visitor, values):
    flash = visitor.wait().flash.copy()
    books = Books(LittleFiles(flash))
    for field, value in values.items():
        commit(books, visitor.controller.record.game.edition, change_setting, field, value)
    return Visitor(flash=flash)


def switch(visitor, name):
    visitor.send(type="edition", name=name)
    return visitor.wait()


def test_own_editions_learnt_figures_stickers_and_house_rules_stay(tmp_path):
    path = edited(tmp_path, ("Edition name", "Value", "Ours"), ("Baltic Avenue", "Price", ""))
    ours = load_edition(path)
    visitor = with_fields(
        Visitor(edition=str(path)).play("A BANK"),
        {
            ours.figure_field(2, PRICE): 77,
            ours.sticker_field(2): REAL_TAG,
            state_fields.edition_field(ours.key, SALARY.offset): 300,
        },
    )
    assert visitor.load(Visitor().play("A BANK A GO").save()).balances == [20]
    assert visitor.play("BACK BANK=1200").balances == [18]
    assert switch(visitor, "Ours").play("A GO deed:2 BANK").balances == [1500 + 300 - 77]
    assert visitor.controller.record.game.get(ours.sticker_field(2)) == REAL_TAG


def test_the_saved_game_keeps_its_own_figures_and_rules_and_gains_the_missing_figures():
    first, second = (VIBRANIUM.figure_field(deed, PRICE) for deed in (1, 2))
    salary = state_fields.edition_field(VIBRANIUM.key, SALARY.offset)
    content = with_fields(Visitor(edition="vibranium").play("A BANK"), {first: 5}).save()
    visitor = with_fields(Visitor(edition="vibranium"), {first: 6, second: 7, salary: 9})
    game = visitor.load(content).controller.record.game
    assert [game.get(field) for field in (first, second, salary)] == [5, 7, 0]


def test_a_real_sticker_stays_unless_the_saved_game_uses_it_for_something_else():
    first, second = CLASSIC.sticker_field(1), CLASSIC.sticker_field(2)
    for theirs, kept in ({}, True), ({second: REAL_TAG}, False), ({202: REAL_TAG}, False):
        content = with_fields(Visitor(edition="classic").play("A BANK"), theirs).save()
        visitor = with_fields(Visitor(edition="classic"), {first: REAL_TAG}).load(content)
        assert (visitor.controller.record.game.get(first) == REAL_TAG) == kept


def test_known_cards_and_the_units_settings_stay():
    visitor = Visitor().play("A BANK B BANK C BANK BACK=1200").wait()
    visitor.choose("Sound", "Language", "Deutsch")
    game = visitor.load(Visitor().play("B BANK").save()).play("C").game
    assert [(each["number"], each["card"]) for each in game["players"]] == [(1, "B"), (3, "C")]
    assert visitor.controller.words["code"] == "de"
    assert visitor.controller.record.game.get(state_fields.MUTED)


def reversed_classic(folder):
    rows = edition_rows()
    first = next(at for at, row in enumerate(rows) if row[0] == "street")
    return str(save_csv(folder / "reversed.csv", rows[:first] + rows[first:][::-1]))


@pytest.mark.parametrize("saved_in_own_edition", [False, True])
def test_a_game_keeps_its_table_and_the_next_one_gets_ours(tmp_path, saved_in_own_edition):
    edition = str(edited(tmp_path)) if saved_in_own_edition else "classic"
    before = Visitor(edition=edition).play("A BANK deed:1 BANK")
    content = before.save()
    flash = before.flash.copy() if saved_in_own_edition else None
    visitor = Visitor(edition=reversed_classic(tmp_path), flash=flash).load(content)
    assert [deed["name"] for deed in visitor.game["deeds"] if deed["owner"]] == [
        "Mediterranean Avenue"
    ]
    assert visitor.play("GO=3200").game["deeds"][0]["name"] == "Boardwalk"


def test_our_figures_never_land_on_the_other_deeds_of_the_saved_games_edition(tmp_path):
    content = Visitor(edition=reversed_classic(tmp_path)).play("A BANK").save()
    visitor = with_fields(Visitor(edition="classic"), {CLASSIC.figure_field(1, PRICE): 9})
    assert visitor.load(content).controller.record.game.get(CLASSIC.figure_field(1, PRICE)) == 0

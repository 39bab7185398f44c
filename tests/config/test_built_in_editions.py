"""The built-in editions hold the printed figures, and reach the unit as the firmware reads them."""

import json

import pytest

from picoteller.render.font import can_draw
from picoteller.rules.edition import (
    DICE,
    LAST_ONE_LEFT,
    MORTGAGE,
    PRICE,
    RENT,
    STATION,
    UNMORTGAGE,
)
from picoteller.store.editions import EditionStore
from picoteller.text.words import untitled
from picoteller_host.boards import load_board
from picoteller_host.built_in_files import project_file
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.editions.fit_names_to_display import shown
from picoteller_host.editions.unit_format import data_of
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.unit.setup_files import unit_files
from support.editions import edited


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("junior", (18, 2, 1, 1, False, 0)),
        ("vibranium", (30, 4, 1, 1, True, 18)),
        ("classic", (1500, 200, 1, 1, True, 28)),
        ("classic-uk", (1500, 200, 1, 1, True, 28)),
        ("millions", (15_000_000, 2_000_000, 10_000, 1000, True, 0)),
    ],
)
def test_money_and_ending(name, figures):
    it = load_edition(name)
    assert it.name == name
    goes_on = it.family == LAST_ONE_LEFT
    assert (it.start, it.salary, it.step, it.digit_unit, goes_on, len(it.deeds)) == figures


def test_classic_deeds():
    it = load_edition("classic")
    assert sum(it.printed(deed, PRICE) for deed in it.deeds) == 5690
    for deed in it.deeds:
        assert it.printed(deed, MORTGAGE) * 2 == it.printed(deed, PRICE)
        assert it.printed(deed, UNMORTGAGE) == -(-it.printed(deed, MORTGAGE) * 11 // 10)
    assert [it.printed(28, RENT + n) for n in range(6)] == [50, 200, 600, 1400, 1700, 2000]
    assert (it.kind(3), it.set_of(3)) == (STATION, [3, 11, 18, 26])
    assert [it.printed(3, RENT + n) for n in range(4)] == [25, 50, 100, 200]
    assert (it.kind(8), it.printed(8, RENT), it.printed(8, RENT + 1)) == (DICE, 4, 10)
    assert (it.max_buildings, it.houses, it.hotels, it.sides) == (5, 32, 12, ())
    assert (it.sell_percent, it.transfer_percent, it.mortgage_at_bankruptcy) == (50, 10, False)


def test_classic_fees_and_chance_cards():
    it = load_edition("classic")
    assert it.fees == [
        ("Jail fee", 50, 0, 0, 0),
        ("Income tax", 200, 0, 0, 0),
        ("Luxury tax", 100, 0, 0, 0),
        ("General repairs", 0, 25, 100, 0),
        ("Street repairs", 0, 40, 115, 0),
    ]
    assert (it.station_card_factor, it.dice_card_factor, it.set_name(28)) == (2, 10, "Dark Blue")
    third = load_edition("classic-uk").fees[2]
    assert (third.name, third.amount) == ("Super tax", 100)
    assert [name for name in edition_names() if load_edition(name).short_amounts] == ["millions"]


@pytest.mark.parametrize(
    ("land", "eighth", "last"),
    [
        ("uk", "Electric Company", "Mayfair"),
        ("de", "Elektrizitätswerk", "Schlossallee"),
        ("fr", "Compagnie de distribution d'électricité", "Rue de la Paix"),
        ("es", "Compañía de Electricidad", "Paseo del Prado"),
        ("it", "Società Elettrica", "Parco della Vittoria"),
        ("nl", "Elektriciteitsbedrijf", "Kalverstraat"),
    ],
)
def test_a_national_board_differs_only_in_its_names_which_the_unit_has_whole(land, eighth, last):
    board = load_edition(f"classic-{land}")
    us, own = (data_of(it, lambda name: "") for it in (load_edition("classic"), board))
    assert {key for key in us if us[key] != own[key]} == {"key"}
    assert (board.deed_name(8), board.deed_name(28)) == (eighth, last)
    assert data_of(board, shown) == data_of(board)


def test_ultimate_has_its_deeds_fees_and_cards():
    it = load_edition("ultimate")
    assert (it.start, it.salary, it.step, it.lowest_bid, len(it.events)) == (1500, 200, 10, 20, 23)
    assert [(fee.name, fee.amount) for fee in it.fees] == [("Jail fee", 100), ("Location", 100)]
    assert sum(it.printed(deed, PRICE) for deed in it.deeds) == 4590
    assert [it.printed(22, RENT + n) for n in range(5)] == [300, 400, 560, 810, 1600]


def test_vibranium_invents_no_figure():
    edition = load_edition("vibranium")
    known = {
        number: {at: figure for at, figure in enumerate(deed.figures) if figure}
        for number, deed in enumerate(edition.table, 1)
    }
    first, facility = {3: 5, 4: 1, 5: 4}, {4: 1, 5: 2}
    assert {number: figures for number, figures in known.items() if figures} == {
        1: first, 2: first, 15: {3: 25, 4: 5, 5: 20}, 17: facility, 18: facility,
    }  # fmt: skip
    it = edition
    assert (it.deed_name(3), it.place(3), it.place(16)) == ("", (2, 1), (8, 2))
    assert (it.deed_name(19), it.place(19), it.set_name(17)) == ("", (0, 0), "Facilities")
    assert (it.max_buildings, it.houses, it.hotels, it.sides) == (1, 12, 0, ("Wakanda", "Talokan"))
    assert (it.sell_percent, it.transfer_percent, it.mortgage_at_bankruptcy) == (100, 0, True)
    assert (it.lowest_roll, it.highest_roll) == (1, 6)


def test_the_font_has_all_of_ascii_as_names_assume():
    assert [char for char in map(chr, range(32, 127)) if not can_draw(char)] == []


def test_a_unit_gets_every_built_in_and_its_board():
    board, junior = load_board("pico-7seg"), load_edition("junior")
    files = unit_files(board, junior)
    described = {"board": board.stored, "edition": junior.key, "language": "en"}
    assert json.loads(files["/unit.json"]) == described
    catalogue = EditionStore(memory_files(files)).catalogue()
    assert [untitled(label) for label, _ in catalogue] == edition_names()
    assert not [path for path in files if path.startswith("/data")]
    assert project_file("firmware/main.py").is_file()


def test_an_owners_edition_replaces_the_built_in_of_its_name(tmp_path):
    own = load_edition(edited(tmp_path, ("Boardwalk", "Name", "Moon Base")))
    shelf = EditionStore(memory_files(unit_files(load_board("pico-oled"), own)))
    assert shelf.load(load_edition("classic").key).deed_name(28) == "Moon Base"
    assert len(shelf.catalogue()) == len(edition_names())
    assert shelf.catalogue(checked=False) == shelf.catalogue()

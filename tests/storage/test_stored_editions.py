"""An edition's packed rows and its files, with no unit around them."""

import json

import pytest

from picoteller.rules.edition import (
    DICE,
    FIRST_BANKRUPTCY,
    LAST_ONE_LEFT,
    PRICE,
    RENT,
    STREET,
    Edition,
    edition_key,
)
from picoteller.store.edition_files import VERSION, NewerEdition, edition_data, edition_file
from picoteller.store.editions import EditionStore
from picoteller_host.editions.unit_format import stored_edition
from support.portable_editions import CASH, SMALL, TOWN
from support.portable_parts import MemoryFiles

REVISED = 1 << 16
RICH = TOWN | {
    "set_names": ["Red", "Blue", "Halts", "Works", "Green"],
    "fees": [["Jail", 50, 1, 2, 3], ["Tax", 9, 0, 0, 0]],
    "events": [["Storm", "swap", 4]],
    "slots": [2, 1, *range(3, 12)],
}


def store(**files):
    """`own_small=data` is the owner's file of that edition, and `small=data` the built-in one."""
    held = MemoryFiles()
    for name, data in files.items():
        folder = "/data/editions" if name.startswith("own_") else "/editions"
        key, _, revision = name.removeprefix("own_").partition("_")
        content = data if isinstance(data, bytes) else stored_edition(Edition(data))
        held.data[f"{folder}/{edition_key(key)}{revision and '-' + revision}.json"] = content
    return EditionStore(held)


def test_the_key_of_a_name_never_changes():
    assert edition_key("Junior") == edition_key("junior") == 57047


def test_every_row_comes_back_as_it_was_stored():
    edition = store(town=RICH).load(TOWN["key"])
    assert [[*deed[:3], list(deed[3])] for deed in edition.table] == RICH["deeds"]
    assert [list(fee) for fee in edition.fees] == RICH["fees"]
    assert [list(event) for event in edition.events] == RICH["events"]
    assert [edition.fee_name(number) for number in range(4)] == ["", "Jail", "Tax", ""]
    assert [edition.deed_name(deed) for deed in (0, 11, 12)] == ["", "Yew", ""]
    assert [edition.place(deed) for deed in (1, 4, 11, 12)] == [(1, 1), (2, 2), (5, 3), (0, 0)]
    assert (edition.set_of(10), edition.set_name(10), edition.kind(7)) == (
        [9, 10, 11],
        "Green",
        DICE,
    )
    assert Edition(TOWN).set_name(1) == "" and Edition(TOWN).newest == TOWN["key"]


def test_figures_and_stickers_are_kept_by_slot():
    edition, first = Edition(RICH), TOWN["key"] << 11
    assert [edition.figure_field(deed, RENT) - first for deed in (1, 2, 3)] == [20, 4, 36]
    assert [edition.sticker_field(deed) - first for deed in (1, 2)] == [1026, 1025]


@pytest.mark.parametrize(("flag", "family"), [(True, LAST_ONE_LEFT), (False, FIRST_BANKRUPTCY)])
def test_version_1_is_migrated(flag, family):
    old = {
        "key": 5,
        "last_one_left": flag,
        "deeds": [["Set 1, first", 1, STREET, [7] + [None] * 9]],
    }
    edition = Edition(edition_data(edition_file(json.dumps(old).encode())))
    assert (edition.family, edition.printed(1, PRICE), edition.printed(1, RENT)) == (family, 7, 0)
    assert edition.deed_name(1) == ""  # the unit words a place itself


def test_a_game_gets_the_table_that_it_began_with():
    editions = store(own_cash=CASH | {"revision": 2, "salary": 7}, own_cash_1=CASH, cash=CASH)
    key, newest = CASH["key"], CASH["key"] + 2 * REVISED
    assert (editions.load(newest).salary, editions.load(key + REVISED).salary) == (7, 4)
    assert editions.load(key + REVISED).newest == newest
    assert editions.catalogue() == editions.catalogue(checked=False) == [("cash", newest)]
    with pytest.raises(KeyError):
        editions.load(key)
    assert editions.stand_in(key + 3 * REVISED, 0).salary == 7


@pytest.mark.parametrize("padding", range(0, 2600, 97))
def test_the_menu_lists_an_edition_without_reading_long_settings_whole(padding, monkeypatch):
    long = CASH | {"revision": 2, "title": "Gold", "set_names": ["x" * padding]}
    editions = store(own_cash=long)
    checked = editions.catalogue()
    monkeypatch.delattr("picoteller.store.edition_files.read_first")
    assert editions.catalogue(checked=False) == checked != []


def test_a_damaged_or_newer_edition_is_refused_and_the_nearest_stands_in():
    spoilt = stored_edition(Edition(CASH)).replace(b"30", b"31")
    newer = edition_file(json.dumps(SMALL | {"version": VERSION + 1}).encode())
    editions = store(own_cash=spoilt, cash=CASH, small=newer, town=TOWN)
    with pytest.raises(KeyError):
        editions.load(CASH["key"])
    with pytest.raises(NewerEdition):
        editions.load(SMALL["key"])
    assert editions.catalogue() == [("town", TOWN["key"])]
    assert editions.stand_in(CASH["key"], TOWN["key"]).start == 30
    editions = store(cash=CASH, town=TOWN)
    assert [editions.stand_in(1, built).name for built in (TOWN["key"], 2)] == ["town", "cash"]

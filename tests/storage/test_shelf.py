"""The fields that stay in flash behave like any others, through restarts, cuts and damage."""

import random

import pytest

from picoteller.ledger.draft import Draft
from picoteller.ledger.state_fields import FIGURE, FIRST_KEPT_GAME, STICKER, edition_field
from picoteller.store.books import Books
from picoteller.store.housekeeping_progress import SNAPSHOT_EVERY
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from support.portable_books import receive

STICKERS = [edition_field(key, STICKER + slot) for key in (1, 65535) for slot in (1, 2, 64)]
FIGURES = [edition_field(key, FIGURE + place) for key in (1, 7) for place in (0, 127, 128, 1017)]
COPIES = ["/data/shelf/3", "/data/hot/shelf/3"]  # of edition 1's stickers


def save(books, values):
    draft = Draft(books.ledger)
    for field, value in values.items():
        draft.put(field, value)
    draft.end_entry()
    books.stage(draft.entries[0])
    books.save()
    books.tidy()


def shelved(values):
    """A flash on which only the pages hold these values."""
    files = LittleFiles(Flash(block_count=64))
    books = Books(files, blocks=files.blocks)
    save(books, values)
    receive(books, 2 * SNAPSHOT_EVERY + 5)
    assert not Books(files).shelf().recent
    return files


@pytest.mark.parametrize("seed", range(4))
def test_every_value_comes_back_whenever_the_unit_starts(seed):
    dice, files, expected = random.Random(seed), LittleFiles(Flash(block_count=64)), {}
    books = Books(files, blocks=files.blocks)
    for _ in range(250):
        field = dice.choice([*STICKERS, *FIGURES, FIRST_KEPT_GAME])
        most_bytes = 900 if field == FIRST_KEPT_GAME else 11
        expected[field] = dice.getrandbits(8 * dice.randint(0, most_bytes) * dice.randint(0, 1))
        save(books, {field: expected[field]})
        if dice.random() < 0.1:
            books = Books(files, blocks=files.blocks)
        assert {field: books.ledger.get(field) for field in expected} == expected
        assert not books.ledger.fields and len(books.shelf().pages.held) <= 3
    assert books.all_fields() == {field: value for field, value in expected.items() if value}
    assert not books.damaged and read_tree(files, "/data/shelf")


def test_a_tag_is_found_on_its_page_or_among_the_recent_changes():
    first, second, third, other_edition = STICKERS[:4]
    books = Books(shelved({first: 0x0101, second: 0x0102, third: 0x0303, other_edition: 0x0101}))
    save(books, {third: 0x0404})
    shelf = books.shelf()
    assert shelf.stickers_with(0x0101, 1) == [first]
    assert shelf.stickers_with(0x0101, 0) == [first, other_edition]
    assert shelf.stickers_with(0x0404, 0) == [third]
    for tag in (0x0303, 0x0201, 0x010101):  # replaced; astride two values; wider than any
        assert shelf.stickers_with(tag, 0) == []


def test_no_cut_while_a_page_is_written_loses_a_value_or_looks_like_damage():
    files = shelved({STICKERS[0]: 5, STICKERS[1]: 6})
    books = Books(files, blocks=files.blocks)
    save(books, {STICKERS[0]: 0, STICKERS[2]: 1 << 80})
    remains, writes, before = files.flash.copy(), [], read_tree(files)[COPIES[1]]
    files.flash.listeners.append(writes.append)
    receive(books, SNAPSHOT_EVERY + 3)
    assert read_tree(files)[COPIES[1]] != before
    for write in writes:
        remains.apply(write)
        books = Books(LittleFiles(remains.copy()))
        assert [books.ledger.get(field) for field in STICKERS[:3]] == [0, 6, 1 << 80]
        assert not books.damaged


@pytest.mark.parametrize("path", COPIES)
@pytest.mark.parametrize("harm", ["flipped", "emptied", "removed", "taken back"])
def test_damage_to_one_copy_is_told_and_mended_and_loses_nothing(path, harm):
    files = shelved({STICKERS[0]: 4})
    earlier = read_tree(files)[path]
    books = Books(files)
    save(books, {STICKERS[0]: 5})
    receive(books, 2 * SNAPSHOT_EVERY + 5)
    data = read_tree(files)[path]
    files.remove(path)
    if harm != "removed":
        flipped = data[:-5] + bytes([data[-5] ^ 2]) + data[-4:]
        write_tree(files, {path: {"flipped": flipped, "emptied": b""}.get(harm, earlier)})
    books = Books(files)
    assert books.ledger.get(STICKERS[0]) == 5 and books.damaged
    receive(books)
    books = Books(files)
    assert books.ledger.get(STICKERS[0]) == 5 and not books.damaged
    assert read_tree(files)[COPIES[0]] == read_tree(files)[COPIES[1]]


def test_a_save_that_fails_leaves_the_shelf_as_it_was():
    books = Books(shelved({STICKERS[0]: 4}))
    draft = Draft(books.ledger)
    draft.put(STICKERS[0], 9)
    draft.end_entry()
    assert books.ledger.get(STICKERS[0]) == 4
    books.stage(draft.entries[0])
    books.discard()
    assert books.ledger.get(STICKERS[0]) == 4

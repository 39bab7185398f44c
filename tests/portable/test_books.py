"""Records, tidying, pruning and damage, below the screens."""

from picoteller.ledger.entry import RECEIVE, Entry
from picoteller.ledger.ledger import Ledger
from picoteller.store.books import Books
from picoteller.store.ledger_archive import MAX_SEGMENTS
from picoteller.store.records import (
    FILE_HEADER,
    entry_record,
    read_entry,
    read_snapshot,
    snapshot_record,
    split_records,
)
from support.portable_books import JOURNAL, SPARE, receive
from support.portable_parts import MemoryFiles


def filled(count):
    files = MemoryFiles()
    receive(Books(files), count)
    return files


def raises_value_error(call):
    try:
        call()
    except ValueError:
        return True
    return False


def test_the_largest_numbers_come_back_exactly():
    legs = ((0, 1), (3, -999_999_999), (8, 999_999_998))
    entry = Entry(1 << 31, 7, (128 + 25, 8, 9, 64, 999_999_999), legs, ((1 << 26, 1 << 80, 0),))
    back = read_entry(entry_record(entry))
    assert (back.seq, back.previous, back.story) == (entry.seq, 7, entry.story)
    assert (back.legs, back.changes) == (legs, entry.changes)
    fields = {1: 999_999_999, 201: (1 << 80) + 5, 1 << 26: 3}
    assert read_snapshot(snapshot_record(Ledger(fields, 9, 4))).fields == fields


def test_an_entry_must_balance_and_follow_on():
    story = (RECEIVE, 1, 0, 0, 1)
    ledger = Ledger({1: 5, 40: 1}, 3, 3)
    assert raises_value_error(lambda: Entry(4, 3, story, ((1, 1),), ()))
    assert raises_value_error(lambda: ledger.apply(Entry(5, 3, story, (), ())))
    assert raises_value_error(lambda: ledger.apply(Entry(4, 3, story, ((0, 6), (1, -6)), ())))
    assert raises_value_error(lambda: ledger.apply(Entry(4, 3, story, (), ((40, 2, 3),))))
    assert (ledger.fields, ledger.seq) == ({1: 5, 40: 1}, 3)


def test_every_flipped_bit_and_every_truncation_of_the_journal_is_noticed_and_loses_nothing():
    files = filled(3)
    good = files.data[JOURNAL]
    spoilt = [good[:size] for size in range(len(good))]
    for bit in range(len(good) * 8):
        data = bytearray(good)
        data[bit // 8] ^= 1 << bit % 8
        spoilt.append(bytes(data))
    for data in spoilt:
        files.data[JOURNAL] = data
        books = Books(files)
        assert books.damaged
        assert books.ledger.fields.get(1, 0) == books.ledger.seq == 3


def test_the_records_after_a_damaged_one_are_still_found():
    record = snapshot_record(Ledger({}, 1, 0))
    assert split_records(FILE_HEADER + record[:-1] + record) == ([record], False)


def test_every_start_finds_every_entry():
    files = MemoryFiles()
    books = Books(files)
    for count in range(1, 230):
        receive(books, 1)
        assert files.data[JOURNAL][-9:] == files.data[SPARE][-9:]
        again = Books(files)
        assert (again.ledger.fields, again.damaged) == ({1: count}, False)
        assert [entry.seq for entry in again.entries()] == list(range(1, count + 1))


def test_a_unit_switched_off_after_every_payment_still_tidies():
    files = MemoryFiles()
    for _ in range(250):
        receive(Books(files), 1)
    assert len(files.data[JOURNAL]) < 1000
    assert len(Books(files).entries()) == 250


def test_an_endless_game_keeps_a_bounded_archive():
    files = filled(12_000)
    assert len(files.ilistdir("/data/log")) <= MAX_SEGMENTS + 1
    books = Books(files)
    assert books.ledger.fields == {1: 12_000}
    assert 5_000 < sum(1 for _ in books.backwards(12_000)) < 12_000


def test_damage_to_any_file_loses_no_money_and_is_kept():
    good = filled(440).data
    for path in good:
        for spoilt in (b"", good[path][:9] + b"?" + good[path][10:]):
            if spoilt == good[path]:
                continue
            files = MemoryFiles()
            files.data = good.copy()
            files.data[path] = spoilt
            books = Books(files)
            books.entries()
            assert books.damaged and books.ledger.fields == {1: 440}, path
            receive(books, 1)
            assert spoilt in [files.data[name] for name in files.data if "damaged" in name]
            books = Books(files)
            books.entries()
            assert not books.damaged and books.ledger.fields == {1: 441}, path

"""Small cases at the ends of segments, saves and blocks."""

import pytest

from picoteller.store import journal
from picoteller.store.append_in_place import BLOCK_BYTES, program
from picoteller.store.books import Books
from picoteller.store.disk import EIO, replace_file
from picoteller.store.journal_reading import Contents
from picoteller.store.ledger_archive import Archive
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import entry_record, seal_record
from picoteller_host.flash.filesystem import read_tree
from picoteller_host.saves.state_folder import memory_files
from support.portable_books import coin, receive
from support.portable_parts import MemoryFiles


@pytest.fixture
def files(monkeypatch):
    """Thirty entries, in several short segments."""
    monkeypatch.setattr(journal, "FULL_BYTES", 100)
    receive(Books(held := MemoryFiles()), 30)
    return held


def segments(files):
    return sorted(int(name) for (name,) in files.ilistdir("/data/log"))


def test_history_can_begin_at_any_entry(files):
    books = Books(files)
    for seq in range(1, 31):
        assert [entry.seq for entry in books.backwards(seq)] == list(range(seq, 0, -1))


def test_pruning_takes_the_oldest_segment(files):
    before = segments(files)
    assert Archive(files, "/data", Damage(files)).prune(len(before) - 1)
    assert segments(files) == before[1:]


@pytest.mark.parametrize("kept", [0, 1])
def test_an_archive_that_has_gone_back_is_noticed_at_the_first_save(files, kept):
    for first in segments(files)[kept:]:
        files.remove(f"/data/log/{first}")
    assert receive(Books(files)).damaged
    assert (Books(files).ledger.seq, Books(files).damaged) == (31, False)


def test_mending_archives_each_entry_once(files):
    del files.data["/data/snapshot"]
    receive(Books(files))
    archive = Archive(files, "/data", Damage(files))
    assert len(list(archive.backwards(99))) == 30


def test_half_a_save_does_not_count_and_half_a_block_is_damage():
    entry = entry_record(coin(Books(MemoryFiles()).ledger))
    data = b"PT\x02M" + seal_record([7, BLOCK_BYTES]) + entry + seal_record([10]) + entry
    contents = Contents(data.ljust(BLOCK_BYTES, b"\xff"))
    assert (contents.entries, contents.last, contents.torn) == ([entry], 8, True)
    assert not contents.broken and Contents(data.ljust(BLOCK_BYTES - 1, b"\xff")).broken


def test_nothing_is_programmed_past_its_block_into_an_erased_neighbour():
    class Erased:
        def readblocks(self, block, into, offset):
            into[:] = b"\xff" * len(into)

    assert not program(Erased(), 0, BLOCK_BYTES - 2, b"end")


def test_a_file_is_replaced_in_folders_that_do_not_exist_yet():
    files = memory_files({}, 16)
    replace_file(files, "/a/b/c/d", b"1")
    assert read_tree(files) == {"/a/b/c/d": b"1"}


def test_a_missing_spare_is_noticed_and_costs_nothing(files):
    del files.data["/data/spare"]
    assert (Books(files).ledger.seq, Books(files).damaged) == (30, True)


def test_an_archive_that_cannot_be_listed_does_not_pass_for_a_known_one(files, monkeypatch):
    def unreadable(folder):
        raise OSError(EIO, folder)

    archive = Archive(files, "/data", Damage(files))
    monkeypatch.setattr(files, "ilistdir", unreadable)
    with pytest.raises(OSError):
        archive.inspect()
    assert archive.last_seq < 0

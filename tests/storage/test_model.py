"""The books on real littlefs against a list of states, under every mishap in random order."""

import errno
import random
from contextlib import suppress

import pytest

from picoteller.ledger.entry import START_GAME, Entry
from picoteller.store import housekeeping_and_repair as housekeeping
from picoteller.store.books import Books
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree, write_tree
from support.portable_books import JOURNAL, coin

SEGMENTS = 4
READ_ONLY = 1
LARGE_FIELDS = [*range(48, 112), *range(128, 192)]  # 64 deeds and 64 debts


class Cut(BaseException):
    pass


class FailingFiles(LittleFiles):
    """Raises `failure` in place of the operation that is `countdown` from now."""

    countdown = 0
    failure = None

    def call(self, function, *arguments):
        # A close that is reached commits, whatever Python raises around it.
        if "close" not in getattr(function, "__name__", ""):
            self.countdown -= 1
            if not self.countdown and not (self._is_full() and self._reads(function, arguments)):
                raise self.failure
        return super().call(function, *arguments)

    def _is_full(self):
        return getattr(self.failure, "errno", 0) == errno.ENOSPC

    def _reads(self, function, arguments):
        opens_to_read = function == self._open and arguments[1] == READ_ONLY
        return opens_to_read or function.__name__ in ("file_size", "file_read", "_entries")


@pytest.fixture(autouse=True)
def short_archive(monkeypatch):
    monkeypatch.setattr(housekeeping, "MAX_SEGMENTS", SEGMENTS)


def books_on(files):
    return Books(files, blocks=files.blocks)


def next_entry(ledger, large=False, amount=1):
    if not large:
        return coin(ledger, amount)
    olds = [(field, ledger.fields.get(field, 0)) for field in LARGE_FIELDS]
    changes = tuple((field, old, 0 if old else amount << 16) for field, old in olds)
    return Entry(ledger.seq + 1, ledger.head, (START_GAME, 0, 0, 0, 0), (), changes)


def pay(books, count=1, large=False):
    for _ in range(count):
        books.stage(next_entry(books.ledger, large))
        books.save()
        books.tidy()


def flip(files, path, at):
    data = bytearray(read_tree(files, "/data")[path])
    data[at % len(data)] ^= 4
    write_tree(files, {path: bytes(data)})
    return bytes(data)


def segments(files):
    names = [name for name, *_ in files.ilistdir("/data/log") if name.isdigit()]
    return [f"/data/log/{name}" for name in sorted(names, key=int)]


class Sitting:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.files = FailingFiles(Flash(block_count=96))
        self.books = books_on(self.files)
        self.states = [({}, 0)]  # the fields and the head after each entry
        self.saved = 0  # the last entry that a save returned from
        self.harmed = False

    def restart(self, may_lose=False):
        self.files.unmount()
        self.files = FailingFiles(self.files.flash)
        self.books = books_on(self.files)
        ledger = self.books.ledger
        assert ledger.seq >= self.saved or (may_lose and self.books.damaged)
        assert (ledger.fields, ledger.head) == self.states[ledger.seq]
        del self.states[ledger.seq + 1 :]
        self.saved = ledger.seq

    def act(self, large_odds, tidy_odds):
        books, roll = self.books, self.random.random
        action = books.last_action() if roll() < 0.2 else None
        if action == [] and books.ledger.head and not self.harmed:
            assert books.ledger.head < books.entries()[0].seq, "only pruning may end undo"
        if action:
            books.stage(books.ledger.reversal(action))
            assert (books.ledger.fields, books.ledger.head) == self.states[action[0].seq - 1]
        else:
            books.stage(next_entry(books.ledger, roll() < large_odds, self.random.randint(1, 999)))
        self.states.append((books.ledger.fields.copy(), books.ledger.head))
        if roll() < 0.15:
            self.files.countdown = self.random.randint(1, 30 if books.damage.paths else 7)
            errors = [OSError(code, "") for code in (errno.ENOSPC, errno.EIO)]
            self.files.failure = self.random.choice([Cut(), Cut(), *errors])
            self.harmed |= self.files.failure is errors[1]  # an unreadable file counts as damaged
        try:
            books.save()
        except OSError:
            self.states.pop()
        else:
            self.saved = books.ledger.seq
            if roll() < tidy_odds or books.is_behind():
                books.tidy()
        self.files.countdown = 0

    def harm(self):
        paths = [p for p, data in read_tree(self.files, "/data").items() if data and "dam" not in p]
        for path in self.random.sample(paths, min(len(paths), self.random.randint(1, 2))):
            flip(self.files, path, self.random.randrange(9999))
        self.harmed = True
        self.restart(may_lose=True)


@pytest.mark.parametrize("seed", range(12))
def test_no_order_of_mishaps_loses_or_repeats_an_entry(seed):
    table = Sitting(seed)
    large_odds, tidy_odds = (0, 0.05, 0.7)[seed % 3], (1, 0.3)[seed // 3 % 2]
    restart_odds = table.random.choice((0.02, 0.3, 0.9))
    for step in range(300):
        try:
            table.act(large_odds, tidy_odds)
        except Cut:
            table.restart()
        if table.random.random() < restart_odds:
            table.restart()
        if seed // 6 % 2 and step % 30 == 29:
            table.harm()
        assert table.harmed or not table.books.damaged
    table.restart()
    numbers = [entry.seq for entry in table.books.entries()]
    assert table.harmed or numbers == list(range(numbers[0], table.saved + 1))
    assert len(read_tree(table.files, "/data")[JOURNAL]) < 4 * 4096


@pytest.mark.parametrize("large", [False, True])
def test_the_archive_is_pruned_when_every_tidy_has_other_work(large):
    files = LittleFiles(Flash())
    books = books_on(files)
    for _ in range(250 if large else 1500):
        ledger = books.ledger
        entry = next_entry(ledger, large)
        entry.changes = entry.changes[:40]
        books.stage(entry)
        books.save()
        if books.is_behind():
            books.tidy()
    assert len(segments(files)) <= SEGMENTS + 1


def test_damaged_history_is_mended_on_a_unit_switched_off_after_every_payment():
    files = LittleFiles(Flash())
    pay(books_on(files), 260)
    flip(files, segments(files)[-1], 50)
    for _ in range(250):
        pay(books_on(files))
    assert len(read_tree(files, "/data")[JOURNAL]) == 4096


def test_a_cut_while_mending_two_files_loses_no_more_and_copies_nothing_twice():
    files = FailingFiles(Flash())
    pay(books_on(files), 450)
    spoilt = [flip(files, "/data/snapshot", 5), flip(files, segments(files)[-1], -6)]
    seq = books_on(files).ledger.seq
    for countdown in range(1, 200):
        books = books_on(files)
        if books.ledger.seq > seq:
            break
        assert books.ledger.seq == seq
        files.countdown, files.failure = countdown, Cut()
        with suppress(Cut):
            pay(books)
        files.countdown = 0
    kept = [data for path, data in read_tree(files, "/data/damaged").items() if "new" not in path]
    assert [kept.count(data) for data in spoilt] == [1, 1]
    assert [entry.seq for entry in books.entries()] == list(range(1, seq + 2))


def test_a_journal_that_has_gone_back_behind_the_archive_is_noticed():
    files = LittleFiles(Flash())
    books = books_on(files)
    pay(books, 40)
    earlier = {path: data for path, data in read_tree(files, "/data").items() if "log" not in path}
    pay(books, 260)
    write_tree(files, earlier)
    books = books_on(files)
    pay(books, 2)
    assert books.damaged
    assert [entry.seq for entry in books_on(files).entries()] == list(range(1, 43))
    assert not books_on(files).damaged


def test_a_full_flash_refuses_payments_and_takes_them_again_once_it_has_room():
    files = LittleFiles(Flash(block_count=32))
    books = books_on(files)
    pay(books, 100)
    with pytest.raises(OSError, match="NOSPC"):
        for number in range(32):
            write_tree(files, {f"/filler{number}": bytes(4000)})
    with pytest.raises(OSError, match="NOSPC"):
        pay(books, 500)
    seq = books.ledger.seq
    assert books_on(files).ledger.fields == books.ledger.fields == {1: seq}
    for number in range(8):
        files.remove(f"/filler{number}")
    pay(books, 50)
    books = books_on(files)
    assert len(books.entries()) == seq + 50 and not books.damaged
    assert len(read_tree(files, "/data")[JOURNAL]) == 4096

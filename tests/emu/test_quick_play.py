"""At a quick human pace, the chip ends with the same ledger as the simulator."""

from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import pytest

from picoteller.app.inputs import HIDES_A_TAP_MS
from picoteller.store.books import Books
from picoteller.store.ledger_archive import MAX_SEGMENTS
from picoteller_host.editions import load_edition
from picoteller_host.flash import chip as flash_chip
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico, unpack_uf2
from picoteller_sim.hardware.named_cards import uid_of
from picoteller_sim.hardware.random_faults import Noise
from picoteller_sim.targets.emulated import crash_record
from picoteller_sim.targets.simulated import SimTarget
from support.brisk_monkey import brisk_steps, ledger, replay
from support.emu import ON_EMULATOR, built
from support.portable_books import receive
from support.scripted import play

pytestmark = ON_EMULATOR

START_MS = 1500
FULL_ARCHIVE_ENTRIES = 12_000
ENTRIES_TO_SPARE = 8


def books_in(flash):
    files = LittleFiles(flash)
    return Books(files, blocks=files.blocks)


def segments(flash):
    return set(read_tree(LittleFiles(flash.copy()), "/data/log"))


def entries_until_archived(flash):
    books, before, entries = books_in(flash), segments(flash), 0
    while segments(flash) == before:
        receive(books, 4)
        entries += 4
    return entries


@cache
def used_flash(board_name, edition, full):
    """If `full`, so is the archive, and the journal will be archived a few entries from now."""
    board, uf2 = built(board_name, edition)
    flash = unpack_uf2(uf2)[1]
    with SimTarget(board, load_edition(edition), flash) as target:
        play(target, "stickers; players 2")
    if full:
        receive(books_in(flash), FULL_ARCHIVE_ENTRIES // 10, at_once=10)
        assert len(segments(flash)) >= MAX_SEGMENTS
        receive(books_in(flash), max(0, entries_until_archived(flash.copy()) - ENTRIES_TO_SPARE))
    return flash


def played_on_chip(board, edition, flash, steps, seed, usb=False):
    """With bouncing contacts and a reader that misreads. With `usb` it takes no naps.

    Returns the flash, and the longest time in ms for which no card could have been seen.
    """
    pico = Pico(*built(board, edition), flash.copy(), usb)
    circuit = pico.circuit
    Noise(circuit, seed)
    target = SimpleNamespace(
        set_key=circuit.set_key,
        place_card=circuit.place_card,
        remove_cards=circuit.remove_cards,
        run_ms=lambda ms: pico.run_us(ms * 1000),
    )
    polls_us, enter = [], circuit.reader.meter.enter

    def note_polls(state):
        if circuit.reader.field_on:
            polls_us.append(circuit.now_us())
        enter(state)

    circuit.reader.meter.enter = note_polls
    replay([("wait", START_MS), *steps], target)
    assert not crash_record(pico.flash)
    assert not pico.console.received  # where MicroPython reports an interrupt that allocated
    return pico.flash, max(b - a for a, b in pairwise(polls_us)) // 1000


@pytest.mark.parametrize(
    ("board", "edition", "full", "seed", "inputs"),
    [
        ("pico-oled", "junior", False, 0, 100),
        ("handheld", "classic", True, 1, 150),
    ],
)
def test_the_monkeys_inputs_give_the_same_ledger(board, edition, full, seed, inputs):
    flash = used_flash(board, edition, full)
    with SimTarget(built(board, edition)[0], load_edition(edition), flash.copy()) as target:
        seq = target.probe()["seq"]
        steps = brisk_steps(target, board, edition, seed, inputs)
        wanted = ledger(target.unit.books, seq)
    assert len(wanted) >= inputs // 30
    on_chip, unread_ms = played_on_chip(board, edition, flash, steps, seed)
    assert ledger(books_in(on_chip), seq) == wanted
    assert unread_ms < HIDES_A_TAP_MS
    assert not full or segments(on_chip) != segments(flash)


@pytest.mark.parametrize(
    ("board", "erase_us", "fewest_paid"),
    [("handheld", 45_000, 20), ("handheld", 400_000, 12), ("pico-oled", 400_000, 12)],
)
def test_quick_payments_on_a_full_archive_are_never_wrong(
    board, erase_us, fewest_paid, monkeypatch
):
    """With worst-case erases the unit may refuse a payment. With the usual ones it makes all."""
    flash = used_flash(board, "classic", True)
    seq = books_in(flash.copy()).ledger.seq
    monkeypatch.setattr(flash_chip, "ERASE_US", erase_us)
    steps = [("insert", uid_of("A")), *[("press", "MINUS", 3), ("press", "BANK")] * 20]
    on_chip, _ = played_on_chip(board, "classic", flash, [*steps, ("wait", 1500)], 0, usb=True)
    paid = [story[-1] for _, story, _, _ in ledger(books_in(on_chip), seq)]
    assert segments(on_chip) != segments(flash)
    assert set(paid) == {3} and len(paid) >= fewest_paid


@pytest.mark.parametrize("board", ["pico-oled", "handheld"])
def test_waiting_for_keys_and_cards_allocates_nothing(board):
    pico = Pico(*built(board, "classic"), used_flash(board, "classic", False).copy(), usb=False)
    gauge = HeapGauge(*built(board, "classic"))
    pico.run_us(9_000_000)
    before = gauge.untouched_bytes(pico)
    pico.run_us(5_000_000)
    assert gauge.untouched_bytes(pico) == before

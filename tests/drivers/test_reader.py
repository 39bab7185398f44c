import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.board.drivers.iso14443 import crc_a
from picoteller.input.poll_results import GARBLED, NO_CARD
from picoteller_sim.hardware.random_faults import Noise
from picoteller_sim.models.cards import Reply
from support.breadboard import POLL_MS, Breadboard
from support.card_traffic import (
    LONG_TRAFFIC,
    LONG_UID,
    SHORT_TRAFFIC,
    SHORT_UID,
    SMART_TRAFFIC,
    SMART_UID,
    smart_card,
)

UIDS = st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size))
WUPA = b"\x52"


def board_with(*uids, **options):
    board = Breadboard(**options)
    for uid in uids:
        board.circuit.place_card(uid)
    return board


@pytest.mark.parametrize(
    ("data", "crc"),
    [("0000", "A01E"), ("1234", "26CF"), ("5000", "57CD"), (b"123456789".hex(), "05BF")],
)
def test_crc_a(data, crc):
    assert crc_a(bytes.fromhex(data)) == bytes.fromhex(crc)


@pytest.mark.parametrize(("uid", "traffic"), [(SHORT_UID, SHORT_TRAFFIC), (LONG_UID, LONG_TRAFFIC)])
def test_sends_the_recorded_frames_and_understands_the_recorded_replies(uid, traffic):
    board = Breadboard()
    replies = {WUPA: traffic[0][1]} | dict(traffic[1:])
    board.circuit.reader.field.exchange = lambda frame, _: Reply(replies[frame])
    board.circuit.reader.sent = []
    assert board.poll(30) == [uid]
    assert [sent for sent, _ in board.circuit.reader.sent] == list(replies)


def test_a_smart_cards_sak_is_masked():
    board = Breadboard()
    board.circuit.reader.field.place(smart_card())
    board.circuit.reader.sent = []
    assert board.poll(30) == [SMART_UID]
    assert set(SMART_TRAFFIC) <= {(sent, reply.data) for sent, reply in board.circuit.reader.sent}


@settings(max_examples=60, deadline=None)
@given(UIDS, st.booleans())
def test_any_resting_card_is_read_whole_at_every_poll(uid, begins_with_cascade_tag):
    uid = b"\x88" + uid[1:] if begins_with_cascade_tag else uid
    assert board_with(uid).poll(4 * POLL_MS) == [uid] * 4


@pytest.mark.parametrize(
    "uids", [(b"\x88abc", b"abcdefg"), (b"abcdefg", b"abcdefh"), (b"abc\x88efg", b"abcefg0123")]
)
def test_a_card_swapped_between_two_polls_is_not_taken_for_the_resting_one(uids):
    board = Breadboard()
    for uid in (*uids, *uids):
        board.circuit.remove_cards()
        board.circuit.place_card(uid)
        assert board.poll(2 * POLL_MS) == [uid] * 2


@pytest.mark.parametrize("wiring", ["pico-oled", "pico-pn532"])
@pytest.mark.parametrize("spoilt_reply", range(1, 5))
@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: None,
        lambda data: Reply(data[:-1]),
        lambda data: Reply(data + bytes(1)),
        lambda data: Reply(data, bad_parity=True),
        lambda data: Reply(bytes([data[0] ^ 3]) + data[1:]),
    ],
)
def test_a_spoilt_reply_is_neither_a_uid_nor_a_removal(wiring, spoilt_reply, spoil):
    board = board_with(LONG_UID, board=wiring)
    target = LONG_TRAFFIC[spoilt_reply][1]
    board.circuit.reader.field.disturb = lambda reply: (
        spoil(target) if reply.data == target else reply
    )
    assert set(board.poll(100)) == {GARBLED}


def test_a_reader_that_garbles_everything_is_reset():
    board = board_with(SHORT_UID)
    reader = board.circuit.reader
    board.poll(100)
    resets = reader.hard_resets
    reader.field.disturb = lambda reply: reply._replace(bad_parity=reader.hard_resets == resets)
    assert board.poll(4200)[-1] == SHORT_UID


def test_noise_never_gives_a_wrong_uid_or_a_long_silence():
    board = board_with(LONG_UID)
    Noise(board.circuit, 3)
    verdicts = board.poll(20_000)
    assert set(verdicts) == {LONG_UID, NO_CARD, GARBLED}
    assert all(LONG_UID in verdicts[start : start + 6] for start in range(len(verdicts) - 6))


@pytest.mark.parametrize(("interval_ms", "most_duty"), [(POLL_MS, 0.16), (100, 0.06)])
def test_the_field_is_mostly_off(interval_ms, most_duty):
    board = Breadboard()
    assert board.poll(10_000, interval_ms).count(NO_CARD) >= 10_000 // interval_ms - 1
    assert board.circuit.reader.meter.times_us()["field on"] / board.clock.now_us < most_duty


def test_polling_flat_out_still_lets_the_card_lose_power():
    assert set(board_with(bytes(10)).poll(500, interval_ms=0)) == {bytes(10)}


def test_a_slow_crystal_blocks_nothing():
    board = board_with(SHORT_UID)
    board.circuit.reader.crystal_start_us = 50_000
    verdict = None
    while verdict is None:
        before_us = board.clock.now_us
        verdict = board.hardware.reader.poll(board.now_ms, POLL_MS)
        assert board.clock.now_us - before_us < 10_000  # the read itself
        board.clock.sleep_ms(1)
    assert (verdict, board.hardware.reader.ok) == (SHORT_UID, True)


def test_the_guard_time_holds_across_a_wrap_of_the_ticks():
    assert board_with(SHORT_UID, start_us=2**30 - 5000).poll(30) == [SHORT_UID]


@pytest.mark.parametrize("rst_wired", [True, False])
def test_sleep_powers_the_chip_down_and_the_next_poll_revives_it(rst_wired):
    board = board_with(SHORT_UID)
    if not rst_wired:
        board.circuit.cut("reader.rst")
    board.poll(50)
    board.hardware.sleep()
    assert (board.circuit.reader.meter.state, board.circuit.reader.running) == (
        "powered down",
        not rst_wired,
    )
    for _ in range(30):
        board.hardware.doze()
    board.hardware.wake()
    assert board.poll(15) == [SHORT_UID]
    assert board.circuit.reader.spi_hz == 1_000_000


@pytest.mark.parametrize("after_ms", range(0, POLL_MS, 6))
def test_an_unnoticed_reset_of_the_chip_is_mended_at_once_and_in_silence(after_ms):
    board = board_with(SHORT_UID)
    board.poll(100 + after_ms)
    board.circuit.reader.reset()
    assert set(board.poll(70)) == {SHORT_UID}
    assert board.hardware.reader.ok


def test_a_known_card_is_not_selected_again_but_its_check_byte_still_counts():
    board = board_with(SHORT_UID)
    board.poll(20)
    board.circuit.reader.sent = []
    assert set(board.poll(100)) == {SHORT_UID}
    assert not any(sent[1:2] == b"\x70" for sent, _ in board.circuit.reader.sent)
    board.circuit.reader.field.disturb = lambda reply: Reply(
        reply.data.replace(SHORT_UID + reply.data[4:], SHORT_UID + b"\0")
    )
    assert set(board.poll(100)) == {GARBLED}

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.board.drivers.pn532_link import MIRRORED, framed
from picoteller.board.drivers.reader_base import ANSWERS
from picoteller.input.poll_results import GARBLED, NO_CARD
from picoteller_host.boards import load_board
from picoteller_host.built_in_files import built_in_boards
from picoteller_sim.hardware.random_faults import Noise
from support.breadboard import POLL_MS, Breadboard
from support.card_traffic import LONG_TRAFFIC, LONG_UID, SHORT_UID, SMART_UID, smart_card

UIDS = st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size))


def board_with(*uids, board="pico-pn532", **options):
    board = Breadboard(board, **options)
    for uid in uids:
        board.circuit.place_card(uid)
    return board


def longest_poll_us(board, ms):
    longest_us, end_ms = 0, board.now_ms + ms
    while board.now_ms < end_ms:
        before_us = board.clock.now_us
        board.hardware.reader.poll(board.now_ms, POLL_MS)
        longest_us = max(longest_us, board.clock.now_us - before_us)
        board.clock.sleep_ms(1)
    return longest_us


def test_a_frame_is_the_manuals():
    assert framed(b"\x02").translate(MIRRORED) == bytes.fromhex("01 0000FF02FED4022A00")


def test_sends_the_recorded_frames():
    board = board_with(LONG_UID)
    board.circuit.reader.commands = []
    assert board.poll(45) == [LONG_UID]
    to_card = [command[1:] for command in board.circuit.reader.commands if command[0] == 0x42]
    assert to_card == [b"\x52"] + [sent for sent, _ in LONG_TRAFFIC[1:]]


@settings(max_examples=40, deadline=None)
@given(UIDS, st.booleans(), st.sampled_from([0, POLL_MS]))
def test_any_resting_card_is_read_whole_at_every_poll(uid, begins_with_cascade_tag, interval_ms):
    uid = b"\x88" + uid[1:] if begins_with_cascade_tag else uid
    assert board_with(uid).poll(200, interval_ms)[:5] == [uid] * 5


def test_a_smart_cards_sak_is_masked():
    board = board_with()
    board.circuit.reader.field.place(smart_card())
    assert set(board.poll(100)) == {SMART_UID}


@pytest.mark.parametrize("bad_parity", [False, True])
def test_cards_that_differ_only_at_the_last_level_are_found_whichever_fault_is_named(bad_parity):
    board = board_with(bytes(10), bytes(9) + b"\x01")
    board.circuit.reader.field.disturb = lambda reply: reply._replace(
        bad_parity=bad_parity and reply.bad_parity
    )
    assert set(board.poll(200)) == {(bytes(10), bytes(9) + b"\x01")}


def test_noise_never_gives_a_wrong_uid_or_a_long_silence():
    board = board_with(LONG_UID)
    Noise(board.circuit, 3)
    verdicts = board.poll(10_000)
    assert set(verdicts) == {LONG_UID, NO_CARD, GARBLED}
    assert all(LONG_UID in verdicts[at : at + 6] for at in range(len(verdicts) - 6))


@pytest.mark.parametrize("place", range(3, 15))
def test_a_bit_that_is_flipped_in_a_response_gives_no_reading(place):
    board = board_with(SHORT_UID)
    transfer = board.circuit.reader.transfer

    def flipping(mosi, hz):
        miso = bytearray(transfer(mosi, hz))
        if SHORT_UID.translate(MIRRORED) in miso:
            miso[place] ^= 0x10
        return bytes(miso)

    board.circuit.reader.transfer = flipping
    assert set(board.poll(600)) == {NO_CARD} and not board.hardware.reader.ok


@pytest.mark.parametrize(("interval_ms", "most_awake"), [(POLL_MS, 0.5), (78, 0.24)])
def test_it_is_powered_down_between_polls(interval_ms, most_awake):
    board = board_with()
    assert board.poll(10_000, interval_ms).count(NO_CARD) >= 10_000 // interval_ms - 1
    times_us = board.circuit.reader.meter.times_us()
    assert times_us["awake"] + times_us["field on"] < most_awake * board.clock.now_us


@pytest.mark.parametrize(
    ("trait", "value"), [("command_us", 4000), ("ack_us", 15_000), ("start_us", 200_000)]
)
def test_a_slow_chip_is_read_and_blocks_nothing(trait, value):
    board = board_with(bytes(10))
    setattr(board.circuit.reader, trait, value)
    assert longest_poll_us(board, 500) < 4000
    assert set(board.poll(500)) == {bytes(10)}


@pytest.mark.parametrize("wire", ["vcc", "sck", "mosi", "miso", "cs"])
def test_a_lost_wire_is_a_fault_that_blocks_nothing_and_ends_when_it_is_mended(wire):
    board = board_with(SHORT_UID)
    board.poll(100)
    board.circuit.cut(f"reader.{wire}")
    assert longest_poll_us(board, 1000) < 4000
    assert (set(board.poll(1000)), board.hardware.reader.ok) == ({NO_CARD}, False)
    board.circuit.mend(f"reader.{wire}")
    assert (board.poll(700)[-1], board.hardware.reader.ok) == (SHORT_UID, True)


@pytest.mark.parametrize("after_ms", range(0, POLL_MS, 2))
@pytest.mark.parametrize("ailment", ["reset", "reset with no RSTPDN wire", "latched"])
def test_an_ailment_at_any_moment_is_mended_in_silence(ailment, after_ms):
    board = board_with(SHORT_UID)
    board.poll(100 + after_ms)
    if "RSTPDN" in ailment:
        board.circuit.cut("reader.rst")
    if ailment == "latched":
        board.circuit.reader.latched = True
    else:
        board.circuit.reader.reset()
    assert set(board.poll(150)) == {SHORT_UID}


def test_a_deaf_chip_is_revived():
    board = board_with(SHORT_UID)
    board.poll(100)
    board.circuit.reader.deaf = True
    assert board.poll(4200)[-1] == SHORT_UID


def test_a_loop_that_is_held_up_at_any_point_costs_no_reset():
    board = board_with(LONG_UID)
    verdicts = set()
    for _ in range(100):
        now_ms = board.now_ms
        board.clock.sleep_ms(400)  # the slowest erase, after the step has read its clock
        verdicts.add(board.hardware.reader.poll(now_ms, POLL_MS))
    assert (verdicts, board.circuit.reader.hard_resets) == ({None, LONG_UID}, 1)


@pytest.mark.parametrize("wrap_us", range(1000, 30_000, 3000))
def test_the_ticks_may_wrap_in_any_wait(wrap_us):
    assert board_with(SHORT_UID, start_us=2**30 - wrap_us).poll(40) == [SHORT_UID]


@pytest.mark.parametrize("after_ms", range(0, 2 * POLL_MS, 3))
def test_sleep_at_any_moment_powers_it_down(after_ms):
    board = board_with(SHORT_UID)
    board.poll(after_ms)
    board.hardware.sleep()
    assert board.circuit.reader.meter.state == "powered down"
    board.hardware.doze()
    board.hardware.wake()
    assert board.poll(40) == [SHORT_UID]


def test_a_chip_that_hangs_with_its_field_on_sleeps_in_reset():
    board = board_with()
    while not board.circuit.reader.field_on:
        board.poll(1)
    board.circuit.reader.latched = True
    board.hardware.sleep()
    assert board.circuit.reader.meter.state == "in reset"


def test_a_module_with_no_rstpdn_works_and_passes_the_hardware_test(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(built_in_boards()["pico-pn532"].read_text().replace("rst = 22", ""))
    assert "rst" not in load_board(path).reader.pins
    board = board_with(board=path)
    assert set(board.poll(4200)) == {NO_CARD} and board.hardware.reader.diagnose().fault == ANSWERS
    board.circuit.place_card(SHORT_UID)
    assert set(board.poll(100)) == {SHORT_UID}

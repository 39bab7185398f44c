import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.input.poll_results import COLLISION, GARBLED, NO_CARD
from picoteller_sim.hardware.random_faults import Noise
from picoteller_sim.models.cards import HLTA, Card
from support.breadboard import Breadboard
from support.card_traffic import LONG_UID, SHORT_UID, SMART_UID, smart_card

UIDS = st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size))

pytestmark = pytest.mark.parametrize("name", ["pico-oled", "pico-pn532"])


def board_with(name, *tags):
    board = Breadboard(name)
    for tag in tags:
        board.circuit.reader.field.place(tag if isinstance(tag, Card) else Card(tag))
    return board


def found(board, ms=200, **options):
    polls = board.poll(ms, **options)
    return {frozenset(each) if isinstance(each, tuple) else each for each in polls}


@settings(max_examples=40, deadline=None)
@given(st.lists(UIDS, min_size=2, max_size=2, unique=True))
def test_two_tags_are_both_read_whole_at_every_poll(name, uids):
    assert found(board_with(name, *uids)) == {frozenset(uids)}


@settings(max_examples=25, deadline=None)
@given(st.lists(UIDS, min_size=3, max_size=4, unique=True))
def test_more_tags_never_give_a_uid(name, uids):
    assert found(board_with(name, *uids)) == {COLLISION}


@pytest.mark.parametrize("uid", [SHORT_UID, LONG_UID])
def test_tags_may_differ_in_any_one_bit(name, uid):
    for bit in range(8 * len(uid)):
        other = (int.from_bytes(uid, "little") ^ 1 << bit).to_bytes(len(uid), "little")
        assert found(board_with(name, uid, other), 100) == {frozenset((uid, other))}


@pytest.mark.parametrize(
    "other", [SHORT_UID, LONG_UID, SMART_UID[:3] + b"\0\0\0\0", SMART_UID[:3] + b"\xff\0\0\0"]
)
def test_a_smart_card_is_told_from_a_tag_with_another_atqa_and_sak(name, other):
    assert found(board_with(name, smart_card(), other)) == {frozenset((SMART_UID, other))}


def test_polling_flat_out_still_wakes_the_halted_tag(name):
    uids = bytes(10), bytes(9) + b"\x01"
    assert found(board_with(name, *uids), 500, interval_ms=0) == {frozenset(uids)}


def test_tags_that_will_not_halt_stay_a_collision(name):
    class Restless(Card):
        def answer(self, frame, last_bits):
            return super().answer(b"??" if frame == HLTA else frame, last_bits)

    assert found(board_with(name, Restless(SHORT_UID), Restless(LONG_UID))) == {COLLISION}


@pytest.mark.parametrize("other", [LONG_UID, SHORT_UID[:3] + b"\x84"])
def test_noise_never_gives_a_wrong_uid_or_only_one(name, other):
    board = board_with(name, SHORT_UID, other)
    Noise(board.circuit, 3)
    assert found(board, 15_000) == {frozenset((SHORT_UID, other)), COLLISION, GARBLED, NO_CARD}
    assert board.hardware.reader.ok

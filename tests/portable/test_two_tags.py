"""A sticker beside a bank card is two presences. Any other two tags are a crowd."""

from picoteller.input.poll_results import COLLISION, GARBLED, NO_CARD
from picoteller.input.presence import CHANGING_UID, Presence
from support.portable_editions import TOWN
from support.portable_table import Table

A, B, DEED, OTHER_DEED = b"A", b"B", b"#1", b"#2"
SPELL = 6  # polls, which outlast every wait


class Listener:
    def __init__(self):
        self.heard = []

    def card_arrived(self, uid):
        self.heard.append(b"+" + uid)

    def card_left(self, uid, left_ms):
        self.heard.append(b"-" + uid)

    def crowded(self, crowded):
        self.heard.append(crowded)

    def is_sticker(self, uid):
        return uid[:1] == b"#"


def heard(readings):
    listener = Listener()
    presence = Presence(listener)
    for poll, reading in enumerate(readings):
        presence.update(reading, 80 * poll)
    return listener.heard


def test_each_arrives_and_leaves_once_in_either_order():
    both = [(A, DEED), (DEED, A)] * SPELL
    assert heard([A] + both + [A] * SPELL) == [b"+A", b"+#1", b"-#1"]
    assert heard([DEED] + both + [DEED] * SPELL) == [b"+#1", b"+A", b"-A"]


def test_of_two_that_arrive_at_once_the_card_is_first():
    assert heard([(DEED, A)]) == heard([(A, DEED)]) == [b"+A", b"+#1"]
    assert heard([(DEED, bytes([8, n, 2, 3])) for n in range(9)]) == [b"+" + CHANGING_UID, b"+#1"]


def test_flicker_is_no_event_and_no_crowd():
    flicker = [COLLISION, COLLISION, (A, DEED), A, NO_CARD, GARBLED, DEED, COLLISION, (DEED, A)]
    assert heard([A] + flicker * 9) == [b"+A", b"+#1"]


def test_misreads_do_not_keep_a_sticker_that_has_gone():
    swapped = [(A, DEED)] + [(A, OTHER_DEED), COLLISION] * SPELL
    assert heard(swapped) == [b"+A", b"+#1", b"+#2", b"-#1"]


def test_two_cards_two_stickers_or_a_lasting_collision_are_a_crowd():
    assert heard([(A, B)] * 2) == heard([(DEED, OTHER_DEED)] * 2) == [True]
    assert heard([COLLISION] * 3) == [True]
    assert heard([A, (A, B), A]) == [b"+A"]


def test_a_third_tag_comes_and_goes_without_presenting_the_pair_again():
    readings = [(A, DEED)] + [COLLISION] * SPELL + [(A, DEED), COLLISION] * SPELL
    assert heard(readings) == [b"+A", b"+#1", True, False]


def test_a_pair_that_lies_there_at_a_start_opens_the_deed_for_that_player():
    assert Table(TOWN).balances("insert deed:1; insert B; power-cycle; wait 400ms; press BANK") == [
        1000,
        900,
    ]


def test_the_card_stays_current_however_long_the_sticker_lies_beside_it():
    assert Table(TOWN).balances(
        "insert B; insert deed:1; press BANK; wait 30s; type 50; press PLUS; press BANK"
    ) == [1000, 950]


def test_undo_brings_back_the_holder_of_a_card_that_lies_beside_a_sticker():
    table = Table(TOWN).do(
        "insert B; insert deed:1; press BANK; type 5000; press BANK; press BANK; "
        "choose Bankrupt; hold BANK 1.2s"
    )
    assert table.state("current") == 0
    assert table.do("press BACK; hold BANK 1.2s").state("current") == 2

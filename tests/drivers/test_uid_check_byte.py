"""A UID whose check byte (BCC) is wrong was misheard, even if a card would answer to it."""

import pytest

from picoteller.input.poll_results import GARBLED
from picoteller_sim.models.cards import Reply, crc16
from support.breadboard import Breadboard

UID = bytes.fromhex("B0BB8904")
RIGHT_CHECK_BYTE = 0x86


@pytest.mark.parametrize("error", [0, 0x01, 0x80, 0xFF])
def test_a_card_that_answers_any_select_is_read_only_with_the_right_check_byte(error):
    def exchange(frame, last_bits):
        if last_bits:
            return Reply(b"\x04\x00")
        if frame == b"\x93\x20":
            return Reply(UID + bytes([RIGHT_CHECK_BYTE ^ error]))
        return Reply(b"\x08" + crc16(b"\x08"))

    board = Breadboard()
    board.circuit.reader.field.exchange = exchange
    assert set(board.poll(100)) == {GARBLED if error else UID}

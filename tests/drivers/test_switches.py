import itertools

import pytest

from picoteller.input.key_codes import KEY_NAMES
from picoteller_sim.hardware.random_faults import Noise
from support.breadboard import Breadboard

BOARDS = ["pico-oled", "pico-keypad", "handheld-six"]


def mask_of(*names):
    return sum(1 << KEY_NAMES.index(name) for name in names)


def move(board, names, down):
    for name in names:
        board.circuit.set_key(name, down)
    return board.scan(40)


@pytest.mark.parametrize("chip", ["pico", "pico2"])
@pytest.mark.parametrize("name", BOARDS)
def test_every_pair_of_keys_reads_as_itself_and_shorts_nothing(name, chip):
    board = Breadboard(name, chip=chip)
    names = board.circuit.contacts.names
    assert board.hardware.keys.mask == mask_of(*names)
    for pair in itertools.combinations(names, 2):
        assert move(board, pair, True) == [mask_of(*pair)]
        assert move(board, pair, False) == [0]
    assert board.circuit.shorts == 0


def test_three_keys_do_not_fake_a_fourth():
    board = Breadboard("pico-keypad")
    move(board, ["1", "GO"], True)
    assert move(board, ["4"], True) == [mask_of("1", "GO")]
    assert move(board, ["GO"], False) == [mask_of("1", "4")]


def test_the_large_keys_are_the_six_main_ones_and_three_do_not_fake_a_fourth():
    board = Breadboard("handheld-six")
    assert board.hardware.keys.mask == mask_of("GO", "PLUS", "MINUS", "BANK", "PLAYER", "BACK")
    move(board, ["PLAYER", "GO"], True)
    assert move(board, ["MINUS"], True) == [mask_of("PLAYER", "GO")]
    assert move(board, ["GO"], False) == [mask_of("PLAYER", "MINUS")]


@pytest.mark.parametrize("every_ms", [1, 5, 10])
@pytest.mark.parametrize("name", BOARDS)
def test_a_bouncing_key_moves_once(name, every_ms):
    board = Breadboard(name)
    Noise(board.circuit, every_ms)
    for down in [True, False] * 100:
        board.circuit.set_key("BANK", down)
        before, after = mask_of("BANK") * (not down), mask_of("BANK") * down
        assert board.scan(50, every_ms) in ([after], [before, after])


@pytest.mark.parametrize("name", BOARDS)
def test_one_scan_is_enough_for_a_press_and_too_long_for_a_spike(name):
    board = Breadboard(name)
    board.circuit.set_key("GO", True)
    board.clock.call_at(board.clock.now_us + 200, lambda: board.circuit.set_key("GO", False))
    assert board.hardware.keys.scan() == 0
    board.circuit.set_key("GO", True)
    assert board.hardware.keys.scan() == mask_of("GO")


def test_a_press_that_lands_in_mid_scan_is_never_another_key():
    for after_us in range(0, 600, 7):
        board = Breadboard("pico-keypad")
        board.circuit.set_key("5", True)
        board.clock.call_at(after_us, lambda circuit=board.circuit: circuit.set_key("5", False))
        board.clock.call_at(after_us, lambda circuit=board.circuit: circuit.set_key("9", True))
        masks = board.scan(60)
        assert set(masks) <= {0, mask_of("5"), mask_of("9"), mask_of("5", "9")}
        assert masks[-1] == mask_of("9")


def test_a_key_is_heard_after_a_week_of_silence():
    board = Breadboard()
    move(board, ["GO"], True)
    board.clock.sleep_ms(7 * 86_400_000)
    assert move(board, ["GO"], False) == [0]

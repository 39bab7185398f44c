"""What the keys' driver queues while the loop is busy, or the processor is stopped for an erase."""

import pytest

from picoteller.input.key_codes import KEY_NAMES
from picoteller.input.key_queue import PRESS_MISSED, QUEUE_MOVES, KeyQueue
from picoteller_sim.hardware.random_faults import Noise
from support.breadboard import Breadboard

BOARDS = ["pico-oled", "pico-keypad", "handheld-six"]
MISSED = "missed"


class BusyBoard(Breadboard):
    def __init__(self, name, seed=None, **parts):
        super().__init__(name, **parts)
        if seed is not None:
            Noise(self.circuit, seed)
        self.clock.sleep_ms(100)
        self.queue = KeyQueue(self.clock)
        self.hardware.keys.watch(self.queue)

    def press(self, key, after_ms, for_ms=80):
        for down, ms in ((True, after_ms), (False, after_ms + for_ms)):
            at_us = self.clock.now_us + ms * 1000
            self.clock.call_at(at_us, lambda down=down: self.circuit.set_key(key, down))

    def erase(self, ms):
        self.machine.wait_for_flash(ms * 1000)

    def presses(self):
        """Each key that went down, after a second of work. `held_ms` gets how long it was down."""
        self.clock.sleep_ms(1000)
        found, before, self.held_ms = [], 0, {}
        while not self.queue.is_empty():
            ticks_ms, down = self.queue.oldest_ticks_ms(), self.queue.take()
            found += [MISSED] * bool(down & PRESS_MISSED)
            for key, name in enumerate(KEY_NAMES):
                if (down ^ before) >> key & 1:
                    found += [name] * (down >> key & 1)
                    self.held_ms[name] = ticks_ms - self.held_ms.get(name, 0)
            before = down
        assert not before & ~PRESS_MISSED
        return found


@pytest.mark.parametrize("name", BOARDS)
def test_usual_erases_in_a_row_hide_no_press_and_bounce_doubles_none(name):
    keys = ["MINUS", "MINUS", "GO", "BACK", "PLUS", "BANK", "BANK"]
    for phase_ms in range(45):
        board = BusyBoard(name, seed=phase_ms)
        for at, key in enumerate(keys):
            board.press(key, phase_ms + 160 * at)
        for _ in range(26):
            board.erase(45)
        assert board.presses() == keys


@pytest.mark.parametrize("name", BOARDS)
def test_overlapping_presses_in_one_column_keep_their_order(name):
    board = BusyBoard(name)
    board.press("GO", 10)
    board.press("BACK", 60)
    assert board.presses() == ["GO", "BACK"]


@pytest.mark.parametrize("erase_ms", [60, 75, 95, 120, 180, 250, 400])
@pytest.mark.parametrize("keys", [["MINUS"] * 3, ["PLUS", "MINUS", "BANK"], ["GO", "BACK", "GO"]])
@pytest.mark.parametrize("name", BOARDS)
def test_a_slow_erase_never_changes_the_presses_in_silence(name, keys, erase_ms):
    for phase_ms in range(0, 500, 13):
        board = BusyBoard(name, seed=phase_ms if phase_ms % 2 else None)
        for at, key in enumerate(keys):
            board.press(key, 100 + 200 * at)
        board.clock.sleep_ms(phase_ms)
        board.erase(erase_ms)
        found = board.presses()
        sure = found[: found.index(MISSED)] if MISSED in found else found
        assert sure == (keys[: len(sure)] if MISSED in found else keys), phase_ms


@pytest.mark.parametrize("chip", ["pico", "pico2"])
@pytest.mark.parametrize(
    ("name", "erase_ms", "found"),
    [
        ("pico-oled", 92, ["BACK"]),
        ("pico-oled", 400, ["BACK", MISSED]),  # it may have been pressed twice
        ("pico-keypad", 92, [MISSED]),  # only its column is known
    ],
)
def test_a_press_wholly_inside_an_erase(name, erase_ms, found, chip):
    board = BusyBoard(name, chip=chip)
    board.press("BACK", 5)
    board.erase(erase_ms)
    assert board.presses() == found


@pytest.mark.parametrize("name", BOARDS)
def test_a_release_in_a_slow_erase_is_no_cause_for_doubt_and_makes_no_hold(name):
    board = BusyBoard(name)
    board.press("BANK", 0)
    board.clock.sleep_ms(50)
    for _ in range(3):
        board.erase(400)
    assert board.presses() == ["BANK"]
    assert board.held_ms["BANK"] <= 80


def test_a_full_queue_says_that_presses_were_missed_and_leaves_no_key_down():
    board = BusyBoard("pico-oled")
    for at in range(QUEUE_MOVES):
        board.press("PLUS", 200 * at)
    board.clock.sleep_ms(200 * QUEUE_MOVES)
    assert board.presses() == ["PLUS"] * (QUEUE_MOVES // 2 - 1) + [MISSED]


@pytest.mark.parametrize("name", BOARDS)
def test_a_key_ends_the_wait_between_steps_at_the_next_look(name):
    board = BusyBoard(name)
    for _ in range(100):
        board.hardware.keys.scan()
        board.hardware.idle(50, 4)
    naps, began_ms = board.machine.lightsleeps, board.now_ms
    board.press("GO", 20)
    board.hardware.idle(80, 4)
    assert 20 <= board.now_ms - began_ms <= 25 and board.machine.lightsleeps > naps


def test_ctrl_c_that_lands_in_the_interrupt_reaches_the_loop(monkeypatch):
    def ctrl_c():
        raise KeyboardInterrupt

    board = BusyBoard("pico-oled")
    with monkeypatch.context() as patch:
        patch.setattr(board.clock, "ticks_ms", ctrl_c)
        board.clock.sleep_ms(15)
    board.clock.sleep_ms(100)
    with pytest.raises(KeyboardInterrupt):
        board.hardware.keys.glance()

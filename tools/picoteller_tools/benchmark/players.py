"""Simulates eight people playing on the emulated unit at a human pace, and times its responses.

Every pause has a random length, so inputs arrive at all points of the firmware's polling cycle.
"""

import random

from picoteller.families import family_of
from picoteller.rules.deeds import rent_now
from picoteller.rules.edition import Edition
from picoteller.rules.game_queries import Game
from picoteller_sim.emu.heap_gauge import HeapGauge
from picoteller_sim.emu.pico import Pico
from picoteller_sim.targets.input_durations import KEY_DOWN_MS
from picoteller_tools.benchmark.errors import BenchError
from picoteller_tools.benchmark.prepare_used_flash import CARDS, rented_streets, sticker
from picoteller_tools.benchmark.stopwatch import Stopwatch, Timing, saved_ledger

# The shortest and longest length of each pause, in ms.
CARD_HELD = (400, 700)
AFTER_CARD = (300, 600)
BETWEEN_KEYS = (150, 400)
AFTER_PAYMENT = (500, 700)
BETWEEN_TURNS = (0, 3000)
MOST_STEPS = 3  # presses of PLUS or MINUS in one payment

# RFID times from ISO 14443-3. GUARD_MS is a card's power-up, and REQUEST_MS is asking whether a
# card is there. LEVEL_MS is one "cascade level", which reads 3 or 4 bytes of the card's UID.
GUARD_MS, REQUEST_MS, LEVEL_MS = 5.1, 0.33, 1.8


class Players:
    def __init__(self, pico: Pico, edition: Edition, gauge: HeapGauge) -> None:
        self.pico = pico
        self.cards: list[Timing] = []
        self.keys: list[Timing] = []
        self.confirms: list[Timing] = []
        self.free_bytes: list[int] = []  # the least free heap during each payment
        self._gauge, self._edition = gauge, edition
        self._step: int = edition.step
        self._streets = rented_streets(pico.circuit.board, edition)
        self._random = random.Random(0)
        self._lowest_free = gauge.bare_free_bytes

    def play(self) -> None:
        turn = len(self.confirms)
        player = turn % len(CARDS) + 1
        # Never pick the next player as the payee. A payee's balance stays on the display, so the
        # tap that starts their turn would show nothing new and could not be timed.
        other = (player + self._random.randrange(1, len(CARDS) - 1)) % len(CARDS) + 1
        self._lowest_free = self._gauge.bare_free_bytes
        self.cards.append(self.tap(player))
        fields = saved_ledger(self.pico.flash).fields
        steps = self._random.randint(1, MOST_STEPS)
        move = self._random.choice(("salary", "receive", "pay", "rent", "rent"))
        streets = self._streets_with_affordable_rent(player)
        if move == "salary" or fields.get(player, 0) <= steps * self._step:
            self._confirm("GO", player)
        elif move == "rent" and streets:
            self._present(sticker(self._random.choice(streets)))
            self._confirm("BANK", player)
        elif move == "rent":
            self._key_in("MINUS", steps)
            self._confirm("PLAYER", None)
            self.cards.append(self.tap(other))
        else:
            self._key_in("PLUS" if move == "receive" else "MINUS", steps)
            self._confirm("BANK", player)
        self.free_bytes.append(self._lowest_free)
        self.pause(BETWEEN_TURNS)

    def _streets_with_affordable_rent(self, player: int) -> list[int]:
        ledger = saved_ledger(self.pico.flash)
        game, family = Game(ledger.fields, self._edition, ledger.shelf), family_of(self._edition)
        others = [deed for deed in self._streets if game.owner(deed) != player]
        return [deed for deed in others if rent_now(game, family, deed) < game.get(player)]

    def tap(self, player: int) -> Timing:
        uid = CARDS[player]
        watch = self._present(uid)
        timing = watch.until_shown(saved_ledger(self.pico.flash).fields.get(player, 0))
        radio_ms = GUARD_MS + REQUEST_MS + LEVEL_MS * (len(uid) // 3)
        return timing._replace(floor_ms=timing.floor_ms + radio_ms)

    def press(self, key: str, ms: float = KEY_DOWN_MS) -> Stopwatch:
        """Presses and releases a key. Returns a stopwatch started when the key takes effect."""
        self.pico.circuit.set_key(key, True)
        watch = Stopwatch(self.pico)
        watch.watch(ms)
        self.pico.circuit.set_key(key, False)
        return Stopwatch(self.pico) if key in ("GO", "PLAYER") else watch

    def pause(self, limits_ms: tuple[int, int]) -> None:
        self.pico.run_us(round(self._random.uniform(*limits_ms) * 1000))

    def _present(self, uid: bytes) -> Stopwatch:
        self.pico.circuit.place_card(uid)
        watch = self._settle(Stopwatch(self.pico), CARD_HELD)
        self.pico.circuit.remove_cards()
        self.pause(AFTER_CARD)
        return watch

    def _key_in(self, key: str, steps: int) -> None:
        for step in range(1, steps + 1):
            watch = self._settle(self.press(key), BETWEEN_KEYS)
            self.keys.append(watch.until_shown(step * self._step))

    def _confirm(self, key: str, shown_player: int | None) -> None:
        before = saved_ledger(self.pico.flash)
        watch = self._settle(self.press(key), AFTER_PAYMENT)
        after = saved_ledger(self.pico.flash)
        if all(before.fields.get(player) == after.fields.get(player) for player in CARDS):
            raise BenchError(f"{key} moved no money in payment {len(self.confirms) + 1}")
        balance = after.fields.get(shown_player, 0) if shown_player else None
        timing = watch.until_shown(balance, lambda flash: saved_ledger(flash).seq == after.seq)
        self.confirms.append(timing)

    def _settle(self, watch: Stopwatch, limits_ms: tuple[int, int]) -> Stopwatch:
        watch.watch(self._random.uniform(*limits_ms))
        self._lowest_free = min(self._lowest_free, self._gauge.free_bytes(self.pico))
        return watch

"""Picks moves for the monkey (the random tester): random keys, or a sequence such as a payment.

The sequences reach screens that random keys would hardly ever find. The monkey plays them at the
wrong moments too, and never checks that they worked.
"""

from collections.abc import Callable
from random import Random

from picoteller.rules.house_rules import ALL_RULES, PARKING_POT, SHORT_GAME
from picoteller_host.languages import words_of
from picoteller_sim.monkey.basic_moves import BasicMoves, Move
from picoteller_sim.monkey.deed_moves import DeedMoves
from picoteller_sim.monkey.move_placeholders import OWNER, STRANGER, TRIAL_PAYMENT

CONFIRM = "hold BANK 1.1s"
OPEN_MENU = "hold BACK 1.1s"
PLAYER_ACTIONS = (
    "Cancel debt",
    "Take pot",
    "Pay into pot",
    "Bank pays pot",
    "Landed on GO",
    "Bankrupt",
)
FEES = ("Jail fee", "Income tax", "General repairs", "Street repairs")


class Moves:
    """If `holds` is False, `next` picks no long key presses."""

    def __init__(
        self,
        seed: int,
        has_digits: bool,
        sets: dict[int, list[int]],
        holds: bool,
        events: list[str],
    ) -> None:
        self._random = random = Random(seed)
        self._basic = basic = BasicMoves(random, has_digits, len(sets))
        weights: dict[Callable[[], Move], float] = {
            basic.mash: 45,
            basic.chord: 2,
            basic.wave: 8,
            basic.mash_with_a_card: 2,
            basic.mash_with_two_cards: 0.7,
            basic.power_cut: 1,
            lambda: ("remove",): 2,
            lambda: (f"wait {random.choice((1, 1, 5, 11))}s",): 0.4,
            lambda: ("wait 61s",): 0.03,
            lambda: ("wait 301s",): 0.03,
            lambda: (TRIAL_PAYMENT,): 0.8,
            self._payment: 7,
            self._player_action: 1,
            self._fee: 1,
        }
        if sets:
            deeds = DeedMoves(basic, sets)
            weights |= {
                deeds.develop: 1.2,
                deeds.manage: 4,
                deeds.visit: 3,
                deeds.trade: 0.8,
                deeds.auction: 1,
                deeds.ruin: 0.3 * holds,
            }
        if sets and events:
            weights |= {lambda: deeds.play_event(events): 4, deeds.use_levels: 4}
        if holds:
            weights |= {
                basic.hold: 0.7,
                lambda: (*basic.press("BACK"), CONFIRM): 1,
                lambda: (*self._player_action(), CONFIRM): 0.6,
                lambda: ("hold GO 3.1s",): 0.03,
                self._with_everyone: 0.5,
                self._menu: 0.6,
                self._identity: 0.15,
                self._house_rule: 0.4,
                self._resume: 0.25,
            }
        self._makers, self._weights = list(weights), list(weights.values())

    def opening(self) -> list[Move]:
        basic = self._basic
        return [("stickers",), *(basic.tap(c) + basic.press("BANK") for c in basic.cards)]

    def next(self) -> Move:
        return self._random.choices(self._makers, self._weights)[0]()

    def _payment(self) -> Move:
        basic = self._basic
        # If a second card follows the amount, the unit asks that player "Take it from P1?".
        offer = basic.tap() + basic.press(basic.key())
        endings = (basic.press("BANK"), basic.press("PLAYER") + basic.tap(), offer)
        return basic.tap() + basic.amount() + self._random.choices(endings, (2, 2, 1))[0]

    def _with_everyone(self) -> Move:
        basic = self._basic
        return (*basic.tap(), *basic.amount(), "hold PLAYER 1.1s", *basic.press("BANK"))

    def _player_action(self) -> Move:
        basic = self._basic
        ending = self._random.choice((basic.figure(), basic.tap()))
        return basic.tap() + basic.press("BANK") + basic.choose(*PLAYER_ACTIONS) + ending

    def _fee(self) -> Move:
        basic = self._basic
        return basic.tap() + basic.press("BANK") + basic.choose(*FEES)

    def _menu(self) -> Move:
        basic = self._basic
        bank = basic.press("BANK")
        ending = self._random.choice(((), (CONFIRM,), (*bank, CONFIRM), basic.tap()))
        return (OPEN_MENU, *basic.steps(-6, 6), *bank, *basic.steps(0, 3), *ending)

    def _resume(self) -> Move:
        basic = self._basic
        sent = (*basic.tap(), *basic.press("MINUS"), *basic.press("PLAYER"))
        first = self._random.choice(((), (), ("hold GO 3.1s",), (*sent, "hold GO 3.1s")))
        pick = (*basic.steps(0, 2), *basic.press("BANK"))
        then = self._random.choice(((), (*basic.tap(), *basic.press("BACK"), CONFIRM)))
        return (*first, OPEN_MENU, *basic.choose("Resume game"), *pick, *then)

    def _identity(self) -> Move:
        basic = self._basic
        bank = basic.press("BANK")
        letters = (*basic.steps(-9, 9), *bank, *basic.steps(-2, 0), *bank)
        return (OPEN_MENU, *basic.choose("Names", "Pictures"), *bank, *letters)

    def _house_rule(self) -> Move:
        # PARKING_POT and SHORT_GAME are in ALL_RULES too. Adding them again doubles their chance.
        rules = sorted([*ALL_RULES, PARKING_POT, SHORT_GAME], key=ALL_RULES.index)
        rule = self._basic.choose(*(words_of().say(rule.label) for rule in rules))
        return (OPEN_MENU, *self._basic.choose("House rules"), *rule, *self._basic.figure())


def input_count(move: Move) -> int:
    inputs = ("down", "hold", "lay", "power off", OWNER, STRANGER)
    return sum(line.startswith(inputs) for line in move) or 1

"""The scenario steps that press keys and tap cards, at a person's pace."""

import unicodedata
from collections.abc import Callable

from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.salary import SecondSalary
from picoteller.ui.flows.undo import Undo
from picoteller.ui.widgets.spelling import Spelling
from picoteller_sim.hardware.named_cards import CARD_UIDS, deed_uid
from picoteller_sim.scenario.data_types import PLAYERS_WAIT_MS, Mismatch
from picoteller_sim.scenario.plan_presses import (
    Keying,
    Presses,
    amount_routes,
    count,
    list_route,
    spelling_route,
)
from picoteller_sim.scenario.step_arguments import MAX_REPEATS, MAX_TYPED_DIGITS
from picoteller_sim.targets.input_durations import (
    CARD_MS,
    KEY_DOWN_MS,
    KEY_UP_MS,
    MENU_HOLD_MS,
    STICKER_POLL_MS,
)
from picoteller_sim.targets.target import Target

GLANCE_EVERY_MS = 400
GLANCES_PER_WAIT = 30


class Person:
    """Operates a unit's keys and cards. During waits it calls `glance`, to allow screenshots."""

    def __init__(self, target: Target, glance: Callable[[], None] | None = None) -> None:
        self.target = target
        self._glance = glance
        self.pressed: list[str] = []  # the short presses; Runner clears this before each step

    def wait(self, ms: int) -> None:
        if self._glance is None:
            self.target.run_ms(ms)
            return
        for glances_left in reversed(range(GLANCES_PER_WAIT)):
            slice_ms = min(ms, GLANCE_EVERY_MS) if glances_left else ms
            self.target.run_ms(slice_ms)
            self._glance()
            ms -= slice_ms
            if not ms:
                return

    def down(self, key: str) -> None:
        self.target.set_key(key, True)

    def up(self, key: str) -> None:
        self.target.set_key(key, False)

    def hold(self, key: str, ms: int) -> None:
        self.down(key)
        self.wait(ms)
        self.up(key)
        self.wait(KEY_UP_MS)

    def press(self, key: str, times: int = 1) -> None:
        for _ in range(times):
            self.pressed.append(key)
            self.hold(key, KEY_DOWN_MS)

    def type(self, digits: str) -> None:
        for digit in digits:
            self.press(digit)

    def lay(self, uid: bytes) -> None:
        self.target.place_card(uid)

    def lift(self, uid: bytes) -> None:
        self.target.remove_card(uid)

    def insert(self, uid: bytes) -> None:
        self.lay(uid)
        self.wait(CARD_MS)

    def remove(self) -> None:
        self.target.remove_cards()
        self.wait(CARD_MS)

    def tap(self, uid: bytes) -> None:
        self.insert(uid)
        self.remove()

    def players(self, number: int) -> None:
        for uid in list(CARD_UIDS.values())[:number]:
            self.tap(uid)
            self.press("BANK")
        self.wait(PLAYERS_WAIT_MS)

    def choose(self, label: str) -> None:
        state = self.target.probe()
        labels = state["labels"]
        wanted = [at for at, other in enumerate(labels) if _plain(other) == _plain(label)]
        if not wanted:
            actual = "a list of " + ", ".join(labels) if labels else "no list is open"
            raise Mismatch(f"a list with {label}", actual)
        self._follow(list_route(len(labels), state["index"], wanted[0]))
        state = self.target.probe()
        if _plain(state["labels"][state["index"]] if state["labels"] else "") != _plain(label):
            raise Mismatch(f"the highlight moves to {label}", "it never got there")
        self.press("BANK")

    def pick(self, deed: int) -> None:
        self._decline_aside()
        state = self.target.probe()
        if deed > state["deed_count"]:
            raise Mismatch(f"deed {deed}", f"this unit lists {state['deed_count']} deeds")
        keying = state["keying"] and Keying(**state["keying"])
        if state["screen"] != Balance.__name__ or not state["current"] or keying.clearable:
            raise Mismatch("a player's balance, with nothing keyed", "something else is on show")
        self.press("BANK")
        state = self.target.probe()
        deeds, jump = state["list"]["deeds"], state["list"]["jump"]
        routes = [list_route(len(state["labels"]), state["index"], deeds.index(deed), jump)]
        if self.target.board.keys.kind == "keypad":
            routes.append([(digit, 1) for digit in str(deed)])
        self._follow([*min(routes, key=count), ("BANK", 1)])

    def amount(self, wanted: int) -> None:
        """Enters the amount without digit keys, which some boards lack."""
        self._decline_aside()
        keying = self._keying()
        for _ in range(MAX_TYPED_DIGITS):
            if keying.clearable:
                self.press("BACK")
                keying = self._keying()
        route = min(amount_routes(keying, wanted), key=count, default=None)
        if route is None or count(route) > MAX_REPEATS:
            raise Mismatch(f"{wanted} can be keyed", "the keys do not reach it here")
        self._follow(route)
        if self._keying().value != wanted:
            raise Mismatch(f"{wanted} is keyed", "the unit did not take the keys")

    def spell(self, name: str) -> None:
        spelling = self.target.probe()["spelling"]
        if not spelling:
            raise Mismatch("the unit asks for a name", "it does not")
        self._follow(spelling_route(Spelling(*spelling), name))
        if self.target.probe()["spelling"]:
            raise Mismatch(f"the name {name} is accepted", "the unit still asks for it")

    def _decline_aside(self) -> None:
        if self.target.probe()["screen"] in (SecondSalary.__name__, Undo.__name__):
            self.press("BACK")

    def _keying(self) -> Keying:
        keying = self.target.probe()["keying"]
        if not keying:
            raise Mismatch("the unit asks for an amount", "it does not")
        return Keying(**keying)

    def _follow(self, route: Presses) -> None:
        for key, times in route:
            self.press(key, times)

    def stickers(self) -> None:
        deed_count = self.target.probe()["deed_count"]
        if not deed_count:
            return
        self.hold("BACK", MENU_HOLD_MS)
        self.choose("Deed stickers")
        for deed in range(1, deed_count + 1):
            self._enrol(deed)
        self.remove()

    def _enrol(self, deed: int) -> None:
        uid = deed_uid(deed)
        before = self.target.probe()["seq"]
        self.lay(uid)
        for _ in range(CARD_MS // STICKER_POLL_MS):
            self.wait(STICKER_POLL_MS)
            if self.target.probe()["seq"] != before:
                break
        self.lift(uid)


def _plain(label: str) -> str:
    label = unicodedata.normalize("NFKC", label).replace("\u2019", "'")
    return " ".join(label.casefold().split())

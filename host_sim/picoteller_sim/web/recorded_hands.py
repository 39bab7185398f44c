"""The page's only way to the unit: a scenario's hands, which note each movement and its time."""

from picoteller_sim.scenario.hands import Hands
from picoteller_sim.sim_target import SimTarget
from picoteller_sim.web.recording import Movement
from picoteller_sim.web.wallet import scenario_name


class RecordedHands(Hands):
    target: SimTarget

    def __init__(self, target: SimTarget) -> None:
        super().__init__(target)
        self._done: list[Movement] = []
        self._latest = ("", "")
        self._latest_ms = self.now_ms

    @property
    def now_ms(self) -> int:
        return self.target.clock.now_us // 1000

    @property
    def cards(self) -> list[bytes]:
        """What is on the reader."""
        return list(self._cards)

    def movements(self) -> list[Movement]:
        return [*self._done, self._until_now()]

    def down(self, key: str) -> None:
        self._note("down", key)
        super().down(key)

    def up(self, key: str) -> None:
        self._note("up", key)
        super().up(key)

    def lay(self, uid: bytes) -> None:
        if uid not in self._cards:
            self._note("lay", scenario_name(uid))
            super().lay(uid)

    def lift(self, uid: bytes) -> None:
        if uid in self._cards:
            self._note("lift", scenario_name(uid))
            super().lift(uid)

    def power(self, on: bool) -> None:
        self._note("power", "on" if on else "off")
        (self.target.power_on if on else self.target.power_off)()

    def stickers(self) -> None:
        """Noted as that one step, unless it fails: a replay would stop there."""
        before = self.movements()
        super().stickers()
        self._done = before
        self._latest, self._latest_ms = ("stickers", ""), self.now_ms

    def _until_now(self) -> Movement:
        return Movement(*self._latest, self.now_ms - self._latest_ms)

    def _note(self, verb: str, what: str) -> None:
        self._done.append(self._until_now())
        self._latest, self._latest_ms = (verb, what), self.now_ms

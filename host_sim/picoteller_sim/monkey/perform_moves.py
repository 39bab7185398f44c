"""Plays the moves of the monkey (the random tester) on a unit, and records them as a scenario.

Now and then it makes a "trial payment": from wherever the monkey has left the unit, it backs out to
the main screen and checks that a payment still works.
"""

from functools import lru_cache
from pathlib import Path

from picoteller.debuglink.probe import probe
from picoteller.ledger.entry import RECEIVE, SETTING
from picoteller.ledger.state_fields import CARD_OF, PLAYING, STATUS
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.widgets.confirm import Confirm
from picoteller_sim.monkey.auditor import Auditor
from picoteller_sim.monkey.model.game_state import Position
from picoteller_sim.monkey.model.judge_ledger_entry import Finding
from picoteller_sim.monkey.model.shared_rules import MOST_MONEY
from picoteller_sim.monkey.move_placeholders import AIM, GO_HOME, OWNER, STRANGER, TRIAL_PAYMENT
from picoteller_sim.scenario.data_types import Scenario
from picoteller_sim.scenario.grammar import read_step
from picoteller_sim.scenario.plan_presses import list_route
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.targets.simulated import SimTarget

# Steps allowed to reach the main screen, plus one per deed: a bankruptcy may auction every deed.
MOST_TRIES = 30
SPARE_CARD = "uid:0A0B0C0D0E0F"
STEPS_PAID = 2  # presses of PLUS in a trial payment

_BANK_GOES_DOWN = ("down BANK", "press BANK", "hold BANK")
_read_step_once = lru_cache(maxsize=4096)(read_step)


class Found(Exception):
    """Raised to end the round when a fault is found. Its argument is the Finding."""


class Performer:
    def __init__(self, target: SimTarget, auditor: Auditor) -> None:
        self.lines: list[str] = []
        self._auditor = auditor
        self._keys_down = 0
        self._runner = Runner(Scenario(Path("monkey"), ()), target)

    def perform(self, *texts: str) -> None:
        for text in texts:
            if text == TRIAL_PAYMENT:
                self._trial_payment()
            elif text == GO_HOME:
                self._go_home()
            elif text.startswith(AIM):
                self._aim(text.removeprefix(AIM))
            elif text.startswith((OWNER, STRANGER)):
                game = Position(self._auditor.fields)
                owner = game.owners.get(int(text.split()[-1]), min(game.playing, default=1))
                self._tap(owner if text.startswith(OWNER) else max(game.others(owner), default=2))
            else:
                self._play(text)

    def _play(self, line: str) -> None:
        if line.startswith(_BANK_GOES_DOWN):
            labels, index = self._open_list()
            # The chosen item is unknown ("") if another key is down and may move the highlight.
            self._auditor.chosen = labels[index] if labels and not self._keys_down else ""
        self._keys_down += line.startswith("down ") - line.startswith("up ")
        self.lines.append(line)
        self._runner.perform(_read_step_once(0, line))
        if self._auditor.finding:
            raise Found(self._auditor.finding)

    def _open_list(self) -> tuple[list[str], int]:
        if self._auditor.unit is None:
            return [], 0
        # Avoid target.probe(): it lets time pass, and the recorded scenario would lack that wait.
        state = probe(self._auditor.unit)
        return state["labels"], state["index"]

    def _aim(self, label: str) -> None:
        labels, index = self._open_list()
        if label in labels:
            for key, times in list_route(len(labels), index, labels.index(label)):
                self.perform(*[f"down {key}", "wait 30ms", f"up {key}", "wait 30ms"] * times)

    def _tap(self, player: int) -> None:
        tag = self._auditor.fields.get(CARD_OF + player)
        # `tag` is the card's UID as the ledger stores it, with an extra leading 1. Remove that 1.
        card = f"uid:{tag:x}".replace(":1", ":", 1) if tag else f"{SPARE_CARD}{player:02}"
        self._play(f"tap {card}")

    def _trial_payment(self) -> None:
        self._go_home()
        auditor = self._auditor
        fields, game = auditor.fields, Position(auditor.fields)
        amount = STEPS_PAID * auditor.terms.settings.step
        if game.cash.total() + amount > MOST_MONEY:
            return  # The unit may rightly refuse a payment that could exceed the money limit.
        player = min(game.playing, default=1)
        count = len(auditor.entries)
        self._tap(player)
        self.perform(f"press PLUS x{STEPS_PAID}", "press BANK", "wait 200ms")
        # Ignore SETTING entries: a game with a time limit writes them to save its clock.
        stories = [entry.story for entry in auditor.entries[count:] if entry.kind != SETTING]
        if stories != [(RECEIVE, player, 0, 0, amount)]:
            detail = f"player {player} should have received {amount}; the entries were {stories}"
            paid = fields | {player: game.cash[player] + amount, STATUS + player: PLAYING}
            raise Found(Finding("a dead end", detail, Position(paid)))

    def _go_home(self) -> None:
        self.perform("remove", "wait 300ms")
        for _ in range(MOST_TRIES + len(self._auditor.terms.deeds)):
            if not self._step_toward_home():
                break

    def _step_toward_home(self) -> bool:
        """Returns False once the unit is on the main screen."""
        game, unit = Position(self._auditor.fields), self._auditor.unit
        assert unit is not None
        top = unit.screens.top
        is_keying = top.amount and top.amount.in_use()
        others = game.others(game.waiting[0] if game.waiting else 0)
        if not unit.asleep and isinstance(top, Confirm) and unit.screens.screens[-2].open_deal:
            self._with_holds("hold BANK 1.2s")
        elif unit.asleep or len(unit.screens.screens) > 1:
            self._play("press BACK")
        elif game.over or (game.balances() and not others):
            self._with_holds("hold GO 3.2s")
        elif game.waiting:
            self._tap(others[0])  # A payment is waiting for its receiver to tap a card.
            # If it is still waiting, it would take this receiver over the money limit. Cancel it.
            if Position(self._auditor.fields).waiting:
                self._with_holds("press BACK", "hold BANK 1.2s")
        elif not isinstance(top, Balance) or top.keeps_player() or is_keying:
            self._play("press BACK")
        elif not others:
            self._tap(1)
            self._play("press BANK")
        else:
            return False
        return True

    def _with_holds(self, *lines: str) -> None:
        before, self._auditor.allows_holds = self._auditor.allows_holds, True
        self.perform(*lines, "wait 200ms")
        self._auditor.allows_holds = before

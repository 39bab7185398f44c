"""Plays games in the simulator, to give the benchmarks the flash contents of a well-used unit."""

from collections.abc import Callable

from picoteller.board.description import Board
from picoteller.rules.edition import PRICE, RENT, STREET, Edition
from picoteller_host.flash.chip import Flash
from picoteller_sim.hardware.named_cards import CARD_UIDS, uid_of
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.benchmark.errors import BenchError

CARDS = dict(enumerate(CARD_UIDS.values(), 1))  # each card's UID, by player number
PAYMENTS_PER_TURN = 10
PAYMENTS_PER_GAME = 250
NEW_GAME_HOLD_MS = 3300
BRISK_MS = 40
AFTER_PAYMENT_MS = 150  # time for the unit's flash housekeeping after a payment


def sticker(deed: int) -> bytes:
    return uid_of(f"deed:{deed}")


def priced_deeds(board: Board, edition: Edition) -> list[int]:
    """A 7-segment unit does not track deeds (properties)."""
    usable = () if board.display.digits else edition.deeds
    return [deed for deed in usable if edition.printed(deed, PRICE)]


def rented_streets(board: Board, edition: Edition) -> list[int]:
    deeds = priced_deeds(board, edition)
    return [deed for deed in deeds if edition.kind(deed) == STREET and edition.printed(deed, RENT)]


class SimulatedGames:
    """A simulated unit with eight players' cards and each deed's RFID sticker registered."""

    def __init__(self, board: Board, edition: Edition, flash: Flash) -> None:
        self.payments = 0
        self._deeds = priced_deeds(board, edition)
        self._target = SimTarget(board, edition, flash)
        self._person = Person(self._target)
        if self._deeds:
            self._person.stickers()
        self._person.players(len(CARDS))

    def play_until(self, payments: int, progress: Callable[[int], object]) -> None:
        while self.payments < payments:
            seq = self._seq()
            self._person.insert(CARDS[self.payments // PAYMENTS_PER_TURN % len(CARDS) + 1])
            for key in ("PLUS", "BANK", "MINUS", "BANK") * (PAYMENTS_PER_TURN // 2):
                for down in (True, False):
                    self._target.set_key(key, down)
                    self._target.run_ms(BRISK_MS)
                if key == "BANK":
                    self._person.wait(AFTER_PAYMENT_MS)
                    self.payments += 1
            self._person.remove()
            if self._seq() != seq + PAYMENTS_PER_TURN:
                raise BenchError(f"the simulated unit missed a payment before {self.payments}")
            progress(PAYMENTS_PER_TURN)
            if self.payments % PAYMENTS_PER_GAME == 0:
                self._person.hold("GO", NEW_GAME_HOLD_MS)
                for card in CARDS.values():
                    self._person.tap(card)

    def game_in_progress(self) -> Flash:
        """A copy of the flash, with eight players in a game and every priced deed owned."""
        flash = self._target.files.flash.copy()
        with SimTarget(self._target.board, self._target.edition, flash) as target:
            person = Person(target)
            for deed in self._deeds:
                person.tap(CARDS[deed % len(CARDS) + 1])
                person.tap(sticker(deed))
                person.choose("Buy")
            state = target.probe()
        owned = all(state["deeds"][deed - 1][0] for deed in self._deeds)
        if len(state["players"]) != len(CARDS) or not owned:
            raise BenchError("eight players could not join and buy the deeds of this edition")
        return flash

    def _seq(self) -> int:
        return int(self._target.probe()["seq"])

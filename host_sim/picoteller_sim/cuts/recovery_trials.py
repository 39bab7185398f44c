"""Checks that a saved game survives a power cut before, or halfway through, any flash write."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

from picoteller.app.runtime import Runtime
from picoteller.board.description import Board
from picoteller.families import family_of
from picoteller.ledger.state_fields import MUTED
from picoteller.paths import DATA_ROOT
from picoteller.rules.cards_joining_and_undo import change_setting
from picoteller.rules.draft_and_family import GameDraft
from picoteller.store.books import Books
from picoteller.store.editions import EditionStore
from picoteller.ui.commit_actions import Teller
from picoteller_host.flash.chip import Flash, Write
from picoteller_host.flash.filesystem import LittleFiles
from picoteller_sim.cuts.expected_states import State
from picoteller_sim.cuts.write_recorder import Moment
from picoteller_sim.hardware.circuit import Circuit
from picoteller_sim.hardware.clock import VirtualClock
from picoteller_sim.hardware.machine import Machine

# Each save does one step of file clean-up. This many saves finish the clean-up after a power cut.
SAVES_TO_RECOVER = 5


class Loss(NamedTuple):
    line: int
    cut: str
    problem: str


class Lost(Exception):
    """Raised when a power cut has lost data. The text says what was lost."""


class Trials:
    def __init__(self, board: Board) -> None:
        self.cuts = 0
        self.losses: list[Loss] = []
        self._clock = VirtualClock()
        self._circuit = Circuit(board, lambda: self._clock.now_us)

    def run(self, flash: Flash, moments: list[Moment]) -> None:
        for moment, name, remains in _cuts(flash, moments):
            recovery: list[Moment] = []
            with self._trial(moment.line, name):
                recovery = self._recover(remains.copy(), moment.allowed)
            for again, second_name, second in _cuts(remains, recovery):
                with self._trial(moment.line, f"{name}, then in the recovery {second_name}"):
                    _reopen(second, again.allowed)

    @contextmanager
    def _trial(self, line: int, name: str) -> Iterator[None]:
        self.cuts += 1
        try:
            yield
        except Lost as lost:
            self.losses.append(Loss(line, name, str(lost)))
        except Exception as error:
            self.losses.append(Loss(line, name, f"the unit fails with {error!r}"))

    def _recover(self, flash: Flash, allowed: tuple[State, ...]) -> list[Moment]:
        """Starts a unit on this flash and plays on. Returns where to try a second power cut."""
        writes: list[Write] = []
        flash.listeners.append(writes.append)
        self._circuit.power_cycle()
        unit = Runtime(Machine(self._circuit, self._clock).system(LittleFiles(flash))).start()
        teller = unit.context.teller
        unit.step()
        found = _match(teller.books, allowed, "the unit starts")
        state = _undo(teller, found) if found.undo else _toggle_sound(teller, found)
        first = [Moment(0, write, (found, state)) for write in writes]
        for _ in range(SAVES_TO_RECOVER):
            teller.books.tidy()
            state = _toggle_sound(teller, state)
        _match(teller.books, (state,), "play goes on")
        _match(Books(LittleFiles(flash)), (state,), "after more play, the unit starts")
        return first


def _cuts(start: Flash, moments: list[Moment]) -> Iterator[tuple[Moment, str, Flash]]:
    flash = start.copy()
    for moment in moments:
        write = moment.write
        if write is None:
            yield moment, "at the end", flash.copy()
            continue
        name = f"{'erasing' if write.is_erase else 'programming'} block {write.block}"
        yield moment, f"before {name}", flash.copy()
        torn = flash.copy()
        torn.apply(write.torn())
        yield moment, f"halfway through {name}", torn
        flash.apply(write)


def _reopen(flash: Flash, allowed: tuple[State, ...]) -> None:
    """Checks the game after a second power cut. For speed, the whole firmware is not started."""
    files = LittleFiles(flash)
    books = Books(files, blocks=files.blocks)
    state = _match(books, allowed, "the unit starts")
    if state.undo:
        editions, clock = EditionStore(files, DATA_ROOT), SimpleNamespace(now_ms=0)
        state = _undo(Teller(books, editions, 0, lambda: True, family_of, clock), state)
        _match(Books(LittleFiles(flash)), (state,), "after an undo, the unit starts")


def _undo(teller: Teller, state: State) -> State:
    if action := teller.books.last_action():
        teller.commit(GameDraft.undo, action)
    return _match(teller.books, (state.undone(),), "undo ends")


def _toggle_sound(teller: Teller, state: State) -> State:
    """Forces a save by switching the sound on or off, which is allowed in any state of the game."""
    muted = 1 - state.fields.get(MUTED, 0)
    teller.commit(change_setting, MUTED, muted)
    return state.changed({MUTED: muted})


def _match(books: Books, allowed: tuple[State, ...], what: str) -> State:
    if books.damaged:
        raise Lost(f"{what} with a report of damage")
    for state in allowed:
        if state.is_in(books):
            return state
    seq = books.ledger.seq
    if any(state.seq == seq for state in allowed):
        raise Lost(f"{what} in a wrong state, at entry {seq}")
    wanted = " or ".join(str(state.seq) for state in allowed)
    raise Lost(f"{what} at entry {seq} instead of {wanted}")

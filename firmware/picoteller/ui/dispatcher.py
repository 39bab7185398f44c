"""Hands each key and card to the screens, and carries out the Outcome that they return."""

from picoteller.ledger.entry import (
    FORGET_CARDS,
    JOIN,
    JOIN_MIDWAY,
    RESUME_GAME,
    REVERSAL,
    SALARY,
    START_GAME,
    Entry,
)
from picoteller.ledger.state_fields import DEAL_KIND, EDITION, OPEN_AUCTION, OPEN_DEAL, OVER, PAYER
from picoteller.render.view import CLICK, NEW_GAME, REFUSED, TIME_RUNS_OUT
from picoteller.rules.cards_joining_and_undo import change_setting, holder_of
from picoteller.rules.game_queries import Refusal, players_in
from picoteller.text import ids
from picoteller.text.names import player_names
from picoteller.text.words import lines
from picoteller.ui.commit_actions import Unanswered
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.tags_and_joining import Admitted
from picoteller.ui.flows.wait_for_payee import Waiting
from picoteller.ui.pending_notice_and_sound import Feedback
from picoteller.ui.receipts import pushes_out_a_game, receipt
from picoteller.ui.screen_base import PASSED_ON, SEATED, WANTS_MENU, Context, Outcome, Screen
from picoteller.ui.shared_views import message, refusal_view, time_left
from picoteller.ui.stack import Delivery, ScreenStack

LEFT_ALONE_MS = 60_000  # time without input


class Dispatcher:
    def __init__(self, context: Context, feedback: Feedback) -> None:
        self._context = context
        self._game = context.teller.game
        self._current = context.current
        self._feedback = feedback
        self._timer = context.teller.timer
        self.stack = ScreenStack(self._home)
        self.games_begun = 0  # When this rises, a card lying on the reader is treated as a new tap.
        lost = self._game.get(OPEN_DEAL)
        if lost:
            what = ids.BIDS_LOST if lost & DEAL_KIND == OPEN_AUCTION else ids.TERMS_LOST
            feedback.tell_loss(lines(what, player_names(players_in(lost >> 2))))

    def handle(self, delivery: "Delivery") -> bool:
        """Delivers a key or card to the top screen. Returns whether it was accepted."""
        event, arguments = delivery
        self._feedback.show(CLICK, None)
        teller = self._context.teller
        seq = teller.books.ledger.seq
        try:
            outcome = event(self.stack.top)(*arguments)
            if outcome is PASSED_ON:
                outcome = self.stack.pass_on(event, arguments)
            if isinstance(outcome, Admitted):
                outcome = self._go_on_with_card(outcome)
        except Refusal as refusal:
            self._feedback.show(REFUSED, refusal_view(refusal.args))
            return False
        except MemoryError:
            if seq != teller.books.ledger.seq or not teller.give_up_room():
                raise
            return self.handle(delivery)
        except Unanswered as unanswered:
            from picoteller.ui.flows.ask_missing_input import ask

            outcome = ask(self._context, unanswered)
        if outcome is WANTS_MENU:
            from picoteller.ui.flows.menu import open_menu

            outcome = open_menu(self._context, self.stack.screens)
        if outcome:
            self.follow(outcome)
            self._mark_open_deal()
        self._tell_dropped(outcome)
        return not outcome or outcome.sound != REFUSED

    def _tell_dropped(self, outcome: Outcome | None) -> None:
        dropped = lines(self.stack.take_dropped(), outcome.dropped if outcome else "")
        if dropped:
            self._feedback.tell_loss(dropped)

    def _mark_open_deal(self) -> None:
        """Saves whether an auction or trade is open, so that a restart can report it as lost."""
        deal = 0
        for screen in self.stack.screens:
            deal = screen.open_deal or deal
        if deal != self._game.get(OPEN_DEAL):
            try:
                self._context.teller.commit(change_setting, OPEN_DEAL, deal)
            except Refusal:
                pass  # Saving failed. Players are told why when they try to finish the deal.

    def _go_on_with_card(self, admitted: Admitted) -> Outcome | None:
        self.stack.change(admitted.closes, None)
        try:
            outcome = self.stack.top.card(admitted.player)
            if outcome is PASSED_ON:
                outcome = self.stack.pass_on(lambda screen: screen.card, (admitted.player,))
            if outcome is not SEATED or self.stack.top.keeps_player():
                return outcome
        except Refusal:
            pass  # The player did join, so hide the screen's refusal, which would mislead them.
        return Outcome(entry=admitted.entry)

    def follow(self, outcome: Outcome) -> None:
        self.stack.change(outcome.closes, outcome.opens, outcome.settles)
        self._feedback.redraw()
        if outcome.entry:
            self._announce(outcome.entry)
        elif outcome.sound or outcome.notice:
            self._feedback.show(outcome.sound, outcome.notice)

    def _announce(self, entry: Entry) -> None:
        game, current = self._game, self._current
        if not game.plays(current.player):
            current.clear()
        if entry.legs and entry.kind not in (JOIN, JOIN_MIDWAY):
            current.turn.money_moved(entry.kind == SALARY)
        if entry.kind == SALARY:
            self._context.tokens.note(entry.player, 0)
        if entry.kind in (START_GAME, FORGET_CARDS):
            self.games_begun += 1
            current.present(0)
            self._context.tokens.forget()
        if entry.kind == RESUME_GAME:
            current.clear()
            self._context.tokens.forget()
        self._feedback.show(*receipt(entry, self._context))
        if pushes_out_a_game(entry):
            self._feedback.tell_loss(ids.OLDEST_GAME_GONE, NEW_GAME)
        if game.get(OVER):
            current.clear()  # Show the winner, not the balance of a card lying on the reader.
        elif (entry.kind >= REVERSAL or entry.kind == RESUME_GAME) and current.presented.resting:
            # After an undo or a resume, the holder of the card on the reader may be playing again.
            holder = holder_of(game, current.presented.tag)
            if game.plays(holder):
                current.seat(holder)

    def _home(self) -> Screen:
        game = self._game
        if self._context.asks_first and not game.get(EDITION):
            from picoteller.ui.flows.first_start import first_question

            return first_question(self._context)
        if game.get(OVER):
            from picoteller.ui.flows.game_over import GameOver

            return GameOver(self._context)
        if game.get(PAYER):
            return Waiting(self._context)
        if game.next_forced_sale():
            from picoteller.ui.flows.auction import DeedAuction

            return DeedAuction(self._context, game.next_forced_sale(), True)
        return Balance(self._context)

    def tick(self, now_ms: int, last_input_ms: int) -> None:
        feedback = self._feedback
        if feedback.notice and now_ms >= feedback.notice_until_ms:
            feedback.show(0, None)
        if now_ms >= self._timer.due_ms:
            self._look_at_the_time()
        outcome = self.stack.top.tick(now_ms)
        if outcome:
            self.follow(outcome)
            self._tell_dropped(outcome)
        if not self._current.turn.resting and (self._current.player or len(self.stack.screens) > 1):
            self._time_out(now_ms - max(last_input_ms, self._current.card_left_ms))

    def _look_at_the_time(self) -> None:
        before = self._timer.minutes_left
        if self._timer.look():
            notice = self._feedback.notice
            if not notice and (self._current.player or self.stack.top.keeps_player()):
                notice = message(0, time_left(self._timer.minutes_left or 0))  # says why it beeps
            self._feedback.show(TIME_RUNS_OUT, notice)
        elif self._timer.minutes_left != before:
            self._feedback.redraw()

    def _time_out(self, quiet_ms: int) -> None:
        current = self._current
        if quiet_ms >= LEFT_ALONE_MS:
            self.walk_away()
        elif current.player and current.turn.is_over(quiet_ms) and not self.stack.keeps_player():
            current.clear()
            self._feedback.redraw()

    def walk_away(self) -> None:
        """Called when the unit is left alone."""
        if self._current.player or not self.stack.top.stays_open:
            self._current.clear()
            self.abandon_screens()

    def abandon_screens(self) -> None:
        self._feedback.redraw()
        self.stack.abandon()
        self._tell_dropped(None)

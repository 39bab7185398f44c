"""The main loop. Each step reads input, handles it, saves, draws, and returns how long to wait.

Between steps, the processor saves power in naps: short light sleeps. The unit itself goes to sleep,
with its display off, after SLEEP_MS with no input.

What runs at every step is kept in small functions. If a function needs over 11 words of locals and
stack, MicroPython allocates its call frame on the heap, which can cost 400 us a call.
"""

from picoteller.app.health import Health
from picoteller.app.inputs import Inputs
from picoteller.app.output import Output
from picoteller.app.pico_platform import Host
from picoteller.app.uptime import AwakeTime
from picoteller.board.drivers.battery import EMPTY, GOOD
from picoteller.board.hardware import Hardware
from picoteller.families import family_of
from picoteller.input.presence import QUIET_MS
from picoteller.ledger.state_fields import EDITION
from picoteller.paths import DATA_ROOT, FIRST_START_FILE
from picoteller.store.books import Books
from picoteller.store.disk import read_file
from picoteller.store.editions import EditionStore
from picoteller.text.words import ENGLISH, KEPT_PARTS, Words
from picoteller.ui.commit_actions import Teller
from picoteller.ui.input_handlers import Controls
from picoteller.ui.pending_notice_and_sound import Feedback
from picoteller.ui.screen_base import Context, Screen

SLEEP_MS = 300_000
# While the unit sleeps, calling `step` after every nap would use 50% more energy than naps alone.
NAPS_PER_STEP = 4
DIM_MS = 20_000
SCREEN_TICK_MS = 80
KEY_LIKELY_MS = 2000  # For this long after a key press or a card, another press is likely.
# The time between two checks of the keys: while a press is likely, normally, and when long idle.
FAST_KEY_POLL_MS = 3
KEY_POLL_MS = 11
SLOW_KEY_POLL_MS = 15
PLAIN_STEP_MS = 8  # the longest wait that `step` returns, for callers that do not use `rest`
HELD_KEY_STEP_MS = 16
KEYS_SETTLED_MS = 20
# Collect garbage this often even if idle: reading a card or scrolling text allocates a few KB/s.
SWEEP_MS = 4000
# Holding BANK to confirm fills a progress bar, 10 percent at a time, which makes much garbage.
# Collect when the bar is this full, so that the confirmed action, such as a bankruptcy, has room.
NEARLY_HELD_PERCENT = 80


class Unit:
    def __init__(
        self, host: "Host", hardware: "Hardware", root: str, edition_key: int, language: str
    ) -> None:
        self.hardware = hardware
        self.files = files = host.files
        self.root = root
        self._heap = host.heap
        self._made_garbage = False
        self._sweep_ms = 0
        self._screens_due_ms = 0  # Before this time, a step with no input skips the screens.
        self._output_due_ms = 0
        self._rest_ms = 0
        self._key_poll_ms = KEY_POLL_MS
        self._dimmed = False
        self._time = AwakeTime(host.clock)
        self.books = Books(files, root, host.blocks)
        teller = Teller(
            self.books,
            EditionStore(files, root),
            edition_key,
            self._may_write,
            family_of,
            self._time,
        )
        shows_deeds, has_digits = hardware.display.shows_names, bool(hardware.keys.mask & 1)
        asks = root == DATA_ROOT and not teller.game.get(EDITION)
        asks = asks and read_file(files, FIRST_START_FILE) is not None
        self.context = Context(
            teller,
            self._time,
            shows_deeds,
            has_digits,
            self.hardware_test,
            files,
            asks,
            language,
        )
        self.feedback = Feedback(self._time)
        self.controls = Controls(self.context, self.feedback)
        self._dispatcher = self.controls.dispatcher
        self.screens = self._dispatcher.stack
        self.output = Output(hardware, files, teller.game, language)
        self.speaker = self.output.speaker
        self.inputs = Inputs(hardware, self._time, self.controls)
        self._gestures, self.presence = self.inputs.gestures, self.inputs.presence
        self._games_begun = 0
        self._tidied_seq = self.books.ledger.seq
        self._drawn_seq = -1
        self.asleep = False
        self._health = Health(self, self.controls, self.feedback)
        self._power_on_press = None
        if hardware.latch:
            from picoteller.app.power_on_press import PowerOnPress

            self._power_on_press = PowerOnPress(hardware.latch, files, root, self._may_write)
            self._power_on_press.start(hardware, self._gestures)
        self._time.resume()
        self.inputs.start()

    def _may_write(self) -> bool:
        return self.hardware.battery.level(self._time.now_ms, True) != EMPTY

    def hardware_test(self) -> Screen:
        from picoteller.selftest.screens import HardwareTest

        return HardwareTest(self)

    def english(self) -> Words:
        """Unabbreviated English for the USB link and tests, even if the players chose French."""
        words = self.output.words
        if words.code != ENGLISH or words.segments:
            words = Words(self.files, ENGLISH, False)
            words.know_players(self.context.teller.game.fields)
        return words

    def step(self) -> int:
        """Does what is due. The caller then waits the milliseconds returned, or calls `rest`."""
        self.hardware.feed()
        if self.asleep and not self._doze():
            return 0
        now_ms = self._time.read()
        # Most steps find no key and no card and do nothing else, which saves the batteries.
        busy = self.inputs.gather(now_ms) or self._gestures.down or self.feedback.stale
        if busy or now_ms >= self._screens_due_ms:
            now_ms = self._time.now_ms
            self.hardware.keys.scan_while_busy()
            self._dispatcher.tick(now_ms, self.controls.last_input_ms)
            was_reading = self.inputs.handle_oldest(now_ms)
            # `Controls` has only queued the input. The screens' handlers are called from here,
            # where the chip's small call stack is nearly empty.
            while self.controls.postponed:
                call = self.controls.postponed.pop(0)
                if delivery := call[0](call[1]):
                    self.controls.handled(self._dispatcher.handle(delivery))
            if was_reading:
                self._after_reading(now_ms)
            if self._respond(now_ms):
                self._draw(now_ms)
                self._after_drawing(now_ms)
            if self.asleep or self.inputs.are_waiting():
                return 0
        return self._plan_rest()

    def rest(self) -> None:
        """Naps until a key moves or something is due."""
        self.hardware.idle(self._rest_ms, self._key_poll_ms)

    def _plan_rest(self) -> int:
        ms = min(self.hardware.reader.due_ms, self._output_due_ms) - self._time.read()
        soon = self._gestures.down or self.books.ledger.seq != self._tidied_seq
        self._rest_ms = ms = min(ms, HELD_KEY_STEP_MS if soon else SCREEN_TICK_MS)
        return PLAIN_STEP_MS if ms > PLAIN_STEP_MS else ms if ms > 0 else 0

    def _after_reading(self, now_ms: int) -> None:
        self._made_garbage = True
        # Tick again, since taking a card off the reader may end that player's turn.
        self._dispatcher.tick(now_ms, self.controls.last_input_ms)

    def _respond(self, now_ms: int) -> bool:
        """Handles a new game, sleep, dimming and warnings. Returns whether to draw next."""
        if self._games_begun != self._dispatcher.games_begun:
            self._games_begun = self._dispatcher.games_begun
            self.presence.forget()
        idle_ms = now_ms - self.controls.last_input_ms
        if idle_ms >= SLEEP_MS:
            self.sleep()
            return False
        self._screens_due_ms = 0
        self.inputs.keep_reading()
        # Skip drawing to catch up with queued input, unless there is a receipt or warning to show.
        if self.inputs.are_waiting() and not self.feedback.notice:
            return False
        self._save_power_if_idle(idle_ms)
        if now_ms >= self._health.due_ms:
            self._health.look(now_ms)
        return True

    def _after_drawing(self, now_ms: int) -> None:
        idle_ms = now_ms - self.controls.last_input_ms
        self.hardware.display.service(now_ms)
        if self._made_garbage or self.books.ledger.seq != self._tidied_seq:
            self._tidy_up()
        self._sound(self._time.read())
        self._screens_due_ms = min(self._output_due_ms, now_ms + min(idle_ms, SCREEN_TICK_MS))

    def _tidy_up(self) -> None:
        self.inputs.keep_reading()
        books = self.books  # the saved files. To tidy is to archive, prune and repair them
        if books.ledger.seq != self._tidied_seq and (self._keys_are_still() or books.is_behind()):
            self._tidied_seq = books.ledger.seq
            if books.needs_tidying():  # Free heap to load the tidying code, and collect afterwards.
                self.context.teller.give_up_room()
                self._made_garbage, self._sweep_ms = True, 0
            books.tidy(self.inputs.keep_reading)
            if self._heap and self._heap.has_new_code():  # Make `_sweep` unload the tidying code.
                self._made_garbage, self._sweep_ms = True, 0
            self.inputs.keep_reading()
        now_ms = self._time.now_ms
        if self._made_garbage and now_ms >= self._sweep_ms and not self.inputs.are_waiting():
            self._sweep()

    def _keys_are_still(self) -> bool:
        """Tidying may erase flash, which stops key scans. A bounce can then pass for a press."""
        if self.inputs.are_waiting() or self._gestures.down & ~self._gestures.stuck:
            return False
        return self._time.now_ms - self.controls.last_input_ms >= KEYS_SETTLED_MS

    def _sweep(self) -> None:
        screens = self.screens.screens
        if len(screens) == 1:
            self.output.words.release(KEPT_PARTS)
        if self._heap and self._heap.sweep(screens):
            self.output.empty_caches()
        self.context.teller.keep_room()
        self._made_garbage = False
        self._sweep_ms = self._time.read() + SWEEP_MS

    def _draw(self, now_ms: int) -> None:
        if self.feedback.stale:
            self.feedback.drawn()
            view = self.controls.view()
            view.low_battery = self._health.battery != GOOD
            if view.progress == NEARLY_HELD_PERCENT:
                self._sweep_ms = now_ms
            if self._drawn_seq != self.books.ledger.seq:
                self._drawn_seq = self.books.ledger.seq
                self.output.follow_settings()
            self.output.set_view(view, now_ms)
        elif now_ms < (self.output.redraw_ms or now_ms + 1):
            return
        try:
            self.output.draw(now_ms)
        except MemoryError:
            self.context.teller.give_up_room()
            self.output.empty_caches()
            self.output.draw(now_ms)
        self._made_garbage = True
        if now_ms == self.controls.last_input_ms:
            # An input was just handled. Collect garbage now, before the next press is likely.
            self._sweep_ms = now_ms

    def _sound(self, now_ms: int) -> None:
        if self.feedback.sound:
            self.output.play(self.feedback.take_sound(), now_ms)
        self.speaker.step(now_ms)
        never_ms = now_ms + SLEEP_MS
        self._output_due_ms = min(
            self.speaker.due_ms or never_ms, self.output.redraw_ms or never_ms
        )

    def _save_power_if_idle(self, idle_ms: int) -> None:
        if idle_ms < KEY_LIKELY_MS and not self.feedback.notice:
            self._key_poll_ms = FAST_KEY_POLL_MS
        else:
            self._key_poll_ms = KEY_POLL_MS if idle_ms < QUIET_MS else SLOW_KEY_POLL_MS
        if self._dimmed != (idle_ms >= DIM_MS):
            self._dimmed = not self._dimmed
            self.hardware.display.dim(self._dimmed)

    def sleep(self) -> None:
        self.speaker.stop()
        self.presence.forget()
        self.controls.sleep()
        self.hardware.sleep()
        self.asleep = True

    def _doze(self) -> bool:
        """Lets the sleeping unit take a few naps. Returns whether a key has woken it."""
        down = self.hardware.doze(NAPS_PER_STEP)
        if self._power_on_press:
            self._power_on_press.dozed(down)
        return down != self._gestures.down and self._wake(down)

    def _wake(self, down: int) -> bool:
        gestures = self._gestures
        pressed = down & ~gestures.down
        gestures.update(down & gestures.down, self._time.now_ms)
        if not pressed:
            return False
        self._time.resume()
        self.inputs.start()
        self.asleep = False
        self._screens_due_ms = 0
        self._health.start_afresh()
        self.hardware.wake()
        self.feedback.redraw()
        gestures.wake(pressed, self._time.now_ms)
        return True

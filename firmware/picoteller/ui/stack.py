"""The open screens. The top one is shown, and gets keys and cards first."""

from picoteller.rules.game_queries import Refusal
from picoteller.text.words import Text, lines
from picoteller.typing_shim import Callable, TypeAlias
from picoteller.ui.screen_base import ALL_SCREENS, PASSED_ON, Outcome, Screen

# An Event takes a screen, and returns the screen's method for a key or card. It does not call that
# method itself, which keeps the call stack short.
Event: TypeAlias = "Callable[[Screen], Callable[..., Outcome | None]]"
Delivery: TypeAlias = "tuple[Event, tuple[object, ...]]"  # an Event and its handler's arguments


class ScreenStack:
    def __init__(self, home: "Callable[[], Screen]") -> None:
        self._home = home
        self.screens = [home()]
        self.top = self.screens[0]
        self._dropped: Text = ""  # messages about input that was lost when screens closed

    def pass_on(self, event: "Event", arguments: "tuple[object, ...]") -> Outcome | None:
        """Closes screens from the top, until one accepts the key or card. Returns its outcome."""
        screens, dropped = self.screens, self._dropped
        passed: list[Screen] = []
        outcome: Outcome | None = PASSED_ON
        try:
            while outcome is PASSED_ON:
                passed.insert(0, self.top)
                self.change(1, None)
                outcome = event(self.top)(*arguments)
        except Refusal:
            screens += passed  # After a refusal, reopen the screens that were closed.
            self.top, self._dropped = screens[-1], dropped
            raise
        return outcome

    def change(self, closes: int, opens: Screen | None, settles: bool = False) -> None:
        """`settles` means that the top screen's input was used, so it is not reported as lost."""
        screens = self.screens
        kept = 0 if closes == ALL_SCREENS else max(1, len(screens) - closes)
        while len(screens) > kept:
            screen = screens.pop()
            if not settles:
                self._dropped = lines(self._dropped, screen.unfinished())
            settles = settles and screen.completes_the_one_beneath
        if not screens:
            screens.append(self._home())
        if opens:
            screens.append(opens)
        self.top = screens[-1]

    def take_dropped(self) -> "Text":
        dropped, self._dropped = self._dropped, ""
        return dropped

    def keeps_player(self) -> bool:
        for screen in self.screens:  # noqa: SIM110 (a generator would allocate in the idle loop)
            if screen.keeps_player():
                return True
        return False

    def abandon(self) -> None:
        for closes, screen in enumerate(reversed(self.screens)):
            if screen.stays_open:
                return self.change(closes, None)
        self.change(ALL_SCREENS, None)

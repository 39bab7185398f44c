"""Key sequences that drive the unit's menus: choose a row, switch edition, register deed stickers.

A `label` is a row's text before translation, such as `ids.EDITION`. Rows are chosen by key
presses, so that the firmware applies every rule and a bug report can replay the choice.
"""

from picoteller.app.unit import Unit
from picoteller.ledger.state_fields import tag_number
from picoteller.text import ids
from picoteller.text.words import Text, untitled
from picoteller.typing_shim import Any
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.tags_and_joining import NewPlayer
from picoteller_page.core.input_pacer import HURRY, Move
from picoteller_page.core.key_and_card_moves import Moves
from picoteller_sim.hardware.named_cards import deed_uid
from picoteller_sim.targets.input_durations import CARD_MS, MENU_HOLD_MS, STICKER_POLL_MS

CONFIRM_MS = 1200
NEW_GAME_MS = 3200
WAKE_MS = 500


class NoSuchRow(Exception):
    """The unit's screen does not offer the row that was asked for."""


def is_idle(firmware: "Unit") -> bool:
    """Whether nobody is in the middle of anything, so that opening the menu interrupts no one."""
    busy = firmware.context.current.player or firmware.books.damaged
    return type(firmware.screens.top) is Balance and not busy


def move_to_row(moves: "Moves", label: "Text", row: int | None = None) -> "Move":
    """Moves the highlight to the row with this label. Give its index, `row`, if labels repeat."""
    screen = moves.unit.firmware().screens.top
    labels = screen.labels()
    rows = [
        at
        for at, each in enumerate(labels)
        if row in (None, at) and label in (each, untitled(each))
    ]
    if not rows:
        raise NoSuchRow
    length, jump = len(labels), getattr(screen, "jump", 0)
    ahead = rows[0] - getattr(screen, "index", 0)
    # Find the fewest presses. The PLAYER key moves `jump` rows, and PLUS and MINUS move one.
    routes = []  # (total presses, presses of PLAYER, presses of PLUS or, if negative, of MINUS)
    for jumps in range(length // jump + 1 if jump else 1):
        steps = (ahead - jumps * jump + length // 2) % length - length // 2
        routes.append((jumps + abs(steps), jumps, steps))
    _, jumps, steps = min(routes)
    for key in ["PLAYER"] * jumps + ["PLUS" if steps > 0 else "MINUS"] * abs(steps):
        yield from moves.press(key)


def choose(moves: Moves, label: Text, row: int | None = None) -> Move:
    yield from move_to_row(moves, label, row)
    yield from moves.press("BANK")


def move_to_picture(moves: Moves, picture: int) -> Move:
    screen: Any = moves.unit.firmware().screens.top
    pictures = screen.pictures
    if picture in pictures:
        for _ in range((pictures.index(picture) - pictures.index(screen.picture)) % len(pictures)):
            yield from moves.press("PLUS")


def offer_picture(moves: Moves, uid: bytes, picture: int) -> Move:
    """If the unit is asking whether this card joins the game, selects `picture` for its player."""
    unit = moves.unit
    screen = unit.firmware().screens.top if unit.view() and not unit.is_asleep() else None
    if not (isinstance(screen, NewPlayer) and screen.current.presented.tag == tag_number(uid)):
        return
    if screen.picture != picture:
        heard = unit.tones[:]
        yield from move_to_picture(moves, picture)
        unit.tones[:] = heard + [(unit.now_ms(), 0)]  # Drop the clicks of those key presses.


def switch_edition(moves: "Moves", name: str) -> "Move":
    """Ends the game and starts one in this edition, whatever the unit was doing."""
    yield from moves.let_go()
    yield from moves.power(on=True)
    if moves.unit.is_asleep():
        yield from moves.press("BACK")
        yield WAKE_MS, HURRY
    yield from moves.press("BACK", MENU_HOLD_MS)
    if ids.EDITION not in moves.unit.firmware().screens.top.labels():
        # The menu does not open while a payment waits for a card. Holding GO ends that game.
        yield from moves.press("GO", NEW_GAME_MS)
        yield from moves.press("BACK", MENU_HOLD_MS)
    yield from choose(moves, ids.EDITION)
    yield from choose(moves, name)
    yield from moves.press("BANK", CONFIRM_MS)


def enrol_stickers(moves: "Moves", deed_count: int) -> "Move":
    """Registers a simulated RFID sticker for every deed. No card may be on the reader."""
    unit = moves.unit
    yield from moves.press("BACK", MENU_HOLD_MS)
    yield from choose(moves, ids.DEED_STICKERS)
    for deed in range(1, deed_count + 1):
        before = unit.firmware().books.ledger.seq
        unit.set_card(deed_uid(deed), True)
        for _ in range(CARD_MS // STICKER_POLL_MS):
            yield STICKER_POLL_MS, HURRY
            if unit.firmware().books.ledger.seq != before:
                break
        unit.set_card(deed_uid(deed), False)
    yield CARD_MS, HURRY

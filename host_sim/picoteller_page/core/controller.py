"""Connects the web page to a simulated unit: feeds it the page's input, and builds what to show."""

from binascii import unhexlify

from picoteller.board.description import Board
from picoteller.ledger.state_fields import EDITION
from picoteller.render.view import LIST, View
from picoteller.rules.edition import Edition
from picoteller.text.player_names_and_pictures import IDENTITY_FIELDS
from picoteller.text.words import ENGLISH, Text, Words
from picoteller.text.words import Files as Catalogues
from picoteller.typing_shim import Callable, Mapping
from picoteller.ui.flows.cards_stickers_and_removal import Stickers
from picoteller.ui.pending_notice_and_sound import NOTICE_MS
from picoteller_host.languages.currency import WordsWithCurrency
from picoteller_host.saves.game_record import GameRecord, language_of, read_game, read_game_in_steps
from picoteller_host.saves.save_file import BadSave, pack, player_files, to_base64
from picoteller_page.core.card_uids import card_uids, lacks_sticker, wants_stickers
from picoteller_page.core.edition_list import listed_editions
from picoteller_page.core.game_view import Wording, game_view
from picoteller_page.core.input_pacer import HURRY, Move, Pacer
from picoteller_page.core.key_and_card_moves import Moves
from picoteller_page.core.menu_navigation import (
    NoSuchRow,
    choose,
    enrol_stickers,
    is_idle,
    offer_picture,
    switch_edition,
)
from picoteller_page.core.merge_saved_game import files_after_loading
from picoteller_page.core.name_rules import NAME_RULES, is_valid_name
from picoteller_page.core.screen_text import screen_text
from picoteller_page.core.table_view.button_actions import own_name
from picoteller_page.core.table_view.controller import TABLE_MESSAGES, TableView
from picoteller_page.core.table_view.rewording import Speech
from picoteller_page.core.unit_interface import PageUnit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller_page.core.protocol import BoardView, Input, PageWords, Screen, State

SKIP_MS = 301_000  # A second more than five minutes, so that a unit left alone falls asleep.


class BadMessage(Exception):
    """The page sent a message that the unit cannot act on."""


def board_view(board: "Board") -> "BoardView":
    return {"keys": board.keys.kind, "digits": board.display.digits, "pcb": board.pcb or ""}


class PageController:
    def __init__(
        self,
        unit: "PageUnit",
        words: "Mapping[str, PageWords]",
        stand_in: "Edition",
        keep_replaced: "Callable[[str], None]",
        rows_a_tick: int = 0,
    ) -> None:
        """`stand_in` is shown in place of an edition that is missing from the unit's files.

        Before a loaded game replaces the current one, `keep_replaced` is called with the current
        one, as the text of a saved-game file.
        If `rows_a_tick` is set, the history is read that many rows per tick, not all at once.
        """
        self.unit = unit
        self.pacer = Pacer(unit.wait)
        self._languages = words
        self._stand_in = stand_in
        self._keep_replaced = keep_replaced
        self._rows_a_tick = rows_a_tick
        self._moves = Moves(unit)
        self._notice = ""
        self._asleep = False
        self._view: View | None = None
        self._labels: list[Text] = []
        self._screen: Screen = {"text": "", "rows": []}
        self._table = TableView(self._moves, self._card, self._present)
        self._table_is_for: object = None
        self._read_files(None)
        catalogues = self._catalogues()
        self._own_names = [(code, own_name(catalogues, code)) for code in sorted(words)]

    def handle(self, message: "Input") -> None:
        is_digit = message["type"] == "down" and message["key"].isdigit()
        if is_digit and self.unit.board.keys.kind != "keypad":
            raise BadMessage("This board has no digits.")
        is_switch = message["type"] == "edition"
        if is_switch and not any(it.name == message["name"] for it in self._editions):
            raise BadMessage("The unit has no such edition.")
        if message["type"] == "language" and message["name"] not in self._languages:
            raise BadMessage("The unit has no such language.")
        names = [seat["name"] for seat in message.get("players", [])]
        if not all(map(is_valid_name, [message["name"]] if message["type"] == "name" else names)):
            raise BadMessage("The unit cannot show that name.")
        self.pacer.add(self._move(message))

    def tick(self, real_ms: int) -> None:
        self.pacer.tick(real_ms)
        if not self.pacer.backlog:
            self._enrol_if_idle()
        self._refresh()
        if self.record.is_partial and real_ms and not self.pacer.backlog:
            self._read_on()

    def state(self) -> "State":
        unit = self.unit
        near = [uid for uid in unit.cards if uid in self._card_names]
        return {
            "words": self.words,
            "board": board_view(unit.board),
            "power": unit.is_on(),
            "asleep": self._asleep,
            "display": {"frame": to_base64(unit.frame()), "digits": unit.board.display.digits},
            "screen": self._screen,
            "reader": {
                "near": [self._card_names[uid] for uid in near],
                "lying": [self._card_names[uid] for uid in near if uid != self._moves.tapping],
            },
            "game": self._game_view,
            "table": self._table.panel,
            "names": NAME_RULES,
            "languages": self._own_names,
        }

    def take_events(self) -> tuple[list[tuple[int, int]], str]:
        """Returns and clears the buzzer's pending tone changes and the notice for the players."""
        events = self.unit.tones[:], self._notice
        self.unit.tones.clear()
        self._notice = ""
        return events

    def answer(self, request: str, content: bytes) -> str:
        """Answers a request from the page. "save" returns the game as a saved-game file's text.

        "load" replaces the game with the saved game `content`, and "check" only validates it.
        Both return "" for success, or else the key of an error message in the page's translations.
        "editor" and "store_edition" come from the edition editor.
        """
        if request in ("editor", "store_edition"):
            return self._answer_editor(request, content)
        held = self.unit.file_contents()
        saved = pack(player_files(held, self.record.game.edition.key))
        if request == "save":
            return saved
        try:
            files = files_after_loading(content, held)
        except BadSave as refusal:
            return str(refusal)
        if request == "load":
            if self.record.reach[0] or self.record.damaged:
                self._keep_replaced(saved)
            self._restart(lambda: self.unit.replace_files(files))
        return ""

    def _answer_editor(self, request: str, content: bytes) -> str:
        from picoteller_page.core.editor.requests import Editor  # Browsers fetch it lazily.

        self._refresh()
        editor = Editor(self.unit.files(), self._editions, self.record.game, self._unit_wording.say)
        if request == "editor":
            return editor.answer(content)
        writes = editor.writes(content)
        if not writes:
            return "edition_not_stored"
        try:
            self._restart(lambda: self.unit.add_files(writes))
        except OSError:
            return "edition_no_room"
        game = self.record.game
        if not game.joined() and game.get(EDITION) not in (0, game.edition.newest):
            # Nobody has joined yet, so switch to the edited edition.
            name = next(it.name for it in self._editions if it.key == game.edition.key)
            self._use_menu(switch_edition(self._moves, name))
        return ""

    def _restart(self, change_files: "Callable[[], None]") -> None:
        self._switch_off()
        try:
            change_files()
        finally:
            self._read_files(None)
            self._moves.play_at_once(self._moves.power(on=True))

    def _catalogues(self) -> "Catalogues":
        """Returns the filesystem that holds the unit's messages, in full, in each language."""
        # Override this for a unit with a 7-segment display, which stores shortened messages.
        return self.unit.files()

    def _switch_off(self) -> None:
        self.pacer.clear()
        self.unit.set_power(False)
        self._moves.play_at_once(self._moves.let_go())

    def _tell(self, word: str) -> None:
        self._notice = self.words["page"][word]

    def _move(self, message: "Input") -> "Move":
        moves, kind = self._moves, message["type"]
        self._enrol_if_idle()
        if kind in TABLE_MESSAGES:
            began_ms, self._table_is_for = self.unit.now_ms(), None
            self._table.play(message)
            self.pacer.note_hurry(self.unit.now_ms() - began_ms)
            return
        # After a fast-forward, the pacer stops the unit's clock until real time catches up.
        # Cancel that stop, or the unit would time a held key as too short.
        self.pacer.forget_hurry()
        if kind in ("down", "up"):
            work_key = moves.down if kind == "down" else moves.up
            yield from work_key(message["key"], message.get("held_ms", 0))
        elif kind == "power":
            yield from moves.power(message["on"])
        elif kind == "skip":
            yield SKIP_MS, HURRY
        elif kind == "edition":
            self._use_menu(switch_edition(moves, message["name"]))
        elif kind == "choose":
            # The list may have changed since the page drew it, so the row's words must match too.
            row = message["row"]
            if self._screen["rows"][row : row + 1] == [message["name"]]:
                self._use_menu(choose(moves, self._labels[row], row))
        else:
            yield from self._present(message["card"], kind)

    def _card(self, letter: str) -> tuple[bytes, int]:
        """Returns the UID and the picture number of the page's card with this letter."""
        return self._card_uids[letter], self._game_view["cards"][letter]["picture"]

    def _present(self, card: str, kind: str = "tap") -> "Move":
        if not self._may_present(card):
            return
        moves, uid = self._moves, self._card_uids.get(card) or unhexlify(card[len("uid:") :])
        if kind == "tap":
            move = moves.tap(uid, is_sticker=card.startswith("deed:"))
        else:
            move = (moves.lay if kind == "lay" else moves.lift)(uid)
        shown = self._game_view["cards"].get(card)
        if shown and not shown["player"] and kind != "lift":
            # The unit will suggest a picture for this card's new player. Select the picture that
            # the page draws on the card. Play both moves at once, so the suggestion is never seen.
            moves.play_at_once(move)
            moves.play_at_once(offer_picture(moves, uid, shown["picture"]))
        else:
            yield from move

    def _use_menu(self, move: "Move") -> None:
        try:
            self._moves.play_at_once(move)
        except NoSuchRow:
            self._tell("menu_differs")

    def _enrol_if_idle(self) -> None:
        self._refresh()
        unit = self.unit
        in_use = self._moves.key or unit.cards or self._asleep or not unit.is_on()
        if self._stickers_due and not in_use and is_idle(unit.firmware()):
            self._enrol()
            unit.wait(NOTICE_MS)

    def _enrol(self) -> None:
        """Registers an RFID sticker for each deed, with no beeps."""
        unit, lying, tones = self.unit, self.unit.cards[:], self.unit.tones[:]
        self._moves.clear_reader()
        move = enrol_stickers(self._moves, len(self.record.game.edition.deeds))
        try:
            unit.as_one_step("stickers", lambda: self._moves.play_at_once(move))
        except NoSuchRow:
            self._tell("menu_differs")
        for uid in lying:
            self._moves.play_at_once(self._moves.lay(uid))
        unit.tones[:] = tones
        unit.tones.append((unit.now_ms(), 0))
        self._refresh()
        self._stickers_due = False  # Also after a failure, so that it is not retried every tick.

    def _may_present(self, card: str) -> bool:
        """False for an unregistered deed sticker: the unit would take it for a player's card."""
        is_due = self._stickers_due and card.startswith("deed:")
        if not (is_due or lacks_sticker(self.record.game, card)) or not self.unit.is_on():
            return True
        if self._asleep or isinstance(self.unit.firmware().screens.top, Stickers):
            return True
        if self._stickers_due and not self._moves.key:
            self._enrol()
        if lacks_sticker(self.record.game, card):
            self._tell("no_sticker")
            return False
        return True

    def _refresh(self) -> None:
        unit = self.unit
        self._asleep = unit.is_asleep()
        if self._writes_read != unit.writes():
            self._read_files(self.record)
        view = unit.view() if unit.is_on() and not self._asleep else None
        if view is not self._view:
            self._view, say = view, self._unit_wording.say
            is_list = view and view.layout == LIST
            self._labels = unit.firmware().screens.top.labels() if is_list else []
            text = screen_text(view, say, self.words["page"]["highlighted"]) if view else ""
            self._screen = {"text": text, "rows": [say(label) for label in self._labels]}
        is_for = unit.is_on(), self._asleep, unit.view(), self.record.reach
        if is_for != self._table_is_for:
            self._table_is_for = is_for
            self._table.refresh(
                Speech(self._wording.say, self._unit_wording.say, self.words["page"])
            )

    def _read_files(self, earlier: GameRecord | None) -> None:
        self._writes_read = self.unit.writes()
        files = self.unit.files()
        if earlier and not earlier.is_partial:
            self.record = read_game(files, earlier, self._stand_in)
        else:
            self._steps = read_game_in_steps(files, self._rows_a_tick, self._stand_in)
            self.record = next(self._steps)
        if not earlier:
            self._editions = listed_editions(files)
        elif earlier.reach == self.record.reach and not earlier.is_partial:
            return  # The files were only compacted: the game is unchanged.
        game = self.record.game
        self.words = self._languages.get(language_of(files, game)) or self._languages[ENGLISH]
        code, edition = self.words["code"], game.edition
        style = code, edition.short_amounts, edition.currency, list(map(game.get, IDENTITY_FIELDS))
        if not earlier or style != self._style:
            self._style: object = style
            pattern, words = self.words["page"]["with_currency"], self._catalogues()
            self._wording = Wording(WordsWithCurrency(words, code, edition, pattern), game)
            self._unit_wording = Wording(Words(words, code, False, edition.short_amounts), game)
        self._card_uids = card_uids(game)
        self._card_names = {uid: name for name, uid in self._card_uids.items()}
        self._stickers_due = not self.unit.board.display.digits and wants_stickers(game)
        self._describe_game()

    def _read_on(self) -> None:
        self.record = next(self._steps)
        for row in self.record.rows[: self._rows_a_tick]:
            self._wording.say(row.story)  # Caches the row's text, which is slow to build.
        if not self.record.is_partial:
            self._describe_game()

    def _describe_game(self) -> None:
        with_deeds = not self.unit.board.display.digits
        self._game_view = game_view(self.record, self._wording, self._editions, with_deeds)

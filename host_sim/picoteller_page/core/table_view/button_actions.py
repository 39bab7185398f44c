"""Turns one click on a button into several key presses or card taps on the simulated unit.

The buttons are those of the table view, the web page's layout for touch screens.
"""

from picoteller.ledger.state_fields import PAYER, tag_number
from picoteller.rules.cards_joining_and_undo import holder_of, known_players
from picoteller.text import ids
from picoteller.text.names import deed_name, full_name
from picoteller.text.player_names_and_pictures import name_of
from picoteller.text.words import OWN_NAME, Files, Text, Words
from picoteller.ui.flows.main_screen import Balance
from picoteller.ui.flows.pay_everyone import Everyone
from picoteller.ui.flows.tags_and_joining import NewPlayer
from picoteller.ui.widgets.deed_list import DeedList
from picoteller_page.core.card_uids import lacks_sticker
from picoteller_page.core.menu_navigation import CONFIRM_MS, NEW_GAME_MS, NoSuchRow, move_to_picture
from picoteller_page.core.table_view.key_operator import Operator


def tap_player(operator: Operator, uid: bytes, picture: int) -> None:
    """Lays a player's card on the reader, and accepts any payment that is offered to them."""
    operator.lay(uid)
    screen = operator.top()
    if isinstance(screen, NewPlayer):
        operator.play(move_to_picture(operator.moves, picture))
    elif isinstance(screen, Balance) and screen.offered_to:
        operator.press("PLAYER")
        operator.lift()  # If the payee's card stayed on, the next keys would act for the payee.


def pick_listed_deed(operator: Operator, deed: int) -> bool:
    """Chooses the deed from the list on the unit's screen. Returns False if it is not listed."""
    screen = operator.top()
    at_balance = isinstance(screen, Balance) and screen.current.player
    if at_balance and lacks_sticker(screen.game, f"deed:{deed}"):
        open_player_list(operator)  # A deed with no RFID sticker can only be chosen from a list.
        screen = operator.top()
    if not (isinstance(screen, DeedList) and deed in screen.deeds):
        return False
    operator.choose(deed_name(screen.game.edition, deed), screen.deeds.index(deed))
    return True


def open_player_list(operator: Operator) -> None:
    operator.clear_amount()
    operator.press("BANK")


def choose_from_player_list(operator: Operator, label: Text, row: int) -> None:
    open_player_list(operator)
    operator.choose(label, row)


def settle_with_bank(operator: Operator, sign: int) -> None:
    operator.give_sign(sign)
    operator.press("BANK")


def settle_with_everyone(operator: Operator, sign: int) -> None:
    """Pays the typed amount to every other player (`sign` -1), or collects it from each (1)."""
    operator.give_sign(sign)
    operator.press("PLAYER", CONFIRM_MS)
    screen = operator.top()
    if isinstance(screen, Everyone) and not screen.view().icon:  # An icon would mean a warning.
        operator.press("BANK")


def leave(operator: Operator) -> None:
    operator.clear_amount()
    operator.press("BACK")


def start_new_game(operator: Operator) -> None:
    operator.lift()
    operator.press("GO", NEW_GAME_MS)


def ask_undo(operator: Operator) -> None:
    operator.go_home()
    leave(operator)


def pick_picture(operator: Operator, picture: int) -> None:
    operator.play(move_to_picture(operator.moves, picture))
    operator.press("BANK")


def seat_player(operator: Operator, uid: bytes, picture: int, name: str) -> None:
    """Joins this card to the game if it is not in it yet, and gives its player this name."""
    operator.go_home()
    game = operator.top().game
    # No card joins while a payment waits for its payee (PAYER is set): it would get that money.
    if holder_of(game, tag_number(uid)) not in game.joined() and not game.get(PAYER):
        operator.clear_amount()
        operator.lay(uid)
        if isinstance(operator.top(), NewPlayer):
            pick_picture(operator, picture)
        operator.lift()
    player = holder_of(game, tag_number(uid))
    if not player:
        raise NoSuchRow
    if name != name_of(game.fields, player):
        operator.use_menu(ids.NAMES)
        operator.choose(full_name(player), known_players(game).index(player))
        operator.write_name(name)


def choose_language(operator: Operator, code: str) -> None:
    operator.use_menu(ids.LANGUAGE)
    operator.choose(own_name(operator.top().context.files, code))
    operator.press("BACK")  # out of the menu


def own_name(files: Files, code: str) -> str:
    return Words(files, code, False).say(OWN_NAME)

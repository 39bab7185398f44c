"""Lists the fields: the numbered integers that hold all game state and settings. Absent means 0.

The numbers are part of the flash format (docs/storage.md) and never change. A new field needs no
new format and no code in the store. Give it a free number in the range that suits its lifetime:

    1 to 199      Part of one game. A new game clears it. A kept game (one set aside to resume
                  later) includes it. The numbers 128 to 192 are taken by the debts.
    201 to 2047   Belongs to the unit, in every game and edition. A new game leaves it alone.
    edition_field(key, n), for n from 1100 to 1131
                  A house rule of the edition `key`. A new game leaves it alone. A kept game
                  includes the rules that it was played by, and resuming it restores them.

Older saves lack a new field, so 0 must mean the old behaviour. A value can be 2,048 bytes long, so
a field can hold text, as int.from_bytes of its UTF-8. Read a field with Game.get: on a unit, the
fields from FIRST_SHELVED on stay in flash and are missing from the dict `Game.fields`.

Below, "add the player's number" means that player n's field is that constant + n. A "mask" has bit
n set for each player n (or deed n) that it includes.
"""

MAX_PLAYERS = 8
MAX_DEBTS = 64
MAX_HOUSE_RULES = 32
# Each kept game has a numbered place. At most eight games are kept, normally in places 0 to 7.
# Places 8 to 15 hold the unfinished games that the web page had when it loaded a saved-game file.
# Undo cannot overwrite them there when it puts one of the file's games back in its old place.
KEPT_PLACES = 16

# Accounts. Fields 1 to 8 are the players' balances. The bank's balance is unlimited and not stored.
THE_BANK = 0
POT = 9
TRANSIT = 10  # money that was paid with the PLAYER key, and waits for the payee's card

# Each player has one of each of these fields: add the player's number.
STATUS = 10  # holds PLAYING or OUT, or 0 until the player joins
SIDE = 20  # the player's team, from 1, in an edition where each team has its own stock of houses
DECLARED = 30  # what the player said their property is worth, plus 1; 0 until they say

PLAYING = 1
OUT = 2

GO_PAID = 40  # 1 once a salary for passing GO has been paid in this game
OVER = 41
WINNERS = 42  # a mask of players
LOSERS = 43  # a mask of the players whose bankruptcy ended the game
# Who must say what their property is worth before the game is decided: 1 means the tied players in
# WINNERS, and a higher value is a mask of players.
DECLARING = 44
PAYER = 45  # the player whose payment is waiting for the payee's card
OWED = 46  # that payment's amount. The money is in TRANSIT, unless the payer had too little

DEED = 47  # add the deed's number. The value is the owner's number, plus the bits below
OWNER_MASK = 15
ONE_BUILDING = 16
BUILDINGS_MASK = 112
MORTGAGED = 128
TO_AUCTION = 256
# A deed's higher bits, and fields 113 and 114, are in families/rent_levels/constants.py.

# A mask of the mortgaged deeds that have just changed hands. If the new owner unmortgages one at
# once, the fee that they paid for the transfer is taken off the cost.
TRANSFERRED = 112
REMOVED = 115  # a mask of the players who were removed, and must confirm before they rejoin
UNPLAYED = 127  # 1 while players have joined but not played: such a game is not worth keeping
TIME_USED = 120  # seconds used of the time limit, plus 1; 0 until the clock starts
FREE_DEEDS = 121  # how many deeds each player has taken for free: two bits each, at bit 2 * player

FIRST_DEBT = 128  # add 0, 1, ... from the oldest. The value is amount << 8 | debtor << 4 | creditor

# A new game clears every field whose number is lower than EDITION.
EDITION = 200  # which boxed game is being played: the edition's key, plus its revision << 16
CARD_OF = 200  # add the player's number. The value is the `tag_number` of their bank card
MUTED = 210
DISPLAY = 211  # the OLED controller picked in the hardware test
LANGUAGE = 212  # the two letters of the language's code, the first in the high byte
OPEN_DEAL = 213  # set during an auction or trade, so the unit knows if a power cut ended one
CARDS_MOVED = 214  # 1 if a bank card has ever been taken from one player and given to another
NAME_OF = 240  # add the player's number. For the value, see text/player_names_and_pictures.py
PICTURES = 249  # the picture that each player chose: four bits each, at bit 4 * player
WINS = 300  # add the player's number
KEPT = 320  # add a place, from 0. The value sums up the game kept there: see rules/kept_games.py

# OPEN_DEAL holds OPEN_AUCTION or OPEN_TRADE, plus (the mask of the players in the deal << 2).
OPEN_AUCTION = 1
OPEN_TRADE = 2
DEAL_KIND = 3  # the bits of OPEN_DEAL that say which of the two it is

# Fields from here on stay in flash (store/ledger_pages.py): each edition's, then the kept games.
FIRST_SHELVED = 2048
FIRST_KEPT_GAME = 0x8000000  # add 1024 * the place. The value is the whole game, packed

# Each edition has its own copy of these fields. Pass the offset to `edition_field`.
# A deed's slot starts as its number, but stays the same if the edition's deeds are later reordered.
# A figure is an amount on a deed's card (its price, a rent or a cost) that the players keyed in.
FIGURE = 0  # add 16 * (the deed's slot - 1) + the figure's index
STICKER = 1024  # add the deed's slot. The value is the tag_number of the deed's RFID sticker
HOUSE_RULES = 1100  # add the rule's number. See rules/house_rules.py


def edition_field(edition_key: int, offset: int) -> int:
    return edition_key << 11 | offset


def tag_number(uid: bytes) -> int:
    """A UID as a field's value. The leading 1 keeps UIDs of different lengths apart."""
    return int.from_bytes(b"\x01" + uid, "big")

"""The names and numbers that edition files and the ledger use for games with rent levels.

The numbers are part of the flash format (docs/storage.md) and never change.
"""

RENT_LEVELS = "rent levels"  # the value of "Ending" in the edition file of such a game
TOP_LEVEL = 5  # a deed's card lists five rents, one for each of the levels 1 to 5

# Kinds of ledger entry, in addition to those in ledger/entry.py.
RAISE_RENT = 30
GIVE_UP = 31  # a deed is handed over to pay a debt. The entry's amount is the part paid off
PLAY_EVENT = 32  # the entry's `deed` holds the event card's number

# The game's state is a set of numbered values, called fields. Each deed has a field, which holds
# its owner's number + its rent level * ONE_LEVEL.
ONE_LEVEL = 512

# The numbers of two more fields, in addition to those in ledger/state_fields.py.
LOW_RENTS_LEFT = 113  # how many of the coming rents are charged at level 1
# One bit for each colour set. It is turned on the first time that all the set's deeds are owned,
# so that their rents rise only that time.
SETS_SOLD = 114

# What an event card does, as edition files name it. N is a number that the file gives with it.
COLOUR_UP = "colour up"  # in the set of a deed of yours, all owned deeds rise N levels
COLOUR_DOWN = "colour down"
SIDE_UP = "side up"  # on the side of the board with a deed of yours, owned deeds rise N levels
SIDE_DOWN = "side down"
NEIGHBOURS_DOWN = "neighbours down"  # a deed of yours rises N levels, and its neighbours fall N
OWN_TO_LEVEL = "own to level"  # a deed of yours goes to level N
ANY_TO_LEVEL = "any to level"  # any player's deed goes to level N
SWAP = "swap"  # exchange a deed of yours for another player's
VISIT = "visit"  # go to any deed: buy it, auction it or, if it is yours, raise its rent
TAX = "tax"  # pay N for each deed of yours
GIFT = "gift"  # you and another player each get N
LOW_RENTS = "low rents"  # the next N rents are charged at level 1
TO_JAIL = "to jail"  # another player's token goes to jail
TO_PARKING = "to parking"  # every token goes to Free Parking

"""How long a key press, a card tap or a restart takes, in scenario files and on the web page."""

KEY_DOWN_MS = 80
KEY_UP_MS = 120
CARD_MS = 400
MENU_HOLD_MS = 1200
STICKER_POLL_MS = 50
OFF_MS = 100  # how long a power cycle leaves the unit off
START_MS = 500

"""The one script dialect of the page's tests, with or without a browser.

A script is words with spaces between them:

    BANK        presses a key           A, deed:3   taps a card or a deed's sticker
    BANK=1200   holds it for 1,200 ms   lay:A       lays a card on the reader; lift:A lifts it
"""

from picoteller.input.key_codes import KEY_NAMES


def steps(script):
    """Each word as a kind ("key", "tap", "lay" or "lift"), a name and the time of a hold."""
    for word in script.split():
        name, _, held_ms = word.partition("=")
        verb, _, card = name.partition(":")
        if verb in ("lay", "lift"):
            yield verb, card, 0
        else:
            yield "key" if name in KEY_NAMES else "tap", name, int(held_ms or 0)


def messages(script):
    """What the page sends for these words."""
    for kind, name, held_ms in steps(script):
        if kind == "key":
            yield {"type": "down", "key": name}
            yield {"type": "up", "key": name, "held_ms": held_ms}
        else:
            yield {"type": kind, "card": name}

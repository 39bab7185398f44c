"""Builds views, and compares what a view says with what can be read from its frames."""

import re
from collections import Counter

from picoteller.input.key_codes import GO, KEY_NAMES
from picoteller.render.font import KEY_SYMBOLS
from picoteller.render.oled import OledRenderer
from picoteller.render.painter import TURN_MS
from picoteller.render.segments import SegmentRenderer
from picoteller.render.view import BALANCE, LIST, TABLE, View
from picoteller.text import ids
from picoteller.text.names import player_name
from picoteller.text.words import money, signed
from picoteller_host.languages import words_of
from picoteller_sim.scenario.display.cyrillic_lookalikes import TWINS
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.display.read_pixels import UNREADABLE
from picoteller_sim.scenario.display.text_over_time import Watcher


def make_view(layout, brief=(), **fields):
    view = View(layout, brief)
    vars(view).update(fields)
    return view


def oled_turns(view, language="en"):
    """The text of the view's one frame or, if its lines take turns, of the first twelve."""
    renderer = OledRenderer(words_of(language))
    texts = [display_text(renderer.draw(view, 0), 0)]
    while renderer.next_ms is not None and renderer.next_ms < 12 * TURN_MS:
        texts.append(display_text(renderer.draw(view, renderer.next_ms), 0))
    return texts


def words_due(view, words):
    """What has to be on the OLED, whole, for this view."""
    parts = [view.title, *(word for _, word in view.hints)]
    if view.layout == TABLE:
        for player, balance in view.balances:
            parts += [player_name(player), ids.OUT if balance is None else money(balance)]
    else:
        parts.append(view.text)
    if view.layout == LIST and view.rows:
        rows = view.rows if view.index < 0 else [view.rows[view.index]]
        parts += [part for row in rows for part in row]
    if view.layout == BALANCE:
        parts.append(player_name(view.player) if view.player else "")
        parts.append("" if view.number is None else money(view.number))
    if view.amount is not None:
        parts.append(signed(view.amount))
    symbols = {
        symbol: f"[{name}]" for symbol, name in zip(KEY_SYMBOLS, KEY_NAMES[GO:], strict=True)
    }
    return " ".join(map(words.say, parts)).translate(str.maketrans(symbols))


def _counted(text):
    return Counter(re.findall(r"[^ \n]+", text.translate(str.maketrans(TWINS))))


def missing_from_oled(view, language="en"):
    """Words that are cut, overlapped or absent, and any ink that is no glyph."""
    text = " ".join(oled_turns(view, language))
    missing = _counted(words_due(view, words_of(language))) - _counted(text)
    return [*missing, *([UNREADABLE] if UNREADABLE in text else [])]


def segment_frames(brief, digits, until_ms, age_ms=0):
    """Each frame, with the age at which it appears."""
    renderer = SegmentRenderer(digits, words_of(segments=True))
    view = make_view(BALANCE, brief)
    while age_ms is not None and age_ms < until_ms:
        yield age_ms, bytes(renderer.draw(view, age_ms))
        age_ms = renderer.next_ms


def watch_segments(brief, digits, until_ms, from_ms=0):
    watcher = Watcher(digits)
    for _, frame in segment_frames(brief, digits, until_ms, from_ms):
        watcher.see(frame)
    return watcher

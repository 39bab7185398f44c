"""A tour of every screen and refusal. It fails if any text is cut, on any display or language."""

import importlib
import pkgutil
import re
from functools import cache
from pathlib import Path

import pytest

import picoteller.families
import picoteller.ui
from picoteller.input.key_codes import BANK
from picoteller.paths import FIRST_START_FILE
from picoteller.render.oled import OledRenderer
from picoteller.render.view import FAULT, LIST, PATTERN
from picoteller.text import ids
from picoteller.ui.pending_notice_and_sound import NOTICE_MS, WARNING_MS
from picoteller.ui.screen_base import Screen
from picoteller.ui.shared_views import message, refusal_view
from picoteller_host.built_in_files import built_in_languages
from picoteller_host.flash.filesystem import write_tree
from picoteller_host.languages import words_of
from picoteller_sim.scenario.parser import load_scenario
from picoteller_sim.scenario.runner import Runner
from picoteller_sim.scenario.unit_setup import set_up
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.message_ids import message_ids
from support.portable_views import worded
from support.views import missing_from_oled, oled_turns, segment_frames, watch_segments

TOURS = sorted(Path(__file__).with_name("tour").glob("*.play"))


every_language = pytest.mark.parametrize("language", built_in_languages())
some_languages = pytest.mark.parametrize(
    "language",
    [
        pytest.param(code, marks=() if code in ("en", "ru") else pytest.mark.sweep)
        for code in built_in_languages()
    ],
)


def said(views, language):
    return [worded(view, words_of(language), words_of(language, segments=True)) for view in views]


def toured_views():
    return [view for path in TOURS for view, _ in toured(path)]


def may_take_turns(view):
    """A trade may, and hints that offer a note of 100,000 or more, written in full."""
    is_trade = view.layout == LIST and view.index < 0
    return is_trade or any(sum(map(str.isdigit, hint)) > 5 for _, hint in view.hints)


def taking_turns(views, language):
    """The text of those that do not fit the OLED at one glance, and should."""
    renderer = OledRenderer(words_of(language))
    return [
        oled_turns(view, language)
        for view in said(views, language)
        if renderer.draw(view, 0) and renderer.next_ms is not None and not may_take_turns(view)
    ]


def every_message():
    """Beside a picture. This takes in the refusals, and what the tour does not bring up."""
    gaps, hints = ("8", "12", "Boardwalk", "1500"), ((BANK, ids.HINT_OK),)
    return [message(FAULT, (each, *gaps), hints) for each in message_ids().values()]


@cache
def toured(path):
    """The different views that a scenario brings up, each with its screen's class or None."""
    setup = set_up(load_scenario(path))
    stops = {}

    def look(unit):
        view = unit.controls.view()
        screen = None if view is unit.feedback.notice else type(unit.screens.top)
        stops.setdefault(repr(vars(view) | {"progress": None}), (view, screen))

    with SimTarget(setup.board, setup.edition, on=False) as target:
        if path.stem == "first-start":
            write_tree(target.files, {FIRST_START_FILE: b""})
        target.step_listeners.append(look)
        target.start()
        Runner(setup.scenario, target).run()
    return list(stops.values())


def refusals():
    """The view of each message that the language file lists under "Refusals"."""
    source = built_in_languages()["en"].read_text("utf-8")
    for block in re.findall(r"# Refusals.\n(.*?)(?:\n\n|\Z)", source, re.DOTALL):
        for key in re.findall(r"^\w+", block, re.MULTILINE):
            yield refusal_view((getattr(ids, key.upper()), "8", "12"))


def kinds_of(screen):
    return {screen}.union(*map(kinds_of, screen.__subclasses__()))


def test_the_tour_visits_every_kind_of_screen():
    for module in pkgutil.walk_packages(picoteller.ui.__path__, "picoteller.ui."):
        importlib.import_module(module.name)
    for module in pkgutil.walk_packages(picoteller.families.__path__, "picoteller.families."):
        importlib.import_module(module.name)
    visited = {kind for path in TOURS for _, s in toured(path) if s for kind in s.__mro__}
    ours = {kind for kind in kinds_of(Screen) if kind.__module__.startswith("picoteller.")}
    assert {kind.__name__ for kind in ours - visited} == set()


@every_language
def test_every_view_and_message_fits_the_oled_at_one_glance(language):
    assert taking_turns([*toured_views(), *every_message()], language) == []


@some_languages
def test_every_word_can_be_read_whole_from_the_oled(language):
    views = said([*toured_views(), *every_message()], language)
    assert [word for view in views for word in missing_from_oled(view, language)] == []


@some_languages
@pytest.mark.parametrize("digits", [4, 6])
def test_every_word_is_whole_on_seven_segments(language, digits):
    views = said([*toured_views(), *refusals()], language)
    words = {word for view in views if view.layout != PATTERN for word in view.brief}
    legible = [word for word in words if any(map(str.isalnum, word))]
    assert [w for w in legible if not watch_segments((w,), digits, 20_000).shows(w)] == []


@every_language
def test_a_notice_lasts_until_its_last_word_has_been_seen(language):
    # A notice of a balance gives way to that balance, which goes on scrolling.
    notices = [v for path in TOURS for v, screen in toured(path) if not screen and not v.player]
    # One that goes on to tell of side effects has its own time, and the history repeats them.
    views = [*(v for v in notices if v.lasts_ms in (0, WARNING_MS)), *refusals()]
    assert len(views) > 40

    def frames(brief, until_ms):
        return {frame for _, frame in segment_frames(brief, 4, until_ms)}

    briefs = {view.brief for view in said(views, language)}
    assert [b for b in briefs if frames(b, NOTICE_MS - 500) != frames(b, 20_000)] == []

"""Whatever a view holds can be read back whole from the OLED's pixels."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.input.key_codes import BACK, BANK, PLAYER
from picoteller.render import view
from picoteller.render.fonts_icons_and_tunes import TEXT_CHARS
from picoteller.render.oled import OledRenderer
from picoteller.render.view import BALANCE, LIST, MESSAGE, PATTERN, TABLE
from picoteller.rules.edition import MAX_AMOUNT
from picoteller_host.languages import words_of
from picoteller_sim.scenario.display.frame_to_image import GLASS, MARGIN, picture
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.display.read_pixels import OUTCOMES, TOKENS, UNREADABLE
from picoteller_sim.scenario.display.text_over_time import Watcher
from support.views import make_view, missing_from_oled, oled_turns

HINTS = ((BANK, "Bank"), (PLAYER, "Player"), (BACK, "Clear"))
LETTERS = [char for char in TEXT_CHARS if char > " " and not char.isspace()]

words = st.text(st.sampled_from(LETTERS), min_size=1, max_size=10)
numbers = st.integers(0, 10).flatmap(lambda digits: st.integers(0, 10**digits - 1))
signed = numbers | numbers.map(lambda number: -number)


def phrases(most_words):
    return st.lists(words, max_size=most_words).map(" ".join)


def views_of(layout, **fields):
    hints = st.lists(st.tuples(st.integers(0, BACK), words), max_size=3).map(tuple)
    common = {"title": phrases(5), "hints": hints, "low_battery": st.booleans()}
    return st.builds(make_view, st.just(layout), **common, **fields)


icons = st.integers(0, view.TWO_CARDS)
progress = st.none() | st.integers(0, 100)
views = st.one_of(
    views_of(
        BALANCE,
        player=st.integers(0, 8),
        icon=icons,
        number=st.none() | signed,
        amount=st.none() | signed,
        text=phrases(8),
        progress=progress,
    ),
    views_of(MESSAGE, icon=icons, text=phrases(16), progress=progress),
    views_of(PATTERN, text=phrases(8)),
    views_of(
        LIST,
        text=phrases(5),
        rows=st.lists(st.tuples(phrases(5), phrases(2)), min_size=2, max_size=4).map(tuple),
        index=st.integers(-1, 1),
        more=st.booleans(),
    ),
    views_of(
        TABLE,
        balances=st.lists(st.none() | numbers, max_size=8).map(lambda b: tuple(enumerate(b, 1))),
    ),
)


def changed_pages(before, after):
    renderer = OledRenderer(words_of())
    old, new = bytes(renderer.draw(before, 0)), renderer.draw(after, 0)
    return [page for page in range(8) if old[page * 128 :][:128] != new[page * 128 :][:128]]


@settings(max_examples=250, deadline=None, derandomize=True)
@given(views)
def test_nothing_is_cut_or_overlapped(shown):
    assert missing_from_oled(shown) == []


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(views, st.integers(0, 9000)), min_size=2, max_size=4))
def test_a_frame_does_not_depend_on_what_was_drawn_before(sequence):
    renderer = OledRenderer(words_of())
    for shown, age_ms in sequence + sequence[::-1]:
        fresh = OledRenderer(words_of())
        assert renderer.draw(shown, age_ms) == fresh.draw(shown, age_ms)
        assert renderer.next_ms == fresh.next_ms


@pytest.mark.parametrize("name", OUTCOMES)
def test_the_fullest_balance_fits_at_once(name):
    shown = make_view(
        BALANCE, player=8, icon=getattr(view, name), number=MAX_AMOUNT, amount=-MAX_AMOUNT,
        text="Northumberland\nAvenue", hints=HINTS,
    )  # fmt: skip
    (text,) = oled_turns(shown)
    assert f"[{name.lower().replace('_', ' ')}]" in text
    assert missing_from_oled(shown) == []


def test_eight_of_the_largest_balances_fit_at_once():
    balances = tuple((player, MAX_AMOUNT) for player in range(1, 9))
    (text,) = oled_turns(make_view(TABLE, title="Everybody", balances=balances, hints=HINTS))
    assert text.split().count("999,999,999") == 8


@pytest.mark.parametrize("count", range(1, 9))
@pytest.mark.parametrize("most", [18, 1500, 12_345])
def test_everybodys_token_is_beside_their_balance(count, most):
    balances = tuple((player, most // player) for player in range(1, count + 1))
    shown = make_view(TABLE, title="Tap your card" * (count < 7), balances=balances)
    (text,) = oled_turns(shown)
    for player, cash in balances:
        assert re.search(rf"\[{TOKENS[player - 1]}] (P{player} )?{cash:,}\b", text)
    assert missing_from_oled(shown) == []


@pytest.mark.parametrize("count", range(2, 9))
def test_the_balances_of_a_column_end_on_one_line(count):
    balances = tuple((player, 8888 // 10 ** (player % 4)) for player in range(1, count + 1))
    frame = OledRenderer(words_of()).draw(make_view(TABLE, balances=balances), 0)
    ends = [len(frame[at : at + 128].rstrip(b"\0")) for at in range(0, len(frame), 128)]
    assert ends.count(max(ends)) >= count // 2


@pytest.mark.parametrize("title", ["", "Auction"])
@pytest.mark.parametrize("player", range(1, 9))
def test_a_balance_has_its_players_name_and_token(player, title):
    (text,) = oled_turns(make_view(BALANCE, title=title, player=player, number=1500))
    assert {f"P{player}", f"[{TOKENS[player - 1]}]", "1,500"} == set(text.split()) - {title}


def test_a_word_wider_than_the_screen_is_split_and_loses_nothing():
    (text,) = oled_turns(make_view(LIST, rows=(("W" * 24, "999,999,999"),), hints=HINTS))
    assert text.count("W") == 24
    assert "999,999,999" in text.split()


def test_a_letter_that_the_font_lacks_becomes_a_question_mark():
    assert oled_turns(make_view(MESSAGE, text="Łódź\x01 Ω Арбат")) == ["Łódź? ? Арбат"]


def test_a_small_balance_is_nearly_half_the_screen_tall():
    frame = OledRenderer(words_of()).draw(make_view(BALANCE, number=18), 0)
    lit = picture(frame, 0, scale=1).convert("L").point(lambda level: level > 128)
    _, top, _, bottom = lit.getbbox()
    assert bottom - top >= 30


def test_keying_an_amount_changes_three_pages_at_most():
    before, after = (
        make_view(BALANCE, player=1, number=18, amount=amount, hints=HINTS) for amount in (-3, -4)
    )
    assert 1 <= len(changed_pages(before, after)) <= 3


def test_moving_the_highlight_changes_three_pages():
    rows = (("Buy", "60"), ("Auction", ""), ("Trade", ""), ("Build", "50"))
    before, after = (make_view(LIST, title="Deed", rows=rows, index=index) for index in (1, 2))
    assert changed_pages(before, after) == [2, 3, 4]


def test_the_pattern_lights_exactly_the_outermost_pixels():
    image = picture(OledRenderer(words_of()).draw(make_view(PATTERN), 0), 0, scale=1)
    everywhere = [(x, y) for x in range(128) for y in range(64)]
    lit = [(x, y) for x, y in everywhere if image.getpixel((x + MARGIN, y + MARGIN)) != GLASS]
    assert lit == [(x, y) for x, y in everywhere if x in (0, 127) or y in (0, 63)]


def test_a_damaged_digit_is_unreadable_and_not_skipped():
    frame = OledRenderer(words_of()).draw(make_view(MESSAGE, text="180"), 0)
    frame[max(at for at, column in enumerate(frame) if column)] ^= 0x80
    assert display_text(frame, 0) == "18" + UNREADABLE


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("1500", True), ("1,500", True), ("p2", True), ("PAY RENT", True), ("-18", True),
        ("18", True), ("money out", True), ("+18", False), ("8", False), ("500", False),
        ("1", False), ("2", True), ("ren", False), ("rent pay", False), ("", False),
    ],
)  # fmt: skip
def test_only_whole_words_and_numbers_are_shown(phrase, expected):
    shown = make_view(
        BALANCE, player=2, number=1500, amount=-18, text="Pay rent.", icon=view.MONEY_OUT
    )
    watcher = Watcher(0)
    watcher.see(OledRenderer(words_of()).draw(shown, 0))
    assert watcher.shows(phrase) is expected

"""The 7-segment display shows every word whole, and no fragment passes for a number."""

import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.render.segments import SegmentRenderer, segments_of
from picoteller.render.view import PATTERN
from picoteller_host.languages import words_of
from picoteller_sim.scenario.display.frame_to_image import SEGMENT_LIT, picture
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.display.text_over_time import Watcher
from support.views import make_view, segment_frames, watch_segments

sizes = st.sampled_from([4, 6])
numbers = st.text("001589", min_size=1, max_size=9).map(int)
labels = st.lists(st.text(string.ascii_letters + "éÖ", min_size=1), min_size=1, max_size=3)
quick = settings(max_examples=100, deadline=None, derandomize=True)


def test_digits_have_the_usual_segments():
    shapes = b"".join(next(segment_frames((half,), 6, 1))[1] for half in ("01234", "56789"))
    assert shapes == bytes.fromhex("00 3f 06 5b 4f 66 00 6d 7d 07 7f 6f")


def test_words_take_turns_and_the_last_stays_longest():
    shown = [(ms, display_text(frame, 4)) for ms, frame in segment_frames(("P1", "18"), 4, 3000)]
    assert shown == [(0, "P1"), (600, "18"), (2600, "P1")]


@pytest.mark.parametrize("brief", [(), ("",), ("Undo",), ("1500",)])
def test_what_fits_stands_still(brief):
    assert len(list(segment_frames(brief, 4, 60_000))) == 1


@quick
@given(numbers, sizes, st.sampled_from(["{}", "-{}", "+{}"]))
def test_a_player_and_any_figure_are_seen_within_four_seconds(number, digits, form):
    watcher = watch_segments(("P1", form.format(number)), digits, 4000)
    assert watcher.shows("P1")
    assert watcher.shows(form.format(number))
    assert watcher.shows(str(number))


@pytest.mark.parametrize("number", [1500, 100_100, 2_000_000, 15_000_000, 100_100_100, 987_654_321])
def test_four_seconds_are_enough_whenever_one_starts_looking(number):
    for from_ms in range(0, 4000, 50):
        watcher = watch_segments(("P7", str(number)), 4, from_ms + 3900, from_ms)
        others = {number // 1000, number * 1000, number * 1000 + number % 1000}
        assert watcher.shows(str(number)), from_ms
        assert not any(watcher.shows(str(other)) for other in others), from_ms


@quick
@given(numbers, sizes, st.integers(0, 4000), st.integers(0, 9000), st.sampled_from(["", "Pay "]))
def test_no_fragment_is_shown_whenever_one_starts_or_stops_looking(
    number, digits, from_ms, for_ms, word
):
    whole = str(number)
    watcher = watch_segments(("P7", word + whole), digits, from_ms + for_ms, from_ms)
    pieces = {whole[start:end] for end in range(len(whole) + 1) for start in range(end)}
    assert [piece for piece in pieces - {whole} if watcher.shows(piece)] == []


@quick
@given(labels.map(" ".join), sizes)
def test_any_label_can_be_read(label, digits):
    assert watch_segments((label,), digits, 1000 + 300 * len(label)).shows(label.swapcase())


def test_part_of_a_scrolled_word_is_not_shown():
    watcher = watch_segments(("Standings",), 4, 9000)
    assert watcher.shows("standings")
    assert not any(map(watcher.shows, ["Sta", "Stan", "ding", "ings"]))


def test_the_pattern_lights_everything():
    assert SegmentRenderer(6, words_of(segments=True)).draw(make_view(PATTERN), 0) == b"\xff" * 6


def test_the_picture_lights_more_for_an_eight_than_for_a_one():
    def lit_pixels(cell):
        colours = picture(bytes([cell]), 1).getcolors(1 << 16)
        return sum(count for count, colour in colours if colour == SEGMENT_LIT)

    assert lit_pixels(0x7F) > 3 * lit_pixels(0x06) > lit_pixels(0) == 0


@pytest.mark.parametrize("player", range(1, 9))
def test_a_players_label_reads_back_and_shows_their_number(player):
    watcher = Watcher(4)
    watcher.see(segments_of(f"  P{player}"))
    assert watcher.text == f"P{player}"
    assert watcher.shows(str(player)) and not watcher.shows(str(player + 1))

"""The art: compiled, complete, and with no two things alike."""

import string

import pytest

from picoteller.render import fonts_icons_and_tunes as art
from picoteller.render import view
from picoteller.render.font import can_draw
from picoteller.render.rare_segment_letters import MORE_CHARS
from picoteller.render.sound import Speaker
from picoteller_sim.scenario.display.cyrillic_lookalikes import TWINS
from picoteller_sim.scenario.display.read_pixels import glyphs_of
from picoteller_tools.art.compile_fonts_icons_tunes import compile_art

FACES = ["TOKEN_FACE", "SMALL_TOKEN_FACE", "MEDIUM_FACE", "LARGE_FACE", "HUGE_FACE", "ICON_FACE"]


class Recorder:
    def __init__(self):
        self.tones = []

    def tone(self, hz):
        self.tones.append(hz)


def heard(sound):
    buzzer = Recorder()
    speaker = Speaker(buzzer.tone)
    speaker.play(sound, 0)
    times_ms = []
    while speaker.due_ms is not None:
        times_ms.append(speaker.due_ms)
        speaker.step(speaker.due_ms)
    return tuple(buzzer.tones), tuple(times_ms)


def test_the_firmwares_copy_is_up_to_date():
    for path, source in compile_art().items():
        assert path.read_text(encoding="utf-8") == source, "run `make art`"


@pytest.mark.parametrize("name", FACES)
def test_no_two_glyphs_are_alike(name):
    face = getattr(art, name)
    assert len(glyphs_of(face)) == len(face[3])


def test_no_two_letters_are_alike():
    assert len(glyphs_of(None)) == len(art.TEXT_CHARS + MORE_CHARS) - len(TWINS)


def test_the_font_has_ascii_currencies_and_latin_1_polish_and_russian_letters():
    letters = [char for char in map(chr, range(0xC0, 0x100)) if char.isalpha()]
    wanted = [*string.ascii_letters, *string.digits, *string.punctuation, *" €£¥œŒŸšž", *letters]
    wanted += [*"ąćęłńóśźżĄĆĘŁŃÓŚŹŻёЁ", *map(chr, range(0x410, 0x450))]
    assert [char for char in wanted if not can_draw(char)] == []
    assert [char for char in ["Ω", "中", "\n", "\x10", "", "AB"] if can_draw(char)] == []


def test_any_two_pictures_differ_in_a_hundred_pixels():
    pictures = [int.from_bytes(columns) for columns in glyphs_of(art.ICON_FACE)]
    differences = [(a ^ b).bit_count() for n, a in enumerate(pictures) for b in pictures[:n]]
    assert min(differences) >= 100


def test_every_sound_has_its_own_tune_and_ends_in_silence():
    tunes = [heard(sound) for sound in range(1, view.CLICK + 1)]
    assert len({tones for tones, _ in tunes}) == view.CLICK
    assert all(tones[0] and tones[-1] == 0 for tones, _ in tunes)


def test_money_in_rises_and_money_out_falls():
    rising, falling = (list(heard(sound)[0][:-1]) for sound in (view.MONEY_IN, view.MONEY_OUT))
    assert rising == sorted(rising)
    assert falling == sorted(falling, reverse=True)


def test_a_note_lasts_until_it_is_due_and_a_new_sound_replaces_the_old():
    buzzer = Recorder()
    speaker = Speaker(buzzer.tone)
    speaker.play(view.VICTORY, 1000)
    speaker.step(speaker.due_ms - 1)
    speaker.play(view.CLICK, 1050)
    speaker.step(9000)
    assert buzzer.tones == [heard(view.VICTORY)[0][0], *heard(view.CLICK)[0]]
    assert speaker.due_ms is None

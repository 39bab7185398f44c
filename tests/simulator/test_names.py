"""Names and pictures: how they are keyed, where they show, and that they last."""

import pytest

from picoteller.input.key_codes import KEY_NAMES
from picoteller.ledger.state_fields import NAME_OF
from picoteller.render.font import can_draw
from picoteller.render.oled import OledRenderer
from picoteller.render.view import BALANCE, TABLE
from picoteller.text.player_names_and_pictures import name_of, name_value, picture_of
from picoteller.ui.widgets.spelling import CYRILLIC_PAGE, PAGES, Spelling
from picoteller_host.languages import phrasebook
from picoteller_sim.scenario.display.read_frame import display_text
from picoteller_sim.scenario.display.read_pixels import UNREADABLE
from picoteller_sim.scenario.plan_presses import SIX_KEYS, count, spelling_route
from support.portable_table import Table
from support.scripted import play, simulated
from support.views import make_view

NAMES = {
    "English": "Mia Noah Oliver Amelia Dad Mum Grandma Jo McKay",
    "German": "Jürgen Lena Björn Oma Maximilian",
    "French": "Zoé Chloé François Léo Anne-Marie",
    "Polish": "Michał Zosia Łucja Paweł Antoni",
    "Russian": "Миша Аня Алёна Юля Дмитрий",
}
MENU = "hold BACK 1.2s; "


def presses_a_letter(language, keys=SIX_KEYS):
    names, start = NAMES[language].split(), Spelling(CYRILLIC_PAGE * (language == "Russian"))
    return sum(count(spelling_route(start, name, keys)) for name in names) / len("".join(names))


def spell(table, player, name):
    table.do(f"{MENU}choose Names; choose {player}")
    for key, _ in spelling_route(Spelling(*table.state("spelling")), name):
        table.do(f"press {key}")
    return table


def fields_of(table):
    return table.unit.context.teller.game.fields


def pictures(table):
    return [picture_of(fields_of(table), player) for player in range(1, 9)]


@pytest.mark.parametrize("language", NAMES)
def test_six_keys_take_at_most_six_presses_a_letter_with_the_accepting_counted_in(language):
    assert presses_a_letter(language) <= 6


def test_a_keypad_takes_at_most_three():
    every_key = range(len(KEY_NAMES))
    assert presses_a_letter("Russian", every_key) <= 3


def test_the_pages_fill_their_lines_with_letters_that_the_display_has():
    for small, capitals in PAGES:
        assert capitals == "".join(c if c == "ß" else c.upper() for c in small)
        assert len(small) % 10 == 7 and all(map(can_draw, small + capitals))


def test_a_name_is_used_on_screens_and_in_the_history_and_undo_passes_over_it():
    table = spell(Table().do("tap B; press GO"), "Player 2", "Zoë")
    say = table.unit.output.words.say
    assert say(table.unit.controls.view().text) == "Welcome, Zoë!"
    assert table.do(MENU + "choose History").state("labels")[0] == "Zoë got 2 at GO"
    assert table.balances("press BACK x3; hold BANK 1.2s; power-cycle") == [18, 18]
    table.do("tap A; type 19; press BANK")
    assert table.unit.output.words.say(table.unit.controls.view().text).startswith("Zoë wins!")


def test_a_scenario_may_write_an_accent_apart_from_its_letter():
    steps = "choose Names; choose Player 1; spell Zoe\u0308; expect shows Zoe\u0308"
    target = play(simulated(), "players 1; " + MENU + steps)
    assert name_of(target.unit.context.teller.game.fields, 1) == "Zoë"


def test_an_eleventh_letter_is_refused_and_no_letters_give_the_number_back():
    table = Table().do(MENU + "choose Names; choose Player 1; press BANK x10")
    assert table.refuses("press BANK")
    assert name_of(fields_of(table.do("press MINUS; press BANK")), 1) == "Aaaaaaaaaa"
    assert name_of(fields_of(spell(table, "Aaaaaaaaaa", "")), 1) == ""


def test_a_half_spelt_name_is_not_dropped_in_silence():
    view = Table().view(MENU + "choose Names; choose Player 1; press BANK x2; wait 61s")
    assert view.text == "Not saved: Aa"


def test_seven_segments_keep_the_number():
    table = spell(Table(digits=4), "Player 1", "Mia").do("tap A")
    assert table.unit.output.words.say(table.unit.controls.view().brief[0]) == "P1"


def test_a_newcomer_chooses_among_the_free_pictures_and_nobody_elses_moves():
    table = Table(players=0).do("tap A; press MINUS x2; press BANK; tap B; press BANK; tap C")
    seen = [table.view("press PLUS").picture for _ in range(6)]
    assert seen == [4, 5, 6, 8, 1, 3]
    table.do("press MINUS; press BANK; power-cycle; hold GO 3.2s")
    assert pictures(table)[:3] == [7, 2, 1] and sorted(pictures(table)) == list(range(1, 9))


def test_when_every_picture_is_taken_two_players_can_swap():
    table = Table(players=8).do(MENU + "choose Pictures; choose Player 1; press PLUS")
    assert table.view().text == "Boat\nA swap with P2"
    assert pictures(table.do("press BANK"))[:3] == [2, 1, 3]


@pytest.mark.parametrize("name", ["Jo", "Alexandra", "WWWWWWWWWW"])
@pytest.mark.parametrize("balance", [7, 1500, 999_999])
def test_a_name_of_any_width_leaves_every_figure_whole(name, balance):
    words = phrasebook().words(
        "en", fields={NAME_OF + each: name_value(name) for each in range(1, 9)}
    )
    views = [make_view(BALANCE, player=1, number=balance, title=title) for title in ("", "Title")]
    views += [
        make_view(TABLE, title="Title", balances=tuple((p, balance) for p in range(1, players + 1)))
        for players in range(1, 9)
    ]
    for view in views:
        text = display_text(OledRenderer(words).draw(view, 0), 0)
        assert UNREADABLE not in text, text
        assert text.split().count(f"{balance:,}") == (len(view.balances) or 1), text
        assert name in text or (len(view.balances) > 2 and name[:2] in text), text

"""The largest game that the rules allow, saved on a unit's flash."""

from picoteller.ledger.state_fields import (
    LANGUAGE,
    MAX_DEBTS,
    MAX_PLAYERS,
    NAME_OF,
    THE_BANK,
    tag_number,
)
from picoteller.rules.cards_joining_and_undo import change_setting, join, start_game
from picoteller.rules.deeds import buy
from picoteller.rules.edition import FIGURE_COUNT, MAX_DEEDS, STREET
from picoteller.rules.kept_games import MOST_KEPT, kept_games
from picoteller.rules.menu_changes import correct_figure, enrol_sticker
from picoteller.rules.payments import pay, receive
from picoteller.store.disk import list_names
from picoteller.text.player_names_and_pictures import LONGEST_NAME, name_value
from picoteller_host.editions import load_edition
from picoteller_host.editions.schema import MOST_FEES
from picoteller_host.editions.unit_format import LONGEST_TYPED, stored_edition
from picoteller_host.flash.filesystem import write_tree
from picoteller_host.languages import language_files
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.simulated import SimTarget
from picoteller_tools.benchmark.prepare_used_flash import sticker
from support.editions import edition_rows, own_edition, save_csv

DEBTOR, RICH = 1, 2  # players: one owns all but the last deeds, and the other the rest
DEEDS_OF_THE_RICH = (MAX_DEEDS - 1, MAX_DEEDS)
EDITIONS = 30  # each with a sticker on every deed
# MicroPython keeps a number above 2**30 in the heap, and a debt is stored times 256.
LARGE = 5_000_000
FIGURE = LARGE // 100
PICO_HEAP_BYTES, PICO_W_HEAP_BYTES = 245_696, 205_440
# A line for main.py, which leaves the emulated Pico with the heap of a Pico W.
PICO_W_BALLAST = f"ballast = bytes({PICO_HEAP_BYTES - PICO_W_HEAP_BYTES})\n"
ARCHIVE = "/data/log"
SHORT_OF_ARCHIVING = 5  # payments


def longest_name(number):
    return f"{number} {'Длинная улица ' * LONGEST_TYPED}"[:LONGEST_TYPED].strip()


def largest_edition(folder):
    """Every figure is blank, so the players must key all 640."""
    heading, *rows = edition_rows("classic")
    rows = [row for row in rows if row[0] == "setting"]
    next(row for row in rows if row[1] == "Edition name")[2] = "Largest"
    rows += [["fee", longest_name(100 + fee), LARGE] for fee in range(MOST_FEES)]
    rows += [
        ["street", longest_name(deed), "", longest_name(200 + (deed + 1) // 2)]
        for deed in range(1, MAX_DEEDS + 1)
    ]
    return load_edition(save_csv(folder / "largest.csv", [heading, *rows]))


def other_sticker(number, deed):
    """The UID on a deed in the other edition of this number."""
    return bytes([4, 0x5A, number, deed, 0xC3, 0x71, 0x80])


def other_edition(number):
    figures = [FIGURE] * FIGURE_COUNT
    deeds = [[f"Street {n}", (n + 1) // 2, STREET, figures] for n in range(1, MAX_DEEDS + 1)]
    return own_edition("classic", f"Box {number}", deeds=deeds, set_names=[])


def heaviest_language():
    files = language_files()
    return max(files, key=lambda path: len(files[path]))[-2:]


def play_largest_game(board, edition, flash):
    """Ends with payments to RICH, which can be undone, and with the journal nearly full."""
    with SimTarget(board, edition, flash) as target:
        Person(target).players(MAX_PLAYERS)
        unit = target.unit
        unit.files.spend_us = None  # The loop is paused, so time must not pass for its watchdog.

        def commit(rule, *arguments):
            unit.context.teller.commit(rule, *arguments)
            unit.books.tidy()

        def play_to_the_limits(edition):
            for player in range(1, MAX_PLAYERS + 1):
                commit(join, player)
            for deed in edition.deeds:
                owner = RICH if deed in DEEDS_OF_THE_RICH else DEBTOR
                commit(receive, owner, FIGURE)
                commit(buy, owner, deed)
            for debt in range(MAX_DEBTS):
                commit(pay, DEBTOR, RICH + debt % 6 if debt % 2 else THE_BANK, LARGE)

        commit(change_setting, LANGUAGE, int.from_bytes(heaviest_language().encode()))
        for player in range(1, MAX_PLAYERS + 1):
            commit(
                change_setting, NAME_OF + player, name_value("Ж" * (LONGEST_NAME - 1) + str(player))
            )
        for number in range(1, EDITIONS):
            other = other_edition(number)
            write_tree(unit.files, {f"/data/editions/{other.key}.json": stored_edition(other)})
            commit(start_game, other.key)
            for deed in other.deeds:
                commit(enrol_sticker, deed, tag_number(other_sticker(number, deed)))
            if number >= EDITIONS - MOST_KEPT:  # The next game will keep this one.
                play_to_the_limits(other)
        commit(start_game, edition.key)
        for deed in edition.deeds:
            commit(enrol_sticker, deed, tag_number(sticker(deed)))
            for figure in range(FIGURE_COUNT):
                commit(correct_figure, deed, figure, FIGURE)
        play_to_the_limits(edition)

        def pay_until_archived():
            before, payments = list_names(unit.files, ARCHIVE), 0
            while list_names(unit.files, ARCHIVE) == before:
                commit(receive, RICH, LARGE // 10)
                payments += 1
            return payments

        pay_until_archived()
        for _ in range(pay_until_archived() - SHORT_OF_ARCHIVING):
            commit(receive, RICH, LARGE // 10)
        assert len(unit.context.teller.game.debts()) == MAX_DEBTS
        assert len(kept_games(unit.books.ledger.fields)) == MOST_KEPT

"""The panel "My unit" on the site, in Chromium, against the emulated RP2040."""

import pytest
from playwright.sync_api import expect

from picoteller_host.saves.save_file import player_files, unpack
from picoteller_host.saves.state_folder import memory_files
from picoteller_host.statement.html_page import statement_html
from picoteller_host.statement.spreadsheet import statement_csv
from picoteller_sim.emu.pico import Pico
from picoteller_sim.hardware.named_cards import uid_of
from picoteller_sim.scenario.input_steps import Person
from picoteller_sim.targets.emulated import EmuTarget
from picoteller_sim.targets.input_durations import MENU_HOLD_MS
from picoteller_tools.bundle.compile_firmware import firmware_files
from picoteller_tools.statement_from_saves import read_statement
from support.editor import cell
from support.emu import NEEDS_IMAGE, built
from support.page import button
from support.usb_unit import family_game
from support.web_serial import PATIENCE_MS, Cable

pytestmark = [pytest.mark.browser, NEEDS_IMAGE]

OURS = "Kind,Name,Value\nsetting,Edition name,Ours\nsetting,Based on,junior\n"


@pytest.fixture(scope="module")
def files():
    return family_game() | firmware_files()


@pytest.fixture
def cable(visit, files):
    pico = Pico(*built(), memory_files(files).flash)
    pico.circuit.usb_power = True
    pico.run_us(1_500_000)
    cable = Cable(visit(), pico)
    cable.connect()
    return cable


def choose_file(page, name, path):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(path)


def downloaded(page, name):
    with page.expect_download(timeout=PATIENCE_MS) as download:
        button(page, name).click(timeout=PATIENCE_MS)
    return download.value.path()


def test_a_game_is_backed_up_survives_a_pulled_cable_and_is_restored(cable, tmp_path):
    page, before = cable.page, player_files(cable.files())
    backup = downloaded(page, "Back up")
    cable.expect_said("picoteller-unit-")
    assert player_files(unpack(backup.read_bytes())) == before

    (tmp_path / "ours.csv").write_text(OURS)
    choose_file(page, "Restore…", tmp_path / "ours.csv")
    button(page, "Replace it").click()
    expect(page.locator(".said.warns")).to_contain_text("ours.csv is not a saved game")
    choose_file(page, "Send a CSV file…", tmp_path / "ours.csv")
    expect(page.locator(".said")).to_contain_text("The unit has Ours", timeout=PATIENCE_MS)
    with_edition = player_files(cable.files())
    assert len(with_edition.keys() - before.keys()) == 1
    assert player_files(unpack(downloaded(page, "Download").read_bytes())) == before

    pay_salary(cable.pico)
    played_on = player_files(cable.files())
    assert played_on != with_edition

    cable.pull_at = b"receive('/incoming/data/hot"
    choose_file(page, "Restore…", backup)
    button(page, "Replace it").click()
    cable.expect_said("was the cable pulled?")
    assert player_files(cable.files()) == played_on

    cable.pull_at, cable.is_in = None, True
    choose_file(page, "Restore…", backup)
    button(page, "Replace it").click()
    cable.expect_said("has been restored")
    assert player_files(cable.files()) == with_edition
    assert cable.pico.circuit.display.lit


def pay_salary(pico):
    """To the holder of card A."""
    circuit, card = pico.circuit, uid_of("A")
    for move, *what in (
        (circuit.place_card, card),
        (circuit.remove_card, card),
        (circuit.set_key, "GO", True),
        (circuit.set_key, "GO", False),
    ):
        move(*what)
        pico.run_us(300_000)


def test_black_panther_is_filled_in_sent_and_played_with_no_question(visit, files):
    page, unit = visit(), EmuTarget(*built(), memory_files(files).flash)
    button(page, "Editor").click()
    button(page, "Edit: Black Panther").click()
    cell(page, "deed/2/Name").fill("Market")
    blanks = page.locator(".deed-card :is(.top, .printed) input:placeholder-shown")
    for name in blanks.evaluate_all("(nodes) => nodes.map((node) => node.dataset.cell)"):
        cell(page, name).fill({"Name": name, "Price": "8"}.get(name.split("/")[2], "3"))
    expect(button(page, "No blanks")).to_be_visible()
    button(page, "Save").click()
    expect(button(page, "Play it")).to_be_visible()
    button(page, "Close").click()

    cable = Cable(page, unit.pico)
    cable.connect()
    button(page, "Send edition").click()
    cable.expect_said("The unit has Black Panther")

    person = Person(unit)
    unit.pico.console.received.clear()
    person.hold("BACK", MENU_HOLD_MS)
    person.choose("Edition")
    person.choose("vibranium")
    person.hold("BANK", MENU_HOLD_MS)
    person.wait(5000)
    for card in "AB":
        person.tap(uid_of(card))
    for card, action in ("A", "Buy"), ("B", "Pay rent"):
        person.tap(uid_of(card))
        person.pick(3)
        person.choose(action)
    button(page, "Follow the game").click()
    expect(page.locator(".following .cash")).to_have_text(["25", "27"], timeout=PATIENCE_MS)
    expect(page.locator(".following .status")).to_have_text("P2 paid 3 to P1 for Market")


def test_a_game_is_followed_and_put_on_paper_and_a_cut_wire_is_named(cable):
    page, pico = cable.page, cable.pico
    button(page, "Follow the game").click()
    cash = page.locator(".following .cash")
    expect(cash).to_have_text(["20", "15"], timeout=PATIENCE_MS)
    pay_salary(pico)
    expect(cash).to_have_text(["22", "15"], timeout=PATIENCE_MS)
    page.keyboard.press("Escape")

    page.locator(".panel").get_by_role("button", name="Statements").click(timeout=PATIENCE_MS)
    statement = read_statement(cable.files())
    assert downloaded(page, "Save as CSV").read_bytes() == statement_csv(statement)
    today = page.evaluate("new Date().toLocaleDateString('sv')")
    assert downloaded(page, "Save as web page").read_bytes() == statement_html(statement, today)
    page.keyboard.press("Escape")

    pico.circuit.cut("reader.mosi")
    button(page, "Hardware test").click()
    expect(page.locator(".asked")).to_contain_text("Press", timeout=PATIENCE_MS)
    expect(page.locator(".findings .failed")).to_contain_text("from MOSI to pin 10")
    button(page, "Stop").click()
    expect(button(page, "Back up")).to_be_visible(timeout=PATIENCE_MS)
    page.keyboard.press("Escape")
    expect(page.locator(".panel")).to_have_count(0)

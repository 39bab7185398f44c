"""It installs, keeps the screen on, and reads real tags."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from picoteller.ledger.state_fields import CARD_OF, tag_number
from picoteller_host.saves.game_record import read_game
from picoteller_host.saves.save_file import unpack
from picoteller_host.saves.state_folder import memory_files
from support.page import button, expect_balances, play, save

pytestmark = pytest.mark.browser

WEB_NFC = Path(__file__).with_name("web_nfc.js").read_text()
NTAG, CLASSIC, A_PHONE = "04112233445566", "0A0B0C0D", "08123456"
WAKE_LOCKS = """
window.locks = new Set();
navigator.wakeLock.request = async () => {
    const lock = { release: async () => locks.delete(lock) && lock.onrelease?.() };
    locks.add(lock);
    return lock;
};
"""


def touch(page, uid, **tag):
    return page.evaluate("tag => phone.touch(tag)", {"bytes": uid and [*bytes.fromhex(uid)], **tag})


def test_it_is_installable_and_small(visit, host):
    page = visit(view=None)
    expect(page.get_by_role("status")).to_contain_text("card")
    page.evaluate("navigator.serviceWorker.ready")
    assert host.sent_bytes < 1_500_000
    # Behind "Vary: Origin", the offline copy of a script is a second fetch. Nothing else is.
    files = [path for path in host.folder.rglob("*") if path.is_file()]
    assert host.sent_bytes < sum(it.stat().st_size * (1 + (it.suffix == ".js")) for it in files)
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    expect(button(page, "Real cards")).to_be_hidden()


def test_the_screen_stays_on_while_a_game_is_played(visit):
    page = visit(script=WAKE_LOCKS)
    expect(page.get_by_role("status")).to_contain_text("card")
    assert page.evaluate("locks.size") == 0
    play(page, "A BANK")
    page.wait_for_function("() => locks.size == 1")
    page.evaluate("[...locks][0].release()")  # as the browser does when the page is hidden
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => locks.size == 1")
    button(page, "Skip five minutes").click()
    page.wait_for_function("() => locks.size == 0")
    play(page, "BACK")
    page.wait_for_function("() => locks.size == 1")
    play(page, "GO=3200")
    page.wait_for_function("() => locks.size == 0")


def test_real_tags_play_under_the_numbers_that_a_unit_reads(visit, tmp_path):
    page = visit(script=WEB_NFC)
    assert touch(page, NTAG) == 0
    button(page, "Real cards").click()
    expect(button(page, "Real cards")).to_have_attribute("aria-pressed", "true")
    for uid in NTAG, A_PHONE, CLASSIC:
        touch(page, uid)
        if uid != A_PHONE:
            play(page, "BANK")
    play(page, "MINUS PLAYER")
    touch(page, NTAG)
    expect_balances(page, 19, 17)
    game = read_game(memory_files(unpack(save(page, tmp_path).read_bytes()))).game
    uids = [tag_number(bytes.fromhex(uid)) for uid in (NTAG, CLASSIC)]
    assert [game.get(CARD_OF + player) for player in (1, 2)] == uids

    page.reload()
    expect(button(page, "Real cards")).to_have_attribute("aria-pressed", "true")
    assert touch(page, CLASSIC) == 1
    play(page, "GO")
    button(page, "Real cards").click()
    expect_balances(page, 19, 19)
    assert touch(page, CLASSIC) == 0


def test_what_cannot_be_read_is_said(visit):
    page = visit(script=WEB_NFC)
    alert = page.get_by_role("alert")
    for fault, reason in ("adapter", "no NFC"), ("switchedOn", "switched off"):
        page.evaluate("fault => { phone[fault] = false }", fault)
        button(page, "Real cards").click()
        expect(alert).to_contain_text(reason)
        page.evaluate("fault => { phone[fault] = true }", fault)
    for uid, tag in (CLASSIC, {"ndef": False}), (None, {}), ("E004010203040506", {}):
        button(page, "Real cards").click()
        expect(alert).to_contain_text("Hold a card")
        touch(page, uid, **tag)
        expect(alert).to_contain_text("cannot read that tag")
        button(page, "Real cards").click()
    page.evaluate("sessionStorage.setItem('nfc', 'denied')")
    button(page, "Real cards").click()
    expect(alert).to_contain_text("not allowed")


def test_a_browser_that_asks_about_storage_has_its_prompt_explained(visit):
    page = visit(script="navigator.storage.persist = () => new Promise(() => {})")
    play(page, "A")
    expect(page.get_by_role("alert")).to_contain_text("may keep its data")


def test_an_empty_bank_on_an_iphones_home_screen_says_where_the_game_is(visit):
    page = visit(script="navigator.standalone = true")
    expect(page.get_by_role("alert")).to_contain_text("still in Safari")
    play(page, "A BANK")
    expect_balances(page, 18)
    page.reload()
    expect_balances(page, 18)
    assert "Safari" not in page.get_by_role("alert").inner_text()

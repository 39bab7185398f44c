"""USB tasks of the page's "My unit" dialog: back up, restore, send an edition, test hardware.

usb_task_runner.py explains how a task is run.
"""

import json

from picoteller.app.crash import CRASH_FILE
from picoteller.board.description import UNIT_FILE
from picoteller.paths import BUILT_IN_EDITIONS, HAS_PLAYED_FILE, OWN_EDITIONS
from picoteller.selftest.check_results import FAILED, PASSED
from picoteller.store.edition_files import TYPED_MARK
from picoteller.text import ids
from picoteller.text.names import key_name
from picoteller.typing_shim import Callable
from picoteller_host.flash.memory_files import MemoryFiles
from picoteller_host.languages.phrasebook import Phrasebook, Wording
from picoteller_host.saves.assign_edition_revisions import old_revision_note, with_revisions
from picoteller_host.saves.plan_edition_writes import parsed_edition
from picoteller_host.saves.restore import STAGING, replace_data
from picoteller_host.saves.save_file import EMPTY, BadSave, check_opens, pack, player_files, unpack
from picoteller_host.usb.backup_and_restore import not_installed, read_files, restored_data
from picoteller_host.usb.hardware_test import Report, finish_test, start_test
from picoteller_host.usb.repl_files import Repl, UnitFault
from picoteller_page.panels.usb_task_runner import Step, Task


def read_unit(use: "Callable[[dict[str, bytes]], Step]") -> Task:
    return use((yield read_files))


def back_up(words: Wording) -> Task:
    held = yield read_files
    if not player_files(held):
        return {"said": words("no_game")}
    return {"file": _as_file(held), "said": words("has_crashes") if CRASH_FILE in held else ""}


def restore(content: bytes, words: Wording) -> Task:
    """Restores the backup `content` to the unit. A bad file raises BadSave before any write."""
    backup = unpack(content)
    try:
        check_opens(MemoryFiles(backup))
    except BadSave as refusal:
        if str(refusal) != EMPTY:  # A backup with no game may still hold user-made editions.
            raise
    held = yield read_files
    data = restored_data(held, backup)
    if data is not None:
        _check_can_read(held, list(backup.values()))
        if player_files(held):
            yield {"keep": _as_file(held)}
        yield lambda repl: replace_data(repl, data)
    return {"said": words("restored")}


def send_edition(content: bytes, is_own: bool, words: Wording, page_words: Wording) -> Task:
    """Writes the edition file `content` to the unit. `is_own` is true if a user made it."""
    edition = parsed_edition(content)
    assert edition
    held = yield read_files
    if UNIT_FILE not in held:
        raise not_installed()
    _check_can_read(held, [content])
    path = f"{OWN_EDITIONS}/{edition.key}.json"
    # A file in OWN_EDITIONS hides the built-in edition with the same key. So if the unit already
    # has a file at `path`, even a built-in edition must be written there.
    if not (is_own or path in held):
        path = f"{BUILT_IN_EDITIONS}/{edition.key}.json"
    files = with_revisions({path: content}, held)  # Keeps an old version that games still need.
    changed = {each: files[each] for each in files if files[each] != held.get(each)}
    if path in changed:
        if player_files(held):
            yield {"keep": _as_file(held)}
        yield lambda repl: _put_edition(repl, changed, path)
    title = words.title_of(edition)
    if old_revision_note(held | files, edition):
        return {"said": page_words("earlier_table", title)}
    return {"said": words("sent", title)}


def _put_edition(repl: Repl, files: dict[str, bytes], path: str) -> None:
    repl.delete(STAGING)
    repl.write_all({STAGING + each: content for each, content in files.items()})
    # `path` goes last, so that the copy of its old version, which games need, is in place first.
    order = [each for each in sorted(files) if each != path] + [path]
    repl.move(*[(STAGING + each, each) for each in order])
    repl.delete(STAGING)


def test_hardware(book: Phrasebook, words: Wording) -> Task:
    _, spoken = yield lambda repl: start_test(repl, words.language)
    say = book.words(spoken).say
    verdicts = {say(PASSED): "passed", say(FAILED): "failed"}
    report = None
    while not (report and report.is_over):
        report = yield lambda repl, earlier=report: Report(repl, earlier)  # type: ignore[misc]
        findings = [
            {
                "part": each.part,
                "verdict": each.verdict,
                "kind": verdicts.get(each.verdict, "unchecked"),
                "text": each.text,
                "wires": [words("check_wire", label, place) for label, place in each.wires],
            }
            for each in report.findings
        ]
        hints = [f"{say(key_name(key))}: {meaning}" for key, meaning in report.hints]
        prompt = [] if report.is_over else [report.prompt] + hints
        yield {"show": {"language": spoken, "findings": findings, "prompt": prompt}}
    yield finish_test
    if any(each.verdict == say(FAILED) for each in report.findings):
        return {"said": words("test_faults"), "is_bad": True}
    return {"said": words.unit.say(ids.NO_FAULT_FOUND)}


def _as_file(held: dict[str, bytes]) -> str:
    """Returns a backup file's text. It includes the built-in editions, as past games use them."""
    return pack({path: held[path] for path in held if path not in (UNIT_FILE, HAS_PLAYED_FILE)})


def _check_can_read(held: dict[str, bytes], arriving: list[bytes]) -> None:
    # The unit's built-in editions show which file format its firmware can read.
    built_in = [held[path] for path in held if path.startswith(BUILT_IN_EDITIONS)]
    if _newest_format(arriving) > _newest_format(built_in):
        raise UnitFault("the unit's firmware is too old", "too_old")


def _newest_format(contents: list[bytes]) -> int:
    newest = 1
    for content in contents:
        try:
            settings = json.loads(content.split(b"\n", 1)[0].split(TYPED_MARK)[0])
            newest = max(newest, settings["version"])
        except (ValueError, KeyError, TypeError):
            pass
    return newest

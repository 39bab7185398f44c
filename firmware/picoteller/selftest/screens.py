"""The hardware test's screens: its questions, its results, and the wires to check after a fault."""

from picoteller.input.key_codes import BACK, BANK, PLUS
from picoteller.render.view import DONE, FAULT, View
from picoteller.selftest.automatic_checks import check_display, check_reader
from picoteller.selftest.check_results import FAILED, Finding
from picoteller.selftest.interactive_checks import Question
from picoteller.selftest.procedure import procedure
from picoteller.selftest.unit_under_test import UnitUnderTest
from picoteller.text import ids
from picoteller.text.words import Words
from picoteller.typing_shim import TypeAlias
from picoteller.ui.screen_base import CLOSED, Choice, Context, Outcome, Screen, opened
from picoteller.ui.shared_views import message
from picoteller.ui.widgets.lists import ListScreen

Report: TypeAlias = (
    "tuple[list[tuple[str, str, str, list[tuple[str, str]]]], str, list[tuple[int, str]]]"
)

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

RECHECK_MS = 1000
DETAIL_MS = 8000


class _Starting(Question):
    """A blank screen that shows during the automatic checks, which take a fifth of a second."""

    def view(self) -> View:
        return message(0, "")


class HardwareTest(Screen):
    stays_open = True

    def __init__(self, unit: "UnitUnderTest") -> None:
        super().__init__(unit.context)
        self.findings: list[Finding] = []
        self.changes = 0  # When this count goes up, `picoteller doctor` fetches a new report.
        self.finished = False
        self._procedure = procedure(unit)
        self._question: Question = _Starting(unit)

    def report(self, words: "Words") -> "Report":
        """Returns the findings, prompt and key hints that `picoteller doctor` prints on a PC."""
        say, view = words.say, self._question.view()
        findings = [
            (say(f.part), say(f.verdict), say(f.text), [(say(a), say(b)) for a, b in f.wires])
            for f in self.findings
        ]
        prompt = ": ".join([say(text) for text in (view.title, view.text) if text])
        return findings, prompt, [(key, say(hint)) for key, hint in view.hints]

    def view(self) -> View:
        self.changes += 1
        view = self._question.view()
        view.title = view.title or ids.HARDWARE_TEST
        return view

    def tick(self, now_ms: int) -> Outcome | None:
        question = self._question
        if isinstance(question, _Starting):
            return self._go_on()
        changed = not question.finding and question.tick(now_ms)
        if not question.finding:
            return Outcome() if changed else None
        self.findings.append(question.finding)
        return self._go_on()

    def press(self, key: int, stride: int) -> None:
        self._question.press(key)

    def tag(self, tag: int) -> Outcome:
        self._question.card((len(hex(tag)) - len("0x1")) // 2)
        return Outcome()

    def _go_on(self) -> Outcome:
        for item in self._procedure:
            if isinstance(item, Question):
                self._question = item
                return Outcome()
            self.findings.append(item)
        self.finished = True
        return opened(Results(self.context, self.findings), 1)


class Results(ListScreen):
    stays_open = True

    def __init__(self, context: Context, findings: list[Finding]) -> None:
        failed = [finding for finding in findings if finding.verdict == FAILED]
        ordered = failed + [finding for finding in findings if finding.verdict != FAILED]
        choices = [Choice(each.part, each.verdict, self._explain, each) for each in ordered]
        super().__init__(context, ids.FAULTS_FOUND if failed else ids.NO_FAULT_FOUND, choices)
        self.sound = FAULT if failed else DONE

    def _explain(self, finding: Finding) -> Outcome:
        if finding.wires:
            return opened(Wires(self.context, finding))
        view = message(FAULT if finding.verdict == FAILED else 0, finding.text)
        view.title, view.lasts_ms = finding.part, DETAIL_MS
        return Outcome(notice=view)


class Wires(ListScreen):
    stays_open = True

    def __init__(self, context: Context, finding: Finding) -> None:
        super().__init__(context, "", [])
        self._list(finding)

    def _list(self, finding: Finding) -> None:
        self._part = finding.part
        self.title, self.text = (ids.CHECK_PART, finding.part), finding.text
        wires = finding.wires or ((ids.BOARD_FILE, ""),)
        self.choices = [Choice(label, place, self._chosen) for label, place in wires]
        self.index %= len(wires)

    def _chosen(self) -> Outcome:
        return CLOSED

    def view(self) -> View:
        view = super().view()
        view.brief = (ids.WORD_ERROR, self._part) + view.brief
        return view


class MissingPart(Wires):
    """Opens on a new unit whose display or reader does not answer, and closes once both work."""

    sound = FAULT

    def __init__(self, unit: "UnitUnderTest", finding: Finding) -> None:
        super().__init__(unit.context, finding)
        self._unit = unit
        self._due_ms = unit.context.uptime.now_ms + RECHECK_MS

    def view(self) -> View:
        view = super().view()
        view.hints = ((PLUS, ids.HINT_NEXT), (BANK, ids.HINT_TEST), (BACK, ids.HINT_EXIT))
        return view

    def tick(self, now_ms: int) -> Outcome | None:
        if now_ms < self._due_ms:
            return None
        self._due_ms = now_ms + RECHECK_MS
        finding = failed_part(self._unit)
        if not finding:
            return Outcome(DONE, closes=1)
        self._list(finding)
        return Outcome()

    def _chosen(self) -> Outcome:
        return opened(HardwareTest(self._unit), 1)


def failed_part(unit: "UnitUnderTest") -> Finding | None:
    hardware = unit.hardware
    for part, check in ((hardware.display, check_display), (hardware.reader, check_reader)):
        if not part.ok:
            finding = check(hardware)
            if finding.verdict == FAILED:
                return finding
    return None

"""Runs the unit's hardware test through MicroPython's REPL, and prints its prompts and results."""

from collections.abc import Callable

from picoteller.input.key_codes import KEY_NAMES
from picoteller.selftest.check_results import FAILED
from picoteller_host.languages import words_of
from picoteller_host.usb.hardware_test import Finding, Report, finish_test, start_test
from picoteller_host.usb.repl_files import Repl


def examine(repl: Repl, say: Callable[[str], object]) -> list[Finding]:
    """Returns the faults found."""
    board, _ = start_test(repl)
    say(f"Testing a unit built as {board.name}. Answer with the unit's own keys.")
    say("Pins are the Pico's physical pins, 1 to 40.\n")
    report, findings_said, prompt = None, 0, ""
    while True:
        report = Report(repl, report)
        for finding in report.findings[findings_said:]:
            say(_finding_lines(finding))
        findings_said = len(report.findings)
        if report.is_over:
            break
        if _prompt_line(report) != prompt:
            prompt = _prompt_line(report)
            if report.prompt:
                say(prompt)
    finish_test(repl)
    return [finding for finding in report.findings if finding.verdict == words_of().say(FAILED)]


def _finding_lines(finding: Finding) -> str:
    lines = [f"{finding.part:<8} {finding.verdict:<9} {finding.text}"]
    for at, (label, place) in enumerate(finding.wires):
        lines.append(f"{'' if at else 'check':>14}     {label} to {place}")
    return "\n".join(lines)


def _prompt_line(report: Report) -> str:
    keys = ", ".join(f"{KEY_NAMES[key]}: {meaning}" for key, meaning in report.hints)
    return f"  > {report.prompt}" + (f"  ({keys})" if keys else "")

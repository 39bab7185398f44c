"""The order of the hardware test. A check is left out when a part that it relies on has failed."""

from picoteller.selftest.automatic_checks import (
    check_battery,
    check_display,
    check_flash,
    check_reader,
)
from picoteller.selftest.check_results import PASSED, UNCHECKED, Finding
from picoteller.selftest.interactive_checks import (
    HearTune,
    LayCard,
    PressKeys,
    Question,
    SeeBorder,
    SeeSegments,
    StaysOn,
)
from picoteller.selftest.unit_under_test import UnitUnderTest
from picoteller.text import ids
from picoteller.typing_shim import Iterator


def procedure(unit: "UnitUnderTest") -> "Iterator[Finding | Question]":
    """Yields results and questions. Each question must finish before the next item is taken."""
    hardware, now_ms = unit.hardware, unit.context.uptime.now_ms
    display = check_display(hardware)
    yield display
    reader = check_reader(hardware)
    yield reader
    yield check_battery(hardware, now_ms)
    yield check_flash(hardware, unit.files, unit.root, now_ms)
    keys = PressKeys(unit)
    yield keys
    if reader.verdict == PASSED:
        yield LayCard(unit)
    else:
        yield Finding(ids.PART_CARD, UNCHECKED, ids.NEEDS_READER)

    if display.verdict != PASSED:
        yield Finding(ids.PART_PICTURE, UNCHECKED, ids.NEEDS_DISPLAY)
    elif not keys.check.can_answer():
        yield Finding(ids.PART_PICTURE, UNCHECKED, ids.NEEDS_KEYS)
    else:
        yield SeeSegments(unit) if hardware.display.digits else SeeBorder(unit)

    if hardware.board.buzzer is None:
        yield Finding(ids.PART_BUZZER, UNCHECKED, ids.NO_BUZZER)
    elif not keys.check.can_answer():
        yield Finding(ids.PART_BUZZER, UNCHECKED, ids.NEEDS_KEYS)
    else:
        yield HearTune(unit)

    if hardware.board.latch is None:
        return
    if hardware.power.look_for_usb():
        yield Finding(ids.PART_LATCH, UNCHECKED, ids.NEEDS_CELLS)
    else:
        yield StaysOn(unit)

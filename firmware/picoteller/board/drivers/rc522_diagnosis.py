"""For the hardware test: works out which wire to an RC522 card reader is likeliest to be wrong."""

from picoteller.board.drivers.rc522_link import CRYSTAL_LIMIT_MS, READ_VERSION, Mfrc522
from picoteller.board.drivers.reader_base import (
    ANSWERS,
    IGNORES_RESET,
    NO_ANSWER,
    TO_3V3,
    TO_GND,
    WRONG_ANSWERS,
    Diagnosis,
)
from picoteller.ports import Clock

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


def diagnose_wiring(chip: Mfrc522, clock: Clock, pins: dict[str, int]) -> Diagnosis:
    chip.pull_miso_up()
    chip.restart()
    clock.sleep_ms(CRYSTAL_LIMIT_MS)
    version = chip.read(READ_VERSION)[1]
    works = chip.set_up()
    chip.power_down()
    ignores_reset = chip.is_set_up()

    supply, ground, select = ("3.3V", TO_3V3), ("GND", TO_GND), ("SDA", pins["cs"])
    sck, mosi, miso, rst = [(n.upper(), pins[n]) for n in ("sck", "mosi", "miso", "rst")]
    if ignores_reset:
        return Diagnosis(IGNORES_RESET, version, rst)
    if works:
        return Diagnosis(ANSWERS, version)
    if version == 0xFF:
        return Diagnosis(NO_ANSWER, version, supply, ground, select, miso, sck, mosi, rst)
    return Diagnosis(WRONG_ANSWERS, version, mosi, sck, supply, ground)

"""Skips through long waits on an emulated Pico, so that emulated minutes take only seconds.

In the middle of a long wait we make the processor "oversleep": its timer and watchdog keep
counting, but it runs only in short bursts. The start and end of the wait are emulated in full.
"""

from picoteller_sim.emu.pico import Pico

LONG_WAIT_MS = 15_000
# How much of each end of a wait is emulated in full. After an oversleep, the firmware suspects
# that it missed a card's tap. For 2 s it may then refuse a key that moves money.
# IN_FULL_MS must outlast those 2 s.
IN_FULL_MS = 2100
OVERSLEEP_MS = 2000
BURST_MS = 60


def wait_ms(pico: Pico, ms: int) -> None:
    end_us = pico.now_us() + ms * 1000
    if ms > LONG_WAIT_MS and pico.powered:
        pico.run_us(IN_FULL_MS * 1000)
        while end_us - pico.now_us() > (IN_FULL_MS + OVERSLEEP_MS) * 1000:
            if _may_oversleep(pico):
                pico.cpu.clock.tick(OVERSLEEP_MS * 10**6)
            pico.run_us(BURST_MS * 1000)
    pico.run_us(end_us - pico.now_us())


def _may_oversleep(pico: Pico) -> bool:
    """Whether time may be skipped: the processor sleeps, and no key or card needs exact timing."""
    circuit = pico.circuit
    if not pico.is_resting() or circuit.contacts.closed or circuit.reader.field_on:
        return False
    return not (circuit.display.lit and circuit.reader.field.cards)

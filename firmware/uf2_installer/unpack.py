"""Runs on the Pico to install the program from a UF2 file. After a power cut it starts over."""

import json
import os
import sys
from binascii import crc32

import deflate
import machine
import rp2
import vfs
from installer import install, put

DONE = "/installed"
LOST = "/lost"


def unpack() -> "vfs.VfsLfs2":
    """Installs the program and restarts the chip. If that fails, returns the unit's filesystem."""
    with open("/plan.json") as text:
        plan = json.load(text)
    _hold_power(plan["latch"], 1)
    led = machine.Pin("LED", machine.Pin.OUT, value=1)
    files = _mount()
    try:
        if LOST[1:] in os.listdir("/"):
            put(files, plan["has_played"])  # The unit will then report that its game was lost.
        with open("/program.z", "rb") as packed:
            crc = 0
            while part := packed.read(4096):
                crc = crc32(part, crc)
            if crc != plan["crc"]:
                raise ValueError("the file was not copied whole: drag it onto the Pico again")
            packed.seek(0)
            install(files, plan, deflate.DeflateIO(packed, deflate.ZLIB).read)
        open(DONE, "w").close()
        machine.reset()
    except Exception as error:
        sys.print_exception(error)
    led.off()
    # Let the unit switch itself off. After a failed install, there may be no program to do that.
    _hold_power(plan["latch"], 0)
    return files


def _hold_power(gpio: "int | None", level: int) -> None:
    if gpio is not None:
        machine.Pin(gpio, machine.Pin.OUT, value=level)


def _mount() -> "vfs.VfsLfs2":
    flash = rp2.Flash(start=0)
    try:
        return vfs.VfsLfs2(flash, progsize=256)
    except OSError:
        if DONE[1:] in os.listdir("/"):
            os.rename(DONE, LOST)
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        return vfs.VfsLfs2(flash, progsize=256)

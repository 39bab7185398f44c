"""The loops that are machine code on the chip give the same bytes there as they do in Python."""

from picoteller_host.boards import load_board
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, write_tree
from picoteller_sim.emu.pico import Pico
from picoteller_sim.emu.run_at_prompt import run_at_prompt
from picoteller_tools.bundle.compile_firmware import firmware_files, firmware_sources
from picoteller_tools.bundle.parse_firmware import Program
from picoteller_tools.bundle.viper import runs_machine_code
from support.emu import ON_EMULATOR, built

pytestmark = ON_EMULATOR

# It has its own random numbers, since the two Pythons draw different ones from one seed.
TRIAL = """
from binascii import crc32
from picoteller.board.drivers.oled_runs import pack_run, run_end, run_start
from picoteller.render.pixel_loops import copy_glyph, highlight_lines
from picoteller.render.fonts_icons_and_tunes import TEXT_GLYPHS
from picoteller.render.more_glyphs import MORE_GLYPHS
from picoteller.render.join_glyphs import join_glyphs

def trial():
    state = [1]
    def below(limit):
        state[0] = state[0] * 75 % 65537
        return state[0] % limit
    columns = bytes(below(256) for _ in range(300))
    frame, shown, transfer = bytearray(1024), bytearray(1024), bytearray(135)
    sums = []
    for _ in range(40):
        width, pages = 1 + below(32), 1 + below(4)
        at = below(9 - pages) * 128 + below(129 - width)
        copy_glyph(frame, at, columns, below(150), width, pages)
        if not below(4):
            top = below(7)
            highlight_lines(frame, top, 1 + below(7 - top))
        end, check = 0, crc32(frame)
        while (start := run_start(end, frame, shown)) < 1024:
            end = run_end(start, frame, shown)
            length = pack_run(start, end, frame, shown, transfer, 2 * below(2))
            check = crc32(transfer[:length], check)
        assert shown == frame
        sums.append(check)
        letters = ["A", "z", " ", "~", "\\x10", "é", "€", "🌐", "Ж", "ґ", "Ą", "中", "😀", "\\0"]
        utf8 = "".join(letters[below(len(letters))] for _ in range(below(9))).encode()
        for rare in (b"\\0", MORE_GLYPHS):
            strip = bytearray(200)
            sums += [join_glyphs(strip, utf8, len(utf8), TEXT_GLYPHS, rare), crc32(strip)]
    return sums
"""


def test_the_chip_and_python_agree():
    in_python = {}
    exec(TRIAL, in_python)
    files = firmware_files(firmware_sources() | {"main.py": TRIAL})
    assert files["/picoteller.mpy"][2], "the header names no processor"
    flash = Flash()
    write_tree(LittleFiles(flash), files)
    pico = Pico(load_board("pico-oled"), built()[1], flash)
    pico.run_us(500_000)
    assert run_at_prompt(pico, "print(trial())") == str(in_python["trial"]())
    assert runs_machine_code(int(run_at_prompt(pico, "import sys;print(sys.implementation._mpy)")))


def test_the_trial_calls_every_such_function():
    functions = [d.node.name for d in Program(firmware_sources()).definitions if d.viper]
    assert functions
    assert [name for name in functions if f"{name}(" not in TRIAL] == []

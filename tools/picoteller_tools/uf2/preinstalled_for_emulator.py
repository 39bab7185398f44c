"""Makes a UF2 with the program already installed, for the emulator to start from.

Emulated runs can then skip the installer. This UF2 is never given to users, since on a real Pico it
would erase the saved game. Users get the file that with_installer.py makes.
"""

from picoteller.board.description import Board
from picoteller.rules.edition import Edition
from picoteller.text.words import ENGLISH
from picoteller_host.unit.setup_files import unit_files
from picoteller_tools.bundle.compile_firmware import firmware_files
from picoteller_tools.uf2.file_format import encode
from picoteller_tools.uf2.littlefs_image import filesystem_start
from picoteller_tools.uf2.micropython_image import load_image
from picoteller_tools.uf2.pico_variants import CHIPS


def preinstalled_uf2(board: Board, edition: Edition, language: str = ENGLISH) -> bytes:
    chip = CHIPS[board.chip]
    image = load_image(board.chip, None, allow_untested=True)
    files = firmware_files() | unit_files(board, edition, language)
    flash = image.flash.ljust(chip.filesystem_offset, b"\xff")
    return encode(image._replace(flash=flash + filesystem_start(files, chip.filesystem_blocks)))

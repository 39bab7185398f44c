"""Builds the site's UF2 firmware files: one for each wiring (board) and Pico model (chip)."""

from collections.abc import Callable, Mapping
from pathlib import Path

from picoteller_host.boards import board_names, load_board
from picoteller_host.errors import UserError
from picoteller_tools.uf2.micropython_image import find_image
from picoteller_tools.uf2.pico_variants import CHIPS
from picoteller_tools.uf2.with_installer import ready_uf2

# Holds each UF2 file's content, as files[board name][chip name].
ReadyFiles = dict[str, dict[str, bytes]]


def ready_files(
    images: Mapping[str, Path], warn: Callable[[str], None], allow_untested: bool
) -> ReadyFiles:
    """`images` has the user's MicroPython files, by chip."""
    files: ReadyFiles = {board: {} for board in board_names()}
    for chip in CHIPS:
        try:
            image = find_image(chip, images.get(chip))
            built = {
                board: ready_uf2(load_board(board, chip), image, allow_untested=allow_untested)
                for board in files
            }
        except UserError as error:
            if chip in images:
                raise
            cause = str(error).partition("\n")[0]
            warn(f"The site has no UF2 for {chip}: {cause} To add it: --micropython {chip} FILE")
            continue
        for board, uf2 in built.items():
            files[board][chip] = uf2
    return files

"""Gets MicroPython's own UF2 from the user's file, the cache or a download, and checks it."""

import hashlib
import http.client
import os
import re
import struct
import urllib.request
from pathlib import Path
from typing import NamedTuple

import platformdirs
from tqdm import tqdm

from picoteller_host.errors import UserError
from picoteller_host.flash.chip import BLOCK_BYTES
from picoteller_host.userfiles.reading import read_bytes
from picoteller_host.userfiles.writing import write_file
from picoteller_tools.uf2.file_format import FLASH_START, Uf2, decode
from picoteller_tools.uf2.pico_variants import CHIPS, TESTED_VERSION, Chip, untested_version

VARIABLE = "PICOTELLER_MICROPYTHON"
LIMIT_BYTES = 16_000_000
TIMEOUT_S = 20


class Release(NamedTuple):
    url: str
    sha256: str
    board: bytes  # the board's name, as it appears inside the image

    @property
    def cached(self) -> Path:
        return platformdirs.user_cache_path("picoteller") / self.url.rpartition("/")[2]

    @property
    def advice(self) -> str:
        return (
            f"Fetch {self.url}\n(SHA-256 {self.sha256})\nand save it as {self.cached},"
            f" or name it with {VARIABLE} or `build --micropython FILE`."
        )

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


_URL = f"https://micropython.org/resources/firmware/{{}}-20260406-v{TESTED_VERSION}.uf2"
# The pinned official release for each Pico model. docs/building.md gives the source of each hash.
RELEASES = {
    "pico": Release(
        _URL.format("RPI_PICO"),
        "00aedb8431ebea83b470ef909509f16432c5b1b43e8f6eaf015f6f9560bc8152",
        b"Raspberry Pi Pico with RP2040",
    ),
    "pico-w": Release(
        _URL.format("RPI_PICO_W"),
        "a0210c9c8a085391cb66f530c298a5a4fb804a9d072289254c24df5fdf210f7a",
        b"Raspberry Pi Pico W with RP2040",
    ),
    "pico2": Release(
        _URL.format("RPI_PICO2"),
        "e65ad62ae886a4f56da8ef2c07904fe504b92de69e5ae6489acf881bcf30b6ae",
        b"Raspberry Pi Pico2 with RP2350",
    ),
    "pico2-w": Release(
        _URL.format("RPI_PICO2_W"),
        "686f0d0bd427ca68d149016808f95765df7921c5845d22ff8ebaec287300fce4",
        b"Raspberry Pi Pico 2 W with RP2350",
    ),
}
# The official images contain this text. A home-made build differs, as it has its own build date.
OFFICIAL_BANNER = f"MicroPython v{TESTED_VERSION} on 2026-04-06".encode()
# Matches "MicroPython v1.29.0" in a release, or "MicroPython 1a2b3c on ..." in an untagged build.
_VERSION = re.compile(rb"MicroPython (?:v(\d[\w.-]*)|([\w.-]+) on \d{4}-)")
# Matches the Pico SDK's `binary_info` record that says where the filesystem is. It holds type 7
# (block device), the tag "MP", a pointer to a name, and then the filesystem's address and size.
_DECLARED_FILESYSTEM = re.compile(rb"\x07\x00MP...\x10(...\x10....)", re.DOTALL)


def find_image(chip: str, named: Path | None = None) -> Path:
    release = RELEASES[chip]
    if named:
        return named
    if os.environ.get(VARIABLE):
        path = Path(os.environ[VARIABLE]).expanduser()
        if not path.is_file():
            raise UserError(f"{VARIABLE} names {path}, which is not a file.\n{release.advice}")
        return path
    is_cached = release.cached.exists()
    data = read_bytes(release.cached, LIMIT_BYTES) if is_cached else _download(release)
    if not release.matches(data):
        raise UserError(
            f"{release.cached if is_cached else 'the download'} is not the expected image:"
            f" its SHA-256 is {hashlib.sha256(data).hexdigest()}.\n{release.advice}"
        )
    if not is_cached:
        write_file(release.cached, data)
    return release.cached


def _download(release: Release) -> bytes:
    data = bytearray()
    try:
        with (
            urllib.request.urlopen(release.url, timeout=TIMEOUT_S) as reply,
            tqdm(desc="MicroPython", total=reply.length, unit="B", unit_scale=True) as bar,
        ):
            while len(data) <= LIMIT_BYTES and (part := reply.read(2**15)):
                data += part
                bar.update(len(part))
    except (OSError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise UserError(f"cannot download MicroPython ({reason}).\n{release.advice}") from None
    return bytes(data)


def load_image(name: str, micropython: Path | None, allow_untested: bool) -> Uf2:
    path, release = find_image(name, micropython), RELEASES[name]
    data = read_bytes(path, LIMIT_BYTES)
    try:
        image = decode(data)
        _check_fit(image, CHIPS[name])
        if not allow_untested:
            _check_version(image)
        if _claims_to_be(release, image) and not release.matches(data):
            raise ValueError(
                "it is a damaged copy of the pinned image, with the wrong SHA-256 hash"
            )
    except ValueError as error:
        raise UserError(
            f"{path} cannot serve as MicroPython for {name}: {error}.\n{release.advice}"
        ) from None
    return image


def _check_version(image: Uf2) -> None:
    found = _VERSION.search(image.flash)
    if found and (version := (found[1] or found[2]).decode()) != TESTED_VERSION:
        raise ValueError(f"it is {untested_version(version)}")


def _claims_to_be(release: Release, image: Uf2) -> bool:
    # Exclude RISC-V builds, which have a "-" and a suffix after the board's name.
    names_board = release.board in image.flash and release.board + b"-" not in image.flash
    return names_board and OFFICIAL_BANNER in image.flash


def _check_fit(image: Uf2, chip: Chip) -> None:
    if image.family not in chip.families:
        raise ValueError("it is for another processor (see --chip)")
    expected = (FLASH_START + chip.filesystem_offset, chip.filesystem_blocks * BLOCK_BYTES)
    declared = _DECLARED_FILESYSTEM.search(image.flash)
    if declared and struct.unpack("<II", declared[1]) != expected:
        raise ValueError("it is for another board, which keeps its files elsewhere (see --chip)")
    if b"/program.z" in image.flash:
        raise ValueError("it already holds picoteller; give MicroPython's own file")
    if len(image.flash) > chip.filesystem_offset:
        raise ValueError("it reaches into the place of the files")

"""MicroPython's own compiler accepts every firmware file, and the bundle made of them."""

import re

import pytest

from picoteller_tools.bundle.firmware import compile_mpy, firmware_files, firmware_sources

SOURCES = firmware_sources()
MPY_VERSION_6 = b"M\x06"


@pytest.mark.parametrize("path", SOURCES)
def test_mpy_cross_compiles(path):
    assert compile_mpy(SOURCES[path], path).startswith(MPY_VERSION_6)


def test_the_bundle_is_main_and_a_few_compiled_files():
    files = firmware_files()
    main = files.pop("/main.py").decode()
    assert "from picoteller import " in main
    assert "picoteller." not in main
    assert all(re.fullmatch(r"/\w+\.mpy", path) for path in files)
    assert all(content.startswith(MPY_VERSION_6) for content in files.values())
    assert 1 <= len(files) <= len(SOURCES) // 4

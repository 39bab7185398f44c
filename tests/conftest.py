"""`--target` picks what the scenario tests are played on: sim, emu or a serial port."""

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--target",
        default="sim",
        metavar="sim|emu|PORT",
        help="play the scenarios in the simulator, on the emulated RP2040, or on a unit over USB",
    )


@pytest.fixture(scope="session")
def target_name(request):
    return request.config.getoption("--target")

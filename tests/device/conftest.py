import pytest
from serial.tools import list_ports

from support.usb_unit import family_game


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    """The serial ports that the tools can see. A developer's real unit is never among them."""
    found = []
    monkeypatch.setattr(list_ports, "comports", lambda: found)
    return found


@pytest.fixture(scope="session")
def family():
    return family_game()

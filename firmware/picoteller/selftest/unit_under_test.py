"""What the hardware test uses of `Unit`. It is a protocol because selftest/ may not import app/."""

from picoteller.board.hardware import Hardware
from picoteller.input.presence import Presence
from picoteller.ports import Files
from picoteller.render.sound import Speaker
from picoteller.typing_shim import Protocol
from picoteller.ui.screen_base import Context


class UnitUnderTest(Protocol):
    context: "Context"
    hardware: "Hardware"
    files: "Files"
    root: str
    speaker: "Speaker"
    presence: "Presence"

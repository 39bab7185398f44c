"""A 128 x 64 SSD1306 or SH1106 on I2C. Only the runs of columns that changed are sent.

Both controllers get the same set-up and page addressing, so the wrong choice of controller only
shifts the picture by two columns, and the builder can still read how to change it.
"""

from picoteller.drivers.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

I2C_HZ = 400_000
OLED_WIDTH = 128
OLED_PAGES = 8
SH1106_OFFSET = 2
# Sending this many unchanged columns takes about as long as opening another transfer.
WORTHWHILE_GAP = 24
STATUS_OFF = 0x40
BUS_CLEAR_CLOCKS = 9
EIO = 5

# A leading 0 makes the rest of a transfer commands. E3 does nothing: it is there to end a command
# that was half sent before a NACK or a reset of the MCU, since the module has no reset pin.
OLED_SET_UP = (
    b"\x00\xe3\xe3"
    b"\xd5\x80"  # clock
    b"\xa8\x3f\xd3\x00\x40"  # 64 rows, from the top
    b"\x8d\x14\x20\x02"  # charge pump, page addressing; an SH1106 sees harmless column commands
    b"\xa1\xc8\xda\x12"  # the way that the panel is wired
    b"\x81\x8f\xd9\xf1\xdb\x30"  # contrast, precharge, VCOMH
    b"\xa4\xa6"  # show RAM, not inverted
)
OLED_ON = b"\x00\xaf"
OLED_OFF = b"\x00\xe3\xae"
OLED_PING = b"\x00\xe3"


class Oled(Display):
    def __init__(self, machine: "Any", wiring: "dict[str, Any]") -> None:
        super().__init__()
        self._machine = machine
        self._wiring = wiring
        self._address = wiring["address"]
        self.offset = 0  # the RAM column at the panel's left edge
        self._shown = [b""] * OLED_PAGES
        # Page, low and high column as single commands, then data.
        self._header = bytearray(b"\x80\xb0\x80\x00\x80\x10\x40")
        self._status = bytearray(1)
        self._status_when_lit = 0
        self.set_controller(0)

    def set_controller(self, choice: int) -> None:
        """0 as built, 1 SSD1306, 2 SH1106, 3 an SH1106 whose panel begins at column 0."""
        offset = self._wiring.get("column_offset")
        if choice or offset is None:
            sh1106 = choice == 2 if choice else self._wiring["kind"] == "sh1106"
            offset = SH1106_OFFSET if sh1106 else 0
        if offset != self.offset:
            self.offset = offset
            self._lit = False
            self._due_ms = 0

    def _open_bus(self) -> None:
        wiring = self._wiring
        pin = self._machine.Pin
        sda, scl = pin(wiring["sda"], pin.IN, pin.PULL_UP), pin(wiring["scl"])
        # A module that was cut off in mid-byte holds SDA low until it gets the rest of its clocks.
        for _ in range(BUS_CLEAR_CLOCKS):
            if sda():
                break
            scl.init(pin.OUT, value=0)
            scl.init(pin.IN, pin.PULL_UP)
        self._i2c = self._machine.I2C(wiring["i2c"], sda=sda, scl=scl, freq=I2C_HZ)

    def _send(self, head: bytes | bytearray, data: bytes = b"") -> None:
        # A NACK after the address raises nothing: it shows only in the count.
        if self._i2c.writevto(self._address, (head, data)) != len(head) + len(data):
            raise OSError(EIO)

    def _send_run(self, page: int, column: int, data: bytes) -> None:
        column += self.offset
        header = self._header
        header[1] = 0xB0 | page
        header[3] = column & 0x0F
        header[5] = 0x10 | column >> 4
        try:
            self._send(header, data)
        except OSError:
            self._send(header, data)  # cheaper than a whole frame, if it was only a glitch

    def _light(self, frame: bytes | bytearray) -> None:
        self._send(OLED_SET_UP)
        self._shown = [b""] * OLED_PAGES
        self._send_changes(frame)
        self._send(OLED_ON)  # last, since RAM powers up full of noise
        self._status_when_lit = self._read_status()

    def _send_changes(self, frame: bytes | bytearray) -> None:
        whole = bytes(frame)
        shown = self._shown
        for page in range(OLED_PAGES):
            columns = whole[page * OLED_WIDTH : (page + 1) * OLED_WIDTH]
            if not shown[page]:
                self._send_run(page, 0, columns)
            elif columns != shown[page]:
                self._send_runs(page, columns)
            shown[page] = columns

    def _send_runs(self, page: int, columns: bytes) -> None:
        # One big XOR compares in C what would take a millisecond column by column.
        changed = int.from_bytes(columns, "little") ^ int.from_bytes(self._shown[page], "little")
        rest = changed.to_bytes(OLED_WIDTH, "little").rstrip(b"\x00")
        end = len(rest)
        while rest:
            rest = rest.lstrip(b"\x00")
            start = end - len(rest)
            length = rest.find(bytes(WORTHWHILE_GAP))
            if length < 0:
                length = len(rest)
            self._send_run(page, start, columns[start : start + length])
            rest = rest[length:]

    def _still_lit(self) -> bool:
        # A module that lost its power for a moment still answers, but reports that it is off.
        return self._read_status() <= self._status_when_lit

    def _read_status(self) -> int:
        self._send(OLED_PING)
        try:
            self._i2c.readfrom_into(self._address, self._status)
        except OSError:
            return 0  # some modules cannot be read
        return self._status[0] & STATUS_OFF

    def _switch_off(self) -> None:
        self._send(OLED_OFF)

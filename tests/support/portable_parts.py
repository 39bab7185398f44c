"""Plain stand-ins for the drivers, clock and files, for tests that also run on MicroPython."""

from picoteller.board.drivers.battery import GOOD
from picoteller.input.poll_results import reading_of
from picoteller.input.simulated_keys import SimulatedKeys

TICKS = 1 << 30


class WrappingClock:
    """Starts twenty seconds before the ticks wrap, so that nearly every test crosses that."""

    def __init__(self):
        self.ms = TICKS - 20_000

    def ticks_ms(self):
        return self.ms % TICKS

    def sleep_ms(self, ms):
        self.ms += ms

    def ticks_diff(self, later, earlier):
        return (later - earlier + TICKS // 2) % TICKS - TICKS // 2


class _File:
    def __init__(self, files, path, mode):
        self.files, self.path, self.mode = files, path, mode
        self.at = 0

    def seek(self, offset):
        self.at = offset

    def read(self, size=None):
        data = self.files.data[self.path][self.at :][:size]
        self.at += len(data)
        return data

    def write(self, data):
        if self.files.error:
            raise OSError(self.files.error, "cannot write")
        old = self.files.data[self.path]
        at = len(old) if self.mode == "ab" else self.at
        self.files.data[self.path] = old[:at] + data + old[at + len(data) :]
        self.at = at + len(data)
        self.files.writes += 1
        return len(data)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass


class MemoryFiles:
    def __init__(self):
        self.data = {}
        self.error = 0
        self.writes = 0

    def open(self, path, mode):
        if mode == "wb":
            self.data[path] = b""
        if path not in self.data:
            raise OSError(2, "no such file")
        return _File(self, path, mode)

    def ilistdir(self, folder):
        return [(path[len(folder) + 1 :],) for path in self.data if path.startswith(folder + "/")]

    def remove(self, path):
        if self.data.pop(path, None) is None:
            raise OSError(2, "no such file")

    def rename(self, old, new):
        if old not in self.data:
            raise OSError(2, "no such file")
        self.data[new] = self.data.pop(old)


class Parts(SimulatedKeys):
    """Every driver in one object, which is also the host that a Runtime starts the unit on."""

    heap = blocks = None

    def __init__(self, clock, digits, files):
        self.files = files
        super().__init__(0xFFFF)
        self.keys = self.reader = self.display = self.buzzer = self.battery = self
        self.clock = clock
        self.latch = None
        self.digits = digits
        self.shows_names = not digits
        self.cards = []
        self.readings = []  # given before the cards are looked at
        self.charge = GOOD
        self.due_ms = 0
        self.ok = True
        self.dark = False
        self.tones = []

    def hardware(self, board):
        return self

    def take_hang(self):
        return 0

    def poll(self, now_ms, interval_ms):
        self.due_ms = now_ms + interval_ms
        if self.readings:
            return self.readings.pop(0)
        return reading_of(self.cards)

    def show(self, frame):
        pass

    def dim(self, dimmed):
        pass

    def service(self, now_ms):
        pass

    def tone(self, hz):
        self.tones.append(hz)

    def level(self, now_ms, fresh=False):
        return self.charge

    def feed(self):
        pass

    def sleep(self):
        self.dark = True

    def wake(self):
        self.dark = False

    def doze(self, naps=1):
        self.clock.ms += 50
        return self.down

"""A whole unit on plain stand-ins, which also runs on MicroPython.

Tests play it with the steps of a scenario file (docs/scenarios.md), separated by semicolons. The
scenario runner needs CPython, so the steps that these tests use are performed here.
"""

import json

from picoteller.app.runtime import Runtime
from picoteller.debuglink.probe import probe
from picoteller.input.key_codes import KEY_NAMES
from picoteller.store.edition_files import edition_file
from picoteller.text.words import Words
from support.portable_editions import EDITIONS, SMALL
from support.portable_parts import MemoryFiles, Parts, WrappingClock
from support.portable_views import worded

try:
    from picoteller_host.languages import language_files
    from picoteller_sim.scenario.grammar import read_step

    ENGLISH = language_files()["/languages/en"]
except ImportError:  # on MicroPython, whose caller has left the catalogue in the current folder
    read_step = None
    with open("en", "rb") as file:
        ENGLISH = file.read()


def uid(name):
    return b"tag" + name.encode()


def duration_ms(time):
    return int(time[:-2]) if time.endswith("ms") else round(float(time[:-1]) * 1000)


class Table:
    def __init__(self, edition=SMALL, players=2, digits=0):
        self.edition = edition
        self.clock = WrappingClock()
        self.files = MemoryFiles()
        self.parts = Parts(self.clock, digits, self.files)
        for each in EDITIONS if edition in EDITIONS else [edition]:
            path = f"/editions/{each['key']}.json"
            self.files.data[path] = edition_file(json.dumps(each).encode())
        self.files.data["/languages/en"] = ENGLISH
        self.start()
        if edition["deeds"] and not digits:
            self.do("hold BACK 1.2s; choose Deed stickers")
            for deed in range(1, len(edition["deeds"]) + 1):
                self.do(f"tap deed:{deed}")
        for card in "ABCDEFGH"[:players]:
            self.do(f"tap {card}; press BANK")
        self.do("wait 11s")

    def start(self):
        self.parts.due_ms = 0
        self.unit = Runtime(self.parts, built_as=(None, self.edition["key"], "en")).start()
        self.wait(100)

    def wait(self, ms):
        end = self.clock.ms + ms
        while self.clock.ms < end:
            self.unit.step()
            self.clock.ms += 10 if ms < 5000 else 100

    def do(self, script):
        for step in filter(None, (step.strip() for step in script.split(";"))):
            if read_step:
                read_step(1, step)  # raises unless a scenario file could have this line
            verb, _, rest = step.partition(" ")
            getattr(self, "_" + verb.replace("-", "_"))(*rest.split())
        return self

    def _insert(self, card):
        self.parts.cards.append(uid(card))
        self.wait(400)

    def _remove(self):
        self.parts.cards = []
        self.wait(400)

    def _tap(self, card):
        self._insert(card)
        self._remove()

    def _hold(self, key, time):
        self.parts.down |= 1 << KEY_NAMES.index(key)
        self._wait(time)
        self.parts.down &= ~(1 << KEY_NAMES.index(key))
        self.wait(120)

    def _press(self, key, times="x1"):
        for _ in range(int(times[1:])):
            self._hold(key, "80ms")

    def _type(self, digits):
        for digit in digits:
            self._press(digit)

    def _choose(self, *words):
        labels = self.state("labels")
        moves = (labels.index(" ".join(words)) - self.state("index")) % len(labels)
        self._press("PLUS", f"x{moves}")
        self._press("BANK")

    def _wait(self, time):
        self.wait(duration_ms(time))

    def _power_cycle(self):
        self.start()

    def state(self, name):
        return probe(self.unit)[name]

    def balances(self, script=""):
        return [player[1] for player in self.do(script).state("players")]

    def debts(self, script=""):
        return [player[2] for player in self.do(script).state("players")]

    def deed(self, number):
        return tuple(self.state("deeds")[number - 1])

    def view(self, script=""):
        """With its texts in English, and its brief as the words that 7 segments would show."""
        view = self.do(script).unit.controls.view()
        return worded(view, Words(self.files, "en", False), Words(self.files, "en", True))

    def highlighted(self, script=""):
        return self.do(script).state("labels")[self.state("index")]

    def refuses(self, step):
        """The step is refused, and leaves the ledger and the screen where they were."""
        before = [self.state("seq"), self.state("screen")]
        self.do(step)
        return self.state("refused") and before == [self.state("seq"), self.state("screen")]

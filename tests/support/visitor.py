"""The simulator's page with no server or real time: tests send its messages and tick it."""

import json
from types import SimpleNamespace

from picoteller_host.flash.chip import Flash
from picoteller_page.server.message_schemas import parse_message
from picoteller_page.server.start_simulated_unit import start_controller
from support.page_script import messages

TICK_MS = 17


class Visitor:
    def __init__(self, board="pico-oled", edition=None, flash=None):
        self.flash = flash or Flash()
        self.crashes = []
        self.replaced = []
        store = SimpleNamespace(add=self.replaced.append)
        self.controller = start_controller(board, edition, self.flash, store, self.crashes.append)

    def send(self, **message):
        self.controller.handle(parse_message(json.dumps(message)))

    def play(self, script):
        """Queues instant clicks. page_script.py has the script's words."""
        for message in messages(script):
            self.send(**message)
        return self

    def choose(self, *names):
        """Chooses each of these rows from the list that is open by then."""
        for name in names:
            self.send(type="choose", row=self.screen["rows"].index(name), name=name)
        return self.wait()

    def save(self):
        return self.wait().controller.answer("save", b"").encode()

    def load(self, content):
        assert self.wait().controller.answer("load", content) == ""
        return self.wait()

    def wait(self, ms=0):
        """Until all input has been played, and then this long."""
        while self.controller.pacer.backlog:
            self.controller.tick(TICK_MS)
        for _ in range(ms // TICK_MS + 1):
            self.controller.tick(TICK_MS)
        return self

    @property
    def game(self):
        return self.wait().controller.state()["game"]

    @property
    def balances(self):
        return [player["balance"] for player in self.game["players"]]

    @property
    def screen(self):
        return self.wait().controller.state()["screen"]

    @property
    def text(self):
        return self.screen["text"]

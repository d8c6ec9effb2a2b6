import queue
from pathlib import Path

import pytest

from scout_tui.model.model import Model
from scout_tui.model.workspace import Workspace


class Loop:
    """Runs the model without a terminal. A timer of under a second goes off at once, and a longer one never."""

    def __init__(self):
        self.due, self.draws = queue.SimpleQueue(), 0
        self.model = Model(Workspace(Path("scout-sessions")), self, self.draw)
        self.model.start()
        self.settle()

    def draw(self):
        self.draws += 1

    def call_later(self, callback):
        self.due.put(callback)

    def set_timer(self, seconds, callback):
        if seconds < 1:
            self.due.put(callback)

    def settle(self):
        while self.model.jobs.busy() or not self.due.empty():
            self.due.get(timeout=60)()


@pytest.fixture
def new_loop():
    return Loop


@pytest.fixture
def loop():
    return Loop()

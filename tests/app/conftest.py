from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual.events import Paste

from scout_tui.app.app import ScoutApp
from scout_tui.model.workspace import Workspace

FOLDER = Path("scout-sessions")


class Learner:
    """Presses keys, waits for the work that they start, and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        quiet = 0
        for _ in range(3000):
            await self.pilot.pause(0.02)
            busy = self.app.model.jobs.busy() or self.app.model.review.is_waiting
            quiet = 0 if busy or not self.app.keys_settled else quiet + 1
            if quiet > 2:
                return
        raise TimeoutError(self.screen)

    async def until(self, condition):
        for _ in range(1500):
            if condition():
                return
            await self.pilot.pause(0.02)
        raise TimeoutError(self.screen)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def type(self, text):
        self.app.post_message(Paste(text))
        await self.settle()

    @property
    def screen(self):
        screen = self.app.screen
        rows = [[" "] * screen.size.width for _ in range(screen.size.height)]
        for widget in screen.query("*"):
            if widget.region.area and (widget.styles.border or not widget.children):
                x, y = widget.region.offset
                for row, strip in zip(rows[y:], widget.render_lines(widget.region.reset_offset), strict=False):
                    row[x : x + len(strip.text)] = strip.text
        return "\n".join("".join(row) for row in rows)

    @property
    def words(self):
        """The screen as running text, without its borders."""
        return " ".join(self.screen.replace("│", " ").split())


@pytest.fixture
def start():
    @asynccontextmanager
    async def running(*opened, size=(80, 24)):
        app = ScoutApp(Workspace(FOLDER), opened)
        try:
            async with app.run_test(size=size) as pilot:
                learner = Learner(pilot)
                await learner.settle()
                yield learner
        finally:
            app.model.jobs.stop()
            app.model.workspace.keeper.save_at_exit()

    return running


@pytest.fixture
def learner_of():
    return Learner

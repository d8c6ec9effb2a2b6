"""Every tab at both sizes, and the report's dialogs. After a deliberate change: `pytest --snapshot-update`."""

import os
from datetime import datetime
from pathlib import Path

import pytest

from engine.claims.findings import StoredReading
from engine.claims.notation.parsing import parse
from scout_tui.app.app import ScoutApp
from scout_tui.model.workspace import Workspace

SAVED_AT = datetime(2020, 5, 4, 12).timestamp()
"""The list of sessions shows it, so it must not be the clock's."""
READINGS = {
    "The reward learner beats the clone.": "[reward] > [clone]",
    "The clone reaches 0.91 success.": "[clone] = 0.91",
    "The reward learner's success is at least 0.91.": "[reward] >= 0.91",
}
"""Stored, so that the screens do not change with the reader's weights."""


async def write(learner):
    entries = [StoredReading(text, reading) for text, reading in READINGS.items()]
    learner.app.model.workspace.sidecar.change(lambda kept: kept.with_readings(*entries))
    await learner.type(" ".join(READINGS))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("tab", ["1", "2", "3", "4"])
def test_tab(snap_compare, learner_of, tab, size):
    async def prepare(pilot):
        learner = learner_of(pilot)
        await learner.settle()
        await learner.press("e", "f")
        os.utime("scout-sessions/choice.toml", (SAVED_AT, SAVED_AT))
        await learner.press(tab)
        if tab == "3":
            await write(learner)

    assert snap_compare(ScoutApp(Workspace(Path("scout-sessions"))), terminal_size=size, run_before=prepare)


SCREENS = {
    "proposals": [],
    "chooser": ["f6"],
    "change": ["f6", "m"],
    "type": ["f6", "t"],
    "reply": ["f12"],
    "figures": ["ctrl+f"],
    "details": ["ctrl+l"],
    "help": ["f9"],
    "palette": ["ctrl+p"],
}


@pytest.mark.parametrize("screen", SCREENS)
def test_settling(snap_compare, learner_of, monkeypatch, screen):
    offered = [parse(text) for text in ("[reward] = 0.91", "[clone] = 0.91", "prose")]
    monkeypatch.setattr("engine.claims.deciding.reader.proposals", lambda weighed: offered)

    async def prepare(pilot):
        learner = learner_of(pilot)
        await learner.settle()
        await learner.press("e", "f")
        await learner.press("3")
        await learner.type("The zorblax reached 0.91.")
        for key in SCREENS[screen]:
            await learner.press(key)

    assert snap_compare(ScoutApp(Workspace(Path("scout-sessions"))), terminal_size=(80, 24), run_before=prepare)

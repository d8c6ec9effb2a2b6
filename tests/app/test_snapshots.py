"""Every tab at both sizes. After a deliberate change: `pytest --snapshot-update`."""

from pathlib import Path

import pytest

from scout_tui.app.app import ScoutApp
from scout_tui.app.workspace import Workspace

SENTENCES = (
    "The reward learner beats the clone. The clone reaches 0.91 success. The reward learner's success is at least 0.91."
)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("tab", ["1", "2", "3", "4"])
def test_tab(snap_compare, learner_of, tab, size):
    async def prepare(pilot):
        learner = learner_of(pilot)
        await learner.settle()
        await learner.press("e", "f")
        await learner.press(tab)
        if tab == "3":
            await learner.type(SENTENCES)

    assert snap_compare(ScoutApp(Workspace(Path("scout-sessions"))), terminal_size=size, run_before=prepare)

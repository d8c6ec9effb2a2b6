import pytest

from scout_tui.app.app import ScoutApp
from scout_tui.app.widgets.keys import commands
from scout_tui.model.guide import scripts

READINGS = (
    "[reward, bonus=8] < [reward, bonus=0]",
    "[clone, episodes] = 128; [reward, episodes] = 64",
    "count([reward, failed] = 1) = 1",
    "[pillar, near] = 0.67",
    "[pillar, near, demos=40] < [pillar, near, demos=5]",
    "undetected([pillar, near, ridge=0] - [pillar, near, ridge=0.01])",
)
"""Of each study's example."""


@pytest.mark.parametrize("number", range(len(scripts())), ids=lambda number: scripts()[number].title)
async def test_each_guided_study_can_be_played_through(start, number):
    script = scripts()[number]
    async with start() as learner:
        await learner.press("g", *["down"] * number, "enter")
        await learner.press(*["down"] * script.right, "enter")
        await learner.press("3")
        await learner.type("Notes so far.\n\n")
        await learner.press("f1")
        for step in script.steps:
            assert step.say in learner.words
            await learner.press(*step.keys)
        assert script.write in learner.words
        await learner.press("3")
        await learner.type("Everything reached 0.123. ")
        assert not learner.app.model.guide.finished
        await learner.type(script.example)
        assert learner.app.model.workspace.main is None
        if not learner.app.model.guide.finished:  # the reader was unsure
            await learner.press("f6", "t", "ctrl+u")
            await learner.type(READINGS[number])
            await learner.press("enter")
        assert f"As you predicted: {script.lesson}" in learner.words


async def test_a_study_leaves_the_learners_own_report_and_evidence_alone(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("The clone's success was 0.68.")
        await learner.press("escape", "g", *["down"] * 3, "enter")
        await learner.press("enter")
        await learner.press("down", "down", "right")
        assert "First set ridge back to 0.01." in learner.words
        await learner.press("3")
        assert "study.md" in learner.screen
        await learner.press("escape", "g", *["down"] * 6, "enter")
        assert "✓ The clone's success was 0.68." in learner.words


async def test_help_is_for_what_has_the_focus_and_lists_every_key(start):
    async with start(size=(120, 80)) as learner:
        await learner.press("down", "down", "question_mark")
        assert "bonus = 0: Extra reward for each A" in learner.words
        for command in commands(ScoutApp.BINDINGS):
            assert command.explanation in learner.words
        assert "checkpoint:" in learner.words


async def test_the_palette_runs_a_command(start):
    async with start() as learner:
        await learner.press("ctrl+p")
        await learner.type("last round")
        await learner.press("enter")
        assert "Round 16/16" in learner.screen


async def test_the_inspectors(start):
    async with start() as learner:
        await learner.press("n", "i", "m", "s")
        assert "reward, seed 19, round 1" in learner.words
        await learner.press("escape", "e", "f", "2", "i", "n")
        assert "t, for 95% with 2 degrees of freedom 4.30265" in learner.words

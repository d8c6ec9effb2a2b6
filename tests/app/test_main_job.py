import re
from pathlib import Path

from sessions import sidecar, store
from sessions.format import dumps
from tests.support import frozen

FOLDER = Path("scout-sessions")


async def test_configure_step_freeze_and_write(start):
    async with start() as learner:
        await learner.press("n")
        assert "Round 1/16" in learner.screen
        assert "episodes 128 8" in learner.words
        assert "Unequal data" in learner.words
        await learner.press("e", "f")
        assert "success 0.68 ✗ not met 0.91 ✓ met" in learner.words
        assert "95% interval 0.67 to 0.68 0.90 to 0.92" in learner.words
        assert "decisions read 16,384 256" in learner.words
        assert (FOLDER / "choice.toml").read_text() == dumps(frozen())

        await learner.press("3")
        for sentence, shown in (
            ("The reward learner's success was 0.91.", "✓ supported"),
            (" The clone's success was 0.91.", "✗ contradicted.* 0.91 is the reward learner's success"),
        ):
            await learner.type(sentence)
            assert re.search(shown, learner.words)
        await learner.type(" The reward learner's success is at least 0.91.")
        await learner.press("f6", "t", "ctrl+u")
        await learner.type("[reward] >= 0.91")
        await learner.press("enter")
        assert "!w overclaimed" in learner.words
        await learner.press("ctrl+l")
        assert re.search(r"overclaimed.* measured ├─+◆─+┤ claimed ═+>", learner.words)
        await learner.press("escape")

        await learner.press("f1", "down", "down", "right")
        assert "Round 0/16" in learner.screen
        await learner.press("e", "f")
        assert "0.67 to 0.68 -0.01 to 0.08" in learner.words
        assert "shaped return 10.08 16.98" in learner.words
        assert (FOLDER / "choice.toml").read_text() == dumps(frozen())
    assert "The clone's success was 0.91." in (FOLDER / "report.md").read_text()


async def test_a_typed_value_is_checked_in_the_form(start):
    async with start() as learner:
        await learner.press("up", "up", "up", "enter")
        await learner.type("1-4000000000")
        await learner.press("enter")
        assert "seeds must be 1 to 10,000" in learner.words
        await learner.type("1-20")
        await learner.press("enter", "e")
        assert "20 seeds" in learner.words
        assert "·· 95% interval" in learner.words


async def test_an_action_that_cannot_run_says_why(start):
    async with start() as learner:
        for keys, why in (
            ("p", "first round"),
            ("en", "last round"),
            ("r", "no regions"),
            ("2c", "Nothing is frozen"),
            ("4d", "needs two"),
        ):
            await learner.press(*keys)
            assert why in learner.words


async def test_play_runs_on_until_it_is_paused(start):
    async with start() as learner:
        await learner.press("a")
        while learner.app.model.lab.round_drawn < 2:
            await learner.pilot.pause(0.05)
        await learner.press("a")
        paused_at = learner.app.model.lab.round_drawn
        await learner.pilot.pause(0.5)
        assert 2 <= learner.app.model.lab.round_drawn == paused_at < 16


async def test_a_criterion_set_after_a_step_is_recorded_as_late(start):
    async with start() as learner:
        await learner.press("n", "p", "up", "up", "left", "e", "f")
    criterion = store.read(FOLDER / "choice.toml").criterion
    assert (criterion.bar, criterion.declared_before_run) == (0.8, False)


async def test_the_reach_lab_and_its_map(start):
    async with start() as learner:
        await learner.press("up", "right", "e")
        assert "near 0.16 0.67 ✗ not met" in learner.words
        assert "0.07 to 0.25 0.51 to 0.83" in learner.words
        await learner.press("v", "w")
        assert "pillar, seed 7, near starts" in learner.words
        await learner.press("n", "n")
        assert "Failure 2 of 68" in learner.words
        await learner.press("escape", "f", "2")
        await learner.press("tab")
        assert "With 3 tests, luck alone shows at least one gap 14% of the time" in learner.words
        await learner.press("t")
        assert "200 repeats, each with 10 new seeds" in learner.words


async def test_long_work_shows_progress_and_is_cancelled(start):
    async with start() as learner:
        state = learner.app.model.lab
        await learner.press("up", "right")
        state.change(state.lab.setting("starts"), 1000)
        state.change(state.lab.setting("seeds"), tuple(range(1000)))
        await learner.pilot.press("e")
        while "esc cancels" not in learner.screen:
            await learner.pilot.pause(0.05)
        await learner.press("escape")
        assert (state.round, "Cancelled" in learner.screen) == (1, True)


async def test_the_next_start_offers_everything_as_it_was(start):
    async with start() as learner:
        await learner.press("down", "down", "right", "n", "n", "f", "3")
        await learner.type("The clone was run on 3 seeds.")
    async with start() as learner:
        assert "Press b to resume: choice lab, bonus 8, round 2." in learner.words
        await learner.press("b")
        assert "Round 2/16" in learner.screen
        await learner.press("3")
        assert "✓ The clone was run on 3 seeds." in learner.words


async def test_resuming_another_lab_leaves_a_written_reports_evidence_alone(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("The clone's success was 0.68.")
        await learner.press("f1", "up", "right", "e", "f")
    async with start() as learner:
        await learner.press("b")
        assert learner.app.model.workspace.report.path.name == "reach-report.md"
        assert [own.path.name for own in learner.app.model.workspace.evidence] == ["reach.toml"]
    assert list(sidecar.read(FOLDER / "report.md").evidence) == ["choice.toml"]

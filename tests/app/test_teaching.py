import pytest

from scout_tui.app.app import ScoutApp
from scout_tui.app.widgets.keys import commands
from scout_tui.model.guide import scripts


async def begin(learner, title):
    script = next(own for own in scripts() if own.title == title)
    await learner.press("g")
    await learner.type(title)
    await learner.press("enter")
    await learner.press(*["down"] * script.right, "enter")
    return script


async def confirm(learner, reading):
    await learner.press("f6", "t", "ctrl+u")
    await learner.type(reading)
    await learner.press("enter")


@pytest.mark.parametrize("title", [script.title for script in scripts()])
async def test_each_guide_can_be_played_through(start, title):
    async with start() as learner:
        script, model = await begin(learner, title), learner.app.model
        for number, step in enumerate(script.steps):
            assert step.say in learner.words
            await learner.press(*step.keys)
            if step.sentence:
                assert model.guide.step == number
                await learner.type(step.sentence.example)
                if model.guide.step == number:  # the reader was unsure
                    assert "Press F6" in learner.words
                    await confirm(learner, step.sentence.reading)
        assert model.workspace.main is None
        assert f"As you predicted: {script.lesson}" in learner.words


async def test_a_true_sentence_that_does_not_answer_gets_a_hint(start):
    async with start() as learner:
        script = await begin(learner, "Ten seeds, one pooled interval")
        await learner.press("e", "f", "2", "3")
        await learner.type("Pooling gives 0.64 to 0.70.")
        await confirm(learner, "wilson([pillar, near]) = 0.64..0.70")
        assert script.steps[-1].sentence.hint in learner.words
        await confirm(learner, "ci([pillar, near]) = 0.64..0.70")
        assert not learner.app.model.guide.finished


async def test_the_halfway_answer_cannot_be_read_before_the_prediction(start):
    async with start() as learner:
        await learner.press(*"n" * 8, "g", "down")
        assert "unmatched" not in learner.words
        await learner.press("enter")
        shown = learner.app.export_screenshot()
        assert "prediction" in shown
        assert "8,192" not in shown
        assert "matched" not in shown


async def test_a_p_value_is_worked_out(start):
    async with start() as learner:
        await learner.press("e", "f", "2", "w")
        assert "p = 2 / 20 0.1" in learner.words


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
        await learner.press("escape", "g", "up", "enter")
        assert "✓ The clone's success was 0.68." in learner.words


async def test_help_is_for_what_has_the_focus_and_lists_every_key(start):
    async with start(size=(100, 120)) as learner:
        await learner.press("down", "down", "question_mark")
        assert "bonus = 0: Extra reward for each A" in learner.words
        for command in commands(ScoutApp.BINDINGS):
            assert command.explanation in learner.words
        assert "checkpoint The policy as it was" in learner.words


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


async def test_a_large_window_pictures_the_deals_and_more_seeds(start):
    async with start(size=(200, 50)) as learner:
        await learner.press("e", "f")
        await learner.press("2")
        await learner.press("w")
        assert "The gaps of 20 deals" in learner.screen
        await learner.press("escape")
        await learner.press("i")
        assert "6 seeds 0.675 to 0.680" in learner.words  # 0.67736 ± 2.571 * 0.002651 / sqrt(6)


async def test_a_prediction_can_be_typed_as_its_number(start):
    async with start() as learner:
        await learner.press("g", "enter", "2", "enter")
        assert learner.app.model.guide.prediction == 1


async def test_after_a_finished_study_another_lab_begins_its_own_report(start):
    async with start() as learner:
        script = await begin(learner, "Ten seeds, one pooled interval")
        await learner.press("e", "f", "2", "3")
        await learner.type(script.steps[-1].sentence.example)
        assert learner.app.model.guide.finished
        await learner.press("f1", "up", "left", "e", "f")
        assert learner.app.model.workspace.report.path.name == "choice-report.md"

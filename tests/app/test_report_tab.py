from pathlib import Path

from scout_tui.engine.parts import BLANK_REPORT

REPORT = Path("scout-sessions/report.md")


async def test_a_rewrite_is_one_key_and_so_is_its_undoing(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("RL is [b]fine[/b]. The clone\nreaches 0.91. RL beats the clone.")
        editor = learner.app.tab.editor
        written = editor.text
        await learner.press("f7", "ctrl+r")
        assert editor.text == written.replace(
            "The clone\nreaches 0.91.", "The clone's success was 0.677 (95% CI 0.671 to 0.684, 3 seeds)."
        )
        await learner.press("ctrl+z")
        assert editor.text == written
        assert "[b]fine[/b]" in learner.screen


async def test_an_edit_takes_the_tick_away_at_once(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("The clone reaches 0.68")
        editor = learner.app.tab.editor
        assert editor.signs()[1].plain == "✓"
        editor.insert("9")
        assert editor.signs()[1].plain == ""


async def test_the_picker_inserts_a_sentence_or_only_the_figure(start):
    async with start() as learner:
        await learner.press("e", "f", "3", "ctrl+f", "enter")
        await learner.type(" RL got")
        await learner.press("ctrl+f", "down", "enter")
        assert (
            "(95% CI 0.671 to 0.684, 3 seeds). RL got 0.911 (95% CI 0.902 to 0.919, 3 seeds)"
            in learner.app.tab.editor.text
        )
        assert "✓2" in learner.screen


async def test_a_draft_never_replaces_the_learners_words(start):
    async with start() as learner:
        await learner.press("e", "f", "3", "ctrl+g")
        assert "Nothing is left out" in learner.screen
        await learner.press("ctrl+z")
        assert learner.app.tab.editor.text == BLANK_REPORT
        await learner.type("My own words.")
        await learner.press("ctrl+g")
        assert learner.app.tab.editor.text.startswith("## Question\nMy own words.")


async def test_a_report_changed_on_disk_is_taken_in_or_left_alone(start):
    async with start() as learner:
        await learner.press("3")
        await learner.type("Mine.")
        await learner.press("ctrl+s", "f1")
        REPORT.write_text("Theirs.")
        await learner.press("3")
        assert learner.app.tab.editor.text == "Theirs."
        REPORT.write_text("Theirs again.")
        await learner.press("end")
        await learner.type(" Mine again.")
        await learner.press("ctrl+s")
    assert (REPORT.read_text(), REPORT.with_stem("report-2").read_text()) == ("Theirs again.", "Theirs. Mine again.")


async def test_a_report_that_cannot_be_saved_is_rescued(start, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    async with start() as learner:
        Path("scout-sessions").write_text("a file where the folder should be")
        await learner.press("3")
        await learner.type("Precious.")
        await learner.press("ctrl+s")
        assert "cannot be written" in learner.words
    assert "Precious." in Path("scout-report-rescued.md").read_text()

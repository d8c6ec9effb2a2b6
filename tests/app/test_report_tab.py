import random
import re
import threading
from pathlib import Path

import pytest

from engine.claims.parts import BLANK_REPORT
from scout_tui.app.report.hints import HINTS
from scout_tui.model.report import checking

REPORT = Path("scout-sessions/report.md")


async def test_a_rewrite_is_one_key_and_so_is_its_undoing(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("RL is [b]fine[/b]. The clone's success\nwas 0.91. The clone's success was 0.677.")
        editor = learner.app.tab.editor
        written = editor.text
        await learner.press("f7", "ctrl+r")
        assert editor.text == written.replace("success\nwas 0.91.", "success was 0.68.")
        await learner.press("ctrl+z")
        assert editor.text == written
        assert "[b]fine[/b]" in learner.screen


async def test_an_edit_takes_the_tick_away_at_once(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("The clone's success was 0.68.")
        await learner.press("left")
        editor = learner.app.tab.editor
        assert editor.signs()[1].plain == "✓"
        editor.insert("9")
        assert editor.signs()[1].plain == ""


async def test_the_picker_inserts_a_sentence_or_only_the_figure(start):
    async with start() as learner:
        await learner.press("e", "f", "3", "ctrl+f", "enter")
        await learner.type(" The reward learner's success was")
        await learner.press("ctrl+f", "down", "enter")
        assert (
            "(95% CI 0.671 to 0.684, 3 seeds). The reward learner's success was 0.911 (95% CI 0.902 to 0.919, 3 seeds)"
            in learner.app.tab.editor.text
        )
        assert "✓ 2 supported" in learner.screen


async def test_a_draft_never_replaces_the_learners_words(start):
    async with start() as learner:
        await learner.press("e", "f", "3", "ctrl+g")
        assert "nothing to do" in learner.screen
        await learner.press("ctrl+z")
        assert learner.app.tab.editor.text == BLANK_REPORT
        await learner.type("My own words.")
        await learner.press("ctrl+g")
        assert learner.app.tab.editor.text.startswith("## Question\nMy own words.")


async def test_an_empty_heading_says_what_belongs_under_it_and_that_is_not_saved(start):
    async with start() as learner:
        await learner.press("3")
        assert all(hint in learner.screen for hint in HINTS.values())
        assert learner.app.tab.editor.size.height == 15
        await learner.type("Mine.")
        assert [part for part, hint in HINTS.items() if hint not in learner.screen] == ["Question"]
    assert REPORT.read_text() == BLANK_REPORT.replace("\n", "\nMine.", 1)


async def test_only_the_wrong_figure_is_underlined_and_no_text_is_coloured(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.type("The clone's success was 0.68. The clone's success was 0.91.")
        line = learner.app.tab.editor.get_line(1)
        assert [(line.plain[span.start : span.end], span.style) for span in line.spans] == [("0.91", "underline")]


async def test_a_wide_window_picks_out_the_result_that_the_sentence_is_about(start):
    async with start(size=(120, 40)) as learner:
        await learner.press("e", "f", "f1", "down", "down", "right", "e", "f", "3")
        for sentence, title, picked in (
            ("The clone's success with bonus 0 was 0.68.", "Results of choice ", ["clone 0.68"]),
            (" The reward learner's shaped return with bonus 8 was 16.98.", "of choice-bonus-8 ", ["reward 16.98"]),
            (" Each method with bonus 0 was run on 3 seeds.", "Results of", []),
        ):
            await learner.type(sentence)
            assert title in learner.words
            assert re.findall(r"▸ (\w+ [\d.]+)", learner.words) == picked


async def test_a_report_changed_on_disk_is_taken_in_or_left_alone(start, monkeypatch):
    monkeypatch.setattr("scout_tui.model.model.LOOK_SECONDS", 3600)  # a look would take the second change in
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


async def test_undoing_a_draft_or_a_long_paste_brings_the_old_words_back(start):
    async with start() as learner:
        await learner.press("e", "f", "3", *"Mine", "ctrl+g", "ctrl+z")
        editor, written = learner.app.tab.editor, BLANK_REPORT.replace("\n", "\nMine", 1)
        assert editor.text == written
        editor.select_all()
        await learner.type("A pasted line.\n" * 40)
        await learner.press("ctrl+z")
        assert editor.text == written
        await learner.press("ctrl+y")
        assert editor.text == "A pasted line.\n" * 40


async def test_an_outside_edit_shows_without_a_key_and_can_be_undone(start):
    async with start() as learner:
        await learner.press("3", *"Mine", "ctrl+s")
        REPORT.write_text("Theirs.")
        await learner.until(lambda: "Theirs." in learner.screen)
        assert "ctrl+z undoes" in learner.words
        await learner.press("ctrl+z", "ctrl+s")
        assert "Mine" in REPORT.read_text()


@pytest.mark.parametrize("key", ["f5", "f6", "f8", "f7", "ctrl+r", "ctrl+l", "ctrl+f", "ctrl+g"])
async def test_no_key_waits_for_the_checker(start, monkeypatch, key):
    async with start() as learner:
        await learner.press("e", "f", "3")
        finish, started_in = threading.Event(), set()

        def held(work):
            def waiting(*arguments):
                started_in.add(threading.current_thread())
                finish.wait(30 * (threading.current_thread() is not threading.main_thread()))
                return work(*arguments)

            return waiting

        for name in ("check", "figures", "draft"):
            monkeypatch.setattr(checking, name, held(getattr(checking, name)))
        await learner.pilot.press("a", key, "b", "c", "ctrl+s")
        await learner.until(lambda: REPORT.exists() and "abc" in REPORT.read_text())
        finish.set()
        await learner.settle()
        assert threading.main_thread() not in started_in
        assert learner.app.typing
        assert learner.app.model.review.outcome.text == learner.app.model.workspace.report.text


async def test_a_key_pressed_during_a_long_check_acts_when_it_ends(start, monkeypatch):
    async with start() as learner:
        await learner.press("e", "f", "3")
        finish, check = threading.Event(), checking.check
        monkeypatch.setattr(checking, "check", lambda *arguments: finish.wait(30) and check(*arguments))
        learner.app.tab.editor.insert("The clone's success was 0.91.")
        await learner.pilot.press("ctrl+r", "ctrl+s")
        await learner.until(REPORT.exists)
        finish.set()
        await learner.settle()
        assert "The clone's success was 0.68." in learner.screen


async def test_escape_leaves_the_editor_while_other_work_runs(start):
    async with start() as learner:
        await learner.press("3")
        finish = threading.Event()
        job = learner.app.model.jobs.start("lab", lambda progress: finish.wait(30), lambda _: None, "Training")
        await learner.pilot.press("escape")
        finish.set()
        await learner.settle()
        assert (learner.app.typing, job.cancelled) == (False, False)


MASHED = (
    "a b space . enter backspace delete up down left right home end pageup pagedown shift+up shift+down shift+end "
    "ctrl+z ctrl+z ctrl+z ctrl+y ctrl+w ctrl+u ctrl+k ctrl+shift+k ctrl+x ctrl+v f7 f8 ctrl+r ctrl+g ctrl+s"
)
DETOURS = [
    ("f5", "escape", "f3"),
    ("f6", "escape", "f3"),
    ("ctrl+f", "enter"),
    ("ctrl+l", "escape"),
    ("f1", "f3"),
    ("f2", "f3"),
    ("escape", "enter"),
]
PASTES = ["The clone reaches 0.91. ", "a line\r\n" * 12, "a long one " * 200, "表\t😀e\u0301\x0c\x07\u2028\n" * 30]


@pytest.mark.parametrize("seed", range(2))
async def test_mashing_keys_never_crashes_and_can_all_be_undone(start, seed):
    choose = random.Random(seed).choice
    async with start() as learner:
        await learner.press("e", "f", "3")
        report, editor = learner.app.model.workspace.report, learner.app.tab.editor
        for _ in range(25):
            if choose([True, False, False]):
                await learner.type(choose(PASTES))
            await learner.press(*(choose(MASHED.split()) for _ in range(3)))
            for key in choose(DETOURS + [()] * 15):
                await learner.press(key)
            assert editor.text == report.text.replace("\x07", "?")
        last = report.text
    assert REPORT.read_text() == last
    report.watchers.clear()
    while report.undo() is not None:
        pass
    assert report.text == BLANK_REPORT


async def test_kept_rows_are_what_a_fresh_editor_would_draw(start):
    async with start() as learner:
        await learner.press("e", "f", "3")
        editor = learner.app.tab.editor
        await learner.type("The clone's success was 0.91. " * 4 + "\n\nThe clone's success was 0.68.")
        for keys in (["up", "up", "enter"], ["shift+down"] * 3, ["x"], ["ctrl+z"], ["f7", "ctrl+r"], ["escape"]):
            await learner.press(*keys)
            rows = range(editor.size.height)
            kept = [editor.render_line(y) for y in rows]
            editor.notify_style_update()
            assert kept == [editor.render_line(y) for y in rows], keys

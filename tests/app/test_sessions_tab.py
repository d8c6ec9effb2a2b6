import os
import re
from pathlib import Path

import pytest

from scout_tui.app.sessions import columns
from scout_tui.model.listing import Entry
from sessions import store
from tests.support import TESTS, frozen, scout

FOLDER = Path("scout-sessions")


@pytest.fixture(autouse=True)
def _two_sessions(_in_a_scratch_folder):
    for age, session in enumerate((frozen(at=8, bonus=8.0), frozen())):
        os.utime(store.save_in(FOLDER, session).path, (1000 - age,) * 2)


async def test_the_loophole_fits_one_screen(start):
    (FOLDER / "choice-bonus-8-round-8.toml").unlink()
    store.save_in(FOLDER, frozen(bonus=8.0))
    async with start() as learner:
        await learner.press("4", "d")
        for row in (
            "success reward 0.91 0.04 -0.88 -0.92 to -0.83 0.10 down",
            "success clone 0.68 0.68 0.00 0.00 to 0.00 1.00 unchanged",
            "shaped return reward 9.15 16.98 +7.83",
            "▼ B reward",
        ):
            assert row in learner.words


async def test_opening_lets_stepping_go_on(start):
    async with start() as learner:
        await learner.press("4", "enter")
        await learner.press("n")
        assert "Round 9/16" in learner.screen
        await learner.press("2")
        assert "round 8/16" in learner.words


async def test_bad_files_are_labelled_and_hide_no_other(start):
    (FOLDER / "[red]\x1b[2J.toml").write_text("not = [toml")
    (FOLDER / "edited.toml").write_text((FOLDER / "choice.toml").read_text().replace("= 20\n", "= 21\n", 1))
    async with start() as learner:
        await learner.press("4")
        for part in (r"[red]\x1b[2J", "cannot be read", "does not replay", "clone 0.68, reward 0.91"):
            assert part in learner.screen


async def test_the_preview_follows_the_cursor_and_the_trash_is_undone(start):
    async with start() as learner:
        await learner.press("4", "down")
        assert re.search("Session Report .* Result", learner.words)
        assert "reward 0.91 0.90 to 0.92" in learner.words
        await learner.press("t")
        assert "1 session in" in learner.words
        assert "round 8/16" in learner.words
        await learner.press("z")
        assert "2 sessions in" in learner.words
        assert "round 16/16" in learner.words


@pytest.mark.parametrize("width", [56, 75, 115])
def test_a_long_result_is_not_cut_off(width):
    result = "maze: " + ", ".join(f"method-{number} 0.{number}5" for number in range(8))
    entry = Entry(Path(f"{'long-' * 12}.toml"), (0, 0), result, "choice, bonus 8, budget 512", "3")
    heads, (row,) = columns.listed([entry], {}, width)
    assert " ".join(row.plain.split()).endswith(result)
    assert max(map(len, [heads.plain, *row.plain.splitlines()])) <= width


async def test_rename_use_verify_export_and_confirm(start):
    async with start() as learner:
        await learner.press("4", "u")
        await learner.press("r")
        await learner.type("choice")
        await learner.press("enter")
        assert "choice.toml already exists" in learner.words
        await learner.type("mine")
        await learner.press("enter")
        assert [saved.path.name for saved in learner.app.model.workspace.evidence] == ["mine.toml"]
        await learner.press("v")
        assert "mine.toml: replays" in learner.words
        assert "to round 8: the clone and the reward learner, on 3 seeds" in learner.words
        await learner.press("escape", "x", "down", "enter")
        assert (FOLDER / "mine-results.csv").read_text().startswith("method,condition,metric,n,mean")
        await learner.press("c")
        assert "Attempt 1 to confirm mine.toml" in learner.words
        assert store.load(FOLDER / "mine-confirm-1.toml").session.round == 8


async def test_an_import_opens_on_its_evidence_with_its_curves(start):
    async with start(store.load(TESTS / "stored/format-1/imported.toml"), size=(100, 60)) as learner:
        assert "B 5.00" in learner.words
        assert "Return by step" in learner.words


async def test_an_unknown_direction_is_asked_for_and_stored(start):
    Path("a.csv").write_text("method,seed,drift\nA,1,1\nA,2,3\n")
    scout("import", "a.csv", "-o", "a.toml")
    commented = "# mine\n" + Path("a.toml").read_text()
    Path("a.toml").write_text(commented)
    async with start(store.load(Path("a.toml"))) as learner:
        assert "which way is drift better?" in learner.words
        await learner.press("escape")
        assert "lowest highest" in learner.words
        await learner.press("d", "down", "enter")
        assert "Drift (lower is better)" in learner.words
        assert learner.app.model.workspace.evidence[0].evidence.design.headline.lower_is_better
        await learner.press("d", "enter")
    headline = store.load(Path("a.toml")).evidence.design.headline
    assert (headline.direction_known, headline.lower_is_better) == (True, False)
    assert [path.read_text() for path in Path().glob("*.original")] == [commented]


async def test_a_wide_window_charts_the_chosen_session(start):
    async with start(size=(200, 50)) as learner:
        await learner.press("4")
        assert "Success by round" in learner.screen
        assert re.search(r" 7 +8\W", learner.screen)
        await learner.press("j")
        assert re.search(r" 14 +16\W", learner.screen)


@pytest.mark.parametrize("lab", ["choice", "reach"])
async def test_a_diff_is_no_wider_than_the_smallest_window(start, lab):
    store.save_in(FOLDER, frozen(lab, seeds=(1, 2, 3)))
    store.save_in(FOLDER, frozen(lab, seeds=(4, 5, 6)))
    async with start(size=(60, 18)) as learner:
        await learner.press("4", "d", "j", "d")
        assert "B - A" in learner.screen
        assert learner.app.screen.query_one("#page").max_scroll_x == 0

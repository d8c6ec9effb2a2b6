from pathlib import Path

from bs4 import BeautifulSoup

from sessions import sidecar, store
from tests.support import frozen

FOLDER = Path("scout-sessions")


async def test_three_configurations_are_drawn_written_up_and_published_beside_another_report(start):
    """The tutorial's keys."""
    async with start() as learner:
        await learner.press("e", "f", "3")
        await learner.press("ctrl+g")
        first = learner.app.model.workspace.report.text
        await learner.press("f1", "up", "right", "e", "f")
        await learner.press("down", "right", "right", "down", "right", "e", "f")
        await learner.press("3", "ctrl+g")
        await learner.press("escape", "C")
        assert "4 pillar 40 easy 0.06" in learner.words
        assert "cannot be credited to any one of them" in learner.words
        await learner.press("o", *"1,3,4", "enter")
        assert "3 of 4 configurations" in learner.words
        await learner.press("i")
        await learner.until(lambda: "is now a figure" in learner.words)
        await learner.press("escape", "P")
        await learner.until(lambda: "Published" in learner.words)
        await learner.press("R", "down", "enter")
        assert learner.app.model.workspace.report.text == first
    assert sidecar.read(FOLDER / "report.md").evidence == ("choice.toml",)
    page = BeautifulSoup((FOLDER / "reach-report.html").read_text("utf-8"), "html.parser")
    assert page.img.find_previous("h2").string == "Results"
    assert page.select(".mark") == page.select(".mark.supported") != []
    assert "clone" not in page.get_text()
    assert "pillar, demos 40, demo-region easy" in (FOLDER / "success-on-near-starts.svg").read_text("utf-8")


async def test_a_sweep_is_plotted_against_its_setting(start):
    async with start() as learner:
        await learner.press("up", "right", "S", *"ridge", "enter")
        await learner.press(*"1,1", "enter")
        assert "ridge is given 1 twice" in learner.words
        await learner.press(*"0,0.01,1,10", "enter")
        assert "0 0.01 1 10 ridge (not to scale)" in learner.words
        assert "4 sessions invite 6 comparisons" in learner.words
        await learner.press("v")
        assert "7 pillar 1 0.51 0.40 to 0.62" in learner.words
        await learner.press("s", *"ridge-10", "enter")
        assert "3 sessions" in learner.words


async def test_a_draft_from_two_labs_asks_where_to_go(start):
    async with start(*(store.save_in(FOLDER, frozen(lab)) for lab in ("choice", "reach"))) as learner:
        await learner.press("3")
        await learner.type("Mine.")
        await learner.press("ctrl+g", "enter")
        report = learner.app.model.workspace.report
        assert (report.path.name, "pillar" in report.text, "clone" in report.text) == ("reach-report.md", True, False)
        assert "pillar" not in (FOLDER / "report.md").read_text()

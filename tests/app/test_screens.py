"""The Lab and Evidence tabs: that their boxes fit any window, and what the keys do to them."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.evidence.design import Criterion
from engine.labs import LABS
from engine.labs.lab import CRITERION
from engine.presenting.finding import Order
from engine.presenting.standings import standings
from engine.presenting.summaries import compare
from engine.progress import unwatched
from engine.studies.session import ImportedRun, ImportedSession
from engine.studies.study import Study
from scout_tui.app.drawing.panels import Panel, Section, arranged
from scout_tui.app.evidence.view import Sheet
from scout_tui.app.lab.layout import layout
from scout_tui.app.lab.request import Request
from scout_tui.app.lab.view import draw
from scout_tui.app.terminal.charset import encode
from sessions.store import Saved
from tests.support import frozen

ROOMS = [(60, 11), (79, 21), (80, 17), (80, 21), (100, 27), (112, 32), (120, 37), (170, 32), (200, 47)]
GAMES = ImportedSession(
    runs=tuple(
        ImportedRun(method, f"game{game:02}", seed, {"score": (game + 1) * (lift + seed / 10)})
        for method, lift in (("dqn", 1), ("ppo", 2))
        for game in range(50)
        for seed in range(3)
    ),
    metrics=("score",),
    condition_name="game",
)


def covered(boxes):
    return sorted(
        (x, y) for box in boxes for x in range(box.x, box.x + box.width) for y in range(box.y, box.y + box.height)
    )


def every_cell(width, height):
    return [(x, y) for x in range(width) for y in range(height)]


def lab_view(name, room, charset="braille", metric=None, **settings):
    lab = LABS[name]
    study, boxes = Study(lab, {**lab.defaults, **settings}), layout(room, len(lab.settings) + 2)
    asked = Request(
        (name, ()), study.rounds[-1], Criterion(0.9), metric or "success", lab.criterion_condition, None, boxes, charset
    )
    return draw(study, asked, unwatched), boxes


def words(panel):
    return " ".join(" ".join(line.plain for line in panel.whole).split())


@pytest.mark.parametrize("room", ROOMS, ids=str)
@pytest.mark.parametrize(
    ("name", "settings"),
    [("choice", {"bonus": 8.0, "rate": 4.0}), ("choice", {"seeds": (1,)}), ("reach", {"starts": 1})],
)
def test_the_lab_fills_the_window_and_nothing_is_cut(name, settings, room):
    view, boxes = lab_view(name, room, "ascii", **settings)
    assert covered(filter(None, vars(boxes).values())) == every_cell(*room)
    for part, panel in vars(view).items():
        width, height = getattr(boxes, part).room if panel else (0, 0)
        if panel:
            assert max(line.cell_len for line in panel.whole) <= width, part
            assert len(panel.whole) <= height, part
            assert "…" not in words(panel)
            assert encode(words(panel), "ascii", True).count(b"?") == words(panel).count("?")


def test_a_large_lab_shows_the_loophole_in_one_picture():
    view, _ = lab_view("choice", (120, 37), bonus=8.0)
    assert (view.chart.title, view.second_chart.title) == ("Success by round", "Shaped return by round")
    assert "AA pays 18 clone 8%" in words(view.task)
    assert "BB✓ pays 10 clone 68%" in words(view.task)


def test_the_criterion_has_its_own_tick_on_its_own_line():
    view, _ = lab_view("reach", (80, 21))
    assert [line.plain[:16] for line in view.chart.lines if "criterion" in line.plain] == ["0.9┤┄ criterion "]


def sections(saved, room):
    evidence, metric = saved.evidence, saved.evidence.design.headline
    sheet = Sheet(saved, metric, compare(evidence, metric, True), "", Order.GIVEN, "ascii", standings(evidence, metric))
    return arranged(sheet.sections(), room)


@pytest.mark.parametrize("room", ROOMS, ids=str)
@pytest.mark.parametrize("session", [frozen, lambda: frozen("reach"), lambda: GAMES], ids=["choice", "reach", "import"])
def test_evidence_fills_each_page_and_its_plots_fit(session, room):
    placed = sections(Saved.at(Path("a.toml"), session()), room)
    assert placed[0].name == ("Overall" if session() is GAMES else "Answer")
    for page in {each.page for each in placed}:
        assert covered(each.box for each in placed if each.page == page) == every_cell(*room)
    for each in placed:
        if each.name in ("Answer", "Overall", "Each game", "Differences", "Notes", "Other metrics"):
            assert max(line.cell_len for line in each.panel.whole) <= each.box.room[0], each.name


def test_doubted_values_get_no_answer_and_no_tick():
    session = frozen()
    saved = SimpleNamespace(
        path=Path("a.toml"), session=session, evidence=replace(session.evidence, doubt="It was edited.")
    )
    shown = " ".join(words(each.panel) for each in sections(saved, (120, 36)))
    assert "It was edited." in shown
    assert not [word for word in ("✓", "higher", "met by") if word in shown]


async def test_every_setting_explains_itself_at_80x24(start):
    async with start() as learner:
        for lab in LABS.values():
            for setting in (*lab.settings, CRITERION):
                assert " ".join(setting.help.split()[:2]) in learner.words
                await learner.press("down")
            await learner.press("right", "down")  # to the next lab


async def test_fifty_conditions_can_be_searched_sorted_and_walked(start):
    async with start(Saved.at(Path("games.toml"), GAMES)) as learner:
        await learner.press("2", "tab")
        assert "game00" in learner.words
        await learner.press("o", "o")
        assert "game49" in learner.words
        await learner.press("pagedown", "pagedown")
        assert "mean 95% interval" in learner.words
        assert "game49" not in learner.words

        await learner.press("slash")
        await learner.type("ppo me17")
        await learner.press("enter")
        assert "ppo 37.80 33.33 to 42.27" in learner.words  # 18 x (2, 2.1, 2.2), with t = 4.303
        assert '1 of 100 match "ppo me17"' in learner.words
        await learner.press("shift+tab")
        assert "ppo game17 2 ok 39.6" in learner.words

        await learner.press("slash")
        await learner.type("[zork")
        await learner.press("enter")
        assert 'Nothing matches "[zork"' in learner.words
        await learner.press("escape")
        assert "game49" in learner.words


def test_a_section_that_is_sure_to_fill_its_box_is_drawn_only_when_asked_for_and_once():
    rooms = []
    long = Section("Runs", 40, lambda room: rooms.append(room) or Panel("Runs", []), least=1000)
    (placed,) = arranged([long], (80, 20))
    assert (rooms, placed.box.height) == ([], 20)
    assert placed.panel is placed.panel
    assert rooms == [placed.box.room]

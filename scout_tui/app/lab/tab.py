"""The Lab tab. Keys only move the model; `draw` then brings the picture to it, so held keys merge."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.progress import Progress, unwatched
from scout_tui.app.drawing.panels import Panel, Size
from scout_tui.app.drawing.text import line
from scout_tui.app.lab.form import Form
from scout_tui.app.lab.frame import Frame
from scout_tui.app.lab.layout import SHORTEST, Layout, layout
from scout_tui.app.lab.request import Request
from scout_tui.app.widgets.board import put
from scout_tui.app.widgets.screens import SMALLEST, Tab
from scout_tui.model.model import Model

if TYPE_CHECKING:
    from scout_tui.app.lab.view import View

INLINE_SECONDS = 0.03
"""Work that is quicker than this is done on the spot; anything else goes to a worker."""


class LabTab(Tab):
    NEXT_STEPS = (("g", "guided studies"), ("S", "sweep"), ("C", "compare"))
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "play", "play", tooltip="Play the rounds one after another, or pause"),
        Binding("m", "metric", "metric", tooltip="Chart the next metric"),
        Binding("r", "condition", "region", tooltip="Chart the next region"),
        Binding("x", "axis", "axis", tooltip="Chart against rounds, or against how much each method has read"),
        Binding("i", "inspect", "inspect", tooltip="Show this round's arithmetic"),
        Binding("v", "map", "map", tooltip="Show a seed's paths on a map of the hall"),
        Binding("S", "app.sweep", "sweep", tooltip="Try several values of a setting"),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._state, self._jobs = model.lab, model.jobs
        self.form = Form(self._state)
        self._picture, self._chart, self._second_chart, self._results, self._cost = (Frame() for _ in range(5))
        self._boxes: Layout | None = None
        self._wanted: Request | None = None
        self._ahead: dict[Request, View] = {}
        self._ready = False

    def compose(self) -> ComposeResult:
        yield from (self.form, self._picture, self._chart, self._second_chart, self._results, self._cost)

    def on_mount(self) -> None:
        self._arrange(self.room)

    def _arrange(self, size: Size) -> None:
        boxes = layout((max(size[0], SMALLEST[0]), max(size[1], SHORTEST)), len(self._state.rows))
        if boxes != self._boxes:
            self._boxes = boxes
            put(self.form, boxes.setup)
            put(self._picture, boxes.task)
            put(self._chart, boxes.chart)
            put(self._second_chart, boxes.second_chart)
            put(self._results, boxes.results)
            put(self._cost, boxes.cost)

    def enter(self) -> None:
        self.screen.set_focus(self.form)

    def offers(self, action: str) -> bool:
        lab = self._state.lab
        needs = {"condition": bool(lab.conditions), "axis": len(lab.axes) > 1}
        return action in lab.closeups if action in ("inspect", "map") else needs.get(action, True)

    def applies(self, action: str) -> bool:
        return self.offers(action)

    def _request(self, round_: int) -> Request:
        state, boxes, charset = self._state, self._boxes, self.model.workspace.charset
        assert boxes is not None
        return Request(state.key, round_, state.criterion, state.metric, state.condition, state.axis, boxes, charset)

    def _work(self, asked: Request) -> Callable[[Progress], "View"]:
        study = self._state.study

        def work(progress: Progress) -> "View":
            from scout_tui.app.lab.view import draw

            return draw(study(), asked, progress)

        return work

    def _is_quick(self, round_: int) -> bool:
        return self._ready and not self._jobs.busy("lab") and self._state.study().effort(round_) < INLINE_SECONDS

    def draw(self) -> None:
        self.form.draw()
        if not self.size.width or not self.display:
            return
        self._arrange(self.size)
        asked = self._request(self._state.round)
        if asked == self._wanted:
            return
        self._wanted = asked
        self._jobs.cancel("lab")
        if asked in self._ahead or self._is_quick(asked.round):
            self._show(asked, self._ahead.get(asked) or self._work(asked)(unwatched))
            return
        if self._state.drawn and self._state.drawn[0] != asked.study:  # never another study's figures here
            for frame in self.query(Frame):
                frame.present(Panel("", [line("Training…")] if frame is self._chart else []))
        self._jobs.start("lab", self._work(asked), partial(self._show, asked), "Training", on_escape=self._cancelled)

    def _show(self, asked: Request, view: "View") -> None:
        first, self._state.drawn = self._state.drawn is None, (asked.study, asked.round)
        for frame, panel in self._framed(view):
            frame.present(panel)
        if first:
            self._jobs.start("lab", _warm_up, self._warmed, essential=True)
        else:
            self.set_timer(0.02, self._draw_ahead)

    def _framed(self, view: "View") -> list[tuple[Frame, Panel]]:
        pairs = (
            (self._picture, view.task),
            (self._chart, view.chart),
            (self._second_chart, view.second_chart),
            (self._results, view.results),
            (self._cost, view.cost),
        )
        return [(frame, panel) for frame, panel in pairs if panel]

    def _warmed(self, _: None) -> None:
        self._ready = True
        self._draw_ahead()

    def _draw_ahead(self) -> None:
        """Draws the next round while the learner looks at this one, so that a step has only to paint."""
        state = self._state
        resting = self.display and self._wanted == self._request(state.round)
        asked = self._request(state.round + 1)
        if resting and asked.round in state.rounds and asked not in self._ahead and self._is_quick(asked.round):
            self._ahead = {asked: self._work(asked)(unwatched)}
            for frame, panel in self._framed(self._ahead[asked]):
                frame.prepare(panel.whole)

    def _cancelled(self) -> None:
        """Stays at the round that is on the screen."""
        state = self._state
        state.round = state.round_drawn
        if state.drawn is None or state.drawn[0] != state.key:
            self._chart.present(Panel("", [line("Cancelled."), line("Change a setting, or press n.")]))
            self._wanted = self._request(state.round)

    def action_play(self) -> None:
        self._state.play_or_pause()

    def action_metric(self) -> None:
        self._state.next_metric()

    def action_condition(self) -> None:
        self._state.next_condition()

    def action_axis(self) -> None:
        self._state.next_axis()

    async def action_inspect(self) -> None:
        from scout_tui.app.teach.inspector import UpdatePage

        if self.offers("inspect"):
            await self.app.push_screen(UpdatePage(self.model, self._state.lab, self._state.settings, self._state.round))
        else:
            self.model.status.say("This lab has no updates to inspect. v maps what was learnt.")

    def action_map(self) -> None:
        from scout_tui.app.teach.hall import show_map

        show_map(self, self._state.lab, self._state.settings, self._state.round, self._state.condition)

    def help(self) -> list[tuple[str, str]]:
        from scout_tui.app.teach.glossary import COLUMNS

        setting, value = self._state.chosen
        lab = self._state.lab
        return [
            (f"{setting.label} = {setting.show(value)}", f"{setting.help} Accepts {setting.accepted}."),
            ("the task", lab.task),
            *((metric.label, metric.help) for metric in lab.results),
            *COLUMNS,
            *((counter.short or counter.label, counter.help) for counter in lab.costs if counter.in_summary),
        ]


def _warm_up(progress: Progress) -> None:
    """Loads SciPy now, so that the first step does not wait for it."""
    from engine.statistics.intervals import t_quantile

    t_quantile(2)

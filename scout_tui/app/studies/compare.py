"""Sessions side by side: a dot plot of their configurations, or a sweep against its setting."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from engine.presenting.comparison import invited
from engine.progress import Progress
from engine.text.phrases import counted
from scout_tui.app.drawing import text
from scout_tui.app.drawing.against_setting import against_setting
from scout_tui.app.drawing.configurations import row_plot
from scout_tui.app.drawing.panels import Size
from scout_tui.app.drawing.text import Lines
from scout_tui.app.widgets.page import Drawing, Page
from scout_tui.app.widgets.prompts import Ask, Pick
from scout_tui.model import listing
from scout_tui.model.comparing import Comparing, export
from scout_tui.model.model import Model
from sessions.store import Saved

SHORTEST_CHART, LEAST_PLOT = 10, 5


class ComparePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "export(True)", "to report"),
        Binding("x", "export(False)", "save"),
        Binding("v", "view", "view"),
        Binding("o", "rows", "rows"),
        Binding("s", "sessions", "sessions"),
        Binding("t", "task", "lab"),
        Binding("m", "metric", "metric"),
        Binding("r", "condition", "region"),
    ]

    def __init__(self, model: Model, shown: Comparing) -> None:
        super().__init__(model)
        self._shown = shown

    def footer(self) -> list[BindingType]:
        task = self._shown.task
        lacking = {"view": not task.swept, "task": len(self._shown.tasks) < 2, "condition": len(task.conditions) < 2}
        lacking |= {"metric": len(task.metrics) < 2}
        names = {"condition": task.design.condition_noun}
        return [
            replace(own, description=names.get(own.action, own.description))
            for own in self.BINDINGS
            if isinstance(own, Binding) and not lacking.get(own.action)
        ]

    def standing_keys(self) -> list[tuple[str, str]]:
        return [("esc", "close")]

    def _turn_to(self, shown: Comparing) -> None:
        self._shown = shown
        self.model.status.clear()
        self.offer_keys()
        self.redraw()

    def action_metric(self) -> None:
        self._turn_to(self._shown.next_metric())

    def action_condition(self) -> None:
        self._turn_to(self._shown.next_condition())

    def action_task(self) -> None:
        self._turn_to(self._shown.next_task())

    def action_view(self) -> None:
        if self._shown.task.swept:
            self._turn_to(replace(self._shown, against_setting=not self._shown.against_setting))
        else:
            self.model.status.say("A plot against a setting needs sessions that differ in that setting alone.")

    async def action_rows(self) -> None:
        hint = "The numbers of the rows to show, like 1,3,4. Blank is all. The figure says how many it leaves out."
        choose = Ask("Rows", hint, self._shown.numbers, lambda typed: self._turn_to(self._shown.with_rows(typed)))
        await self.app.push_screen(choose)

    async def action_sessions(self) -> None:
        held = {saved.path: saved for saved in self._shown.sessions}
        paths = dict.fromkeys([*held, *(entry.path for entry in listing.scan(self.model.workspace.folder, {}))])

        def toggle(saved: Saved) -> None:
            self._turn_to(self._shown.toggled(saved))

        def choose(path: Path) -> None:
            toggle(held[path]) if path in held else self.model.library.load(path, toggle)

        choices = [(f"{'Take out' if path in held else 'Add':8}  {path.stem}", partial(choose, path)) for path in paths]
        await self.app.push_screen(Pick("Sessions to compare", choices))

    def action_export(self, into_report: bool) -> None:
        if self._shown.rows:
            export(self.model, self._shown, into_report)
        else:
            self.model.status.say("There is no result here to draw.")

    def drawing(self) -> Drawing:
        return partial(_draw, self._shown)


def _draw(shown: Comparing, size: Size, progress: Progress) -> tuple[str, Lines]:
    task, metric, condition, (width, height) = shown.task, shown.metric, shown.condition, size
    doubts = text.paragraphs((file.doubt or "" for file in task.files), width, text.WARNING)
    rows = row_plot(task, metric, condition, shown.rows, width).lines or [text.line("No session has this result.")]
    if shown.against_setting:
        notes = [invited(len(task.files), "sessions", " of each result"), *task.cautions()]
    else:
        notes = [task.left_out(metric, condition, shown.rows), *task.cautions(), invited(len(shown.every_row), "rows")]
    if len(task.files) == 1:
        notes.append("This is one session. Press s to add another.")
    said = text.paragraphs(notes, width)
    if shown.against_setting:
        room = max(height - len(said) - len(doubts) - 2, SHORTEST_CHART)  # a blank line, and a long status
        lines = [*doubts, *against_setting(task, metric, condition, (width, room)), Text(), *said]
    else:
        settings = text.table(task.settings_table(), width) if len(task.files) > 1 else []
        lines = text.sections([doubts, rows, said, settings])
        others = [(own, condition) for own in task.metrics if own != metric]
        others += [(metric, own) for own in task.conditions if own != condition]
        for other in others[: 0 if shown.numbers else height // LEAST_PLOT]:
            plot = row_plot(task, *other, task.rows(*other), width).lines
            if plot and len(lines) + len(plot) + 2 <= height:
                lines += [Text(), text.line(task.title(*other), "bold"), *plot]
    return f"{task.title(metric, condition)}: {task.task}, {counted(len(task.files), 'session')}", lines


def compare_page(model: Model) -> ComparePage | None:
    """Of the report's evidence."""
    evidence, shown = model.workspace.evidence, model.workspace.shown
    if not (sessions := evidence or ((shown,) if shown else ())):
        model.status.say("There is nothing to compare yet. Freeze a round, or mark sessions with u in 4 Sessions.")
        return None
    return ComparePage(model, Comparing(sessions, shown if shown and shown in sessions else sessions[-1]))

"""Two sessions side by side, with their curves overlaid."""

from dataclasses import replace
from typing import ClassVar

from rich.console import Console
from textual.binding import Binding, BindingType

from engine.evidence.design import Metric
from engine.evidence.results import Curve
from engine.presenting.diff import Diff
from engine.presenting.display import headline_text
from engine.progress import Progress
from engine.studies.study import Study
from engine.text.table import Table
from scout_tui.app.drawing import text
from scout_tui.app.drawing.curves import curve_chart, legend
from scout_tui.app.drawing.panels import Size
from scout_tui.app.drawing.text import Lines
from scout_tui.app.sessions.curves import curves_of
from scout_tui.app.widgets.page import Drawing, Page
from scout_tui.layout import table_lines
from scout_tui.model.cycle import following
from scout_tui.model.model import Model
from sessions.store import Saved

KEYS: list[BindingType] = [Binding("m", "metric", "metric"), Binding("r", "condition", "region")]
MOST_ROWS, SHORTEST_CHART = 8, 6


def _table(diff: Diff, metric: Metric, width: int, progress: Progress) -> Table:
    """Every metric where there is room, and otherwise the charted one; in the least room, without the two means."""
    if len(diff.results) <= MOST_ROWS:
        whole = diff.result_table(None, progress)
        short = {own.label: own.short or own.label for own in diff.a.design.results}
        whole = replace(whole, rows=[[short[label], *rest] for label, *rest in whole.rows])
        if max(map(len, table_lines(whole))) <= width:
            return whole
    table = diff.metric_table(metric, progress)
    if max(map(len, table_lines(table))) <= width:
        return table
    headings, *rows = ([label, *rest] for label, _, _, *rest in (table.headings, *table.rows))
    return replace(table, headings=headings, rows=rows)


class DiffPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = KEYS

    def __init__(self, model: Model, a: Saved, b: Saved) -> None:
        super().__init__(model)
        self._sides, self._charset, self._design = {"A": a, "B": b}, model.workspace.charset, a.evidence.design
        self._metric = self._design.headline
        self._condition = self._design.criterion_condition or self._design.condition_names[0]
        self._studies: dict[Saved, Study] = {}

    def footer(self) -> list[BindingType]:
        return KEYS if self._design.conditions else KEYS[:1]

    def action_metric(self) -> None:
        self._metric = following(self._design.results, self._metric)
        self.redraw()

    def action_condition(self) -> None:
        self._condition = following(self._design.condition_names, self._condition)
        self.redraw()

    def drawing(self) -> Drawing:
        return self._draw

    def _curves(self, name: str, progress: Progress) -> list[Curve]:
        curves = curves_of(self._sides[name], self._condition, self._metric.name, self._studies, progress)
        return [replace(curve, method=f"{name} {curve.method}") for curve in curves]

    def _chart(self, curves: list[Curve], room: Size) -> Lines:
        (width, height), metric = room, self._metric
        title = text.line(f"Mean {metric.label}{f' ({self._condition})' if self._condition else ''}: ", "bold")
        head = title + legend(curves)
        heads = [head] if head.cell_len <= width else [title, *legend(curves).wrap(Console(), width)]
        size = (width, max(height - len(heads), SHORTEST_CHART))
        return [*heads, *curve_chart(curves, metric, size, self._charset, means_only=True)]

    def _draw(self, size: Size, progress: Progress) -> tuple[str, Lines]:
        (width, height), (a, b) = size, self._sides.values()
        diff, metric = Diff(a.evidence, b.evidence), self._metric
        lines = text.paragraphs((side.evidence.doubt or "" for side in (a, b)), width, text.WARNING)
        lines += text.paragraph("; ".join(diff.changes()), width, "bold")
        lines += text.paragraphs(diff.cautions(), width)
        if diff.results:
            lines += text.table(_table(diff, metric, width, progress), width)
            lines += text.paragraphs(diff.run_changes(), width)
            if curves := [curve for name in self._sides for curve in self._curves(name, progress)]:
                lines += self._chart(curves, (width, height - len(lines)))
        else:
            lines += text.paragraphs(
                (f"{name}: {headline_text(side.evidence)}" for name, side in self._sides.items()), width
            )
        return f"A {a.path.name}  B {b.path.name}", lines

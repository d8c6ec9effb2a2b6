"""One round of a study, drawn: the task, the curves, the results and their cost."""

from dataclasses import dataclass

from engine.evidence.design import Design, Metric
from engine.evidence.results import Evidence
from engine.presenting.display import cost_range
from engine.progress import Progress
from engine.studies.study import Study
from engine.text.phrases import capitalised
from scout_tui.app.drawing.curves import curve_chart, legend
from scout_tui.app.drawing.panels import Panel, Size
from scout_tui.app.drawing.tasks import task_panel
from scout_tui.app.lab import results
from scout_tui.app.lab.request import Request


@dataclass(frozen=True)
class View:
    chart: Panel
    results: Panel
    task: Panel | None
    second_chart: Panel | None
    cost: Panel | None


def draw(study: Study, request: Request, progress: Progress) -> View:
    session = study.advance(request.round, request.criterion, progress)
    evidence, boxes = session.evidence, request.layout
    metric = study.lab.metric(request.metric)
    other = companion(study.lab, metric)
    task = None
    if boxes.task:
        picture = study.simulation.picture(session.runs, request.condition)
        task = task_panel(study.lab, picture, boxes.task.room, request.charset)
    return View(
        _chart(study, evidence, request, metric, boxes.chart.room),
        results.plotted(evidence, [metric, other], boxes.results.room)
        if boxes.cost
        else results.tabled(evidence, metric, request.condition, study.lab.axes, boxes.results.room),
        task,
        boxes.second_chart and _chart(study, evidence, request, other, boxes.second_chart.room),
        boxes.cost and results.cost(evidence, boxes.cost.room),
    )


def companion(design: Design, metric: Metric) -> Metric:
    """What to show beside a metric: the goal beside anything else, and beside the goal what is optimised for it."""
    if metric != design.headline:
        return design.headline
    return max(design.results[1:], key=lambda other: other.proxy, default=metric)


def _chart(study: Study, evidence: Evidence, request: Request, metric: Metric, room: Size) -> Panel:
    lab, axis = study.lab, request.axis
    curves = study.curves(request.round, request.condition, metric.name)
    bar = request.criterion.bar if metric == lab.headline else None
    where = f" {lab.condition(request.condition).phrase}," if request.condition else ""
    uneven = axis and any(len(set(cost_range(evidence, method.name, axis))) > 1 for method in lab.methods)
    along = (lab.metric(axis).label if axis else "round") + " (most of any seed)" * bool(uneven)
    title = f"{capitalised(metric.label)}{where} by {along}"
    if len(title) > room[0] - 2:
        title = f"{capitalised(metric.short or metric.name)}{where} by {(axis and lab.metric(axis).short) or along}"
    lines = curve_chart(curves, metric, room, request.charset, bar, axis, (study.rounds[0], study.rounds[-1]))
    return Panel(title, lines, caption=legend(curves, room[0] - 2, spread=True))

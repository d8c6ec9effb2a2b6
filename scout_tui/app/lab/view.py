"""One round of a study, drawn: the chart and the running summary."""

from dataclasses import dataclass

from rich.text import Text

from engine.evidence.design import Criterion
from engine.evidence.results import Evidence
from engine.presenting import notices, summaries
from engine.presenting.display import PAST_BOUNDS, cost_range, cost_text, decimals_for, key_text
from engine.progress import Progress
from engine.studies.study import Study
from engine.text.phrases import capitalised, counted
from engine.text.table import Table
from scout_tui.app.drawing import text
from scout_tui.app.drawing.curves import MOST_LINES, curve_chart, legend
from scout_tui.app.drawing.text import Lines
from scout_tui.layout import table_lines


@dataclass(frozen=True)
class View:
    title: Text
    legend: Text
    chart: Lines
    summary: Lines


def draw(
    study: Study,
    round_: int,
    criterion: Criterion,
    metric_name: str,
    condition: str | None,
    axis: str | None,
    size: tuple[int, int],
    width: int,
    charset: str,
    progress: Progress,
) -> View:
    evidence = study.advance(round_, criterion, progress).evidence
    lab, seeds = study.lab, len(study.simulation.seeds)
    metric = lab.metric(metric_name)
    curves = study.curves(round_, condition, metric_name)
    bar = criterion.bar if metric == lab.headline else None
    subject = " ".join(filter(None, [capitalised(metric.label), condition and f"({condition})"]))
    uneven = axis and any(len(set(cost_range(evidence, method.name, axis))) > 1 for method in lab.methods)
    along = (lab.metric(axis).label if axis else "round") + " (most of any seed)" * bool(uneven)
    title = f"{subject} by {along}, {counted(seeds, 'seed')}"
    return View(
        text.line(title),
        legend(curves, bar, banded=seeds > MOST_LINES),
        curve_chart(curves, metric, size, charset, bar, axis, (study.rounds[0], study.rounds[-1])),
        _summary(evidence, metric_name, condition, width),
    )


def _summary(evidence: Evidence, metric_name: str, condition: str | None, width: int) -> Lines:
    """Every condition of the charted metric or, where there are none, every metric."""
    design = evidence.design
    keys = list(evidence.measured(design.metric(metric_name) if design.conditions else None))
    counters = [counter for counter in design.costs if counter.in_summary]
    rows = []
    for key in keys:
        metric = design.metric(key.metric)
        label = (
            (key.condition or (metric.short if width < 90 else "") or metric.label)
            if key.method == design.methods[0].name
            else ""
        )
        costs = [cost_text(evidence, key.method, counter.name) for counter in counters]
        first = key.condition == keys[0].condition and key.metric == keys[0].metric
        rows.append(
            [
                label,
                key.method,
                *summaries.result_cells(evidence, key, decimals_for(evidence, metric)),
                *(costs if first else [""] * len(costs)),
            ]
        )
    headings = [
        design.metric(metric_name).label if design.conditions else "",
        "",
        " mean",
        "  95% interval",
        "worst",
        " best",
        *(c.short or c.label for c in counters),
    ]
    while len((lines := table_lines(Table("", headings, rows, labels=2), width))[0]) > width:
        headings, rows = headings[:-1], [row[:-1] for row in rows]
    charted = [(key.metric, key.condition) == (metric_name, condition) for key in keys]
    marked = any(PAST_BOUNDS in row[3] for row in rows)
    return [
        text.line(lines[0], "underline"),
        *(text.line(row, "bold" * bold) for row, bold in zip(lines[1:], charted, strict=True)),
        text.line(notice := notices.matching(evidence) or "", "yellow" * notice.startswith("Not")),
        text.line(failed, text.WARNING) if (failed := notices.failed_runs(evidence)) else _criterion(evidence, marked),
    ]


def _criterion(evidence: Evidence, marked: bool) -> Text:
    assert evidence.criterion is not None
    verdicts = ", ".join(f"{key_text(key)} {notices.verdict(evidence, key)}" for key in evidence.criterion_keys())
    late = "" if evidence.criterion.declared_before_run else " (set late)"
    return text.line(f"Criterion{late}: {verdicts}." + f" {PAST_BOUNDS} wider than is possible" * marked)

"""The running results: a table in a small window, dot plots and costs in a large one."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.evidence.design import Metric
from engine.evidence.results import Evidence, Key
from engine.presenting import notices, summaries
from engine.presenting.display import cost_text, decimals_for, interval_text
from engine.text.phrases import capitalised, counted, fixed
from scout_tui.app.drawing import text
from scout_tui.app.drawing.dots import results_plot
from scout_tui.app.drawing.panels import Panel, Size
from scout_tui.app.drawing.text import FAINT, Lines, method_colour, verdict_mark


class Row(NamedTuple):
    """A line of the table, with a cell for each method."""

    label: Text
    cells: list[Text]
    rank: int
    """Where rows must go, the highest rank goes first."""


def tabled(evidence: Evidence, metric: Metric, condition: str | None, axes: Sequence[str], room: Size) -> Panel:
    """Verdicts shrink to their signs before any figure is cut."""
    width, height = room
    note = _who_is_judged(evidence, width) if metric == evidence.design.headline else []
    for worded in (True, False):
        rows = _rows(evidence, metric, condition, axes, worded)
        while len(rows) > height - len(note):
            rows.remove(max(reversed(rows), key=lambda row: row.rank))
        lines = _columns(rows, width)
        if max(line.cell_len for line in lines) <= width:
            break
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    subject = capitalised(metric.label) if evidence.design.conditions else "Results"
    return Panel(_title(evidence, subject), lines + note, caption=_matching(evidence))


def _rows(evidence: Evidence, metric: Metric, condition: str | None, axes: Sequence[str], worded: bool) -> list[Row]:
    """Every condition of the charted metric or, where there are none, every metric. Then the counters."""
    design = evidence.design
    rows = [Row(Text(), [text.line(m.name, method_colour(design, m.name)) for m in design.methods], 0)]
    for shown in [metric] if design.conditions else design.results:
        for where in design.condition_names:
            rows += _result_rows(evidence, shown, where, (shown, where) == (metric, condition), worded)
    if evidence.failed_runs:
        counts = [sum(run.method == method.name for run in evidence.failed_runs) for method in design.methods]
        rows.append(Row(Text("failed runs"), [text.line(f"{n:,}", text.WARNING * bool(n)) for n in counts], 0))
    for counter in design.costs:
        cells = [Text(cost_text(evidence, method.name, counter.name)) for method in design.methods]
        rank = 2 if counter.name in axes else 3 if counter.in_summary else 5
        rows.append(Row(Text(counter.short or counter.label), cells, rank))
    return rows


def _result_rows(evidence: Evidence, metric: Metric, condition: str | None, charted: bool, worded: bool) -> list[Row]:
    keys = [Key(method.name, condition, metric.name) for method in evidence.design.methods]
    decimals, estimates = decimals_for(evidence, metric), [evidence.samples[key].estimate for key in keys]
    means = [Text(fixed(found.mean, decimals)) for found in estimates]
    for mean, key in zip(means, keys, strict=True):
        if evidence.judges(key):
            mean.append(" ").append(verdict_mark(notices.verdict(evidence, key))[: None if worded else 1])
    rank = 0 if charted else 1 if condition or metric.proxy or metric == evidence.design.headline else 3
    rows = [Row(text.line(condition or metric.short or metric.label, "bold" * charted), means, rank)]
    if charted:
        extremes = [", ".join(summaries.extremes(evidence, key, decimals)) for key in keys]
        rows.append(Row(Text(" 95% interval"), [Text(interval_text(found, decimals)) for found in estimates], 0))
        rows.append(Row(Text(" worst, best"), [Text(pair) for pair in extremes], 4))
    return rows


def _columns(rows: list[Row], width: int) -> Lines:
    """The columns share the width evenly where their cells allow, so that they keep still from round to round."""
    label = max(row.label.cell_len for row in rows) + 1 + (width > 50)
    even = min((width - label + 1) // len(rows[0].cells), 22)
    needed = [max(cell.cell_len for cell in column) + 1 for column in zip(*(row.cells for row in rows), strict=True)]
    widths = [max(size, even) for size in needed]
    widths = widths if label + sum(widths[:-1]) + needed[-1] - 1 <= width else needed
    lines = []
    for row in rows:
        line = Text()
        for cell, size in zip([row.label, *row.cells], [label, *widths], strict=True):
            line.append(cell).append(" " * (size - cell.cell_len))
        line.rstrip()
        lines.append(line)
    return lines


def plotted(evidence: Evidence, metrics: Sequence[Metric], room: Size) -> Panel:
    """The first metric, and the others if they fit. A bounded axis keeps still from round to round."""
    width, height = room
    failed = text.paragraph(notices.failed_runs(evidence) or "", width, text.WARNING)
    notes = _who_is_judged(evidence, width) + failed
    keys = {metric: list(evidence.measured(metric)) for metric in metrics}
    left = height - len(notes)
    if sum(len(own) + 4 for own in keys.values()) - 1 > left:
        keys = {metrics[0]: keys[metrics[0]]}
    each = (left + 1) // len(keys) - 1
    plots = [
        results_plot(evidence, own, width, each, steady=True, name=capitalised(metric.short or metric.label))
        for metric, own in keys.items()
    ]
    lines = text.sections(plot.lines for plot in plots)[:left] + notes
    return Panel(_title(evidence, "Results"), lines, caption=plots[0].legend)


def cost(evidence: Evidence, room: Size) -> Panel:
    """Counters run down a tall box and across a wide one. The note on them is brief where it must be."""
    design, (width, height) = evidence.design, room
    names = [text.line(method.name, method_colour(design, method.name)) for method in design.methods]
    cells = [[Text(cost_text(evidence, m.name, counter.name)) for m in design.methods] for counter in design.costs]
    if height > len(design.costs) + 1:
        grid = [[Text(), *names], *([Text(c.label), *row] for c, row in zip(design.costs, cells, strict=True))]
    else:
        heads = zip(*(counter.label.rpartition(" ")[::2] for counter in design.costs), strict=True)
        grid = [[Text(), *(text.line(word, FAINT) for word in words)] for words in heads]
        grid += [list(row) for row in zip(names, *cells, strict=True)]
    table = text.grid(grid, least=7)
    note = text.paragraph(notices.matching(evidence) or "", width, _tint(evidence))
    note = note if len(table) + len(note) <= height else [_matching(evidence)]
    return Panel("Cost of each run", [*table, *[Text()] * (len(table) + len(note) < height), *note])


def _title(evidence: Evidence, subject: str) -> str:
    late = evidence.criterion and not evidence.criterion.declared_before_run
    return f"{subject}, {counted(evidence.seed_counts[0], 'seed')}" + " (criterion set late)" * bool(late)


def _who_is_judged(evidence: Evidence, width: int) -> Lines:
    """Why the other results have no verdict, where the criterion is not for them all."""
    design = evidence.design
    if not design.criterion_method:
        return []
    where = f" {design.condition(design.criterion_condition).phrase}" if design.criterion_condition else ""
    return text.paragraph(f"Only {design.criterion_method}{where} has a criterion.", width, FAINT)


def _tint(evidence: Evidence) -> str:
    return "" if notices.same_episodes(evidence) else "yellow"


def _matching(evidence: Evidence) -> Text:
    return text.line(notices.matching(evidence, brief=True) or "", _tint(evidence))

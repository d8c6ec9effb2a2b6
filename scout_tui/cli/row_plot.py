"""A comparison's dot plot as plain text."""

from engine.evidence.design import Metric
from engine.presenting.comparison import Comparison, Row
from engine.presenting.display import interval_text
from engine.text.phrases import fixed
from engine.text.table import Table
from scout_tui.app.drawing.strips import Scale
from scout_tui.layout import table_lines


def row_plot(task: Comparison, metric: Metric, condition: str | None, rows: list[Row], width: int) -> list[str]:
    decimals, bar, every = task.decimals(metric), task.bar(metric, condition), task.rows(metric, condition)
    found = [row.sample.estimate for row in rows]
    cells = [
        (str(every.index(row) + 1), row.label, fixed(own.mean, decimals), interval_text(own, decimals))
        for row, own in zip(rows, found, strict=True)
    ]
    head, *lines = table_lines(Table("", ("", "configuration", "mean", "95% interval"), cells, 2))
    spans = [own.interval or (own.mean, own.mean) for own in found]
    ends = [end for span in spans for end in span] + ([] if bar is None else [bar])
    scale = Scale(ends, max(width - len(head) - 2, 30))
    strips = (scale.interval(scale.blank(bar), span, own.mean) for span, own in zip(spans, found, strict=True))
    drawn = [scale.labels([*ends[2 * len(spans) :], min(ends), max(ends)], decimals), *strips]
    return [f"{line}  {strip}".rstrip() for line, strip in zip([head, *lines], drawn, strict=True)]

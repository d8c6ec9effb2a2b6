"""The dot plot: rows of seeds, mean and interval on an axis, with their figures and verdicts beside them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from engine.evidence.results import Evidence, Key
from engine.presenting import notices, summaries
from engine.presenting.display import decimals_for, has_own_scales, interval_text
from engine.statistics.intervals import Estimate
from engine.text.phrases import fixed, printable
from scout_tui.app.drawing.axes import Axis, Landmark, Limits, spanning
from scout_tui.app.drawing.text import FAINT, Lines, fitted, line, method_colour, verdict_mark

GOOD_AXIS, NARROWEST_AXIS = 30, 12
"""Further figures are shown only beside an axis of the first width. Kept ones give way to one of the second."""
MOST_DOTS = 30
"""With more seeds, a line of their own shows them as a histogram."""
HEIGHTS = "▁▂▃▄▅▆▇"
GAP = "  "


@dataclass(frozen=True)
class DotRow:
    label: str
    mean: float
    interval: Limits | None
    seeds: Sequence[float] = ()
    figures: Sequence[str] = ()
    """Printed between the label and the axis, under the plot's headings."""
    colour: str = ""
    verdict: Text = field(default_factory=Text)
    group: str = ""
    """Printed before the label, once for each run of rows that share it."""


@dataclass(frozen=True)
class DotPlot:
    """In parts, so that the headings and the axis can stay in view while the rows scroll."""

    head: Lines
    rows: Lines
    axis: Lines
    legend: Text = field(default_factory=Text)

    @property
    def lines(self) -> Lines:
        return [*self.head, *self.rows, *self.axis]


def figures(found: Estimate, decimals: int, signed: bool = False) -> tuple[str, str]:
    return fixed(found.mean, decimals, signed), interval_text(found, decimals)


def result_row(evidence: Evidence, key: Key, decimals: int) -> DotRow:
    """One measured result, with its verdict if the criterion was set for it and the values can be trusted."""
    sample = evidence.samples[key]
    judged = evidence.judges(key) and not evidence.doubt
    return DotRow(
        key.method,
        sample.estimate.mean,
        sample.estimate.interval,
        sample.values.tolist(),
        figures(sample.estimate, decimals),
        method_colour(evidence.design, key.method),
        verdict_mark(notices.verdict(evidence, key)) if judged else Text(),
        key.condition or "",
    )


def criterion_landmark(evidence: Evidence, metric: str) -> Landmark | None:
    if evidence.criterion is None or metric != evidence.design.headline.name:
        return None
    return Landmark(evidence.criterion.bar, "criterion")


def dot_plot(
    rows: Sequence[DotRow],
    width: int,
    landmark: Landmark | None = None,
    *,
    headings: Sequence[str] = ("mean", "95% interval"),
    bounds: Limits | None = None,
    limits: Limits | None = None,
    roomy: bool = False,
    own_scales: bool = False,
    spaced: bool = False,
    name: str = "",
    kept: int | None = None,
) -> DotPlot:
    """No line is wider than `width`.

    The axis runs over `limits`, or else over the data as far as `bounds`; an interval that passes it ends in an
    arrow. `roomy` gives the seeds a line of their own, `own_scales` heads each group with its own axis, and `spaced`
    leaves a line between groups. `name` heads the labels. Figures after the first `kept` need a wide window.
    """
    if not rows:
        return DotPlot([], [], [])
    columns = _Columns([replace(row, group=" ") for row in rows] if own_scales else rows, name, headings, width, kept)

    def axis_for(shown: Sequence[DotRow]) -> Axis:
        ends = [end for row in shown for end in (row.mean, *(row.interval or ()), *_extremes(row.seeds))]
        return Axis(*(limits or spanning(ends + ([landmark.value] if landmark else []), bounds)), columns.axis)

    shared, margin = axis_for(rows), Text(" " * columns.left)
    lines: Lines = []
    for _, members in groupby(rows, key=lambda row: row.group):
        group = list(members)
        axis = axis_for(group) if own_scales else shared
        if spaced and lines:
            lines.append(margin + _drawn({}, group[0], axis, landmark))
        if own_scales:
            lines.append(line(fitted(group[0].group, columns.left), "bold") + axis.slim_ruler(landmark, "┬"))
        for row in group:
            apart = roomy and len(row.seeds) > 0
            if apart:
                lines.append(margin + _drawn(_seeds(row.seeds, axis, piled=True), row, axis, landmark))
            cells = ({} if apart else _seeds(row.seeds, axis, piled=False)) | interval_cells(row, axis, apart)
            lines.append(columns.line(row, row is group[0] and not own_scales, _drawn(cells, row, axis, landmark)))
    head = columns.head + line(shared.heading(None if own_scales else landmark), FAINT)
    ruler = [] if own_scales else [margin + part for part in shared.ruler(landmark)]
    return DotPlot([head], lines, ruler, dot_legend(rows, roomy))


def results_plot(
    evidence: Evidence,
    keys: Sequence[Key],
    width: int,
    height: int = 0,
    steady: bool = False,
    name: str = "",
    judged: bool = True,
) -> DotPlot:
    """Results of one metric, spread out as far as `height` allows. A steady axis covers all that the metric can be."""
    metric = evidence.design.metric(keys[0].metric)
    own_scales, rows = has_own_scales(evidence, metric), []
    shared = decimals_for(evidence, metric)
    for key in keys:
        decimals = decimals_for(evidence, metric, key.condition) if own_scales else shared
        row = result_row(evidence, key, decimals)
        row = row if judged else replace(row, verdict=Text())
        rows.append(replace(row, figures=[*row.figures, *summaries.extremes(evidence, key, decimals)]))
    groups = len({key.condition for key in keys})
    spare = height - len(rows) - (1 + groups if own_scales else 3)
    roomy = spare >= len(rows)
    return dot_plot(
        rows,
        width,
        criterion_landmark(evidence, metric.name),
        headings=["mean", "95% interval", *summaries.extreme_names(metric)],
        bounds=metric.bounds,
        limits=metric.bounds if steady else None,
        roomy=roomy,
        spaced=not own_scales and spare - roomy * len(rows) >= groups - 1,
        own_scales=own_scales,
        name=name,
        kept=2,
    )


def dot_legend(rows: Sequence[DotRow], roomy: bool = False) -> Text:
    most = max((len(row.seeds) for row in rows), default=0)
    seeds = "• seed" if not roomy else "▂▅▂ seeds" if most > MOST_DOTS else "• seed  ● several"
    return Text(f"{seeds}  " * bool(most) + "├─◆─┤ mean and 95% interval")


class _Columns:
    """Shares the width out between the words and the axis."""

    def __init__(
        self, rows: Sequence[DotRow], name: str, headings: Sequence[str], width: int, kept: int | None
    ) -> None:
        self._group = min(max(cell_len(printable(row.group)) for row in rows), width // 5)
        self._label = min(max(cell_len(printable(row.label)) for row in rows), width // (4 if self._group else 3))
        self._label += max(min(cell_len(name), width // 5) + len(GAP) - self._names, 0)
        table = zip(headings, *(row.figures for row in rows), strict=False)
        self._figures = [max(map(len, column)) for column in table]
        verdict = max(row.verdict.cell_len for row in rows)
        right = verdict and verdict + len(GAP)
        if kept and width - self.left - right < GOOD_AXIS:
            del self._figures[kept:]
        while len(self._figures) > 1 and width - self.left - right < NARROWEST_AXIS:
            self._figures.pop()
        self.axis = max(width - self.left - right, 2)
        self.head = Text.assemble((fitted(name, self._names - 1), "bold"), (" " + self._set(headings), FAINT))

    @property
    def _names(self) -> int:
        return (self._group and self._group + 1) + self._label + len(GAP)

    @property
    def left(self) -> int:
        return self._names + sum(self._figures) + len(GAP) * len(self._figures)

    def _set(self, cells: Sequence[str]) -> str:
        return "".join(cell.rjust(size) + GAP for cell, size in zip(cells, self._figures, strict=False))

    def line(self, row: DotRow, first: bool, picture: Text) -> Text:
        group = (fitted(row.group * first, self._group) + " ") * bool(self._group)
        label = (fitted(row.label, self._label), row.colour)
        return Text.assemble(group, label, GAP, self._set(row.figures), picture, GAP * bool(row.verdict), row.verdict)


def _extremes(values: Sequence[float]) -> tuple[float, ...]:
    return (min(values), max(values)) if values else ()


def _seeds(values: Sequence[float], axis: Axis, piled: bool) -> dict[int, str]:
    counts = Counter(map(axis.cell, values))
    if piled and len(values) > MOST_DOTS:
        tallest = max(counts.values())
        return {at: HEIGHTS[(count * len(HEIGHTS) - 1) // tallest] for at, count in counts.items()}
    return {at: "●" if piled and count > 1 else "•" for at, count in counts.items()}


def interval_cells(row: DotRow, axis: Axis, alone: bool) -> dict[int, str]:
    """Its stroke leaves room for the seeds that share its line, unless they would hide it."""
    cells = {}
    if row.interval:
        (low, high), slack = row.interval, (axis.high - axis.low) * 1e-9
        first, last = axis.cell(low), axis.cell(high)
        taken = set() if alone or len(row.seeds) > MOST_DOTS else set(map(axis.cell, row.seeds))
        cells = {at: "─" for at in range(first, last) if at not in taken}
        cells |= {first: "←" if low < axis.low - slack else "├", last: "→" if high > axis.high + slack else "┤"}
    return cells | {axis.cell(row.mean): "◆"}


def _drawn(cells: dict[int, str], row: DotRow, axis: Axis, landmark: Landmark | None) -> Text:
    at = axis.cell(landmark.value) if landmark else -1
    if cells.get(at, "─") == "─":
        cells = cells | {at: "┼" if at in cells else "┆"}
    before, mark, after = axis.spelled(cells).partition("┆")
    return Text.assemble((before, row.colour), (mark, FAINT), (after, row.colour))

"""Learning curves: every seed, the mean and the criterion."""

from collections.abc import Sequence

import numpy as np
from rich.text import Text

from engine.evidence.design import Metric
from engine.evidence.results import Curve
from engine.statistics.intervals import Floats
from engine.text.phrases import printable
from scout_tui.app.drawing.plot import Plot, plotting, widened
from scout_tui.app.drawing.text import Lines, colour, marker

MOST_LINES = 5
"""With more seeds, a band from the worst to the best stands in for their lines."""


def curve_chart(
    curves: Sequence[Curve],
    metric: Metric,
    size: tuple[int, int],
    charset: str,
    bar: float | None = None,
    axis: str | None = None,
    steps: tuple[float, float] | None = None,
    means_only: bool = False,
) -> Lines:
    xs = [curve.costs[axis] if axis else curve.steps for curve in curves]
    every_x = np.concatenate(xs)
    x = steps if steps and not axis and steps[0] < steps[1] else widened(min(0, every_x.min()), max(every_x.max(), 1))
    extremes = [end for curve in curves for end in (curve.values.min(), curve.values.max())] + (
        [] if bar is None else [bar]
    )
    y = metric.bounds or widened(min(extremes), max(extremes))
    with plotting(size, x, y, charset) as plot:
        for index, (curve, along) in enumerate(zip(curves, xs, strict=True)):
            if not means_only and curve.values.shape[1] > MOST_LINES:
                _band(plot, curve, along, colour(index), (x[1] - x[0]) / size[0])
        if bar is not None:
            plot.line(x, [bar, bar], symbol="-")
        for index, (curve, along) in enumerate(zip(curves, xs, strict=True)):
            each = not means_only and curve.values.shape[1] <= MOST_LINES
            for values in curve.values.T if each else [curve.values.mean(axis=1)]:
                plot.line(along, values, colour(index))
        for index, (curve, along) in enumerate(zip(curves, xs, strict=True)):
            # Markers are spaced out and staggered, so that curves that coincide both show.
            columns = np.ptp(along) / len(along) / (x[1] - x[0]) * size[0]
            stride = max(min(len(curves), 4) * (len(along) > 8), 1, round(4 / columns) if columns else 1)
            shown = np.r_[index % stride : len(along) : stride, -1]
            plot.points(along[shown], curve.values.mean(axis=1)[shown], marker(index), colour(index), "bold")
        for curve, along in zip(curves, xs, strict=True):
            if failures := list(curve.failures.items())[:200]:
                places = np.minimum(curve.steps.searchsorted([round_ for _, round_ in failures]), len(along) - 1)
                plot.points(along[places], curve.values[places, [seed for seed, _ in failures]], "!", "red", "bold")
    return plot.lines


def _band(plot: Plot, curve: Curve, along: Floats, tint: str, column: float) -> None:
    columns = np.linspace(along[0], along[-1], int(2 * np.ptp(along) / column) + 1)
    low, high = (np.interp(columns, along, edge) for edge in (curve.values.min(axis=1), curve.values.max(axis=1)))
    plot.band(columns, low, high, tint, "dim")


def legend(curves: Sequence[Curve], bar: float | None = None, banded: bool = False) -> Text:
    parts = [(f"{marker(index)} {printable(curve.method)}", colour(index)) for index, curve in enumerate(curves)]
    parts += [("░ range", "")] if banded else []
    parts += [("-- criterion", "")] if bar is not None else []
    parts += [("! failed", "red")] if any(curve.failures for curve in curves) else []
    return Text("  " if len(parts) < 5 else " ").join(Text.assemble(part) for part in parts)

"""Learning curves: the mean drawn strongly, over its seeds or its interval drawn lightly."""

from collections.abc import Sequence

import numpy as np
from rich.text import Text

from engine.evidence.design import Metric
from engine.evidence.results import Curve
from engine.statistics.intervals import Floats, t_quantile
from engine.text.phrases import printable
from scout_tui.app.drawing.axes import Landmark, widened
from scout_tui.app.drawing.plot import DOTS_PER_ROW, Plot, plotting
from scout_tui.app.drawing.text import FAINT, Lines, colour, marker

MOST_LINES = 5
"""With more seeds, the mean's 95% interval stands in for their lines."""
MOST_FAILURES = 200
SHADE = "·"
FINE_ROWS = 16
"""In fewer rows, finely drawn seeds would merge with their mean and thicken it."""


def curve_chart(
    curves: Sequence[Curve],
    metric: Metric,
    size: tuple[int, int],
    charset: str,
    bar: float | None = None,
    axis: str | None = None,
    steps: tuple[float, float] | None = None,
    means_only: bool = False,
    methods: Sequence[str] = (),
) -> Lines:
    xs = [curve.costs[axis] if axis else curve.steps for curve in curves]
    every_x = np.concatenate(xs)
    x = steps if steps and not axis and steps[0] < steps[1] else widened(min(0, every_x.min()), max(every_x.max(), 1))
    extremes = [end for curve in curves for end in (curve.values.min(), curve.values.max())]
    extremes += [] if bar is None else [bar]
    y = metric.bounds or widened(min(extremes), max(extremes))
    drawn = list(zip(_places(curves, methods), zip(curves, xs, strict=True), strict=True))
    with plotting(size, x, y, charset, None if bar is None else Landmark(bar, "criterion")) as plot:
        for index, (curve, along) in [] if means_only else drawn:
            _spread(plot, curve, along, colour(index))
        for index, (curve, along) in drawn:
            _mean(plot, along, curve.values.mean(axis=1), index, charset)
        for index, (curve, along) in drawn:
            shown = _staggered(along, index, len(curves), plot) if means_only else [-1]
            plot.points(along[shown], curve.values.mean(axis=1)[shown], marker(index), colour(index), "bold")
        for _, (curve, along) in drawn:
            if failures := list(curve.failures.items())[:MOST_FAILURES]:
                places = np.minimum(curve.steps.searchsorted([round_ for _, round_ in failures]), len(along) - 1)
                plot.points(along[places], curve.values[places, [seed for seed, _ in failures]], "!", "red", "bold")
    return plot.lines


def _places(curves: Sequence[Curve], methods: Sequence[str]) -> list[int]:
    """Which colour and marker each has: its method's, where some methods may have no curve."""
    return [methods.index(curve.method) if methods else index for index, curve in enumerate(curves)]


def _spread(plot: Plot, curve: Curve, along: Floats, tint: str) -> None:
    seeds = curve.values.shape[1]
    if seeds <= MOST_LINES:
        for values in curve.values.T:
            plot.line(along, values, tint, SHADE if plot.y.cells < FINE_ROWS else None, FAINT)
        return
    mean, margin = curve.values.mean(axis=1), t_quantile(seeds - 1) * curve.values.std(axis=1, ddof=1) / seeds**0.5
    columns = np.linspace(along[0], along[-1], plot.x.cell(along[-1]) - plot.x.cell(along[0]) + 1)
    low, high = (np.interp(columns, along, mean + way * margin).clip(plot.y.low, plot.y.high) for way in (-1, 1))
    plot.band(columns, low, high, SHADE, tint)


def _mean(plot: Plot, along: Floats, mean: Floats, index: int, charset: str) -> None:
    """Two dots thick where a row has four. Where it has one, the method's own marker."""
    dots = DOTS_PER_ROW[charset]
    half_a_dot = (plot.y.high - plot.y.low) / (plot.y.cells - 1) / dots / 2
    for shift in (-half_a_dot, half_a_dot) if dots == 4 else (0,):
        plot.line(along, mean + shift, colour(index), marker(index) if dots == 1 else None, "bold")


def _staggered(along: Floats, index: int, curves: int, plot: Plot) -> list[int]:
    """Which points have a marker: spaced out and taking turns, so that curves that coincide all show."""
    columns = (plot.x.cell(along[-1]) - plot.x.cell(along[0])) / len(along)
    stride = max(min(curves, 4) * (len(along) > 8), 1, round(4 / columns) if columns else 1)
    return [*range(index % stride, len(along), stride), -1]


def legend(
    curves: Sequence[Curve], width: int | None = None, spread: bool = False, methods: Sequence[str] = ()
) -> Text:
    """What does not fit in `width` is left out, the last first."""
    places = zip(_places(curves, methods), curves, strict=True)
    parts = [(f"{marker(index)} {printable(curve.method)}", colour(index)) for index, curve in places]
    parts += [("! failed", "red")] if any(curve.failures for curve in curves) else []
    if spread and (seeds := max(curve.values.shape[1] for curve in curves)) > 1:
        whole, brief = (
            (f"{SHADE * 2} 95% interval", f"{SHADE * 2} 95%") if seeds > MOST_LINES else (f"{SHADE * 2} seeds", "")
        )
        fits = not width or sum(len(label) + 2 for label, _ in parts) + len(whole) <= width
        parts.append((whole if fits else brief or whole, ""))
    while width and len(parts) > 1 and sum(len(label) + 2 for label, _ in parts) - 2 > width:
        parts.pop()
    return Text("  ").join(Text.assemble(part) for part in parts)

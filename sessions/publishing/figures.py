"""Dot plots, sweeps and learning curves, drawn with matplotlib. Each method has a colour and a shape of its own."""

import io
import math
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from engine.evidence.design import Metric
from engine.evidence.results import Curve
from engine.presenting.comparison import Comparison, Row
from engine.presenting.display import bar_text
from engine.presenting.standings import NAMES, Standings
from engine.statistics import intervals
from engine.text.phrases import capitalised, printable
from sessions import disk
from sessions.publishing.formats import format_of

WIDTH = 7.0
"""In inches, which suits a printed page."""
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
"""Okabe and Ito's, which the colour-blind can tell apart."""
SHAPES, DASHES = "osD^vPX*", ("-", "--", "-.", ":")
INK, FAINT, ALARM = "#333333", "#e6e6e6", "#b3261e"
MOST_DOTS, MOST_LINES = 100, 10
"""Past so many seeds, a row shows that many of their quantiles, and a curve shows only its mean and interval."""
STYLE = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#888888",
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "text.parse_math": False,  # a name may hold a dollar sign
    "svg.fonttype": "none",  # words stay words, so they can be searched and read aloud
    "savefig.dpi": 200,
}


class Drawing(NamedTuple):
    draw: Callable[[Figure], None]
    height: float
    caption: str
    warnings: Sequence[str] = ()
    """What is written on the figure itself, so that it cannot be passed on without it."""

    def rendered(self, kind: str, salt: str = "scout") -> bytes:
        """The same bytes each time. Figures that share a page need a `salt` each, to keep their ids apart."""
        lines = [line for own in self.warnings for line in textwrap.wrap(printable(own), 120)]
        with _styled(salt):
            figure = Figure((WIDTH, self.height + 0.15 * len(lines)), layout="constrained")
            self.draw(figure)
            if lines:
                figure.suptitle("\n".join(lines), x=0.01, ha="left", size=8, color=INK, style="italic")
            data = io.BytesIO()
            blank = dict.fromkeys(("Date", "Creator", "Format", "Type") if kind == "svg" else ())
            figure.savefig(data, format=kind, metadata=blank)
        return data.getvalue()


def save(drawing: Drawing, path: Path, force: bool = False) -> None:
    disk.write(path, drawing.rendered(format_of(path)), force)


@contextmanager
def _styled(salt: str) -> Iterator[None]:
    """Whatever the user's matplotlibrc says."""
    with matplotlib.style.context(["default", {**STYLE, "svg.hashsalt": salt}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in an SVG the reader's own fonts supply it
        yield


def dot_plot(task: Comparison, metric: Metric, panels: Mapping[str | None, Sequence[Row]]) -> Drawing:
    """A panel for each condition, with a row for each configuration."""
    heights = [0.62 + 0.3 * len(rows) for rows in panels.values()]

    def draw(figure: Figure) -> None:
        grid = figure.subplots(len(panels), squeeze=False, sharex=bool(metric.bounds), height_ratios=heights)
        for axes, (condition, rows) in zip(grid.flat, panels.items(), strict=True):
            for place, row in enumerate(rows):
                _row(axes, place, row, task.methods.index(row.key.method))
            axes.set_yticks(range(len(rows)), [_wrapped(row.label, 44) for row in rows])
            axes.set_ylim(len(rows) - 0.4, -0.6)
            axes.tick_params(left=False, labelbottom=True)
            axes.spines["left"].set_visible(False)
            axes.grid(axis="x")
            axes.set_title(_wrapped(task.title(metric, condition), 60))
            if (bar := task.bar(metric, condition)) is not None:
                axes.axvline(bar, color=INK, linestyle=":", linewidth=1)
                place = axes.get_xaxis_transform()
                axes.text(bar, 1, f"criterion {bar_text(bar)}", transform=place, ha="center", va="bottom", size=7.5)
        if metric.bounds:
            grid.flat[0].set_xlim(_within(grid.flat[0].get_xlim(), metric.bounds))
        grid.flat[-1].set_xlabel(_wrapped(f"{metric.label}: each seed, the mean and its 95% interval", 70))

    caption = "Each small dot is one seed. The large mark is the mean, and the line is its 95% interval over seeds."
    if any(len(row.sample.seeds) > MOST_DOTS for rows in panels.values() for row in rows):
        caption += f" Past {MOST_DOTS} seeds, the dots are {MOST_DOTS} seeds taken evenly from lowest to highest."
    left_out = (task.left_out(metric, condition, rows) for condition, rows in panels.items())
    return Drawing(draw, sum(heights) + 0.3, caption, [*filter(None, left_out), *_warnings(task)])


def _row(axes: Axes, place: int, row: Row, method: int) -> None:
    colour, found, values = _colour(method), row.sample.estimate, np.sort(row.sample.values)
    shown = values[np.linspace(0, len(values) - 1, min(len(values), MOST_DOTS)).round().astype(int)]
    axes.plot(shown, place - 0.2 + 0.05 * (np.arange(len(shown)) % 3 - 1), ".", color=colour, alpha=0.45, ms=5, mew=0)
    axes.errorbar(found.mean, place + 0.12, xerr=found.margin, fmt=_shape(method), color=colour, capsize=3, ms=5)


def against_setting(task: Comparison, metric: Metric, conditions: Sequence[str | None]) -> Drawing:
    """Each method's mean and interval against the one setting that differs."""
    setting = task.swept
    assert setting is not None
    places, even = task.positions()

    def draw(figure: Figure) -> None:
        grid = figure.subplots(1, len(conditions), squeeze=False, sharey=True)
        for axes, condition in zip(grid.flat, conditions, strict=True):
            for index, method in enumerate(task.methods):
                rows = [row for row in task.rows(metric, condition) if row.key.method == method]
                found = sorted((places[row.file.settings[setting.name]], row.sample.estimate) for row in rows)
                axes.errorbar(
                    [x for x, _ in found],
                    [own.mean for _, own in found],
                    [own.margin or 0 for _, own in found],
                    color=_colour(index),
                    marker=_shape(index),
                    linestyle=DASHES[index % len(DASHES)] if isinstance(setting.default, int | float) else "",
                    linewidth=1,
                    capsize=3,
                    ms=4,
                    label=printable(method),
                )
            if even:
                marked = list(places)[:: math.ceil(len(places) * len(conditions) / 15)]
                axes.set_xticks([places[value] for value in marked], list(map(setting.show, marked)))
            axes.set_xlabel(setting.label + " (not to scale)" * (even and not isinstance(setting.default, str)))
            _finish(axes, task.title(metric, condition), task.bar(metric, condition))
        if metric.bounds:
            grid.flat[0].set_ylim(_within(grid.flat[0].get_ylim(), metric.bounds))
        grid.flat[0].set_ylabel(f"{metric.label}, with 95% interval")
        figure.legend(*grid.flat[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)

    caption = f"The mean and its 95% interval over seeds, at each value of {setting.label}."
    return Drawing(draw, 3.1, caption, _warnings(task))


def aggregates(task: Comparison, found: Standings, most: int) -> Drawing:
    """A panel for each aggregate, with a row for each of the leading methods."""
    suite, methods = found.suite, found.suite.ranked[:most]

    def draw(figure: Figure) -> None:
        grid = figure.subplots(1, len(suite.statistics), sharey=True)
        for axes, statistic in zip(grid, suite.statistics, strict=True):
            for place, method in enumerate(methods):
                own, index = suite.aggregate(method, statistic), task.methods.index(method)
                if own.interval:
                    axes.plot(own.interval, [place] * 2, "|-", color=_colour(index))
                axes.plot(own.value, place, _shape(index), color=_colour(index), ms=5)
            axes.set_title(capitalised(NAMES[statistic]))
            axes.xaxis.set_major_locator(MaxNLocator(3))
            axes.tick_params(left=False)
            axes.spines["left"].set_visible(False)
            axes.grid(axis="x")
        grid[0].set_yticks(range(len(methods)), [_wrapped(method, 24) for method in methods])
        grid[0].set_ylim(len(methods) - 0.4, -0.6)
        figure.supxlabel(_wrapped(found.title, 70), size=9)

    caption = " ".join(["Each line is a 95% stratified-bootstrap interval.", *found.aggregate_notes()])
    return Drawing(draw, 0.9 + 0.3 * len(methods), caption, [*_leading(methods, found), *found.cautions()])


def profiles(task: Comparison, found: Standings) -> Drawing:
    methods = found.suite.ranked[: len(COLOURS)]

    def draw(figure: Figure) -> None:
        axes, thresholds = figure.subplots(), np.linspace(*found.suite.score_range(), 300)
        for method in methods:
            index, shares = task.methods.index(method), found.suite.profile(method, thresholds)
            axes.plot(thresholds, shares, color=_colour(index), linestyle=DASHES[index % len(DASHES)], linewidth=1.6)
        axes.set(xlabel=_wrapped(found.score, 70), ylabel="share of runs above it", ylim=(-0.02, 1.02))
        figure.legend(axes.lines, [_wrapped(method, 24) for method in methods], loc="outside lower center", ncols=4)
        _finish(axes, _wrapped(found.title, 70), None)

    caption = f"For each score, the share of a method's runs above it. Each {found.noun} weighs the same."
    return Drawing(draw, 3.1, caption, _leading(methods, found))


def _leading(shown: Sequence[str], found: Standings) -> list[str]:
    total = len(found.suite.ranked)
    return [f"The leading {len(shown)} of {total} methods are shown."] if len(shown) < total else []


class Panel(NamedTuple):
    title: Sequence[str]
    """Its lines."""
    curves: Sequence[Curve]
    step_name: str
    bar: float | None


def learning_curves(task: Comparison, metric: Metric, panels: Sequence[Panel]) -> Drawing:
    columns = len(panels) if len(panels) < 4 else 2 if len(panels) == 4 else 3
    rows = math.ceil(len(panels) / columns)

    def draw(figure: Figure) -> None:
        grid = figure.subplots(rows, columns, squeeze=False, sharey=bool(metric.bounds))
        legend = {}
        for axes, panel in zip(grid.flat, panels, strict=False):
            for curve in panel.curves:
                _curve(axes, curve, task.methods.index(curve.method))
                legend[curve.method] = axes.lines[-1]
            axes.set_xlabel(_wrapped(panel.step_name, 30))
            axes.xaxis.set_major_locator(MaxNLocator(4 if columns > 1 else 8, integer=True, steps=[1, 2, 4, 5, 10]))
            _finish(axes, "\n".join(_wrapped(line, 84 // columns) for line in panel.title), panel.bar)
        for axes in grid.flat[len(panels) :]:
            axes.set_visible(False)
        if metric.bounds:
            grid.flat[0].set_ylim(_within(grid.flat[0].get_ylim(), metric.bounds))
        for axes in grid[:, 0]:
            axes.set_ylabel(_wrapped(metric.label, 30))
        names = [_wrapped(name, 24) for name in legend]
        figure.legend(legend.values(), names, loc="outside lower center", ncols=4)

    caption = "The heavy line is the mean and the band is its 95% interval. "
    caption += f"With up to {MOST_LINES} seeds, each has a thin line."
    if any(curve.failures for panel in panels for curve in panel.curves):
        caption += " A cross marks where a run failed."
    return Drawing(draw, 0.4 + rows * (2.7 if columns == 1 else 2.35), caption)


def _curve(axes: Axes, curve: Curve, method: int) -> None:
    """The mean is drawn last."""
    colour, found = _colour(method), [intervals.estimate(values) for values in curve.values]
    means, margins = np.array([own.mean for own in found]), np.array([own.margin or 0 for own in found])
    if curve.values.shape[1] <= MOST_LINES:
        axes.plot(curve.steps, curve.values, color=colour, linewidth=0.5, alpha=0.35)
    for seed, round_ in list(curve.failures.items())[:MOST_DOTS]:
        axes.plot(round_, np.interp(round_, curve.steps, curve.values[:, seed]), "x", color=ALARM)
    axes.fill_between(curve.steps, means - margins, means + margins, color=colour, alpha=0.15, linewidth=0)
    shape = _shape(method) if len(means) == 1 else ""
    axes.plot(curve.steps, means, color=colour, linewidth=1.8, linestyle=DASHES[method % len(DASHES)], marker=shape)


def _finish(axes: Axes, title: str, bar: float | None) -> None:
    axes.set_title(title)
    axes.grid(axis="y")
    if bar is not None:
        axes.axhline(bar, color=INK, linestyle=":", linewidth=1)
        axes.text(0.01, bar, "criterion", transform=axes.get_yaxis_transform(), va="bottom", size=7.5)


def _within(limits: tuple[float, float], bounds: tuple[float, float]) -> tuple[float, float]:
    """An interval that passes what the metric can be runs off the edge, rather than squeezing all the others."""
    margin = 0.04 * (bounds[1] - bounds[0])
    return max(limits[0], bounds[0] - margin), min(limits[1], bounds[1] + margin)


def _warnings(task: Comparison) -> list[str]:
    return [*(f"WARNING: {file.doubt}." for file in task.files if file.doubt), *filter(None, [task.confounding()])]


def _wrapped(text: str, width: int) -> str:
    """On two lines at most. Of a longer name the middle goes, since names often differ at their ends."""
    text = printable(text)
    if len(text) > 2 * width - 10:
        text = f"{text[: width - 6]}…{text[5 - width :]}"
    return "\n".join(textwrap.wrap(text, width, break_on_hyphens=False))


def _colour(method: int) -> str:
    return COLOURS[method % len(COLOURS)]


def _shape(method: int) -> str:
    return SHAPES[method % len(SHAPES)]

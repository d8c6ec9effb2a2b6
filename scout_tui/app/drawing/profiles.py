"""Performance profiles: for each score, the share of a method's runs that pass it."""

from collections.abc import Sequence

import numpy as np

from engine.evidence.benchmark import Benchmark
from scout_tui.app.drawing.axes import widened
from scout_tui.app.drawing.plot import DOTS_PER_ROW, plotting
from scout_tui.app.drawing.text import Lines, colour, marker

MARKER_GAP = 16
"""Columns between a method's markers. The methods take turns, so that curves that coincide all show."""


def profile_chart(
    suite: Benchmark, shown: Sequence[str], methods: Sequence[str], size: tuple[int, int], charset: str
) -> Lines:
    """`methods` gives each its colour and marker. The first of `shown` is drawn on top."""
    x = widened(*suite.score_range())
    with plotting(size, x, (0, 1), charset) as plot:
        thresholds = np.linspace(*x, 2 * plot.x.cells)
        curves = [(methods.index(method), suite.profile(method, thresholds)) for method in reversed(shown)]
        for place, shares in curves:
            plot.line(thresholds, shares, colour(place), marker(place) if DOTS_PER_ROW[charset] == 1 else None)
        for turn, (place, shares) in enumerate(curves):
            marked = slice((2 * turn + 1) * MARKER_GAP // len(curves), None, 2 * MARKER_GAP)
            plot.points(thresholds[marked], shares[marked], marker(place), colour(place), "bold")
    return plot.lines

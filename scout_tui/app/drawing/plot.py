"""The one place that calls plotext, whose figure is global and which aborts the process on a NaN."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import plotext
from numpy.typing import ArrayLike
from rich.text import Text

from scout_tui.app.drawing.axes import Limits, tick_label, ticks
from scout_tui.app.drawing.axes import widened as widened
from scout_tui.app.drawing.text import Lines

LINE_MARKERS = {"braille": "braille", "blocks": "hd", "ascii": "."}

_LOCK = threading.Lock()


class Plot:
    def __init__(self, charset: str) -> None:
        self._line_marker = LINE_MARKERS[charset]
        self.lines: Lines = []

    def _signal(self, x: ArrayLike, y: ArrayLike, symbol: str | None, colour: str | None, style: str | None) -> Any:
        xs, ys = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        finite = np.isfinite(xs) & np.isfinite(ys)
        mark = plotext.marker(symbol or self._line_marker, pixel=plotext.pixel(colour, style=style))
        return plotext.figure.signal(xs[finite].tolist(), ys[finite].tolist(), marker=mark)

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str | None = None, symbol: str | None = None, style: str | None = None
    ) -> None:
        plotext.figure.draw(self._signal(x, y, symbol, colour, style).lines())

    def points(
        self, x: ArrayLike, y: ArrayLike, symbol: str, colour: str | None = None, style: str | None = None
    ) -> None:
        plotext.figure.draw(self._signal(x, y, symbol, colour, style))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, style: str | None = None) -> None:
        upper, lower = (self._signal(x, y, "░", colour, style) for y in (high, low))
        plotext.figure.draw(upper.fill(lower))


@contextmanager
def plotting(
    size: tuple[int, int],
    x: Limits,
    y: Limits,
    charset: str,
    whole_x: bool = True,
    y_ticks: Sequence[float] | None = None,
) -> Iterator[Plot]:
    """Draw inside the block; afterwards the plot's `lines` hold the picture."""
    width, height = max(size[0], 20), max(size[1], 4)
    with _LOCK:
        figure, plot = plotext.figure, Plot(charset)
        figure.clear()
        plotext.terminal.limit(False, False)
        figure.plot_size(width, height)
        figure.theme("colorless")
        figure.axes(False, axis="x", side="upper")
        figure.axes(False, axis="y", side="right")
        marks = {"x": ticks(*x, max(3, width // 10), whole_x), "y": y_ticks or ticks(*y, min(6, max(3, height // 3)))}
        for axis, limits in (("x", x), ("y", y)):
            figure.ruler(axis).lim(*limits).ticks(list(marks[axis]), [tick_label(mark) for mark in marks[axis]])
        yield plot
        plot.lines = list(Text.from_ansi(figure.build().string()).split("\n"))

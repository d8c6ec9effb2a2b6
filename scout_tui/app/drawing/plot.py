"""The one place that calls plotext, whose figure is global and which aborts the process on a NaN."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from rich.text import Text

from scout_tui.app.drawing.axes import Axis, Landmark, Limits, tick_label
from scout_tui.app.drawing.text import FAINT, Lines

# plotext loads Pillow if it can: 3 MiB, for pictures that are never drawn here. None makes an import fail.
_pillow_hidden = sys.modules.setdefault("PIL", None) is None  # type: ignore[arg-type]
try:
    import plotext
finally:
    if _pillow_hidden:
        del sys.modules["PIL"]

LINE_MARKERS = {"braille": "braille", "blocks": "hd", "ascii": "."}
DOTS_PER_ROW = {"braille": 4, "blocks": 2, "ascii": 1}
LEVEL = "┄"
SLIM_BELOW = 12
"""A chart with fewer rows spends only one on its horizontal axis."""

_LOCK = threading.Lock()


class Plot:
    def __init__(self, x: Axis, y: Axis, charset: str) -> None:
        self.x, self.y, self._line_marker = x, y, LINE_MARKERS[charset]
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
        self, x: ArrayLike, y: ArrayLike, symbol: str | None, colour: str | None = None, style: str | None = None
    ) -> None:
        plotext.figure.draw(self._signal(x, y, symbol, colour, style))

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, symbol: str, colour: str) -> None:
        upper, lower = (self._signal(x, y, symbol, colour, FAINT) for y in (high, low))
        plotext.figure.draw(upper.fill(lower))


@contextmanager
def sketching(x: Axis, y: Axis, charset: str) -> Iterator[Plot]:
    """Draw inside the block; afterwards the plot's `lines` hold the picture, with no axes."""
    with _LOCK:
        figure, plot = plotext.figure, Plot(x, y, charset)
        figure.clear()
        plotext.terminal.limit(False, False)
        figure.plot_size(x.cells, y.cells)
        figure.theme("colorless")
        figure.axes(False)
        for name, axis in (("x", x), ("y", y)):
            figure.ruler(name).lim(axis.low, axis.high).ticks([])
        yield plot
        plot.lines = list(Text.from_ansi(figure.build().string()).split("\n"))[: y.cells]


@contextmanager
def plotting(
    size: tuple[int, int], x: Limits, y: Limits, charset: str, landmark: Landmark | None = None
) -> Iterator[Plot]:
    """`sketching`, with axes. The landmark has a line, and a tick that comes before any other on its row."""
    slim = size[1] < SLIM_BELOW
    upright = Axis(*y, max(size[1] - (1 if slim else 2), 3))
    labels = {upright.cell(tick): tick_label(tick) for tick in upright.ticks(3)}
    labels |= {upright.cell(landmark.value): tick_label(landmark.value)} if landmark else {}
    margin = max(map(len, labels.values()))
    along = Axis(*x, max(size[0] - margin - 1, 10), whole=x[1] - x[0] >= 1)
    with sketching(along, upright, charset) as plot:
        if landmark:
            plot.line(x, [landmark.value] * 2, symbol=LEVEL, style=FAINT)
        yield plot
    if landmark:  # named on the first stretch of its line that nothing covers
        level, name = plot.lines[-1 - upright.cell(landmark.value)], f"{LEVEL} {landmark.name} "
        level.plain = level.plain.replace(LEVEL * len(name), name, 1)
    rule, *figures = [along.slim_ruler()] if slim else along.ruler()
    plot.lines = [
        *(
            Text.assemble((labels.get(row, "").rjust(margin) + ("┤" if row in labels else "│"), FAINT), drawn)
            for row, drawn in zip(reversed(range(upright.cells)), plot.lines, strict=True)
        ),
        Text.assemble((" " * margin + "└", FAINT), rule),
        *(Text.assemble(" " * (margin + 1), (line.plain, FAINT)) for line in figures),
    ]

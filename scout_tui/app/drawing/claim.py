"""A claim against its evidence, on one number line."""

import math

from rich.text import Text

from engine.claims.findings import Picture
from engine.text.phrases import fixed, places
from scout_tui.app.drawing.axes import Axis
from scout_tui.app.drawing.dots import DotRow, interval_cells
from scout_tui.app.drawing.text import Lines, line

LABEL = len("measured ")


def claim_picture(picture: Picture, width: int, style: str) -> Lines:
    """The measured interval above the range that the sentence claims."""
    bounds = [end for end in picture.claimed if math.isfinite(end)]
    low, high = min(*picture.interval, *bounds), max(*picture.interval, *bounds)
    margin = (high - low) * 0.3 or abs(low) * 0.05 or 0.5
    axis = Axis(low - margin, high + margin, max(width - LABEL, 10))
    measured = interval_cells(DotRow("", picture.mean, picture.interval), axis, alone=True)
    first, last = map(axis.cell, picture.claimed)
    claimed = dict.fromkeys(range(first, last), "═")
    for at, end, open_ in zip((first, last), picture.claimed, "<>", strict=True):
        claimed[at] = "│" if math.isfinite(end) else open_
    shown = [sum(bounds) / 2] if len(bounds) == 2 and last - first < 8 else bounds
    decimals = min(places([(axis.high - axis.low) * 2]), 6)
    return [
        Text.assemble("measured ", (axis.spelled(measured), style)),
        line("claimed  " + axis.spelled(claimed)),
        line(" " * LABEL + axis.labelled({at: fixed(at, decimals) for at in (*shown, *picture.interval)})[0]),
    ]

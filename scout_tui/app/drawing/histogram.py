"""How many values fall where, with one that matters drawn through them."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from scout_tui.app.drawing.axes import Axis, Landmark, Limits, spanning
from scout_tui.app.drawing.panels import Size
from scout_tui.app.drawing.text import Lines, line

BLOCKS = " ▁▂▃▄▅▆▇█"
OTHER_ROWS = 3
"""The landmark's name, and the axis."""


def histogram(values: Sequence[float], own: Landmark, room: Size, tint: str, bounds: Limits | None = None) -> Lines:
    axis, height = Axis(*spanning([*values, own.value], bounds), room[0]), max(room[1] - OTHER_ROWS, 2)
    wide, at = max(axis.cells // 24, 2), axis.cell(own.value)
    counts = Counter(axis.cell(value) // wide for value in values)
    eighths = [-(-counts[cell // wide] * 8 * height // max(counts.values())) for cell in range(axis.cells)]
    eighths = [0 if wide > 2 and cell % wide == wide - 1 else size for cell, size in enumerate(eighths)]
    rows = ("".join(BLOCKS[min(max(size - 8 * row, 0), 8)] for size in eighths) for row in reversed(range(height)))
    bars = [Text.assemble((row[:at], tint), ("┃", "bold"), (row[at + 1 :], tint)) for row in rows]
    return [line(axis.heading(own), "bold"), *bars, *axis.ruler(own)]

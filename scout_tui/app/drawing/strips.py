"""Intervals on a number line: the dot plot, and a claim against its evidence."""

import math

from rich.text import Text

from engine.claims.findings import Picture
from engine.text.phrases import fixed, places
from scout_tui.app.drawing.text import Lines, line


class Scale:
    def __init__(self, values: list[float], width: int, margin: float = 0.04) -> None:
        low, high = min(values), max(values)
        pad = (high - low) * margin or abs(low) * 0.05 or 0.5
        self.low, self.high, self.width = low - pad, high + pad, max(width, 10)

    def column(self, value: float) -> int:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(share * (self.width - 1))

    def blank(self, bar: float | None = None) -> list[str]:
        cells = [" "] * self.width
        if bar is not None:
            cells[self.column(bar)] = "┆"
        return cells

    def interval(self, cells: list[str], ends: tuple[float, float], mean: float | None, stroke: str = "─") -> str:
        first, last = (self.column(end) for end in ends)
        cells[first : last + 1] = [cell if cell != " " else stroke for cell in cells[first : last + 1]]
        cells[first], cells[last] = "[", "]"
        if mean is not None or first == last:
            cells[self.column(ends[0] if mean is None else mean)] = "◆" if mean is not None else stroke
        return "".join(cells)

    def labels(self, values: list[float], decimals: int) -> str:
        """Each value under its place, the earlier ones first where they would collide."""
        cells = self.blank()
        for value in values:
            text = fixed(value, decimals)
            start = min(max(self.column(value) - len(text) // 2, 0), self.width - len(text))
            if not "".join(cells[max(start - 1, 0) : start + len(text) + 1]).strip():
                cells[start : start + len(text)] = text
        return "".join(cells)


def claim_picture(picture: Picture, width: int, style: str) -> Lines:
    """The measured interval above the range that the sentence claims."""
    bounds = [end for end in picture.claimed if math.isfinite(end)]
    scale = Scale([*picture.interval, *bounds], width - 9, margin=0.3)
    measured = scale.interval(scale.blank(), picture.interval, picture.mean)
    first, last = (scale.column(end) for end in picture.claimed)
    claimed = scale.blank()
    claimed[first : last + 1] = "═" * (last + 1 - first)
    for column, end, open_ in ((first, picture.claimed[0], "<"), (last, picture.claimed[1], ">")):
        claimed[column] = "│" if math.isfinite(end) else open_
    shown = [sum(bounds) / 2] if len(bounds) == 2 and last - first < 8 else bounds
    decimals = min(places([(scale.high - scale.low) * 2]), 6)
    return [
        Text.assemble("measured ", (measured, style)),
        line("claimed  " + "".join(claimed)),
        line(" " * 9 + scale.labels([*shown, *picture.interval], decimals)),
    ]

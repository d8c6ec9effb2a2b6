"""Number lines: where a value falls, and the ticks that say so."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from scout_tui.app.drawing.text import FAINT, Lines

Limits = tuple[float, float]
MOST_TICKS = 12


class Landmark(NamedTuple):
    """A value that others are held against, such as the criterion. It has a tick of its own."""

    value: float
    name: str


def ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """Round numbers from `low` to `high`, at most about `most` of them."""
    rough = (high - low) / max(most - 1, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(
        power * factor
        for factor in ((1, 2, 4, 5, 10) if whole else (1, 2, 2.5, 5, 10))
        if power * factor >= rough * 0.999
    )
    step = max(step, 1) if whole else step
    return [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def tick_label(value: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if size <= abs(value) < 1e10 and (abs(value) >= 10 * size or value % (size / 10) == 0):
            return f"{value / size:.9g}{suffix}"
    return f"{value:z.9g}"


def widened(low: float, high: float) -> Limits:
    """Limits that have some width, and that end on round numbers so that they seldom move."""
    if high - low < 1e-9 * max(abs(low), abs(high), 1e-30):
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    first, second, *_ = ticks(low, high, 11)
    step = second - first
    return math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step


def spanning(values: Iterable[float], bounds: Limits | None = None) -> Limits:
    """Round limits that hold the values, as far as `bounds` allow."""
    least, most = bounds or (-math.inf, math.inf)
    held = [min(max(value, least), most) for value in values]
    low, high = widened(min(held), max(held))
    return max(low, least), min(high, most)


@dataclass(frozen=True)
class Axis:
    """`low` is in the middle of the first cell, and `high` of the last."""

    low: float
    high: float
    cells: int
    whole: bool = False
    """Whether only whole numbers may be ticks."""

    def cell(self, value: float) -> int:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return round(share * (self.cells - 1))

    def ticks(self, spacing: int) -> list[float]:
        """About `spacing` cells apart, and at least two."""
        most = min(max(3, self.cells // spacing + 1), MOST_TICKS)
        tries = (ticks(self.low, self.high, most + more, self.whole) for more in range(9))
        return next((found for found in tries if len(found) > 1), [self.low, self.high])

    def _marked(self, landmark: Landmark | None, spacing: int) -> list[float]:
        """The landmark is first, so that its label comes before any that it would touch."""
        return [*([landmark.value] if landmark else []), *self.ticks(spacing)]

    def ruler(self, landmark: Landmark | None = None) -> Lines:
        """A rule with ticks, and their labels under it."""
        labels, kept = self.labelled({value: tick_label(value) for value in self._marked(landmark, 7)})
        marks = {self.cell(value): "┼" if landmark and value == landmark.value else "┬" for value in kept}
        return [Text.assemble((self.spelled(marks, "─"), FAINT)), Text(labels)]

    def labelled(self, labels: Mapping[float, str]) -> tuple[str, list[float]]:
        """Each label at its value, the earlier first where two would touch; and the values that have room."""
        cells = [" "] * self.cells
        kept = [value for value, label in labels.items() if _write(cells, self._centred(label, value), label)]
        return "".join(cells).rstrip(), kept

    def spelled(self, cells: Mapping[int, str], blank: str = " ") -> str:
        return "".join(cells.get(cell, blank) for cell in range(self.cells))

    def slim_ruler(self, landmark: Landmark | None = None, tick: str = "┴") -> Text:
        """One line, with each label beside its tick."""
        cells = [" "] * self.cells
        for value in self._marked(landmark, 8):
            figure, at = tick_label(value), self.cell(value)
            if at + len(figure) < self.cells:
                _write(cells, at, tick + figure)
            else:
                _write(cells, at - len(figure), figure + tick)
        return Text.assemble(("".join(cells).replace(" ", "─"), FAINT))

    def heading(self, landmark: Landmark | None) -> str:
        """The landmark's name, over its place."""
        if landmark is None or len(landmark.name) > self.cells:
            return ""
        return " " * self._centred(landmark.name, landmark.value) + landmark.name

    def _centred(self, label: str, value: float) -> int:
        return min(max(self.cell(value) - len(label) // 2, 0), self.cells - len(label))


def _write(cells: list[str], start: int, label: str) -> bool:
    """Puts the label there if it fits with a space on each side."""
    end = start + len(label)
    free = start >= 0 and end <= len(cells) and not "".join(cells[max(start - 1, 0) : end + 1]).strip()
    if free:
        cells[start:end] = label
    return free

"""One of the Lab's boxes. A step changes several, so each sends as little as it can."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from scout_tui.app.widgets.canvas import PLAIN, Canvas, strip_of


class Repaint(NamedTuple):
    size: Size
    old: Sequence[Text]
    new: Sequence[Text]
    regions: list[Region]
    """Each changed line, as far as it has ink."""
    strips: dict[int, Strip]


class Frame(Canvas):
    MARGIN = " "

    def __init__(self) -> None:
        super().__init__()
        self.add_class("pane")
        self._repaint = Repaint(Size(), (), (), [], {})

    def prepare(self, lines: Sequence[Text]) -> None:
        """Does the work of showing them, short of the painting."""
        width, height = self.size
        regions = [
            Region(0, y, min(1 + max(cell_len(own.plain.rstrip()) for own in pair), width), 1)
            for y, pair in enumerate(zip_longest(self.lines, lines, fillvalue=Text()))
            if pair[0] != pair[1] and y < height
        ]
        changed = (region.y for region in regions if region.y < len(lines))
        strips = {y: strip_of(lines[y], self, self.MARGIN).adjust_cell_length(width, PLAIN) for y in changed}
        self._repaint = Repaint(self.size, self.lines, lines, regions, strips)

    def show(self, lines: Sequence[Text]) -> None:
        if self._repaint[:3] != (self.size, self.lines, lines):
            self.prepare(lines)
        self.lines = self._repaint.new
        if self._repaint.regions:
            self.refresh(*self._repaint.regions)

    def render_line(self, y: int) -> Strip:
        size, _, lines, _, strips = self._repaint
        return strips[y] if lines is self.lines and y in strips and size == self.size else super().render_line(y)

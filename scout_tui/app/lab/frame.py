"""One of the Lab's boxes. A step changes several, so each sends as little as it can."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from scout_tui.app.widgets.canvas import Canvas


class Frame(Canvas):
    MARGIN = " "

    def __init__(self) -> None:
        super().__init__()
        self.add_class("pane")

    def show(self, lines: Sequence[Text]) -> None:
        """Repaints each changed line as far as it has ink."""
        (width, height), old, self.lines = self.size, self.lines, lines
        regions = [
            Region(0, y, min(1 + max(cell_len(own.plain.rstrip()) for own in pair), width), 1)
            for y, pair in enumerate(zip_longest(old, self.lines, fillvalue=Text()))
            if pair[0] != pair[1] and y < height
        ]
        if regions:
            self.refresh(*regions)

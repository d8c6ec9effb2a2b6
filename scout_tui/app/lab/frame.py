"""One of the Lab's boxes. A step changes several, so each sends as little as it can."""

from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region

from scout_tui.app.drawing.panels import Panel
from scout_tui.app.drawing.text import line
from scout_tui.app.widgets.canvas import Canvas


class Frame(Canvas):
    MARGIN = " "

    def __init__(self) -> None:
        super().__init__()
        self.add_class("pane")

    def present(self, panel: Panel | None) -> None:
        """Repaints each changed line as far as it has ink."""
        if panel is None:
            return
        self.set_title(line(panel.title, "bold"), panel.caption or None)
        (width, height), old, self.lines = self.size, self.lines, panel.whole
        regions = [
            Region(0, y, min(1 + max(cell_len(own.plain.rstrip()) for own in pair), width), 1)
            for y, pair in enumerate(zip_longest(old, self.lines, fillvalue=Text()))
            if pair[0] != pair[1] and y < height
        ]
        if regions:
            self.refresh(*regions)

"""Widgets that show ready-made lines, and repaint only those that changed."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from scout_tui.app.drawing.panels import Panel
from scout_tui.app.drawing.text import line

PLAIN = Style()


def strip_of(text: Text, widget: Widget, margin: str = "") -> Strip:
    parts = [Segment(margin)] * bool(margin) + list(text.render(widget.app.console))
    return Strip([Segment(part.text, part.style or PLAIN) for part in parts], len(margin) + text.cell_len)


class Canvas(Widget):
    ALLOW_SELECT = False
    MARGIN = ""
    """Before each line. Padding would cost escape codes on every one."""

    def __init__(
        self, id: str | None = None, classes: str | None = None, resized: Callable[[], None] | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._resized = resized or self.draw
        self.lines: Sequence[Text] = ()
        self._titles: tuple[Text, Text | None] | None = None
        self._drawn_from: object = None

    def draw(self) -> None:
        """For one that makes its own lines."""

    def is_stale(self, *sources: object) -> bool:
        """Whether what its lines are made from has changed since this was last asked."""
        before, self._drawn_from = self._drawn_from, sources
        return sources != before

    def on_resize(self) -> None:
        self._resized()

    def show(self, lines: Sequence[Text]) -> None:
        (width, height), old, self.lines = self.size, self.lines, lines
        rows = [y for y in range(min(max(len(old), len(lines)), height)) if old[y : y + 1] != lines[y : y + 1]]
        if rows:
            self.refresh(*(Region(0, y, width, 1) for y in rows))

    def fit(self, title: Text, lines: Sequence[Text], subtitle: Text | None = None, least: int = 0) -> None:
        """Shows them in a box of their own height."""
        self.styles.height = max(len(lines), least) + self.styles.gutter.height
        self.set_title(title, subtitle)
        self.show(lines)

    def present(self, panel: Panel) -> None:
        self.set_title(line(panel.title, "bold"), panel.caption or None)
        self.show(panel.whole)

    def set_title(self, title: Text, subtitle: Text | None = None) -> None:
        if (title, subtitle) != self._titles:
            self._titles = (title, subtitle)
            self.border_title, self.border_subtitle = title, subtitle

    def render_line(self, y: int) -> Strip:
        strip = strip_of(self.lines[y], self, self.MARGIN) if y < len(self.lines) else Strip([])
        return strip.adjust_cell_length(self.size.width, PLAIN)


class Scroller(ScrollView, can_focus=True):
    """Any number of lines; only those in view are ever drawn."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", "Up", show=False),
        Binding("down,j", "move(1)", "Down", show=False),
        Binding("left,h", "pan(-8)", "Scroll left", show=False),
        Binding("right,l", "pan(8)", "Scroll right", show=False),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Text] = ()

    @property
    def plain(self) -> str:
        return "\n".join(text.plain.rstrip() for text in self.lines)

    def show(self, lines: Sequence[Text]) -> None:
        self.lines = lines
        self.virtual_size = Size(max(map(len, lines), default=0), len(lines))
        self.refresh()

    def action_move(self, step: int) -> None:
        self.scroll_relative(y=step, animate=False, immediate=True)

    def action_pan(self, step: int) -> None:
        self.scroll_relative(x=step, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        strip = strip_of(self.lines[top + y], self) if top + y < len(self.lines) else Strip([])
        return strip.crop_extend(left, left + self.size.width, PLAIN)

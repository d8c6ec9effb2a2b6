"""Sections in boxes that fill the screen: side by side where there is room, and on further pages where there is not."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widget import Widget

from scout_tui.app.drawing.panels import Box, Panel, Placed
from scout_tui.app.drawing.text import FAINT, fitted, line
from scout_tui.app.widgets.canvas import Canvas, Scroller, strip_of


def put(widget: Widget, box: Box | None, top: int = 0) -> None:
    """Shows the widget in that part of its parent, or hides it."""
    widget.display = box is not None
    if box:
        widget.styles.position, widget.styles.offset = "absolute", (box.x, box.y + top)
        widget.styles.width, widget.styles.height = box.width, box.height


class Pane(Scroller, can_focus=False):
    """A panel, whose head and foot stay in view."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("pane")
        self._panel = Panel("", [])

    def present(self, panel: Panel) -> None:
        if panel is not self._panel:
            self._panel = panel
            self.border_title, self.border_subtitle = line(panel.title, "bold"), panel.caption or None
            self.show(panel.whole)

    def render_line(self, y: int) -> Strip:
        panel, (left, top) = self._panel, self.scroll_offset
        height = self.scrollable_content_region.height
        if len(self.lines) > height > len(panel.head) + len(panel.foot) + 2:
            pinned = None
            if y < len(panel.head) and top > len(panel.lead):
                pinned = panel.head[y]
            elif 0 < height - y <= len(panel.foot):
                pinned = panel.foot[y - height]
            if pinned is not None:
                return strip_of(pinned, self).crop_extend(left, left + self.size.width, Style())
        return super().render_line(y)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.refresh()


class Board(Widget, can_focus=True):
    """Its first line lists the sections, or holds a heading."""

    DEFAULT_CSS = """
    Board { height: 1fr; }
    Board > Canvas { height: 1; }
    Board > Pane { padding-left: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right_square_bracket", "section(1)", "section", tooltip="Go to the next section"),
        Binding("shift+tab,left_square_bracket", "section(-1)", "section before", show=False),
        Binding("up,k", "move(-1)", "scroll up", show=False),
        Binding("down,j", "move(1)", "scroll down, and on into the next section", show=False),
        Binding("left,h", "pan(-8)", "scroll left", show=False),
        Binding("right,l", "pan(8)", "scroll right", show=False),
        Binding("pageup", "leaf(-1)", show=False),
        Binding("pagedown", "leaf(1)", show=False),
        Binding("home", "edge(0)", show=False),
        Binding("end", "edge(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.placed: Sequence[Placed] = ()
        self._contents, self._heading, self._current = Canvas(resized=self._draw_contents), "", 0
        self._panes: dict[int, Pane] = {}
        self._name_ends: list[tuple[int, int]] = []

    def compose(self) -> list[Widget]:
        return [self._contents]

    @property
    def room(self) -> tuple[int, int]:
        return self.size.width, self.size.height - 1

    @property
    def plain(self) -> str:
        """Every section, whichever are in view."""
        blocks = [[placed.panel.title, *(text.plain.rstrip() for text in placed.panel.whole)] for placed in self.placed]
        return "\n\n".join(filter(None, [self._heading, *map("\n".join, blocks)]))

    def show(self, placed: Sequence[Placed], heading: str = "", rewind: bool = False) -> None:
        """Stays at the section that it is in, if there still is one of that name."""
        names, was = [each.name for each in placed], self.placed[self._current].name if self.placed else ""
        self.placed, self._heading = placed, heading
        for pane in self._panes.values() if rewind else ():
            pane.scroll_to(0, 0, animate=False, immediate=True)
        self._go_to(names.index(was) if was in names else 0)

    def _go_to(self, index: int) -> None:
        self._current = index
        page = self.placed[index].page if self.placed else None
        shown = {at: placed for at, placed in enumerate(self.placed) if placed.page == page}
        for at in shown.keys() - self._panes.keys():
            self._panes[at] = Pane()
            self.mount(self._panes[at])
        for at, pane in self._panes.items():
            put(pane, shown[at].box if at in shown else None, top=1)
            pane.set_class(at == index, "current")
            if at in shown:
                pane.present(shown[at].panel)
        self._draw_contents()

    def _draw_contents(self) -> None:
        self._contents.show([self._titled() if self._heading else self._listed()] if self.placed else [])

    def _titled(self) -> Text:
        pages = self.placed[-1].page + 1
        place = f" page {self.placed[self._current].page + 1} of {pages} " * (pages > 1)
        return Text.assemble((fitted(f" {self._heading}", self.size.width - len(place)), "bold"), (place, FAINT))

    def _listed(self) -> Text:
        """The current section is marked, and those on other pages are faint."""
        current, names = self.placed[self._current], []
        for placed in self.placed:
            style = "bold underline cyan" if placed is current else "" if placed.page == current.page else FAINT
            names.append(line(placed.name, style))
        first = self._current
        while first and sum(len(name) + 2 for name in names[first - 1 : self._current + 1]) <= self.size.width:
            first -= 1
        listed, self._name_ends = Text(), []
        for at, name in enumerate(names[first:], first):
            listed.append("  ").append(name)
            self._name_ends.append((len(listed), at))
        listed.truncate(self.size.width, overflow="ellipsis")
        return listed

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._contents:
            clicked = [at for end, at in self._name_ends if event.x <= end]
        else:
            clicked = [at for at, pane in self._panes.items() if pane is event.widget]
        if clicked and self.placed:
            self._go_to(clicked[0])

    def action_section(self, step: int) -> None:
        if self.placed:
            self._go_to((self._current + step) % len(self.placed))

    def action_move(self, step: int) -> None:
        if not self.placed:
            return
        pane, onward = self._panes[self._current], self._current + (1 if step > 0 else -1)
        if pane.scroll_y != (pane.max_scroll_y if step > 0 else 0):
            pane.action_move(step)
        elif 0 <= onward < len(self.placed):
            self._go_to(onward)

    def action_leaf(self, step: int) -> None:
        """Through a long section, and then to the next page."""
        if not self.placed:
            return
        page = self.placed[self._current].page
        ahead = range(self._current, len(self.placed) if step > 0 else -1, step)
        for at in ahead:
            placed, pane = self.placed[at], self._panes.get(at)
            if placed.page != page:
                self._go_to(at)
                return
            if pane and pane.scroll_y != (pane.max_scroll_y if step > 0 else 0):
                self._go_to(at)
                pane.action_move(step * max(placed.box.room[1] - len(placed.panel.head + placed.panel.foot) - 1, 1))
                return
        self._go_to(ahead[-1])

    def action_pan(self, step: int) -> None:
        if self.placed:
            self._panes[self._current].action_pan(step)

    def action_edge(self, share: int) -> None:
        if self.placed:
            pane = self._panes[self._current]
            pane.scroll_to(y=share * pane.max_scroll_y, animate=False, immediate=True)

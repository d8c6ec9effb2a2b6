"""A full-screen page of lines, drawn in the background."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from engine.progress import Progress
from scout_tui.app.drawing.panels import Size
from scout_tui.app.drawing.text import Lines, line
from scout_tui.app.widgets.bars import StatusBar
from scout_tui.app.widgets.board import Board
from scout_tui.app.widgets.canvas import Scroller
from scout_tui.app.widgets.keys import Footer
from scout_tui.app.widgets.screens import Dialog, TooSmall
from scout_tui.model.model import Model

BORDER_COLUMNS = 5
"""With the margin and the scroll bar."""
LONGEST_LINE = 110
"""Prose is hard to read in longer lines."""
Drawing = Callable[[Size, Progress], tuple[str, Lines]]
"""Gives a title and lines. It runs off the event loop, so it must not read a widget."""


class FullScreen(Dialog):
    """One widget over the status line and the keys. Its contents are drawn in the background, for the room it has."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "close", show=False),
        Binding("y", "copy", "copy", show=False),
    ]

    def __init__(self, model: Model, body: Scroller | Board) -> None:
        super().__init__()
        self.model, self._body, self._drawn_at = model, body, (0, 0)

    @property
    def room(self) -> Size:
        raise NotImplementedError

    def draw_in(self, room: Size) -> None:
        """Starts a job in the lane "view"."""
        raise NotImplementedError

    def footer(self) -> list[BindingType]:
        return list(self.BINDINGS)

    def compose(self) -> ComposeResult:
        yield Vertical(Vertical(self._body, id="body"), StatusBar(self.model.status), Footer(), classes="frame")
        yield TooSmall()

    def on_mount(self) -> None:
        self.model.status.clear()
        self.set_focus(self._body)
        self.offer_keys()

    def standing_keys(self) -> list[tuple[str, str]]:
        return [("y", "copy"), ("esc", "close")]

    def offer_keys(self) -> None:
        self.query_one(Footer).offer(self.footer(), self.standing_keys())

    def resized(self) -> None:
        if self.room != self._drawn_at:
            self.redraw()

    def redraw(self) -> None:
        self._drawn_at = self.room
        self.model.jobs.cancel("view")
        self.draw_in(self._drawn_at)

    def action_close(self) -> None:
        self.model.jobs.cancel("view")
        super().action_close()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._body.plain)


class Page(FullScreen):
    """A single box of lines."""

    def __init__(self, model: Model, drawing: Drawing | None = None) -> None:
        self._drawing, self._text = drawing, Scroller("page")
        super().__init__(model, self._text)

    def drawing(self) -> Drawing:
        assert self._drawing is not None
        return self._drawing

    @property
    def room(self) -> Size:
        return max(self.app.size.width - BORDER_COLUMNS, 55), max(self.app.size.height - 4, 14)

    def draw_in(self, room: Size) -> None:
        self.model.jobs.start("view", partial(self.drawing(), room), self._show, "Working")

    def _show(self, drawn: tuple[str, list[Text]]) -> None:
        self._text.border_title = line(drawn[0], "bold")
        self._text.show(drawn[1])
        self.offer_keys()

    def standing_keys(self) -> list[tuple[str, str]]:
        return [("↑↓", "scroll")] * (len(self._text.lines) > self.room[1]) + super().standing_keys()


class ProsePage(Page):
    """No larger than its words need, in the middle of the window."""

    DEFAULT_CSS = f"""
    ProsePage #body {{ align: center middle; }}
    ProsePage #page {{ max-width: {LONGEST_LINE + BORDER_COLUMNS}; }}
    """

    def __init__(self, model: Model, title: str, draw: Callable[[int], Lines]) -> None:
        super().__init__(model, lambda size, progress: (title, draw(min(size[0], LONGEST_LINE))))

    def _show(self, drawn: tuple[str, list[Text]]) -> None:
        self._text.styles.max_height = len(drawn[1]) + 3  # the border, and a bar to scroll a wide table
        super()._show(drawn)

"""A full-screen page of sections about one thing, drawn in the background."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from engine.progress import Progress
from scout_tui.app.drawing.panels import Placed, Section, arranged
from scout_tui.app.widgets.bars import StatusBar
from scout_tui.app.widgets.board import Board
from scout_tui.app.widgets.keys import Footer
from scout_tui.app.widgets.screens import SMALLEST, Dialog, TooSmall
from scout_tui.model.model import Model

Drawing = Callable[[Progress], tuple[str, list[Section]]]
"""Gives a heading and sections. It runs off the event loop, so it must not read a widget."""


class Closeup(Dialog):
    DEFAULT_CSS = "Closeup { background: ansi_default; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "close", show=False),
        Binding("y", "copy", "copy", show=False),
    ]

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model, self._board, self._drawn_at = model, Board(), (0, 0)

    def drawing(self) -> Drawing:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Vertical(self._board, StatusBar(self.model.status), Footer(), classes="frame")
        yield TooSmall()

    def on_mount(self) -> None:
        self.model.status.clear()
        self.set_focus(self._board)
        self._offer_keys()

    def _offer_keys(self) -> None:
        onward = [("tab", "more")] * any(placed.page for placed in self._board.placed)
        self.query_one(Footer).offer(self.BINDINGS, [*onward, ("y", "copy"), ("esc", "close")])

    def resized(self) -> None:
        if self._room != self._drawn_at:
            self.redraw()

    @property
    def _room(self) -> tuple[int, int]:
        return max(self.app.size.width, SMALLEST[0]), max(self.app.size.height, SMALLEST[1]) - 3

    def redraw(self) -> None:
        self._drawn_at = self._room
        self.model.jobs.cancel("view")
        self.model.jobs.start("view", partial(_laid_out, self.drawing(), self._room), self._show, "Working")

    def _show(self, drawn: tuple[str, list[Placed]]) -> None:
        self._board.show(drawn[1], heading=drawn[0])
        self._offer_keys()

    def action_close(self) -> None:
        self.model.jobs.cancel("view")
        super().action_close()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._board.plain)


def _laid_out(drawing: Drawing, room: tuple[int, int], progress: Progress) -> tuple[str, list[Placed]]:
    heading, sections = drawing(progress)
    return heading, arranged(sections, room)

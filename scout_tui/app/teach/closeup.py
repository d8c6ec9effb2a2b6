"""A full-screen page of sections about one thing, drawn in the background."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType

from engine.progress import Progress
from scout_tui.app.drawing.panels import Placed, Section, Size, arranged
from scout_tui.app.widgets.board import Board
from scout_tui.app.widgets.page import FullScreen
from scout_tui.app.widgets.screens import SMALLEST
from scout_tui.model.cycle import following
from scout_tui.model.model import Model

Subject = TypeVar("Subject")
Drawing = Callable[[Progress], tuple[str, list[Section]]]
"""Gives a heading and sections. It runs off the event loop, so it must not read a widget."""


class Closeup(FullScreen):
    def __init__(self, model: Model) -> None:
        self._board = Board()
        super().__init__(model, self._board)

    def drawing(self) -> Drawing:
        raise NotImplementedError

    def standing_keys(self) -> list[tuple[str, str]]:
        hidden = any(placed.page or len(placed.panel.whole) > placed.box.room[1] for placed in self._board.placed)
        return [*[("↓ tab", "more")] * hidden, ("y", "copy"), ("esc", "close")]

    @property
    def room(self) -> Size:
        return max(self.app.size.width, SMALLEST[0]), max(self.app.size.height, SMALLEST[1]) - 3

    def draw_in(self, room: Size) -> None:
        self.model.jobs.start("view", partial(_laid_out, self.drawing(), room), self._show, "Working")

    def _show(self, drawn: tuple[str, list[Placed]]) -> None:
        self._board.show(drawn[1], heading=drawn[0])
        self.offer_keys()


class OneOfMany(Closeup, Generic[Subject]):
    """About one result or comparison at a time."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,m", "subject(1)", "next result"),
        Binding("p", "subject(-1)", "previous"),
    ]

    def __init__(self, model: Model, subjects: Sequence[Subject], first: Subject) -> None:
        super().__init__(model)
        self._subjects, self.subject = subjects, first

    def footer(self) -> list[BindingType]:
        return super().footer() if len(self._subjects) > 1 else []

    def action_subject(self, step: int) -> None:
        self.subject = following(self._subjects, self.subject, step)
        self.redraw()


def _laid_out(drawing: Drawing, room: Size, progress: Progress) -> tuple[str, list[Placed]]:
    heading, sections = drawing(progress)
    return heading, arranged(sections, room)

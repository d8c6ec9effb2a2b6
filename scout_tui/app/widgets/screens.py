"""What every screen has: a status line, and a notice when the window is too small."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget

from scout_tui.app.drawing.text import paragraph
from scout_tui.app.widgets.canvas import Canvas

if TYPE_CHECKING:
    from scout_tui.app.app import ScoutApp

SMALLEST = (60, 18)


def scout(widget: Widget) -> "ScoutApp":
    return cast("ScoutApp", widget.app)


class TooSmall(Canvas):
    """Covers the screen, whose widgets keep their least size underneath and so lose nothing."""

    def on_mount(self) -> None:
        self.fit(*self.app.size)

    def fit(self, width: int, height: int) -> None:
        self.display = width < SMALLEST[0] or height < SMALLEST[1]
        self.show(paragraph("Window too small. It needs {}x{}, and is best at 80x24.".format(*SMALLEST), width))


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]

    def on_resize(self, event: events.Resize) -> None:
        self.query_one(TooSmall).fit(*event.size)

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            scout(self).key_ended_here()


class Tab(Vertical):
    """One of the four. It is built when first shown, and does no work while it is hidden."""

    def enter(self) -> None:
        """Takes the focus, and catches up with the workspace."""

    def catch_up(self) -> None:
        """Shows the workspace as it now is."""

    def saved(self) -> None:
        """Called when the report and the file beside it have been saved or looked at."""

    def escape(self) -> None:
        """Called for an Esc that had nothing to cancel."""

    def footer(self) -> list[BindingType]:
        return list(self.BINDINGS)

    def help(self) -> list[tuple[str, str]]:
        """What has the focus, as titled paragraphs."""
        return []

"""What tabs and dialogs share, and the notice that the window is too small."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import ModalScreen, Screen
from textual.strip import Strip

from scout_tui.app.drawing.text import paragraph
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.keys import Keys
from scout_tui.model.model import Model

SMALLEST = (60, 18)
BAR_ROWS = 3
FADED = Style(color="default", dim=True, bold=False, reverse=False)


def faded(lines: list[Strip]) -> list[Strip]:
    return [Strip(Segment.apply_style(strip, post_style=FADED), strip.cell_length) for strip in lines]


class TooSmall(Canvas):
    """Covers the screen, whose widgets keep their least size underneath and so lose nothing."""

    def on_mount(self) -> None:
        self.cover(*self.app.size)

    def cover(self, width: int, height: int) -> None:
        self.display = width < SMALLEST[0] or height < SMALLEST[1]
        self.show(paragraph("Window too small. It needs {}x{}, and is best at 80x24.".format(*SMALLEST), width))


class MainScreen(Screen[None]):
    def on_idle(self) -> None:
        """Paints at once where nothing has moved. Textual would wait for its next tick."""
        if self._dirty_widgets and not self._layout_required and not self.app._batch_count:
            self._on_timer_update()


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]

    def on_resize(self, event: events.Resize) -> None:
        self.query_one(TooSmall).cover(*event.size)
        self.resized()

    def resized(self) -> None:
        """For one whose lines depend on the window."""

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()


class Floating(Dialog):
    """A box in the middle of the screen, which fades behind it."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return faded(super().render_lines(crop))


class Tab(Vertical):
    """One of the four. It is built when first shown, and does no work while it is hidden."""

    NEXT_STEPS: ClassVar[Keys] = (("S", "sweep"), ("C", "compare"), ("R", "reports"), ("P", "publish"))
    """Keys that the status line offers while it has nothing to say."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    @property
    def room(self) -> tuple[int, int]:
        """Its size, or what that is likely to be, so that it can be drawn before it is first laid out."""
        width, height = self.size if self.size.width else self.app.size - (0, BAR_ROWS)
        return max(width, SMALLEST[0]), max(height, 3)

    def enter(self) -> None:
        """Takes the focus."""

    def draw(self) -> None:
        """Shows the model as it now is. It is called after every change, so it skips what is already drawn."""

    def on_resize(self) -> None:
        self.call_after_refresh(self.draw)

    def next_steps(self) -> Keys:
        """Those that would do something now."""
        workspace = self.model.workspace
        idle = {"compare": not (workspace.evidence or workspace.shown), "publish": workspace.report.is_blank}
        return [(key, label) for key, label in self.NEXT_STEPS if not idle.get(label)]

    def escape(self) -> None:
        """Called for an Esc that had nothing to cancel."""

    def footer(self) -> list[BindingType]:
        return [own for own in self.BINDINGS if isinstance(own, Binding) and self.offers(own.action)]

    def offers(self, action: str) -> bool:
        """Whether the key bar shows it. A key that it leaves out still says why it does nothing."""
        return True

    def applies(self, action: str) -> bool:
        """Whether help lists it: not if it is for another kind of study."""
        return True

    def help(self) -> list[tuple[str, str]]:
        """What has the focus, as titled paragraphs."""
        return []

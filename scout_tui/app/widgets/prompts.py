"""Small dialogs: type a value, or pick from a list."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from engine.errors import InputError
from engine.text.phrases import printable
from scout_tui.app.drawing.text import WARNING, line, paragraph
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.keys import Keys, key_line
from scout_tui.app.widgets.menu import Menu
from scout_tui.app.widgets.screens import Floating, TooSmall

WIDTH, SHORT_LIST = 56, 7
CANCEL = ("esc", "cancel")
PICKING = [("↑↓", "move"), ("enter", "choose"), CANCEL]
NARROW = "type to narrow the list"
NO_MATCH = "Nothing matches."
Choice = tuple[str, Callable[[], object]]


def framed(title: str, keys: Keys, *parts: Widget) -> ComposeResult:
    """A dialog's box, with its keys on the bottom edge."""
    box = Vertical(*parts, classes="box")
    box.border_title, box.border_subtitle = line(title, "bold"), key_line(keys)
    yield box
    yield TooSmall()


class _Box(Floating):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", priority=True)]

    def __init__(self, title: str, value: str = "", select: bool = True) -> None:
        super().__init__()
        self._input = Input(printable(value), compact=True, select_on_focus=False)
        self._input.cursor_blink = False
        self._title, self._select = title, select

    def _frame(self, keys: Keys, *parts: Widget) -> ComposeResult:
        return framed(self._title, keys, *parts)

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._input.cursor_position = len(self._input.value)
        if self._select:
            self._input.select_all()


class Ask(_Box):
    """Stays open, saying why, for as long as `accept` refuses the text."""

    def __init__(self, title: str, hint: str, value: str, accept: Callable[[str], object], select: bool = True) -> None:
        super().__init__(title, value, select)
        self._accept, self._hint = accept, Canvas("hint")
        self._hint.lines = paragraph(hint, WIDTH)

    def compose(self) -> ComposeResult:
        return self._frame([("enter", "accept"), CANCEL], self._input, self._hint)

    def action_accept(self) -> None:
        try:
            self._accept(self._input.value)
        except InputError as error:
            self._hint.show(paragraph(str(error), WIDTH, WARNING))
            self._input.select_all()
        else:
            self.action_close()


class Pick(_Box):
    """A list that typing narrows."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, title: str, choices: Sequence[Choice], question: str = "") -> None:
        super().__init__(title)
        self._question = Canvas()
        self._question.lines = paragraph(question, WIDTH)
        self._input.placeholder = NARROW * (len(choices) > SHORT_LIST)
        self._input.set_class(not self._input.placeholder, "unasked")
        self._question.styles.height = len(self._question.lines)
        self._choices, self._menu = choices, Menu()
        self._menu.can_focus = False
        self._menu.styles.height = min(len(choices), 12)
        self._matching, self._filter = list(choices), ""
        self.set_class(any(len(label) > WIDTH for label, _ in choices), "wide")

    def compose(self) -> ComposeResult:
        return self._frame(PICKING, self._question, self._input, self._menu)

    def on_mount(self) -> None:
        self._menu.show([printable(label) for label, _ in self._matching] or [NO_MATCH])

    def on_input_changed(self) -> None:
        if self._input.value != self._filter:
            self._filter = self._input.value
            self._input.remove_class("unasked")
            words = self._filter.lower().split()
            self._matching = [choice for choice in self._choices if all(word in choice[0].lower() for word in words)]
            self.on_mount()

    def action_move(self, step: int) -> None:
        self.on_input_changed()
        self._menu.move(step)

    def on_option_list_option_selected(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        self.on_input_changed()
        if self._matching:
            self.action_close()
            self.app.call_next(self._matching[self._menu.cursor][1])

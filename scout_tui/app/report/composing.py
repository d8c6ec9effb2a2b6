"""Making a reading, from a list of changes or in the notation, with its English shown before it is confirmed."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static, TextArea

from engine.claims.editing import edits
from engine.claims.notation.parsing import parse
from engine.claims.notation.readings import Reading
from engine.claims.scopes import Axis
from engine.errors import InputError
from engine.progress import Progress
from engine.text.phrases import capitalised, printable
from scout_tui.app.drawing.text import WARNING, line
from scout_tui.app.report.sentence_dialog import SentenceDialog
from scout_tui.app.widgets.menu import Menu
from scout_tui.app.widgets.prompts import NARROW
from scout_tui.model.model import Model
from scout_tui.model.report.marks import shown
from scout_tui.model.report.sentence import Described, Sentence

MOST_EDITS = 2000
ROWS = 7


class _Previewing(SentenceDialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", priority=True)]

    def __init__(self, model: Model, sentence: Sentence) -> None:
        super().__init__(model, sentence)
        self.english = Static(id="english")

    def maker(self) -> Callable[[], Reading]:
        """What makes the reading as it now stands. That runs off the event loop, and may refuse."""
        raise NotImplementedError

    def preview(self, accept: bool = False) -> None:
        jobs, make = self.model.jobs, self.maker()

        def describe(progress: Progress) -> Described | str:
            try:
                return self.sentence.described(make())
            except InputError as error:
                return capitalised(str(error))

        def show(found: Described | str) -> None:
            if isinstance(found, str):
                self.english.update(line(found, WARNING))
            elif accept and self.is_active:
                self.confirm(found.reading)
            else:
                self.english.update(line("Says: ", "bold") + line(f"{found.says} ") + line(found.warning, WARNING))

        jobs.cancel("preview")
        jobs.start("preview", describe, show)

    def action_accept(self) -> None:
        self.preview(accept=True)

    def action_close(self) -> None:
        self.model.jobs.cancel("preview")
        super().action_close()


class ChangeReading(_Previewing):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, model: Model, sentence: Sentence, reading: Reading, axis: Axis) -> None:
        super().__init__(model, sentence)
        self._reading, self._axis = reading, axis
        self._edits = self._matching = list(islice(edits(reading, axis, sentence.checker.body), MOST_EDITS))
        self._input, self._menu, self._filter = Input(placeholder=NARROW, compact=True), Menu("edits"), ""
        self._input.cursor_blink = self._menu.can_focus = False
        self._menu.styles.height = min(len(self._edits), ROWS)

    def compose(self) -> ComposeResult:
        keys = [("↑↓", "move"), ("enter", "confirm")]
        return self.frame(f"Change the {self._axis.name.lower()}", keys, self._input, self._menu, self.english)

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._list()

    def _list(self) -> None:
        self._menu.show([printable(edit.label) for edit in self._matching])
        self.preview()

    def on_input_changed(self) -> None:
        if self._input.value != self._filter:
            self._filter = self._input.value
            words = self._filter.lower().split()
            found = (edit for edit in self._edits if all(word in edit.label.lower() for word in words))
            # A name that is typed is more likely the one wanted than the one to be replaced.
            self._matching = sorted(found, key=lambda edit: not all(word in edit.becomes.lower() for word in words))
            self._list()

    def action_move(self, step: int) -> None:
        self.on_input_changed()
        self._menu.move(step)
        self.preview()

    def action_accept(self) -> None:
        self.on_input_changed()
        self.preview(accept=True)

    def maker(self) -> Callable[[], Reading]:
        return partial(self._matching[self._menu.cursor].applied_to, self._reading) if self._matching else _no_match


def _no_match() -> Reading:
    raise InputError("No change matches what you typed.")


class TypeReading(_Previewing):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f9,f1", "help"), Binding("ctrl+u", "clear", priority=True)]

    def __init__(self, model: Model, sentence: Sentence, written: str) -> None:
        super().__init__(model, sentence)
        self._area = TextArea(shown(written), id="notation", highlight_cursor_line=False)
        self._area.cursor_blink = self._area.match_cursor_bracket = False
        self._previewed: str | None = None

    def compose(self) -> ComposeResult:
        keys = [("enter", "confirm"), ("^u", "clear"), ("F9", "notation")]
        return self.frame("Type a reading", keys, self._area, self.english)

    def on_mount(self) -> None:
        self.set_focus(self._area)
        self._area.move_cursor(self._area.document.end)
        self.preview()

    def on_text_area_changed(self) -> None:
        if self._area.text != self._previewed:  # a late message must not cancel the Enter that followed it
            self.preview()

    def maker(self) -> Callable[[], Reading]:
        self._previewed = self._area.text
        return partial(parse, self._area.text)

    def action_clear(self) -> None:
        self._area.clear()

    async def action_help(self) -> None:
        from scout_tui.app.report.notation_help import notation_page

        await self.app.push_screen(notation_page(self.model, self.sentence.checker.body))

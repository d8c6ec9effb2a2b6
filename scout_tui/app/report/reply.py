"""The box into which a language model's reply is pasted."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static, TextArea

from engine.claims.findings import StoredReading
from engine.errors import InputError
from engine.progress import Progress
from engine.text.phrases import capitalised, counted
from scout_tui.app.drawing.text import WARNING, line
from scout_tui.app.widgets.prompts import CANCEL, framed
from scout_tui.app.widgets.screens import Dialog
from scout_tui.model.asking import Handover
from scout_tui.model.model import Model


class PasteReply(Dialog):
    # Not Enter: a terminal that does not bracket a paste sends one after each line.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f12,ctrl+s", "accept", priority=True)]

    def __init__(self, model: Model, handover: Handover) -> None:
        super().__init__(classes="wide")
        self.model, (self._question, self._where, self._take) = model, handover
        self._area, self._refusal = TextArea(id="reply", soft_wrap=False, highlight_cursor_line=False), Static()
        self._area.cursor_blink = self._area.match_cursor_bracket = False

    def compose(self) -> ComposeResult:
        steps = (
            f"A prompt about {counted(len(self._question.asked), 'sentence')} is copied, if your terminal allows it. "
            f"{self._where} It holds your sentences and the sessions' names and settings, but none of their results. "
            "Give it to a language model, and paste the reply here."
        )
        keys = [("F12", "take the reply"), CANCEL]
        return framed("Have a model read the report", keys, Static(line(steps)), self._area, self._refusal)

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._question.prompt)
        self.set_focus(self._area)

    def action_accept(self) -> None:
        reply = self._area.text

        def read(progress: Progress) -> list[StoredReading] | str:
            try:
                return self._question.readings(reply)
            except InputError as error:
                return f"{capitalised(str(error))}."

        def done(found: list[StoredReading] | str) -> None:
            if isinstance(found, str):
                self._refusal.update(line(found, WARNING))
            elif self.is_active:
                self.action_close()
                self._take(found)

        self.model.jobs.start("preview", read, done)

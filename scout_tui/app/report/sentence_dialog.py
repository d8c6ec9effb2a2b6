"""What the dialogs about one sentence share."""

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from engine.claims.notation.readings import Reading
from scout_tui.app.drawing.text import line
from scout_tui.app.widgets.keys import Keys
from scout_tui.app.widgets.prompts import CANCEL, framed
from scout_tui.app.widgets.screens import Dialog
from scout_tui.model.model import Model
from scout_tui.model.report.sentence import Sentence

MOST_QUOTED = 1000


class SentenceDialog(Dialog):
    def __init__(self, model: Model, sentence: Sentence) -> None:
        super().__init__(classes="wide")
        self.model, self.sentence = model, sentence

    def frame(self, title: str, keys: Keys, *parts: Widget) -> ComposeResult:
        return framed(
            title, [*keys, CANCEL], Static(line(self.sentence.finding.text[:MOST_QUOTED], "italic"), id="quote"), *parts
        )

    def confirm(self, reading: Reading) -> None:
        self.action_close()
        self.sentence.confirm(reading)

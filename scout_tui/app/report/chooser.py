"""The dialog in which the writer says what a sentence means. It shows readings, and never their verdicts."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from engine.claims.editing import edits
from engine.claims.notation import readings as r
from engine.claims.scopes import Axis
from scout_tui.app.drawing.text import WARNING, line, paragraph
from scout_tui.app.report import nicknames
from scout_tui.app.report.composing import ChangeReading, TypeReading
from scout_tui.app.report.sentence_dialog import SentenceDialog
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.model.model import Model
from scout_tui.model.report.sentence import Sentence

KEYS = (
    "Change its  m method  e metric  c condition  s session",
    "t Type a reading  n Teach a nickname  f Forget reading",
    "p Not a claim  b It claims more than the study can show",
    "o It is about something not in the evidence",
)
OTHER_ROWS = 12
"""The most that the border, the sentence and the keys take."""


class Chooser(SentenceDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"take({number})") for number in (1, 2, 3)),
        Binding("enter", "accept", priority=True),
        Binding("k", "move(-1)"),
        Binding("j", "move(1)"),
        *(
            Binding(key, f"change({axis.value})")
            for key, axis in zip("mecs", (Axis.METHOD, Axis.METRIC, Axis.CONDITION, Axis.SESSION), strict=True)
        ),
        Binding("t", "type"),
        Binding("p", "prose"),
        Binding("b", "beyond"),
        Binding("o", "outside"),
        Binding("n", "nickname"),
        Binding("f", "forget"),
    ]

    def __init__(self, model: Model, sentence: Sentence) -> None:
        super().__init__(model, sentence)
        finding = sentence.finding
        rows = [("Now:", finding.reading, finding.says)] if finding.reading else []
        rows += [(str(number), own.reading, own.says) for number, own in enumerate(finding.proposals, 1)]
        self._readings = [reading for _, reading, _ in rows]
        self._rows = [f"{label} {says}" for label, _, says in rows]
        self._list, self._keys, self._refusal = (
            OptionList(*(Content() for _ in rows), compact=True),
            Canvas("keys"),
            Canvas("refusal"),
        )
        self._keys.lines = [Text(row) for row in KEYS]
        for row in self._keys.lines:
            row.highlight_regex(r"(?:^|(?<=  ))[a-z]\b", "bold cyan")

    def compose(self) -> ComposeResult:
        keys = "1-3, or ↑↓ and enter, confirm a reading; esc cancels" if self._readings else "esc cancels"
        return self.frame("What does this sentence say?", keys, self._list, self._refusal, self._keys)

    def on_mount(self) -> None:
        self.set_focus(self._list)

    def resized(self) -> None:
        self._draw()

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def _draw(self) -> None:
        """The labels hang, so that long readings stand apart. An OptionList has no reverse video, hence the pointer."""
        (width, height), total = self.app.size, 0
        for index, row in enumerate(self._rows):
            pointer = "▸" if index == self._list.highlighted else " "
            lines = paragraph(f"{pointer} {row}", width - 5, indent=" " * 4)
            self._list.replace_option_prompt_at_index(index, Content("\n".join(own.plain for own in lines)))
            total += len(lines)
        self._list.styles.height = min(total, max(height - OTHER_ROWS, 1))

    @property
    def _highlighted(self) -> r.Reading:
        return () if self._list.highlighted is None else self._readings[self._list.highlighted]

    def _refuse(self, why: str) -> None:
        self._refusal.show([line(why, WARNING)])

    def _open(self, dialog: Screen[None]) -> None:
        self.action_close()
        self.app.call_next(self.app.push_screen, dialog)

    def action_move(self, step: int) -> None:
        self._list.action_cursor_down() if step > 0 else self._list.action_cursor_up()

    def action_take(self, number: int) -> None:
        if number <= len(proposals := self.sentence.finding.proposals):
            self.confirm(proposals[number - 1].reading)
        else:
            self._refuse(f"There is no proposal {number}.")

    def action_accept(self) -> None:
        self.confirm(self._highlighted) if self._highlighted else self._refuse("There is no reading yet. t types one.")

    def action_change(self, number: int) -> None:
        axis, reading = Axis(number), self._highlighted
        if not any(isinstance(node, r.Selection) for claim in reading for node in r.walk(claim)):
            self._refuse("This reading names no result. Move to another, or press t.")
        elif next(edits(reading, axis, self.sentence.checker.body), None) is None:
            self._refuse(f"The evidence has no other {axis.name.lower()}.")
        else:
            self._open(ChangeReading(self.model, self.sentence, reading, axis))

    def action_type(self) -> None:
        moved = bool(self._list.highlighted)
        self._open(TypeReading(self.model, self.sentence, self.sentence.to_edit(self._highlighted, chosen=moved)))

    def action_prose(self) -> None:
        self.confirm(r.PROSE)

    def action_beyond(self) -> None:
        self.confirm((r.Beyond(""),))

    def action_outside(self) -> None:
        self.confirm((r.Outside(""),))

    def action_nickname(self) -> None:
        self._open(nicknames.dialog(self.sentence, partial(self.app.call_next, self.app.push_screen)))

    def action_forget(self) -> None:
        if self.sentence.stored:
            self.action_close()
            self.sentence.forget()
        else:
            self._refuse("This sentence has no stored reading.")

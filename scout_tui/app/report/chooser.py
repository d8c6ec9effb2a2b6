"""The dialog in which the writer says what a sentence means. It shows readings, and never their verdicts."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from engine.claims.editing import edits
from engine.claims.notation import readings as r
from engine.claims.scopes import Axis
from scout_tui.app.drawing.text import WARNING, line, paragraph
from scout_tui.app.report import nicknames
from scout_tui.app.report.composing import ChangeReading, TypeReading
from scout_tui.app.report.sentence_dialog import SentenceDialog
from scout_tui.app.widgets.canvas import Canvas
from scout_tui.app.widgets.keys import Keys, key_line
from scout_tui.app.widgets.menu import Menu
from scout_tui.model.model import Model
from scout_tui.model.report.sentence import Sentence

AXES = {"m": Axis.METHOD, "e": Axis.METRIC, "c": Axis.CONDITION, "s": Axis.SESSION}
OTHER_KEYS = (
    [("p", "not a claim"), ("b", "claims more than the study can show")],
    [("o", "about something that is not in the evidence")],
)
OTHER_ROWS = 12
"""The most that the border, the sentence and the keys take."""


class Chooser(SentenceDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"take({number})") for number in (1, 2, 3)),
        Binding("enter", "accept", priority=True),
        *(Binding(key, f"change({axis.value})") for key, axis in AXES.items()),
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
        self._list, self._keys, self._refusal = Menu(), Canvas("keys"), Canvas("refusal")
        self._keys.lines = [key_line(row) for row in self._offered()]

    def _offered(self) -> list[Keys]:
        """Only the keys that would do something here."""
        keys = [key for key, axis in AXES.items() if any(self._can_change(own, axis) for own in self._readings)]
        changes = [(key, "change " * (key == keys[0]) + AXES[key].name.lower()) for key in keys]
        own = [
            ("t", "type a reading"),
            ("n", "teach a nickname"),
            *[("f", "forget reading")] * bool(self.sentence.stored),
        ]
        return [changes, own, *OTHER_KEYS]

    def _can_change(self, reading: r.Reading, axis: Axis) -> bool:
        return next(edits(reading, axis, self.sentence.checker.body), None) is not None

    def compose(self) -> ComposeResult:
        count = len(self.sentence.finding.proposals)
        keys = [(f"1-{count}" if count > 1 else "1", "confirm")] * bool(count)
        keys += [("↑↓", "move"), ("enter", "confirm")] * bool(self._readings)
        return self.frame("What does this sentence say?", keys, self._list, self._refusal, self._keys)

    def on_mount(self) -> None:
        self.set_focus(self._list)
        self.resized()

    def resized(self) -> None:
        """The labels hang, so that long readings stand apart."""
        width, height = self.app.size
        rows = [paragraph(row, width - 5, indent="  ") for row in self._rows]
        self._list.show([Text("\n").join(lines) for lines in rows], self._list.cursor)
        self._list.styles.height = min(sum(map(len, rows)), max(height - OTHER_ROWS, 1))

    @property
    def _highlighted(self) -> r.Reading:
        return () if self._list.highlighted is None else self._readings[self._list.highlighted]

    def _refuse(self, why: str) -> None:
        self._refusal.show([line(why, WARNING)])

    def _open(self, dialog: Screen[None]) -> None:
        self.action_close()
        self.app.call_next(self.app.push_screen, dialog)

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
        elif not self._can_change(reading, axis):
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

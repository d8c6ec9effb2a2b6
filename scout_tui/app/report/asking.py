"""Having a language model read the report: by the user's own command, or by a copied prompt and a pasted reply."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static, TextArea

from engine.claims.findings import StoredReading
from engine.errors import InputError
from engine.progress import Progress, part
from engine.text.phrases import capitalised, counted
from scout_tui.app.drawing.text import WARNING, line
from scout_tui.app.report.basis import Basis
from scout_tui.app.widgets.prompts import framed
from scout_tui.app.widgets.screens import Dialog, scout
from sessions import disk

if TYPE_CHECKING:
    from engine.claims.prompting import Question
    from scout_tui.app.app import ScoutApp
    from scout_tui.app.report.sidecar_file import SidecarFile

PROMPT_SUFFIX = ".scout-prompt.txt"
NOTHING_TO_ASK = "No sentence is without a stored reading, so there is nothing to ask."
Changed = Callable[[str], None]
"""Called once readings are stored, with what to tell the writer."""


def ask_a_model(app: "ScoutApp", changed: Changed) -> None:
    workspace = app.workspace
    text, basis, kept = workspace.report.text, workspace.basis, workspace.sidecar

    def work(progress: Progress) -> Callable[[], object]:
        """Returns what is left to do on the event loop. The imports are too slow for a key."""
        from engine.claims.prompting import PART
        from sessions import reader

        command = os.environ.get(reader.VARIABLE, "").strip()
        asked = _questions(text, basis, PART if command else None, lambda fraction: progress(0))
        if not asked:
            return partial(app.say, NOTHING_TO_ASK)
        if not command:
            return partial(_hand_over, app, asked[0], _save_prompt(kept.report, asked[0]), kept, changed)
        answered = 0
        for index, question in enumerate(asked):
            try:
                entries = question.readings(reader.ask(command, question.prompt, part(progress, index, len(asked))))
            except (InputError, OSError) as error:
                earlier = f" The {counted(answered, 'reading')} from before that are kept." * bool(answered)
                raise InputError(f"{capitalised(str(error)).rstrip('.')}.{earlier}") from None
            _store(kept, entries)
            app.call_later(changed, "")
            answered += len(entries)
        return partial(app.call_later, changed, _summary(answered, asked))

    if not app.jobs.busy("reader"):  # otherwise its bar is showing
        app.jobs.start("reader", work, lambda finish: finish(), "A model is reading")


def _questions(text: str, basis: Basis, size: int | None, progress: Progress) -> list["Question"]:
    from engine.claims.prompting import questions
    from scout_tui.app.report.checking import check

    checker = check(text, basis, progress).checker  # unlike the check that `questions` makes, this can be cancelled
    return questions(text, checker, basis.readings, size)


def _store(kept: "SidecarFile", entries: Sequence[StoredReading]) -> None:
    kept.change(lambda value: value.with_readings(*entries))


def _summary(answered: int, asked: Sequence["Question"]) -> str:
    total = sum(len(question.asked) for question in asked)
    return f"A model read {answered} of {counted(total, 'sentence')}." + " F12 asks about the rest." * (
        answered < total
    )


def _save_prompt(report: Path, question: "Question") -> str:
    """Returns where it is, or why it is nowhere."""
    path = report.with_name(report.stem + PROMPT_SUFFIX)
    try:
        disk.replace(path, question.prompt)
    except InputError as error:
        return f"No copy is saved ({error})."
    return f"A copy is in {path}."


def _hand_over(app: "ScoutApp", question: "Question", where: str, kept: "SidecarFile", changed: Changed) -> None:
    def take(entries: Sequence[StoredReading]) -> None:
        _store(kept, entries)
        changed(_summary(len(entries), [question]))

    app.copy_to_clipboard(question.prompt)
    app.push_screen(PasteReply(question, where, take))


class PasteReply(Dialog):
    # Not Enter: a terminal that does not bracket a paste sends one after each line.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f12,ctrl+s", "accept", priority=True)]

    def __init__(self, question: "Question", where: str, take: Callable[[Sequence[StoredReading]], None]) -> None:
        super().__init__(classes="wide")
        self._question, self._where, self._take = question, where, take
        self._area, self._refusal = TextArea(id="reply", soft_wrap=False, highlight_cursor_line=False), Static()
        self._area.cursor_blink = self._area.match_cursor_bracket = False

    def compose(self) -> ComposeResult:
        steps = (
            f"A prompt about {counted(len(self._question.asked), 'sentence')} is copied, if your terminal allows it. "
            f"{self._where} It holds your sentences and the sessions' names and settings, but none of their results. "
            "Give it to a language model, and paste the reply here."
        )
        keys = "F12 takes the reply, esc cancels"
        return framed("Have a model read the report", keys, Static(line(steps)), self._area, self._refusal)

    def on_mount(self) -> None:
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

        scout(self).jobs.start("preview", read, done)
